import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { readManifest } from "../../src/app/manifest.ts";
import type { Channel, Person } from "../../src/fake-slack/fake-slack.ts";
import { FakeSlack, textOf } from "../../src/fake-slack/fake-slack.ts";

const local = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export const IDLE_APP = ["--import", import.meta.resolve("tsx"), local("idle-app.ts")];
export const BUILT_BOT = [local("../../dist/cli/main.js"), "start"];

interface RigOptions {
  /** The arguments for `node`. */
  readonly app: readonly string[];
  readonly people: number;
  readonly chat: readonly string[];
  readonly databaseUrl?: string;
}

export function quantile(samples: readonly number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil(share * samples.length) - 1] ?? Number.NaN;
}

export function whole(value: number): string {
  return Math.round(value).toLocaleString("en");
}

/** One app in a process of its own, and the fake Slack that feeds it from this one. */
export class Rig {
  readonly slack: FakeSlack;
  readonly people: readonly Person[];
  readonly channel: Channel;
  readonly #chat: readonly string[];
  readonly #folder = mkdtempSync(join(tmpdir(), "buzzbingo-bench-"));
  readonly #app: ChildProcess;
  #sent = 0;

  static async start(options: RigOptions): Promise<Rig> {
    const slack = await FakeSlack.start({ manifest: readManifest() });
    const rig = new Rig(slack, options);
    while (slack.transport.sockets.count === 0) {
      if (rig.#app.exitCode !== null)
        throw new Error("the app did not start: run npm run build first");
      await setTimeout(20);
    }
    return rig;
  }

  private constructor(slack: FakeSlack, { app, people, chat, databaseUrl }: RigOptions) {
    this.slack = slack;
    this.#chat = chat;
    // Every command that waits for its reply listens here.
    slack.workspace.setMaxListeners(0);
    this.people = Array.from({ length: people }, (_, at) => slack.addUser(`player${at}`));
    this.channel = slack.addChannel("standup");
    this.#app = spawn(process.execPath, ["--import", local("probe.mjs"), ...app], {
      cwd: this.#folder,
      stdio: ["ignore", "inherit", "inherit", "ipc"],
      env: {
        SLACK_BOT_TOKEN: slack.botToken,
        SLACK_APP_TOKEN: slack.appToken,
        SLACK_API_URL: slack.apiUrl,
        DATABASE_URL: databaseUrl,
        LOG_LEVEL: "error",
      },
    });
  }

  /** Types a command, and resolves to its private reply as soon as the fake Slack has it. */
  async ask(person: Person, typed: string, where: Channel = this.channel): Promise<string> {
    const before = person.privateReplies().length;
    const signal = AbortSignal.timeout(30_000);
    await person.command(where, typed);
    while (person.privateReplies().length === before)
      await once(this.slack.workspace, "change", { signal });
    return textOf(person.privateReplies().at(-1));
  }

  /** Sends the chat's next message. It skips the fake Slack's bookkeeping, which would slow the yardstick. */
  async say(where: Channel = this.channel, text?: string): Promise<void> {
    const { events, workspace, transport } = this.slack;
    const turn = this.#sent++;
    const ts = workspace.nextTs();
    const envelope = events.wrap({
      type: "message",
      channel: where.id,
      channel_type: "channel",
      user: this.people[turn % this.people.length]?.id,
      text: text ?? this.#chat[turn % this.#chat.length],
      ts,
      event_ts: ts,
    });
    if (!(await transport.send("events_api", envelope)).acked)
      throw new Error("a message was not acknowledged");
  }

  /** Resolves to acknowledged messages a second, with `inFlight` of them awaited at all times. */
  async flood(messages: number, inFlight: number): Promise<number> {
    const last = this.#sent + messages;
    const start = performance.now();
    const lane = async (): Promise<void> => {
      while (this.#sent < last) await this.say();
    };
    await Promise.all(Array.from({ length: inFlight }, lane));
    return messages / ((performance.now() - start) / 1_000);
  }

  /** The stall is the longest since the last call. */
  async usage(): Promise<{ stallMs: number; processorMs: number; megabytes: number }> {
    this.#app.send("usage");
    return (await once(this.#app, "message"))[0];
  }

  async stop(): Promise<void> {
    this.#app.kill();
    await once(this.#app, "exit");
    await this.slack.stop();
    rmSync(this.#folder, { recursive: true });
  }
}
