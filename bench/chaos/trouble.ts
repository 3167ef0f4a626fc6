import { EventEmitter, once } from "node:events";
import { setTimeout } from "node:timers/promises";
import type { Envelope, FakeSlack, Fault } from "../../src/fake-slack/fake-slack.ts";
import type { Database } from "./database.ts";
import type { Dice } from "./dice.ts";
import type { Fleet } from "./fleet.ts";
import { within } from "./wait.ts";

export interface Stage {
  readonly slack: FakeSlack;
  readonly fleet: Fleet;
  readonly database: Database;
  readonly dice: Dice;
  readonly signal: AbortSignal;
  readonly messages: number;
  readonly kills: number;
}

/** What may befall any call to Slack, and how likely it is. */
const API_FAULTS: readonly [name: string, probability: number, fault: Fault][] = [
  ["429s", 0.03, { status: 429, retryAfter: 1 }],
  ["500s before taking effect", 0.03, { status: 500 }],
  ["500s after taking effect", 0.05, { status: 500, afterEffect: true }],
  ["internal_errors after taking effect", 0.02, { error: "internal_error", afterEffect: true }],
  ["answers cut off", 0.02, { connection: "drop", afterEffect: true }],
  ["answers that never came", 0.01, { connection: "hang", afterEffect: true }],
  ["slow calls", 0.03, { delayMs: 1_500 }],
];

/** More than this, and a busy machine does nothing but time out and retry. */
const MOST_UNACKNOWLEDGED = 100;

/** The worst moments for a kill, and one at random. */
const MOMENTS = ["acknowledged", "posted", "anyhow"] as const;

/** Everything that goes wrong in a run, and a count of each kind. */
export class Trouble {
  readonly tally = new Map<string, number>();
  readonly #stage: Stage;
  readonly #moments = new EventEmitter();
  readonly #stragglers: Promise<unknown>[] = [];
  #unacknowledged = 0;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  count(what: string): void {
    this.tally.set(what, this.countOf(what) + 1);
  }

  countOf(what: string): number {
    return this.tally.get(what) ?? 0;
  }

  /** Resolves after the last kill. The calls go on failing until `end`. */
  async start(): Promise<void> {
    const { slack, dice, kills } = this.#stage;
    slack.faults.when(({ method }) => {
      if (method === "chat.postMessage" && this.#moments.emit("posted")) {
        this.count("kills between a post and its answer");
        return { connection: "hang", afterEffect: true };
      }
      const [name, , fault] = API_FAULTS.find(([, probability]) => dice.chance(probability)) ?? [];
      if (name) this.count(name);
      return fault;
    });
    for (let kill = 0; kill < kills; kill += 1) {
      await this.#reach(kill + 0.4);
      await this.#cutSomething();
      await this.#reach(kill + 0.8);
      await this.#kill(MOMENTS[kill % MOMENTS.length] ?? "anyhow");
    }
  }

  async end(): Promise<void> {
    await Promise.all(this.#stragglers);
    this.#stage.slack.faults.clear();
  }

  /** Holds the talk back when it runs ahead, so that every kill falls among the messages. */
  async keepPace(): Promise<void> {
    const isInStep = (): boolean =>
      this.#progress() < this.countOf("kills") + 1.5 && this.#unacknowledged < MOST_UNACKNOWLEDGED;
    await within(Number.POSITIVE_INFINITY, isInStep, this.#stage.signal);
  }

  /** Perhaps late, perhaps again. Resolves at the first acknowledgement. */
  async deliver(envelope: Envelope, twins = 0): Promise<void> {
    const { slack, dice, signal } = this.#stage;
    const after = async (ms: number): Promise<void> => {
      if (ms > 0) await setTimeout(ms, undefined, { signal });
      if (await slack.events.deliver(envelope)) this.#moments.emit("acknowledged");
    };
    const repeats: number[] = Array(twins).fill(0);
    if (dice.chance(0.1)) repeats.push(dice.pick([0, 200, 8_000]));
    for (const ms of repeats) {
      this.count("events repeated");
      this.#stragglers.push(after(ms).catch(() => {}));
    }
    const isLate = dice.chance(0.25);
    if (isLate) this.count("events held back");
    this.#unacknowledged += 1;
    await after(isLate ? dice.between(10, 2_000) : 0);
    this.#unacknowledged -= 1;
  }

  /** How many kills are due by now. The last comes while a tenth of the talk is still to come. */
  #progress(): number {
    const { messages, kills } = this.#stage;
    return Math.min(1, this.countOf("messages") / (0.9 * messages)) * kills;
  }

  async #reach(progress: number): Promise<void> {
    const { fleet, signal } = this.#stage;
    const isTime = (): boolean => this.#progress() >= progress && fleet.running.length > 0;
    await within(Number.POSITIVE_INFINITY, isTime, signal);
  }

  async #cutSomething(): Promise<void> {
    const { slack, database, dice } = this.#stage;
    const { sockets } = slack.transport;
    if (sockets.count > 0) {
      const isRefresh = dice.chance(0.3);
      if (isRefresh) sockets.disconnect("refresh_requested");
      else sockets.drop();
      this.count(isRefresh ? "socket refreshes" : "socket drops");
    }
    if (database.cutConnections && dice.chance(0.5)) {
      await database.cutConnections();
      this.count("database connection drops");
    }
  }

  async #kill(moment: (typeof MOMENTS)[number]): Promise<void> {
    const { fleet, dice } = this.#stage;
    const patience = AbortSignal.timeout(moment === "anyhow" ? dice.between(1, 500) : 3_000);
    await once(this.#moments, moment, { signal: patience }).catch(() => {});
    await this.#reach(0);
    fleet.kill(dice.pick(fleet.running));
    this.count("kills");
  }
}
