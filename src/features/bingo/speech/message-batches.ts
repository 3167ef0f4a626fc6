import { setImmediate } from "node:timers/promises";
import type { Workspace } from "../../../runtime/feature.ts";
import type { IncomingMessage } from "../../../slack/incoming-message.ts";

const MESSAGES_PER_COMMIT = 500;

type Commit = (workspace: Workspace, messages: readonly IncomingMessage[]) => Promise<void>;

interface Batch {
  readonly messages: IncomingMessage[];
  readonly done: Promise<void>;
  hasStarted: boolean;
}

/**
 * Group commit. Messages that arrive while one batch is being committed form the next. So a single
 * message never waits for others, and a burst shares one write to the disk.
 */
export class MessageBatches {
  readonly #commit: Commit;
  /** The newest batch of each lane. A lane's batches run one after another. */
  readonly #lanes = new Map<string, Batch>();

  constructor(commit: Commit) {
    this.#commit = commit;
  }

  /** Settles as the message's own channel does, whatever happens in another. */
  async add(workspace: Workspace, message: IncomingMessage): Promise<void> {
    const { engine, team } = workspace.db;
    const ownLane = `${team}:${message.channel}`;
    // SQLite has one writer, so channels gain by sharing a commit. In PostgreSQL they run side by side.
    const batch = this.#join(engine === "sqlite" ? team : ownLane, workspace, message);
    try {
      await batch.done;
    } catch (error) {
      if (batch.messages.every(({ channel }) => channel === message.channel)) throw error;
      await this.#join(ownLane, workspace, message).done;
    }
  }

  #join(lane: string, workspace: Workspace, message: IncomingMessage): Batch {
    const last = this.#lanes.get(lane);
    const hasRoom = last && !last.hasStarted && last.messages.length < MESSAGES_PER_COMMIT;
    const batch = hasRoom ? last : this.#startAfter(last, lane, workspace);
    batch.messages.push(message);
    return batch;
  }

  #startAfter(last: Batch | undefined, lane: string, workspace: Workspace): Batch {
    const run = async (): Promise<void> => {
      await last?.done.catch(() => {});
      // SQLite blocks, so what arrived during the last commit is still waiting in the socket.
      await setImmediate();
      batch.hasStarted = true;
      await this.#commit(workspace, batch.messages).finally(() => {
        if (this.#lanes.get(lane) === batch) this.#lanes.delete(lane);
      });
    };
    const batch: Batch = { messages: [], hasStarted: false, done: run() };
    this.#lanes.set(lane, batch);
    return batch;
  }
}
