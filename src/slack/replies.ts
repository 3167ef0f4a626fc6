import { WebAPIPlatformError, WebAPIRequestError } from "@slack/web-api";
import { z } from "zod";
import { classify, REQUEST_TIMEOUT, refusalOf, unlessRefused } from "./api.ts";
import { type Message, modal } from "./blocks.ts";
import type { Slack } from "./identity.ts";
import { AS_WRITTEN, withMarker, withPlainFallback } from "./posts.ts";

/** Who is waiting for an answer, and how to reach them in private. Jobs store this. */
export const ASKER = z.object({
  user: z.string(),
  channel: z.string(),
  /** Commands, buttons and shortcuts have one. It works where the bot is not a member. */
  responseUrl: z.string().optional(),
  /** The thread that they asked in. */
  askedIn: z.string().optional(),
});

export type Asker = z.output<typeof ASKER>;

/** A private message. With `replaces`, it takes the place of the one whose button was clicked. */
export type Reply = Message & { readonly replaces?: boolean };

export function replacing(message: Message): Reply {
  return { ...message, replaces: true };
}

/**
 * The one way to tell someone something in private. If the `response_url` fails or has expired, it
 * posts an ephemeral message instead, since saying it twice is better than silence.
 */
export async function sendReply(slack: Slack, asker: Asker, reply: Reply): Promise<void> {
  if (!asker.responseUrl) return postEphemeral(slack, asker, reply);
  try {
    await respondInPrivate(asker.responseUrl, reply);
  } catch (error) {
    await postEphemeral(slack, asker, reply).catch((second: unknown) => {
      // Where we are not a member, only another try of the `response_url` can reach them.
      throw refusalOf(error) ? second : error;
    });
  }
}

/** For a reply that is not worth failing any work for. */
export function tryReply(slack: Slack, asker: Asker, reply: Reply): Promise<void> {
  return sendReply(slack, asker, reply).catch((error: unknown) =>
    slack.log.warn({ code: classify(error).code }, "could not send a private reply"),
  );
}

/** A trigger lives for three seconds, so a late reply is dropped. */
export async function replyInModal({ api }: Slack, triggerId: string, reply: Reply): Promise<void> {
  const view = { ...modal({ title: "Buzzbingo" }), blocks: reply.payload.blocks };
  await unlessRefused(api.views.open({ trigger_id: triggerId, view }), "expired_trigger_id");
}

/** Posts for everyone to see, even where the bot is not a member. `findPost` finds it by its marker. */
export function respondInChannel(
  responseUrl: string,
  message: Message,
  marker: string,
): Promise<void> {
  const blocks = withMarker(message.payload.blocks, marker);
  const how = { response_type: "in_channel", replace_original: false };
  return respond(responseUrl, { ...message.payload, ...AS_WRITTEN, blocks, ...how });
}

/** Removes the private message whose button was clicked. */
export function removeReply(responseUrl: string): Promise<void> {
  return respond(responseUrl, { delete_original: true });
}

async function postEphemeral(
  { api }: Slack,
  { channel, user, askedIn }: Asker,
  message: Message,
): Promise<void> {
  await withPlainFallback(message, (payload) =>
    api.chat.postEphemeral({ channel, user, thread_ts: askedIn, ...AS_WRITTEN, ...payload }),
  );
}

export function respondInPrivate(responseUrl: string, reply: Reply): Promise<void> {
  const how = { response_type: "ephemeral", replace_original: reply.replaces === true };
  return withPlainFallback(
    reply,
    (payload) => respond(responseUrl, { ...payload, ...AS_WRITTEN, ...how }),
    // Slack does not document how it refuses a table here, and a private repeat is harmless.
    () => true,
  );
}

/** Bolt's `respond` has no time limit, and misses a refusal that comes with a 200. */
async function respond(responseUrl: string, body: object): Promise<void> {
  const response = await fetch(responseUrl, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
    redirect: "error",
    signal: AbortSignal.timeout(REQUEST_TIMEOUT),
  }).catch((error: Error) => {
    throw new WebAPIRequestError(error);
  });
  const answer = await response.text();
  if (response.status >= 500 || response.status === 429) {
    throw new WebAPIRequestError(new Error(`response_url failed with status ${response.status}`));
  }
  if (!response.ok || /"ok"\s*:\s*false/.test(answer)) {
    const code = /(?:^|"error"\s*:\s*")(\w{1,60})/.exec(answer)?.[1];
    throw new WebAPIPlatformError({ ok: false, error: code ?? `http_${response.status}` });
  }
}
