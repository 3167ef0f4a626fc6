import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { holdCommits, TELLTALE, troubledOffice } from "./trouble.ts";

describe.each(["socket", "http"])("over %s", (transport) => {
  async function roundUnderWay() {
    const office = await troubledOffice({ transport });
    const { rows } = await office.card(office.ada);
    await office.settle();
    return { office, line: rows[0] };
  }

  test("a message is acknowledged only after its commit", async () => {
    const { office, line } = await roundUnderWay();
    const event = await office.write([line[0]]);
    const commits = holdCommits(office.replica);
    const offer = office.offer(event);
    await commits.reached();
    expect(await Promise.race([offer, setTimeout(200, "no answer")])).toBe("no answer");
    commits.release();
    expect(await offer).toBe(true);
    expect(await office.rows("sightings")).toHaveLength(1);
  });

  test("a win whose commit fails is not acknowledged, and happens once on the retries", async () => {
    const { office, line } = await roundUnderWay();
    const event = await office.write(line);
    const commits = holdCommits(office.replica);
    office.slack.transport.ackTimeoutMs = 500;
    const offer = office.offer(event);
    await commits.reached();
    commits.release(new Error(`cannot store "${TELLTALE}"`));
    expect(await offer).toBe(false);
    expect(await office.rows("wins")).toEqual([]);
    expect(office.logged("a listener failed")).toHaveLength(1);

    await Promise.all([1, 2, 3].map(() => office.slack.events.deliver(event)));
    await office.settle();
    expect(office.wins()).toHaveLength(1);
    expect(await office.rows("sightings")).toHaveLength(3);
  });

  test("stopping finishes the message in hand, announces its win and takes no other", async () => {
    const { office, line } = await roundUnderWay();
    const [event, late] = [await office.write(line), await office.write(line)];
    const commits = holdCommits(office.replica);
    const offer = office.offer(event);
    await commits.reached();
    const stopped = office.replica.stop();
    office.slack.transport.ackTimeoutMs = 200;
    expect(await office.offer(late)).toBe(false);
    commits.release();
    expect(await offer).toBe(true);
    await stopped;
    expect(office.wins()).toHaveLength(1);
    expect(office.logged('"level":"warn"')).toEqual([]);
  });
});
