import { setImmediate } from "node:timers/promises";
import type { Failure } from "../core/retry.ts";
import { MINUTE } from "../core/time.ts";
import { parseJson } from "../db/database.ts";
import { refund } from "../jobs/budgets.ts";
import { claimJobs, LEASE } from "../jobs/claim.ts";
import { findTeamsWithDueJobs } from "../jobs/due-jobs.ts";
import { type Job, type JobType, LeaseLostError, NOT_YET, NOTHING_SENT } from "../jobs/job.ts";
import { repairTimes } from "../jobs/queue.ts";
import {
  completeJob,
  handBackJob,
  parkJob,
  postponeJob,
  retryJob,
  wasCutShortTooOften,
  willRetry,
} from "../jobs/settle.ts";
import { classify } from "../slack/api.ts";
import type { Services, Timer, Workspace } from "./feature.ts";
import { Loop } from "./loop.ts";
import { tokenFix } from "./workspaces.ts";

/** Finds retries that have come due, and jobs that other replicas queued or left behind. */
const POLL_MS = 250;
const DEFAULT_SLOTS = 4;

const CUT_SHORT: Failure = { kind: "broken", code: "cut_short" };

export const queueRepair: Timer = {
  name: "queue repair",
  everyMs: MINUTE,
  run: ({ database, clock }) => repairTimes(database, clock()),
};

type AnyJobType = JobType<object, Workspace>;

/** Claims jobs, runs them side by side, and settles each as it ends. */
export class JobWorker {
  readonly #services: Services;
  readonly #types: readonly AnyJobType[];
  readonly #loop: Loop;
  readonly #running = new Map<Job, { workspace: Workspace; done: Promise<void> }>();
  /** Between two polls, only these workspaces are looked at. */
  readonly #woken = new Set<string>();
  #nextPollAt = 0;

  constructor(services: Services) {
    this.#services = services;
    this.#types = services.features.flatMap(({ jobs = [] }) => jobs);
    this.#loop = new Loop("outbox", POLL_MS, services.log, () => this.#claim());
  }

  /** Looks for work in one workspace, or else in all of them. */
  wake(team?: string): void {
    if (team === undefined) this.#nextPollAt = 0;
    else this.#woken.add(team);
    this.#loop.wake();
  }

  /** Runs what is due until nothing is or time is up, then hands back what is still running. */
  async stop(deadline: Promise<unknown>): Promise<void> {
    let isLate = false;
    const late = deadline.then(() => {
      isLate = true;
    });
    const drain = async (): Promise<void> => {
      await this.#loop.stop();
      do {
        if (this.#running.size > 0)
          await Promise.race([...this.#running.values()].map(({ done }) => done));
        this.wake();
        if (!isLate) await this.#claim();
      } while (this.#running.size > 0 && !isLate);
    };
    await Promise.race([drain(), late]);
    for (const [job, { workspace }] of this.#running)
      await handBackJob(workspace.db, job, workspace.clock());
  }

  async #findTeams(): Promise<string[]> {
    const { database, clock } = this.#services;
    const woken = [...this.#woken];
    this.#woken.clear();
    if (performance.now() < this.#nextPollAt) return woken;
    // A timer may fire a moment early.
    this.#nextPollAt = performance.now() + POLL_MS - 10;
    return findTeamsWithDueJobs(database, clock());
  }

  async #claim(): Promise<void> {
    // One workspace's failure must not keep the others waiting.
    const failures: unknown[] = [];
    for (const team of await this.#findTeams()) {
      await this.#claimIn(team).catch((error: unknown) => failures.push(error));
      await setImmediate();
    }
    if (failures.length > 0) throw failures[0];
  }

  async #claimIn(team: string): Promise<void> {
    const workspace = await this.#services.workspaces.find({ team });
    if (!workspace) return;
    const running = [...this.#running.keys()];
    const own = running.filter((job) => this.#running.get(job)?.workspace.db.team === team);
    const capacities = this.#types.map((type) => ({
      ...type,
      freeSlots:
        (type.slots ?? DEFAULT_SLOTS) - own.filter(({ name }) => name === type.name).length,
    }));
    const { jobs, hasMore } = await claimJobs(workspace.db, workspace.clock, capacities, running);
    for (const type of this.#types) {
      for (const job of jobs.filter(({ name }) => name === type.name)) {
        this.#running.set(job, { workspace, done: this.#runWithLease(workspace, type, job) });
      }
    }
    if (hasMore) this.wake(team);
  }

  async #runWithLease(workspace: Workspace, type: AnyJobType, job: Job<string>): Promise<void> {
    const warn = (err: unknown): void => {
      // On a busy database, a renewal often comes just after its job has ended.
      if (err instanceof LeaseLostError) return;
      workspace.log.warn({ err, entry: job.id, kind: job.name }, "could not update the outbox");
    };
    const renewal = setInterval(() => job.renewLease().catch(warn), LEASE / 3).unref();
    // A job that could not be settled runs again when its lease runs out.
    await runJob(workspace, type, job).catch(warn);
    clearInterval(renewal);
    this.#running.delete(job);
    this.wake(workspace.db.team);
  }
}

async function runJob(workspace: Workspace, type: AnyJobType, stored: Job<string>): Promise<void> {
  const { db, clock, log, services } = workspace;
  let job: Job<object> | undefined;
  try {
    job = { ...stored, payload: parseJson(type.payload, stored.payload) };
    if (wasCutShortTooOften(type, job)) return await giveUp(workspace, type, job, CUT_SHORT);
    const result = await type.run(workspace, job);
    if (result === NOTHING_SENT || result === NOT_YET) await refund(db, type);
    if (result === NOT_YET) return await postponeJob(db, job, clock());
  } catch (error) {
    if (error instanceof LeaseLostError || services.stopping.aborted) return;
    const failure = classify(error);
    const err = failure.kind === "broken" ? error : undefined;
    if (!job) return park(workspace, stored, failure, err);
    if (!willRetry(type, job, failure, clock())) return giveUp(workspace, type, job, failure, err);
    await retryJob(db, type, job, failure, clock());
    const about = describeFailure(job, failure, err);
    return failure.kind === "unauthorised"
      ? log.error(about, `Slack rejects the token: ${tokenFix(workspace)}`)
      : log.warn(about, "a job failed, and will be tried again");
  }
  await completeJob(db, stored, clock());
}

async function giveUp(
  workspace: Workspace,
  type: AnyJobType,
  job: Job<object>,
  failure: Failure,
  err?: unknown,
): Promise<void> {
  if (!type.onGiveUp) {
    await type.onParked?.(workspace, job);
    return park(workspace, job, failure, err);
  }
  workspace.log.error(describeFailure(job, failure, err), type.giveUpMessage ?? "gave up on a job");
  await type.onGiveUp(workspace, job, failure);
  await completeJob(workspace.db, job, workspace.clock());
}

async function park(
  { db, log }: Workspace,
  job: Job,
  failure: Failure,
  err: unknown,
): Promise<void> {
  await parkJob(db, job, failure);
  log.error(describeFailure(job, failure, err), "gave up on a job, and parked it");
}

function describeFailure({ id, name }: Job, { code }: Failure, err: unknown): object {
  return { entry: id, kind: name, code, err };
}
