import type { EnvelopedEvent, ViewOutput } from "@slack/bolt";
import type { SlackEvent } from "@slack/types";
import type { z } from "zod";
import { type Clock, HOUR } from "../core/time.ts";
import type { Database, Db, Tx } from "../db/database.ts";
import { type Job, type JobType, PRIORITY } from "../jobs/job.ts";
import type { Message } from "../slack/blocks.ts";
import type { SharedFile } from "../slack/files/slack-file.ts";
import type { Slack } from "../slack/identity.ts";
import type { SlackMessage, SlackMessageEvent } from "../slack/incoming-message.ts";
import type { Log } from "../slack/log.ts";
import type { Asker, Reply } from "../slack/replies.ts";
import type { Text } from "../slack/text.ts";

/** A name in `BUZZBINGO_DISABLE`. */
export type Switch = string;

/** What one running bot has, for all its workspaces. */
export interface Services {
  readonly database: Database;
  readonly clock: Clock;
  readonly log: Log;
  readonly features: readonly Feature[];
  readonly disabled: ReadonlySet<Switch>;
  readonly workspaces: Workspaces;
  /** Aborted when the bot has stopped waiting for its work, to end transfers and threads. */
  readonly stopping: AbortSignal;
  /** The seed of a new game. */
  newSeed(): string;
  /** False while Slack cannot reach us. After such a gap, it first waits for every `onGap`. */
  isListening(): Promise<boolean>;
}

/** A time in which events may have been lost: everywhere, or in one workspace or channel. */
export interface Gap {
  readonly from: number;
  readonly to: number;
  readonly team?: string;
  readonly channel?: string;
}

/** What every command, listener and job is given. */
export interface Workspace extends Slack {
  readonly services: Services;
  readonly db: Db;
  readonly clock: Clock;
  /** When it last came through Add to Slack, or when Slack accepted the single token. */
  readonly installedAt: number;
}

/** The one place where a request or a job finds its workspace. */
export interface Workspaces {
  /** Set if the bot has a single token, and so serves one workspace. */
  readonly only: Slack | undefined;
  /** Undefined for a workspace that the bot does not serve. */
  find(source: {
    team?: string | undefined;
    enterprise?: string | undefined;
  }): Promise<Workspace | undefined>;
}

/** Someone asking for something: by a command, a button, a form or a shortcut. */
export interface UserRequest extends Asker {
  readonly workspace: Workspace;
  readonly responseUrl: string;
  readonly triggerId: string;
  /** What follows a subcommand's name, or a button's value. */
  readonly text: string;
}

/** What to reply in private. Undefined if the handler has answered in some other way. */
export type Answer = Promise<Reply | undefined> | Reply | undefined;

export interface Subcommand {
  /** The words that select it, such as `words add`. Empty for the bare command. */
  readonly name: string;
  /** Other words that people type for the name. Help does not show them. */
  readonly aliases?: readonly string[];
  /** If a command has such rows, its help shows only those, and `help all` the rest. */
  readonly isBasic?: true;
  /** How help shows what may follow the name. */
  readonly args?: string;
  /** If set, the bare name is answered with the usage. */
  readonly needsArgs?: true;
  /** If set, `*`, `_`, `~` and backticks reach `run`. Otherwise they are taken for pasted styling. */
  readonly keepsStyling?: true;
  readonly summary: string;
  /** More lines for help. Nothing may follow the name unless there are these or `args`. */
  readonly examples?: readonly { readonly args: string; readonly summary: string }[];
  run(request: UserRequest): Answer;
}

/** Subcommands of one slash command. Several features may add to the same command. */
export interface CommandGroup {
  readonly command: `/${string}`;
  /** The first line of the command's help. One of its groups gives it. */
  readonly about?: string;
  /** The heading that help lists the group under. */
  readonly topic?: string;
  readonly needsChannel?: true;
  /** Set by `switchOff`. */
  readonly isOff?: boolean;
  readonly subcommands: readonly Subcommand[];
  /** Things that people try which are no subcommand, each with what to type instead. */
  readonly hints?: readonly (readonly [typed: RegExp, hint: Text])[];
}

/** Each one must commit its work and no more. It may be called twice for one event. */
export type EventListeners = {
  readonly [Event in SlackEvent as Event["type"]]?: (
    workspace: Workspace,
    event: Event,
    envelope: EnvelopedEvent,
  ) => Promise<unknown>;
};

/** What a feature does with a shared file once it is downloaded. */
export interface FileTask<Options extends { kind: string } = { kind: string }> {
  readonly kind: Options["kind"];
  readonly options: z.ZodType<Options>;
  /** If set, a message with several files is refused with this. */
  readonly onlyOneFile?: Message;
  /** If set, it is the answer when there is no text file, in place of the advice on tables. */
  readonly noTextFile?: Message;
  /** Returns a refusal, or else ends the job with `finishJob` and queues the reply. */
  run(
    workspace: Workspace,
    job: Job<Asker & { task: Options }>,
    file: SharedFile & { bytes: Uint8Array },
  ): Promise<Message | undefined>;
}

/** Work that repeats. It runs once for the whole bot, so that an idle workspace costs nothing. */
export interface Timer {
  readonly name: string;
  readonly everyMs: number;
  run(services: Services): Promise<void>;
}

/** All that a feature offers. */
export interface Feature {
  /** Set if `BUZZBINGO_DISABLE` can turn it off. */
  readonly name?: Switch;
  /** The bot scopes that it needs, even those that another feature asks for too. */
  readonly scopes?: readonly string[];
  readonly commands?: readonly CommandGroup[];
  readonly buttons?: Readonly<Record<string, (request: UserRequest) => Answer>>;
  /** A form's `private_metadata` is JSON that holds at least `channel` and `responseUrl`. */
  readonly forms?: Readonly<Record<string, (request: UserRequest, view: ViewOutput) => Answer>>;
  readonly shortcuts?: Readonly<
    Record<string, (request: UserRequest, message: SlackMessage) => Answer>
  >;
  readonly events?: EventListeners;
  /** Runs before every command, button, form and shortcut, whichever feature answers it. */
  onRequest?(request: UserRequest): Promise<void>;
  /** Runs before the message is acknowledged. */
  onMessage?(workspace: Workspace, event: SlackMessageEvent): Promise<void>;
  /** Events may have been lost. It runs before the next request, and must not call Slack. */
  onGap?(services: Services, gap: Gap): Promise<void>;
  readonly jobs?: readonly JobType<object, Workspace>[];
  readonly fileTasks?: readonly FileTask[];
  readonly timers?: readonly Timer[];
  /** Deletes what is past its `RETENTION_DAYS`, in every workspace. */
  prune?(database: Database, now: number): Promise<void>;
  /** Runs in the transaction in which someone opts out, or back in. */
  onOptChange?(workspace: Workspace, tx: Tx, user: string, isOut: boolean): Promise<void>;
  /** Runs in a restored backup, for each workspace, before any bot has opened it. */
  onRestore?(tx: Tx): Promise<void>;
  /** Removes a person's id from the feature's tables. */
  erasePerson?(tx: Tx, user: string): Promise<void>;
  /** For what must not be a job, because a job would store the erased id again. */
  afterErasing?(workspace: Workspace, user: string): Promise<void>;
}

/** Infers the payload's type from its schema. */
export function defineJob<Payload extends object>(
  type: JobType<Payload, Workspace>,
): JobType<Payload, Workspace> {
  return type;
}

/** The options of a job that sends one person a private note. */
export const PRIVATE_NOTE = {
  lane: ({ user }: { user: string }): string => `note:${user}`,
  priority: PRIORITY.note,
  lifetime: HOUR,
  method: "chat.postEphemeral",
};
