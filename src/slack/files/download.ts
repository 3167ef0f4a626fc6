import { LIMITS } from "../../core/limits.ts";
import type { Refusal, Success } from "../../core/result.ts";
import { SECOND } from "../../core/time.ts";
import { isFileHost, isSignInAddress, parseUrl } from "./hosts.ts";
import { transfer } from "./transfer.ts";

export type DownloadRefusal =
  | Refusal<"sign-in" | "foreign-host" | "too-many-redirects" | "deleted">
  | Refusal<"too-large", { limitBytes: number }>;

type Download = Success<{ bytes: Uint8Array }> | DownloadRefusal;

export interface Access {
  readonly token: string | undefined;
  readonly apiUrl: string;
  readonly signal: AbortSignal;
  /** How long the other end may say nothing. */
  readonly silenceMs?: number;
}

export const TOO_LARGE = { ok: false, reason: "too-large", limitBytes: LIMITS.fileBytes } as const;

const MOST_REDIRECTS = 5;

/** Fetches a file with the token, from Slack's file hosts only. */
export function download(
  file: { readonly url: string | undefined; readonly size: number | undefined },
  { silenceMs = 15 * SECOND, ...access }: Access,
): Promise<Download> {
  return transfer<Download>(access.signal, async (signal, timeOut) => {
    const silence = setTimeout(timeOut, silenceMs);
    try {
      const found = await follow(file.url, { ...access, signal });
      if (!found.ok) return found;
      const bytes = await readCapped(found.response, () => silence.refresh());
      if (!bytes) return TOO_LARGE;
      // A shared HTML file is a web page too, but has the size that Slack gave for it.
      const isSignIn = bytes.length !== file.size && isWebPage(found.response.headers, bytes);
      return isSignIn ? { ok: false, reason: "sign-in" } : { ok: true, bytes };
    } finally {
      clearTimeout(silence);
    }
  });
}

/** By hand, because `fetch` would go to any host, and drop the token between two of Slack's. */
async function follow(
  address: string | undefined,
  { token, apiUrl, signal }: Access,
): Promise<Success<{ response: Response }> | DownloadRefusal> {
  let url = parseUrl(address);
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects += 1) {
    if (url && isSignInAddress(url)) return { ok: false, reason: "sign-in" };
    if (!url || !isFileHost(url, apiUrl)) return { ok: false, reason: "foreign-host" };
    const headers = { authorization: `Bearer ${token}` };
    const response = await fetch(url, { headers, redirect: "manual", signal });
    const { status } = response;
    if (status === 200) return { ok: true, response };
    if (status === 401 || status === 403) return { ok: false, reason: "sign-in" };
    if (status === 404 || status === 410) return { ok: false, reason: "deleted" };
    if (status < 300 || status >= 400) throw new Error(`download failed with status ${status}`);
    url = parseUrl(response.headers.get("location"), url);
  }
  return { ok: false, reason: "too-many-redirects" };
}

/** Undefined as soon as the body is known to be over the limit. */
async function readCapped(response: Response, onChunk: () => void): Promise<Buffer | undefined> {
  if (Number(response.headers.get("content-length")) > LIMITS.fileBytes) return undefined;
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of response.body ?? []) {
    length += chunk.length;
    if (length > LIMITS.fileBytes) return undefined;
    chunks.push(chunk);
    onChunk();
  }
  return Buffer.concat(chunks, length);
}

function isWebPage(headers: Headers, bytes: Buffer): boolean {
  return (
    /^text\/html/i.test(headers.get("content-type") ?? "") &&
    !/^attachment/i.test(headers.get("content-disposition") ?? "") &&
    /^\s*</.test(bytes.toString("utf8", 0, 1_024))
  );
}
