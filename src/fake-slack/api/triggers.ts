import { refuse } from "../refusal.ts";
import type { Workspace } from "../workspace.ts";

/** The `trigger_id`s that let an app open a modal: once, and only just after a user acted. */
export class Triggers {
  lifetimeMs = 3000;
  readonly #workspace: Workspace;
  readonly #issued = new Map<string, { user: string; at: number; spent: boolean }>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  issue(user: string): string {
    const id = this.#workspace.nextId("trigger.");
    this.#issued.set(id, { user, at: this.#workspace.now(), spent: false });
    return id;
  }

  /** Returns the user who pulled the trigger. */
  spend(id: string): string {
    const trigger = this.#issued.get(id) ?? refuse("invalid_trigger_id");
    if (trigger.spent) refuse("exchanged_trigger_id");
    if (this.#workspace.now() - trigger.at > this.lifetimeMs) refuse("expired_trigger_id");
    trigger.spent = true;
    return trigger.user;
  }
}
