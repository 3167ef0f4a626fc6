import type { Generated, Updateable } from "kysely";

/** SQLite has no booleans, so both databases store 0 or 1. */
type Flag = number;
type Json = string;
/** Milliseconds since the epoch. */
type Time = number;

interface Row {
  team: string;
}

/** The tables as the latest migration leaves them. Every row is keyed by workspace. */
export interface Schema {
  channels: Row & {
    id: Generated<number>;
    /** Slack may renumber a channel, so nothing else refers to this. */
    slack_id: string;
    /** Only what was changed from the defaults. */
    settings: Generated<Json>;
    list_id: number | null;
    list_changed_by: string | null;
    counts: Json | null;
    greeted: Generated<Flag>;
    schedule: Json | null;
    scheduled_by: string | null;
    locked_by: string | null;
    /** Null while the schedule rests. */
    next_run_at: Time | null;
    /** The other apps that are heard, or that someone was asked about. */
    apps: Generated<Json>;
    has_bot: Generated<Flag>;
    /** Off for a private channel, and until Slack has said that it is public. */
    is_public: Generated<Flag>;
    /** When Slack stopped showing a channel that may be private, and so may not be deleted. */
    lost_at: Time | null;
    rounds_opened: Generated<number>;
    last_result_at: Time | null;
  };
  /** A time in which events may have been lost, until that part of them has been made up for. */
  gaps: Row & {
    channel_id: number;
    part: "members" | "history";
    starts_at: Time;
    ends_at: Time;
    /** The newest message that the open round had heard when the gap was noted. */
    heard_until: Time | null;
  };
  /** The bot's messages that it keeps up to date. */
  posts: Row & {
    id: Generated<number>;
    channel_id: number;
    /** What it shows: `opening:<round>`, `result:<round>`, `claims:<round>:<n>` or `card:<player>`. */
    name: string;
    /** Null for a card, which outlasts its rounds. */
    round_id: number | null;
    /** Goes out with the message, so that the message can be found again. */
    marker: string;
    dm_channel: string | null;
    ts: string | null;
    /** A digest of what it shows, if that is known. */
    shown: string | null;
    edited_at: Generated<Time>;
    /** Slack refuses to send or to edit it. */
    is_lost: Generated<Flag>;
  };
  word_lists: Row & {
    id: Generated<number>;
    channel_id: number;
    terms: Json;
    pack: string | null;
    previous_id: number | null;
    retired_at: Time | null;
    /** Somebody has been told that the channel hardly says its terms. */
    warned: Generated<Flag>;
    /** If a button of an import made it: the file, and the version of the list that it asked at. */
    choice: string | null;
  };
  rounds: Row & {
    id: Generated<number>;
    channel_id: number;
    list_id: number;
    list_changed_by: string | null;
    rules: Json;
    seed: string;
    counts: Json;
    opened_by: string | null;
    scheduled: Flag;
    opened_at: Time;
    ends_at: Time;
    pauses: Generated<Json>;
    paused_at: Time | null;
    players_dealt: Generated<number>;
    version: string;
    held_until: Time | null;
    ended_at: Time | null;
    outcome: string | null;
    ended_by: string | null;
    number: Generated<number>;
    follows: number | null;
    rests: Generated<Flag>;
    looks_back: Generated<Flag>;
    /** What only a live round has. Null for a chat round. */
    live: Json | null;
  };
  /** How much a round has heard, and the time of its newest message. It changes too often to share a long row. */
  talk: Row & { round_id: number; messages: number; words: number; heard_until: Time };
  cards: Row & {
    id: Generated<number>;
    round_id: number;
    player: string;
    seat: number;
    terms: Json;
    picked: Flag;
    dealt_at: Time;
    by_hand: Generated<Json>;
    has_left: Generated<Flag>;
    frozen_at: Time | null;
    nudged: Generated<Flag>;
    /** Its predictions, its claim, and whether it has had a tick. */
    live: Json | null;
  };
  /** The newest version of each message that had a term, was edited or was deleted. */
  messages: Row & { round_id: number; ts: string; version: number };
  sightings: Row & {
    round_id: number;
    source: string;
    term: number;
    /** An index into the term's phrases, so that no text of a message is kept. */
    phrase: Generated<number>;
    position: number;
    /** In microseconds, which is as exact as a message id. */
    said_at: number;
    /** The message to link to. */
    ts: string;
    thread_ts: string | null;
    speaker: string | null;
    /** The time into a meeting, whose file is then the source. */
    seconds: number | null;
  };
  /** The clips and possible transcripts of a round, and the message that shared each. */
  round_files: Row & {
    round_id: number;
    file: string;
    ts: string;
    heard: Flag;
    shared_by: string | null;
    asked_by: string | null;
  };
  wins: Row & {
    channel_id: number;
    round_id: number;
    player: string;
    uncounted: string | null;
    /** Won by the closest card when time was up, and not by a full line. */
    closest: Generated<Flag>;
    won_at: Time;
  };
  regulars: Row & {
    channel_id: number;
    player: string;
    /** How many rounds have opened since they last typed a command, pressed a button or opened Home. */
    idle_rounds: Generated<number>;
    nudged_at: Time | null;
  };
  /** How often a channel heard each phrase of its list, in the month that began at that time. */
  phrase_counts: Row & { channel_id: number; month: Time; phrase: string; times: number };
  people: Row & {
    /** An id, or for someone who is forgotten a digest of it. */
    person: string;
    ignored: Generated<Flag>;
    opened_home: Generated<Flag>;
    quiet: Generated<Flag>;
    /** When they last ended an opt-out, or were forgotten. */
    opted_in_at: Time | null;
    buzz_memory: Json | null;
  };
  lexicons: Row & { name: string; author: string; word_columns: Json };
  previews: Row & {
    id: string;
    person: string;
    request: Json;
    phrases: Json;
    sent: Generated<Flag>;
    created_at: Time;
  };
  file_requests: Row & { id: string; person: string; asked_at: Time };
  /** The public answers that quote a file. Each is deleted with its file. */
  file_answers: Row & {
    /** The marker of the job that answers, and so of its post. */
    marker: string;
    channel: string;
    file: string;
    thread: string;
    /** The message that shared the file. */
    message: string;
    /** The answer and its attached file, once they are known. */
    post: string | null;
    upload: string | null;
    created_at: Time;
  };
  /** The job queue. */
  outbox: Row & {
    id: Generated<number>;
    /** Goes out in a post's metadata, by which the post can be found again. */
    marker: string;
    /** The name of the job. */
    kind: string;
    payload: Json;
    person: string | null;
    lane: string;
    merge_key: string | null;
    revision: Generated<number>;
    priority: number;
    created_at: Time;
    /** For a parked job, when it was parked. */
    due_at: Time;
    expires_at: Time | null;
    attempts: Generated<number>;
    in_doubt: Generated<Flag>;
    lease: string | null;
    leased_until: Generated<Time>;
    parked_for: string | null;
    rank: Generated<number>;
    /** A claim adds one, and the end of the try sets it back to zero. */
    unsettled_tries: Generated<number>;
    /** An earlier job of its lane, once a claim has noticed that. */
    waits_for: number | null;
  };
  installations: Row & {
    enterprise: string | null;
    bot_id: string;
    bot_user_id: string;
    workspace_url: string;
    installed_at: Time;
    /** Tells which key encrypted `tokens`. The key cannot be found from it. */
    key_id: string;
    tokens: string;
    /** Until then, one replica alone may refresh the token. */
    refreshing_until: Generated<Time>;
  };
  /** The workspaces whose data is waiting to be erased. */
  uninstalls: Row & { uninstalled_at: Time };
  /** One row for the whole bot, with an empty `team`. */
  listening: Row & { until: Time };
  probes: Row & { written_at: Time };
  method_limits: Row & { method: string; held_until: Time; spent_until: Generated<Time> };
}

/** New values for some of the columns of a row. */
export type Columns<Table extends keyof Schema> = Updateable<Schema[Table]>;

/** Every other table belongs to a channel, and is deleted with it. */
export const ROOT_TABLES: readonly (keyof Schema)[] = [
  "installations",
  "uninstalls",
  "channels",
  "people",
  "lexicons",
  "previews",
  "file_requests",
  "file_answers",
  "outbox",
  "method_limits",
  "probes",
];
