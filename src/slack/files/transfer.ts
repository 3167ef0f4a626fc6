import { WebAPIRequestError } from "@slack/web-api";
import { LIMITS } from "../../core/limits.ts";
import type { Refusal, Success } from "../../core/result.ts";
import { MINUTE, SECOND } from "../../core/time.ts";
import { readAtMost } from "../../files/decode.ts";
import type { Message } from "../blocks.ts";
import type { Slack } from "../identity.ts";
import type { SlackFile } from "../incoming-message.ts";
import { withMarker } from "../posts.ts";
import { isEdgeHost, isFileHost, isSignInAddress, isUploadHost, parseUrl } from "./hosts.ts";

const TRANSFER_TIMEOUT = 2 * MINUTE;
const UPLOAD_CHUNK = 2 ** 20;

/**
 * Runs a download or an upload until it is done, the bot stops, or time is up. A fault is thrown as
 * the Web API's are, so that a job is retried after it.
 */
async function transfer<T>(
  stopping: AbortSignal,
  run: (signal: AbortSignal, timeOut: () => void) => Promise<T>,
): Promise<T> {
  stopping.throwIfAborted();
  const ending = new AbortController();
  const end = (): void => ending.abort(new DOMException("transfer ended", "TimeoutError"));
  const deadline = setTimeout(end, TRANSFER_TIMEOUT);
  stopping.addEventListener("abort", end);
  try {
    return await run(ending.signal, end);
  } catch (error) {
    throw error instanceof Error ? new WebAPIRequestError(error) : error;
  } finally {
    clearTimeout(deadline);
    stopping.removeEventListener("abort", end);
    // Closes whichever bodies were left unread.
    end();
  }
}

export type DownloadRefusal =
  | Refusal<"sign-in" | "foreign-host" | "too-many-redirects" | "deleted">
  | Refusal<"too-large", { limitBytes: number }>;

type Download = Success<{ bytes: Uint8Array }> | DownloadRefusal;

export const TOO_LARGE = { ok: false, reason: "too-large", limitBytes: LIMITS.fileBytes } as const;

const MAX_REDIRECTS = 5;

/** Fetches a file with the token, from Slack's file hosts only. It gives up after `silenceMs` without a byte. */
export async function downloadFile(
  { api }: Slack,
  stopping: AbortSignal,
  file: SlackFile,
  silenceMs = 15 * SECOND,
): Promise<Download> {
  const access = { token: await api.currentToken(), apiUrl: api.slackApiUrl };
  return transfer<Download>(stopping, async (signal, timeOut) => {
    const silence = setTimeout(timeOut, silenceMs);
    try {
      const found = await follow(file.url_private_download || file.url_private, access, signal);
      if (!found.ok) return found;
      const { headers, body } = found.response;
      if (Number(headers.get("content-length")) > LIMITS.fileBytes) return TOO_LARGE;
      const bytes = await readAtMost(body ?? [], LIMITS.fileBytes, () => silence.refresh());
      if (!bytes) return TOO_LARGE;
      // A shared HTML file is a web page too, but has the size that Slack gave for it.
      const isSignIn = bytes.length !== file.size && isWebPage(headers, bytes);
      return isSignIn ? { ok: false, reason: "sign-in" } : { ok: true, bytes };
    } finally {
      clearTimeout(silence);
    }
  });
}

/** By hand, because `fetch` would go to any host, and drop the token between two of Slack's. */
async function follow(
  address: string | undefined,
  { token, apiUrl }: { token: string | undefined; apiUrl: string },
  signal: AbortSignal,
): Promise<Success<{ response: Response }> | DownloadRefusal> {
  let url = parseUrl(address);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects += 1) {
    if (url && isSignInAddress(url)) return { ok: false, reason: "sign-in" };
    const takesToken = url && isFileHost(url, apiUrl);
    if (!url || !(takesToken || (redirects > 0 && isEdgeHost(url, apiUrl))))
      return { ok: false, reason: "foreign-host" };
    const headers = takesToken ? { authorization: `Bearer ${token}` } : undefined;
    const response = await fetch(url, { headers, redirect: "manual", signal });
    const { status } = response;
    if (status === 200) return { ok: true, response };
    // Without a token these mean that the signature has expired, and a retry gets a new one.
    if (takesToken && (status === 401 || status === 403)) return { ok: false, reason: "sign-in" };
    if (status === 404 || status === 410) return { ok: false, reason: "deleted" };
    if (status < 300 || status >= 400) throw new Error(`download failed with status ${status}`);
    url = parseUrl(response.headers.get("location"), url);
  }
  return { ok: false, reason: "too-many-redirects" };
}

function isWebPage(headers: Headers, bytes: Buffer): boolean {
  return (
    /^text\/html/i.test(headers.get("content-type") ?? "") &&
    !/^attachment/i.test(headers.get("content-disposition") ?? "") &&
    /^\s*</.test(bytes.toString("utf8", 0, 1_024))
  );
}

/**
 * Hands Slack a file that nobody sees yet, and returns its id; undefined if Slack wants it sent
 * to a host that is not its own. The SDK's `filesUploadV2` would send it, and the token, anywhere.
 */
export async function stageUpload(
  { api, log }: Slack,
  stopping: AbortSignal,
  filename: string,
  bytes: Uint8Array<ArrayBuffer>,
): Promise<string | undefined> {
  const ticket = await api.files.getUploadURLExternal({ filename, length: bytes.length });
  const url = parseUrl(ticket.upload_url);
  if (!url || !isUploadHost(url, api.slackApiUrl)) {
    log.warn({ host: url?.host }, "not uploading to a host that is not Slack's");
    return undefined;
  }
  return transfer(stopping, async (signal) => {
    const { ok, status } = await fetch(url, {
      method: "POST",
      headers: {
        "content-type": "application/octet-stream",
        "content-length": String(bytes.length),
      },
      body: inChunks(bytes),
      duplex: "half",
      redirect: "error",
      signal,
    });
    if (!ok) throw new Error(`upload failed with status ${status}`);
    return ticket.file_id;
  });
}

/** `fetch` would copy a whole buffer at once, which stalls everything else if it is large. */
async function* inChunks(bytes: Uint8Array): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += UPLOAD_CHUNK)
    yield bytes.subarray(at, at + UPLOAD_CHUNK);
}

/** An upload takes no metadata, so the marker by which `findPost` knows it is a block's id. */
export async function shareUpload(
  { api }: Slack,
  id: string,
  to: { channel: string; thread?: string; marker: string },
  caption: Message,
): Promise<void> {
  await api.files.completeUploadExternal({
    files: [{ id }],
    channel_id: to.channel,
    thread_ts: to.thread,
    blocks: withMarker(caption.payload.blocks, to.marker),
  });
}
