import { setImmediate } from "node:timers/promises";
import { parseJson } from "../db/database.ts";
import { claimJobs, LEASE } from "../jobs/claim.ts";
import { type Job, type JobType, LeaseLostError } from "../jobs/job.ts";
import { findTeamsWithDueJobs } from "../jobs/queue.ts";
import { completeJob, handBackJob, parkJob, retryJob, willRetry } from "../jobs/settle.ts";
import { classify } from "../slack/api.ts";
import type { Services, Workspace } from "./feature.ts";
import { Loop } from "./loop.ts";
import { tokenFix } from "./workspaces.ts";

/** Finds retries that have come due, and jobs that other replicas queued or left behind. */
const POLL_MS = 250;

type AnyJobType = JobType<object, Workspace>;

/** Claims jobs, runs them side by side, and settles each as it ends. */
export class JobWorker {
  readonly #services: Services;
  readonly #types: readonly AnyJobType[];
  readonly #loop: Loop;
  readonly #running = new Map<Job, { workspace: Workspace; done: Promise<void> }>();
  /** The workspaces that have had a shared slot, the latest last. */
  readonly #served = new Set<string>();

  constructor(services: Services) {
    this.#services = services;
    this.#types = services.features.flatMap(({ jobs = [] }) => jobs);
    this.#loop = new Loop("outbox", POLL_MS, services.log, () => this.#claim());
  }

  wake(): void {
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
        if (!isLate) await this.#claim();
      } while (this.#running.size > 0 && !isLate);
    };
    await Promise.race([drain(), late]);
    for (const [job, { workspace }] of this.#running)
      await handBackJob(workspace.db, job, workspace.clock());
  }

  async #claim(): Promise<void> {
    const { database, clock } = this.#services;
    const due = new Set(await findTeamsWithDueJobs(database, clock()));
    // Whoever had a shared slot last goes last, so that workspaces take turns.
    for (const team of this.#served) if (due.delete(team)) due.add(team);
    // One workspace's failure must not keep the others waiting.
    const failures: unknown[] = [];
    for (const team of due) {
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
        type.slots -
        (type.sharesSlots ? running : own).filter(({ name }) => name === type.name).length,
    }));
    const { jobs, hasMore } = await claimJobs(workspace.db, workspace.clock, capacities, running);
    for (const type of this.#types) {
      for (const job of jobs.filter(({ name }) => name === type.name)) {
        this.#running.set(job, { workspace, done: this.#runWithLease(workspace, type, job) });
        if (!type.sharesSlots) continue;
        this.#served.delete(team);
        this.#served.add(team);
      }
    }
    if (hasMore) this.wake();
  }

  async #runWithLease(workspace: Workspace, type: AnyJobType, job: Job<string>): Promise<void> {
    const warn = (err: unknown): void =>
      workspace.log.warn({ err, entry: job.id, kind: job.name }, "could not update the outbox");
    const renewal = setInterval(() => job.renewLease().catch(warn), LEASE / 3).unref();
    // A job that could not be settled runs again when its lease runs out.
    await runJob(workspace, type, job).catch(warn);
    clearInterval(renewal);
    this.#running.delete(job);
    this.wake();
  }
}

async function runJob(workspace: Workspace, type: AnyJobType, stored: Job<string>): Promise<void> {
  const { db, clock, log, services } = workspace;
  let job: Job<object> | undefined;
  try {
    job = { ...stored, payload: parseJson(type.payload, stored.payload) };
    // A job that ends the process leaves no error behind, only a count of tries.
    if (type.tries && job.attempts >= 2 * type.tries)
      throw new Error("the job was cut short too often");
    await type.run(workspace, job);
  } catch (error) {
    if (error instanceof LeaseLostError || services.stopping.aborted) return;
    const failure = classify(error);
    const err = failure.kind === "broken" ? error : undefined;
    const about = { entry: stored.id, kind: stored.name, code: failure.code, err };
    if (job && willRetry(type, job, failure, clock())) {
      await type.onRetry?.(workspace, job, failure);
      await retryJob(db, job, failure, clock());
      if (failure.kind !== "unauthorised")
        return log.warn(about, "a job failed, and will be tried again");
      return log.error(about, `Slack rejects the token: ${tokenFix(workspace)}`);
    }
    if (!job || !type.onGiveUp) {
      await parkJob(db, stored, failure);
      return log.error(about, "gave up on a job, and parked it");
    }
    log.error(about, "gave up on a job");
    await type.onGiveUp(workspace, job, failure);
  }
  await completeJob(db, stored, clock());
}
