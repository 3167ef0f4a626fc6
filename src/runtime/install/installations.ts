// The table of installations. Tokens are encrypted on the way in, and decrypted on the way out.

import { z } from "zod";
import { HOUR } from "../../core/time.ts";
import type { Connection } from "../../db/connection.ts";
import { type Db, parseJson, selectFrom, type Tx, updateWhere, upsert } from "../../db/database.ts";
import { type ApiOptions, TokenError } from "../../slack/api.ts";
import type { Identity } from "../../slack/identity.ts";
import { cancelUninstall } from "../uninstalls.ts";
import type { Cipher } from "./cipher.ts";

/** A Slack app that any workspace may install. */
export interface SlackApp extends ApiOptions {
  readonly clientId: string;
  readonly clientSecret: string;
  /** Where a browser reaches the bot. It has no slash at the end. */
  readonly publicUrl: string;
  readonly cipher: Cipher;
}

const TOKENS = z.object({
  access: z.string(),
  /** Only where the app rotates its tokens. A refresh token works once. */
  rotation: z.object({ refresh: z.string(), expiresAt: z.number() }).optional(),
});

export type Tokens = z.output<typeof TOKENS>;

/** `stored` is the encrypted form. A change names it, and so cannot undo a newer change. */
export type StoredTokens = Tokens & { readonly stored: string };

export interface Installation {
  readonly identity: Identity;
  readonly installedAt: number;
}

/** Installing again replaces the tokens, and keeps the workspace's games. */
export async function saveInstallation(
  tx: Tx,
  cipher: Cipher,
  { identity, installedAt }: Installation,
  tokens: Tokens,
): Promise<void> {
  await cancelUninstall(tx);
  await upsert(tx, "installations", {
    enterprise: identity.enterprise ?? null,
    bot_id: identity.botId,
    bot_user_id: identity.botUserId,
    workspace_url: identity.workspaceUrl,
    installed_at: installedAt,
    key_id: cipher.keyId,
    tokens: cipher.encrypt(JSON.stringify(tokens), identity.team),
    refreshing_until: 0,
  });
}

/** It decrypts nothing, so a workspace with damaged tokens can still be erased. */
export async function findInstallation(db: Db): Promise<Installation | undefined> {
  const row = await selectFrom(db, "installations").selectAll().executeTakeFirst();
  if (!row) return undefined;
  const identity = {
    team: row.team,
    teamName: row.team,
    enterprise: row.enterprise ?? undefined,
    botId: row.bot_id,
    botUserId: row.bot_user_id,
    workspaceUrl: row.workspace_url,
  };
  return { identity, installedAt: row.installed_at };
}

/** Whether there are installations, and another key encrypted all of them. */
export async function isWrongKey({ kysely }: Connection, { keyId }: Cipher): Promise<boolean> {
  const rows = await kysely.selectFrom("installations").select("key_id").distinct().execute();
  return rows.length > 0 && rows.every((row) => row.key_id !== keyId);
}

export async function loadTokens(db: Db, cipher: Cipher): Promise<StoredTokens> {
  const row = await selectFrom(db, "installations").select(["key_id", "tokens"]).executeTakeFirst();
  if (!row) throw new TokenError("app_uninstalled");
  try {
    return { ...parseJson(TOKENS, cipher.decrypt(row.tokens, db.team)), stored: row.tokens };
  } catch {
    throw new TokenError(row.key_id === cipher.keyId ? "damaged_token" : "wrong_encryption_key");
  }
}

/**
 * Takes the right to refresh these tokens, if nobody has it. The lock is a time in the row, because
 * a transaction that stayed open during the call to Slack would stop all of SQLite.
 */
export async function lockTokens(
  { kysely, team }: Db,
  { stored }: StoredTokens,
  { now, until }: { now: number; until: number },
): Promise<boolean> {
  const { numUpdatedRows } = await kysely
    .updateTable("installations")
    .set({ refreshing_until: until })
    .where("team", "=", team)
    .where("tokens", "=", stored)
    // A lock that lasts an hour was taken by a wrong clock.
    .where((eb) => eb("refreshing_until", "<=", now).or("refreshing_until", ">", now + HOUR))
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}

/** Frees the lock too. It changes nothing if the app was removed or installed again meanwhile. */
export async function replaceTokens(
  db: Db,
  cipher: Cipher,
  { stored }: StoredTokens,
  fresh: Tokens,
): Promise<void> {
  const tokens = cipher.encrypt(JSON.stringify(TOKENS.parse(fresh)), db.team);
  await updateWhere(db, "installations", { tokens: stored }, { tokens, refreshing_until: 0 });
}
