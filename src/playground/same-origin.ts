import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";

/**
 * The page has no login, so no other site may use it. A foreign name in `Host` is refused because
 * its owner could point it at this machine; an address cannot be repointed.
 */
export function isOwnRequest({ headers, url }: IncomingMessage, listeningOn: string): boolean {
  const own = `http://${headers.host}`;
  if (!headers.host || !URL.canParse(own)) return false;
  const name = new URL(own).hostname.replace(/^\[|\]$/g, "");
  if (name !== "localhost" && name !== listeningOn.toLowerCase() && !isIP(name)) return false;
  if (headers.origin !== undefined) return headers.origin === own;
  // Images, scripts and links from other sites send no Origin. They may only lead to the page.
  return url === "/" || !["cross-site", "same-site"].includes(String(headers["sec-fetch-site"]));
}
