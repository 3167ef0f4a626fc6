// @slack/oauth can refresh a token too, but it takes no lock, and a refresh token works only once.

import { setTimeout } from "node:timers/promises";
import { HOUR, MINUTE, SECOND } from "../../core/time.ts";
import type { Db } from "../../db/database.ts";
import {
  classify,
  REQUEST_TIMEOUT,
  refusalOf,
  SlackApi,
  TokenError,
  withQuickRetries,
} from "../../slack/api.ts";
import {
  loadTokens,
  lockTokens,
  replaceTokens,
  type SlackApp,
  type Tokens,
} from "./installations.ts";

/** Tokens last twelve hours. Starting early leaves time for a refresh that fails. */
const REFRESH_AHEAD = 2 * HOUR;
const LOCK_TIME = REQUEST_TIMEOUT + 4 * SECOND;
const WAIT_STEP = 50;

/**
 * A workspace's bot token, refreshed first if it is about to expire, or if it is the one that Slack
 * has just called `expired`. Only use refreshes a token, so an idle workspace needs no timer.
 */
export async function currentToken(app: SlackApp, db: Db, expired?: string): Promise<string> {
  for (let waited = 0; waited <= LOCK_TIME; waited += WAIT_STEP) {
    const tokens = await loadTokens(db, app.cipher);
    const { access, rotation } = tokens;
    if (!rotation) return access;
    const now = app.clock();
    const timeLeft = access === expired ? 0 : rotation.expiresAt - now;
    if (timeLeft > REFRESH_AHEAD) return access;
    const stillWorks = timeLeft > MINUTE;

    if (await lockTokens(db, tokens, { now, until: now + LOCK_TIME })) {
      try {
        const fresh = await refresh(app, rotation.refresh);
        await withQuickRetries(() => replaceTokens(db, app.cipher, tokens, fresh));
        return fresh.access;
      } catch (error) {
        app.log.warn({ team: db.team, code: classify(error).code }, "could not refresh a token");
        // While the old token works, the lock stays, as a pause before the next try.
        if (stillWorks) return access;
        await replaceTokens(db, app.cipher, tokens, tokens);
        throw error;
      }
    }
    if (stillWorks) return access;
    await setTimeout(WAIT_STEP);
  }
  throw new TokenError("token_expired");
}

async function refresh(app: SlackApp, refreshToken: string): Promise<Tokens> {
  const answer = await new SlackApi(undefined, app).oauth.v2
    .access({
      client_id: app.clientId,
      client_secret: app.clientSecret,
      grant_type: "refresh_token",
      refresh_token: refreshToken,
    })
    .catch((error: unknown) => {
      // Slack refused the token and not the job that needs it, so that job must wait and not end.
      const code = refusalOf(error);
      throw code ? new TokenError(code) : error;
    });
  const { access_token: access, refresh_token: next, expires_in: seconds } = answer;
  if (!access || !next || !seconds) throw new TokenError("incomplete_refresh");
  return { access, rotation: { refresh: next, expiresAt: app.clock() + seconds * SECOND } };
}
