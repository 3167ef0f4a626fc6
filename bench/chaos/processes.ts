import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

export interface Replica {
  readonly process: ChildProcess;
  /** Where it takes events over HTTP. */
  readonly port: number | undefined;
}

/** The bot's processes. As a service manager would, it replaces each one that ends. */
export class BotProcesses {
  /** Those that have said that they are running. */
  readonly running: Replica[] = [];
  readonly output: string[] = [];
  /** How each process ended that had been running, and was neither killed nor cleanly stopped. */
  readonly crashes: string[] = [];
  readonly #children = new Set<ChildProcess>();
  readonly #launch: () => ChildProcess;
  #isStopping = false;
  #outage: Promise<unknown> = Promise.resolve();

  constructor(bin: string, folder: string, env: NodeJS.ProcessEnv) {
    // In an empty folder and with no other variables, it can find no real Slack settings.
    this.#launch = () => spawn(process.execPath, [bin, "start"], { cwd: folder, env });
  }

  add(): void {
    const child = this.#launch();
    this.#children.add(child);
    const killOnExit = (): void => void child.kill("SIGKILL");
    process.prependListener("exit", killOnExit);
    let hasRun = false;
    for (const input of [child.stdout, child.stderr].filter((stream) => stream !== null)) {
      createInterface({ input }).on("line", (line) => {
        this.output.push(line);
        if (child.killed || !line.includes("Buzzbingo is running")) return;
        hasRun = true;
        this.running.push({ process: child, port: JSON.parse(line).port });
      });
    }
    child.on("close", (status, signal) => {
      process.off("exit", killOnExit);
      this.#children.delete(child);
      this.#retire(child);
      const wasKilled = child.killed && signal === "SIGKILL";
      const hasStopped = this.#isStopping && status === 0;
      if (hasRun && !wasKilled && !hasStopped) this.crashes.push(`${signal ?? status}`);
      void this.#outage.then(() => this.#isStopping || this.add());
    });
  }

  kill({ process: child }: Replica): void {
    this.#retire(child);
    child.kill("SIGKILL");
  }

  /** Kills every process, and starts none until `outage` is over. */
  killAll(outage: Promise<unknown>): void {
    this.#outage = outage;
    this.running.length = 0;
    for (const child of this.#children) child.kill("SIGKILL");
  }

  async stop(): Promise<void> {
    this.#isStopping = true;
    const children = [...this.#children];
    for (const child of children) child.kill("SIGTERM");
    await Promise.all(children.map((child) => once(child, "close")));
  }

  #retire(child: ChildProcess): void {
    const index = this.running.findIndex((replica) => replica.process === child);
    if (index >= 0) this.running.splice(index, 1);
  }
}
