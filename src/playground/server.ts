import { readFile } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { isIP } from "node:net";
import { json } from "node:stream/consumers";
import { type Answer, plain } from "../fake-slack/api/exchange.ts";
import type { Person } from "../fake-slack/driver/person.ts";
import { SlackRefusal } from "../fake-slack/state/model.ts";
import { explain, perform } from "./actions.ts";
import { action } from "./protocol.ts";
import type { Scene } from "./scene.ts";

// The same folder from src/playground and from dist/playground.
const PAGE = new URL("../../dist/playground/page/", import.meta.url);
const ASSETS = new Map([
  ["/", { file: "index.html", type: "text/html" }],
  ["/main.js", { file: "main.js", type: "text/javascript" }],
  ["/style.css", { file: "style.css", type: "text/css" }],
]);
const POLICY = "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'";
const MAX_ACTION_BYTES = 96 * 2 ** 20;
const MERGE_CHANGES_MS = 25;

export async function serve(
  scene: Scene,
  host: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  response.setHeader("content-security-policy", POLICY);
  response.setHeader("x-content-type-options", "nosniff");
  response.setHeader("cache-control", "no-store");
  const answer = isOwnRequest(request, host)
    ? await route(scene, request).catch((error) => plain(500, `The playground failed: ${error}`))
    : plain(403, "The playground answers only its own page. Open the URL that it printed.");
  answer(response);
}

async function route(scene: Scene, request: IncomingMessage): Promise<Answer> {
  const { pathname, searchParams } = new URL(request.url ?? "/", "http://host");
  const user = searchParams.get("user");
  const person = user ? scene.people.find(({ id }) => id === user) : scene.people[0];
  if (!person) return plain(404, "There is no such user. Reload the page.");
  if (pathname === "/act" && request.method === "POST") return act(scene, person, request);
  if (pathname === "/updates") return (response) => streamSnapshots(scene, person, response);
  if (pathname.startsWith("/files/")) return download(scene, pathname.slice("/files/".length));
  const asset = ASSETS.get(pathname);
  if (!asset) return plain(404, "Not found");
  return readFile(new URL(asset.file, PAGE)).then(
    (content) => plain(200, content, { "content-type": `${asset.type}; charset=utf-8` }),
    () => plain(503, "The page is not built yet. Run `npm run build`, then reload."),
  );
}

async function act(scene: Scene, person: Person, request: IncomingMessage): Promise<Answer> {
  if (!(Number(request.headers["content-length"]) <= MAX_ACTION_BYTES)) {
    return plain(413, "That is too large for the playground.");
  }
  const parsed = action.safeParse(await json(request).catch(() => undefined));
  if (!parsed.success) return plain(400, `That cannot be sent: ${parsed.error.issues[0]?.message}`);
  try {
    await perform(scene, person, parsed.data);
    return plain(200, "");
  } catch (error) {
    if (error instanceof SlackRefusal) return plain(422, explain(error));
    throw error;
  }
}

function streamSnapshots(scene: Scene, viewer: Person, response: ServerResponse): void {
  const { workspace } = scene.slack;
  let timer: NodeJS.Timeout | undefined;
  const send = (): void => {
    timer = undefined;
    response.write(`data: ${JSON.stringify(scene.snapshot(viewer))}\n\n`);
  };
  const schedule = (): void => {
    timer ??= setTimeout(send, MERGE_CHANGES_MS);
  };
  response.writeHead(200, { "content-type": "text/event-stream" });
  send();
  workspace.on("change", schedule);
  response.on("close", () => {
    workspace.off("change", schedule);
    clearTimeout(timer);
  });
}

/** Always an attachment, so that a shared HTML file never runs as part of the page. */
function download({ slack }: Scene, id: string): Answer {
  const file = slack.workspace.files.get(id);
  if (!file) return plain(404, "There is no such file.");
  const name = encodeURIComponent(file.name).replace(
    /['()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  return plain(200, file.content, {
    "content-type": "application/octet-stream",
    "content-disposition": `attachment; filename*=UTF-8''${name}`,
  });
}

/**
 * The page has no login, so no other site may use it. A foreign name in `Host` is refused because
 * its owner could point it at this machine; an address cannot be repointed.
 */
function isOwnRequest({ headers, url }: IncomingMessage, listeningOn: string): boolean {
  const own = `http://${headers.host}`;
  if (!headers.host || !URL.canParse(own)) return false;
  const name = new URL(own).hostname.replace(/^\[|\]$/g, "");
  if (name !== "localhost" && name !== listeningOn.toLowerCase() && !isIP(name)) return false;
  if (headers.origin !== undefined) return headers.origin === own;
  // Images, scripts and links from other sites send no Origin. They may only lead to the page.
  return url === "/" || !["cross-site", "same-site"].includes(String(headers["sec-fetch-site"]));
}
