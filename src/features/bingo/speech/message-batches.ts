import { setImmediate } from "node:timers/promises";
import type { Workspace } from "../../../runtime/feature.ts";
import type { IncomingMessage } from "../../../slack/incoming-message.ts";

const MAX_BATCH = 500;

type Work<T> = (workspace: Workspace, messages: readonly IncomingMessage[]) => Promise<T>;

interface Batch<T> {
  readonly messages: IncomingMessage[];
  readonly done: Promise<T>;
  hasStarted: boolean;
}

/**
 * Messages that arrive while one batch is at the database form the next. So a single message never
 * waits for others, and a burst shares one query, or one write to the disk.
 */
export class MessageBatches<T> {
  readonly #work: Work<T>;
  /** The newest batch of each lane. A lane's batches run one after another. */
  readonly #lanes = new Map<string, Batch<T>>();

  constructor(work: Work<T>) {
    this.#work = work;
  }

  /** Settles as the message's own channel does, whatever happens in another. */
  async add(workspace: Workspace, message: IncomingMessage): Promise<T> {
    const { engine, team } = workspace.db;
    const ownLane = `${team}:${message.channel}`;
    // SQLite has one writer, so channels gain by sharing a commit. In PostgreSQL they run side by side.
    const batch = this.#join(engine === "sqlite" ? team : ownLane, workspace, message);
    try {
      return await batch.done;
    } catch (error) {
      if (batch.messages.every(({ channel }) => channel === message.channel)) throw error;
      return this.#join(ownLane, workspace, message).done;
    }
  }

  #join(lane: string, workspace: Workspace, message: IncomingMessage): Batch<T> {
    const last = this.#lanes.get(lane);
    const hasRoom = last && !last.hasStarted && last.messages.length < MAX_BATCH;
    const batch = hasRoom ? last : this.#startAfter(last, lane, workspace);
    batch.messages.push(message);
    return batch;
  }

  #startAfter(last: Batch<T> | undefined, lane: string, workspace: Workspace): Batch<T> {
    const run = async (): Promise<T> => {
      await last?.done.catch(() => {});
      // SQLite blocks, so what arrived during the last commit is still waiting in the socket.
      await setImmediate();
      batch.hasStarted = true;
      return this.#work(workspace, batch.messages).finally(() => {
        if (this.#lanes.get(lane) === batch) this.#lanes.delete(lane);
      });
    };
    const batch: Batch<T> = { messages: [], hasStarted: false, done: run() };
    this.#lanes.set(lane, batch);
    return batch;
  }
}
