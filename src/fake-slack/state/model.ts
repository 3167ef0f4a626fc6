// The shapes that Slack sends. The page imports this file too, so it must not use Node.
import type { KnownBlock, MessageAttachment, PlainTextElement } from "@slack/types";

// The first workspace. The databases that the upgrade tests open hold its ids, so keep them.
export const TEAM_ID = "T0STANDIN";
export const APP_ID = "A0STANDIN";
export const BOT_ID = "B0STANDIN";
export const BOT_USER_ID = "U0STANDIN";

export type Json = Record<string, unknown>;

/** An app, as `bots.info` and a message's `bot_profile` describe it. */
export interface Bot {
  readonly id: string;
  readonly name: string;
  readonly app_id: string;
  readonly user_id?: string;
}

export interface FileObject extends Json {
  readonly id: string;
  readonly mode: string;
  readonly name?: string;
  readonly size?: number;
  readonly permalink?: string;
  readonly url_private_download?: string;
  readonly transcription?: { status: string; preview?: { content: string; has_more: boolean } };
}

export interface Content {
  text: string;
  blocks?: KnownBlock[];
  attachments?: MessageAttachment[];
  metadata?: { event_type: string; event_payload: Json };
}

export interface Message extends Content {
  readonly type: "message";
  channel: string;
  readonly ts: string;
  subtype?: string;
  user?: string;
  bot_id?: string;
  app_id?: string;
  bot_profile?: Bot;
  username?: string;
  /** The workspace of an author from another organisation. */
  user_team?: string;
  team?: string;
  thread_ts?: string;
  reply_count?: number;
  latest_reply?: string;
  files?: FileObject[];
  reactions?: { name: string; users: string[]; count: number }[];
  edited?: { user: string; ts: string };
  is_ephemeral?: true;
}

export type Draft = Omit<Message, "type" | "channel" | "ts">;

export interface View {
  readonly id: string;
  readonly hash: string;
  readonly type: "modal" | "home";
  readonly blocks: KnownBlock[];
  readonly title?: PlainTextElement;
  readonly submit?: PlainTextElement;
  readonly close?: PlainTextElement;
  readonly callback_id?: string;
  readonly private_metadata?: string;
}

/** An error that Slack would return. It becomes an answer and a log entry in one place. */
export class SlackRefusal extends Error {
  readonly code: string;
  readonly detail: string;
  /** Further fields of the answer, such as `needed` for a missing scope. */
  readonly fields: Json;

  constructor(code: string, detail = "", fields: Json = {}) {
    super(detail ? `${code}: ${detail}` : code);
    this.code = code;
    this.detail = detail;
    this.fields = fields;
  }
}

export function refuse(code: string, detail?: string, fields?: Json): never {
  throw new SlackRefusal(code, detail, fields);
}
