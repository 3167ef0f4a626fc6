import { EventEmitter, once } from "node:events";
import { setTimeout } from "node:timers/promises";
import type { Envelope, FakeSlack, Fault } from "../../src/fake-slack/fake-slack.ts";
import type { Database } from "./database.ts";
import type { BotProcesses } from "./processes.ts";
import type { Random } from "./random.ts";
import { waitUntil } from "./wait.ts";

export interface Setup {
  readonly slack: FakeSlack;
  readonly bots: BotProcesses;
  readonly database: Database;
  readonly random: Random;
  readonly signal: AbortSignal;
  readonly messages: number;
  readonly kills: number;
}

const SLOW_CALL_MS = 1_500;

/** The faults that any call to Slack may meet, and how likely each is. */
const API_FAULTS: readonly [name: string, probability: number, fault: Fault][] = [
  ["429s", 0.03, { status: 429, retryAfter: 1 }],
  ["500s before taking effect", 0.03, { status: 500 }],
  ["500s after taking effect", 0.05, { status: 500, afterEffect: true }],
  ["internal_errors after taking effect", 0.02, { error: "internal_error", afterEffect: true }],
  ["answers cut off", 0.02, { connection: "drop", afterEffect: true }],
  ["answers that never came", 0.01, { connection: "hang", afterEffect: true }],
  ["slow calls", 0.03, { delayMs: SLOW_CALL_MS }],
];

/** More than this, and a busy machine does nothing but time out and retry. */
const MAX_UNACKNOWLEDGED = 100;

/** The worst moments for a kill, and one at random. That one begins an outage of every process. */
const MOMENTS = ["acknowledged", "random", "posted"] as const;

/** An outage lasts until it has cost an event, but is never shorter or longer than these. */
const OUTAGE_MS = { least: 10_000, most: 40_000 };

export interface Delivery {
  readonly copies?: number;
  /** Set if it changes a reply that a square is sure to rest on. */
  readonly isRetraction?: boolean;
}

interface Subject {
  readonly message: string;
  readonly isDeletion: boolean;
  readonly changesReply: boolean;
}

/** The message that an event posts, edits or deletes. One with replies is deleted by an edit. */
function subjectOf({ event }: Envelope): Subject {
  type Post = { ts: string; thread_ts?: string; subtype?: string } | undefined;
  const [changed, before] = [event.message as Post, event.previous_message as Post];
  return {
    message: `${event.channel} ${event.deleted_ts ?? changed?.ts ?? event.ts}`,
    isDeletion: event.subtype === "message_deleted" || changed?.subtype === "tombstone",
    changesReply: before?.thread_ts !== undefined && before.thread_ts !== before.ts,
  };
}

/** Everything that goes wrong in a run, and a count of each kind. */
export class FaultInjector {
  readonly counts = new Map<string, number>();
  readonly #setup: Setup;
  readonly #moments = new EventEmitter();
  readonly #lateRepeats: Promise<unknown>[] = [];
  /** For each message, how many deliveries of its post or its edits have not ended. */
  readonly #underWay = new Map<string, number>();
  /** When the bot last began to read each channel's history. */
  readonly #readAt = new Map<unknown, number>();
  /** The messages of which the bot may have read a version before its event came. */
  readonly readEarly = new Set<string>();
  #unacknowledged = 0;
  /** Set while no process runs, and none will be started. */
  isOutage = false;

  constructor(setup: Setup) {
    this.#setup = setup;
  }

  count(what: string): void {
    this.counts.set(what, this.countOf(what) + 1);
  }

  noteLongest(what: string, value: number): void {
    this.counts.set(what, Math.max(this.countOf(what), Math.round(value)));
  }

  countOf(what: string): number {
    return this.counts.get(what) ?? 0;
  }

  /** Resolves after the last kill. The calls go on failing until `end`. */
  async start(): Promise<void> {
    const { slack, random, kills } = this.#setup;
    slack.faults.when(({ method, args }) => {
      if (/^conversations\.(history|replies)/.test(method))
        this.#readAt.set(args.channel, Date.now());
      if (method === "chat.postMessage" && this.#moments.emit("posted")) {
        this.count("kills between a post and its answer");
        return { connection: "hang", afterEffect: true };
      }
      const [name, , fault] =
        API_FAULTS.find(([, probability]) => random.chance(probability)) ?? [];
      if (name) this.count(name);
      return fault;
    });
    for (let kill = 0; kill < kills; kill += 1) {
      await this.#reach(kill + 0.4);
      await this.#cutSomething();
      await this.#reach(kill + 0.8);
      await this.#kill(MOMENTS[kill % MOMENTS.length] ?? "random");
    }
  }

  async end(): Promise<void> {
    await Promise.all(this.#lateRepeats);
    this.#setup.slack.faults.clear();
  }

  /** Slows the script down when it runs ahead, so that every kill falls among the messages. */
  async throttle(): Promise<void> {
    const isInStep = (): boolean =>
      this.#progress() < this.countOf("kills") + 1.5 && this.#unacknowledged < MAX_UNACKNOWLEDGED;
    await waitUntil(Number.POSITIVE_INFINITY, isInStep, this.#setup.signal);
  }

  /** Delivers an event, perhaps late or more than once. Resolves once acknowledged or lost. */
  async deliver(envelope: Envelope, { copies = 0, isRetraction }: Delivery): Promise<void> {
    const { slack, random, signal } = this.#setup;
    const { message, isDeletion, changesReply } = subjectOf(envelope);
    const track = (step: number): void => {
      if (!isDeletion) this.#underWay.set(message, (this.#underWay.get(message) ?? 0) + step);
    };
    const after = async (ms: number): Promise<boolean> => {
      track(1);
      if (ms > 0) await setTimeout(ms, undefined, { signal });
      const isAcknowledged = await slack.events.deliver(envelope);
      track(-1);
      if (isAcknowledged) this.#moments.emit("acknowledged");
      return isAcknowledged;
    };
    const repeats: number[] = Array(copies).fill(0);
    if (random.chance(0.1)) repeats.push(random.pick([0, 200, 8_000]));
    for (const ms of repeats) {
      this.count("events repeated");
      this.#lateRepeats.push(after(ms).catch(() => {}));
    }
    const writtenAt = Date.now();
    const isLate = random.chance(0.25);
    if (isLate) this.count("events held back");
    this.#unacknowledged += 1;
    const isLost = !(await after(isLate ? random.between(10, 2_000) : 0));
    // If the message itself came after the catch-up, nothing could show that it has been deleted.
    // A catch-up finds a change to a reply only in a thread that a square rests on.
    const isOvertaking = (isDeletion || changesReply) && this.#underWay.get(message);
    if (isLost && (isOvertaking || (changesReply && !isRetraction))) {
      this.count("lost edits and deletions sent again");
      while (!(await after(1_000)));
    } else if (isLost) {
      this.count("events lost for good");
      if (isDeletion) this.count("events lost for good: deletions");
      if (isRetraction) this.count("events lost for good: changes to replies");
    }
    if (isLost || (this.#readAt.get(envelope.event.channel) ?? 0) > writtenAt - 2 * SLOW_CALL_MS)
      this.readEarly.add(message);
    this.#unacknowledged -= 1;
  }

  /** How many kills are due by now. The last comes while a tenth of the talk is still to come. */
  #progress(): number {
    const { messages, kills } = this.#setup;
    return Math.min(1, this.countOf("messages") / (0.9 * messages)) * kills;
  }

  async #reach(progress: number): Promise<void> {
    const { bots, signal } = this.#setup;
    const isTime = (): boolean => this.#progress() >= progress && bots.running.length > 0;
    await waitUntil(Number.POSITIVE_INFINITY, isTime, signal);
  }

  async #cutSomething(): Promise<void> {
    const { slack, database, random } = this.#setup;
    const { sockets } = slack.transport;
    if (sockets.count > 0) {
      const isRefresh = random.chance(0.3);
      if (isRefresh) sockets.disconnect("refresh_requested");
      else sockets.drop();
      this.count(isRefresh ? "socket refreshes" : "socket drops");
    }
    if (database.cutConnections && random.chance(0.5)) {
      await database.cutConnections();
      this.count("database connection drops");
    }
  }

  async #kill(moment: (typeof MOMENTS)[number]): Promise<void> {
    const { bots, random } = this.#setup;
    const timeout = AbortSignal.timeout(moment === "random" ? random.between(1, 500) : 3_000);
    await once(this.#moments, moment, { signal: timeout }).catch(() => {});
    await this.#reach(0);
    if (moment === "random") {
      const lostBefore = this.countOf("events lost for good");
      const hasLostOne = (): boolean => this.countOf("events lost for good") > lostBefore;
      const losing = waitUntil(OUTAGE_MS.most, hasLostOne, this.#setup.signal).catch(() => {});
      this.isOutage = true;
      const outage = Promise.all([setTimeout(OUTAGE_MS.least), losing]).then(() => {
        this.isOutage = false;
      });
      bots.killAll(outage);
      this.count("outages");
    } else bots.kill(random.pick(bots.running));
    this.count("kills");
  }
}
