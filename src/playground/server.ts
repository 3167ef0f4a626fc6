import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type Server } from "node:http";
import { isIP } from "node:net";
import { buffer, json } from "node:stream/consumers";
import { type WebSocket, WebSocketServer } from "ws";
import { type Answer, plain } from "../fake-slack/api/exchange.ts";
import type { Person } from "../fake-slack/fake-slack.ts";
import { storeFile } from "../fake-slack/state/files.ts";
import { SlackRefusal } from "../fake-slack/state/model.ts";
import { perform } from "./actions.ts";
import { actionSchema } from "./protocol.ts";
import { explain } from "./refusals.ts";
import type { Scene } from "./scene.ts";

// The same folder from src/playground and from dist/playground.
const PAGE = new URL("../../dist/playground/page/", import.meta.url);
const ASSETS = new Map([
  ["/", { file: "index.html", type: "text/html" }],
  ["/main.js", { file: "main.js", type: "text/javascript" }],
  ["/style.css", { file: "style.css", type: "text/css" }],
]);
const POLICY = "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'";
// Above the bot's own limit for a file, so that its refusal can be tried.
const MAX_MIB = 64;
const MERGE_CHANGES_MS = 25;

export function createPageServer(scene: Scene, host: string): { server: Server; close(): void } {
  const server = createServer(async (request, response) => {
    response.setHeader("content-security-policy", POLICY);
    response.setHeader("x-content-type-options", "nosniff");
    response.setHeader("cache-control", "no-store");
    const answer = isOwnRequest(request, host)
      ? await route(scene, request).catch((error) => plain(500, `The playground failed: ${error}`))
      : plain(403, "The playground answers only its own page. Open the URL that it printed.");
    answer(response);
  });
  // A browser keeps only six HTTP connections to a host, so each tab's updates use a WebSocket.
  const sockets = new WebSocketServer({
    noServer: true,
    verifyClient: ({ req }: { req: IncomingMessage }) => isOwnRequest(req, host),
  });
  server.on("upgrade", (request, stream, head) =>
    sockets.handleUpgrade(request, stream, head, (socket) =>
      sendSnapshots(scene, scene.person(urlOf(request).searchParams.get("user")), socket),
    ),
  );
  const close = (): void => {
    for (const socket of sockets.clients) socket.terminate();
    server.close();
    server.closeAllConnections();
  };
  return { server, close };
}

async function route(scene: Scene, request: IncomingMessage): Promise<Answer> {
  const { pathname, searchParams } = urlOf(request);
  const person = scene.person(searchParams.get("user"));
  if (request.method === "POST") {
    if (!(Number(request.headers["content-length"]) <= MAX_MIB * 2 ** 20)) {
      return plain(413, `The playground takes up to ${MAX_MIB} MiB.`);
    }
    if (pathname === "/act") return act(scene, person, request, searchParams.get("zone"));
    if (pathname === "/upload") {
      const file = { name: searchParams.get("name") || "file", content: await buffer(request) };
      return plain(200, storeFile(scene.slack.workspace, person.id, file).id);
    }
  }
  // A file's link has the shape of Slack's, `/files/<user>/<id>/<name>`, so that the bot reads it.
  if (pathname.startsWith("/files/")) return download(scene, pathname.split("/")[3] ?? "");
  // The page itself finds the message that a copied link names.
  const asset = ASSETS.get(pathname.startsWith("/archives/") ? "/" : pathname);
  if (!asset) return plain(404, "Not found");
  return readFile(new URL(asset.file, PAGE)).then(
    (content) => plain(200, content, { "content-type": `${asset.type}; charset=utf-8` }),
    () => plain(503, "The page is not built yet. Run `npm run build`, then reload."),
  );
}

async function act(
  scene: Scene,
  person: Person,
  request: IncomingMessage,
  zone: string | null,
): Promise<Answer> {
  const parsed = actionSchema.safeParse(await json(request).catch(() => undefined));
  if (!parsed.success) return plain(400, `That cannot be sent: ${parsed.error.issues[0]?.message}`);
  if (zone) scene.slack.workspace.account(person.id).tz = zone;
  try {
    await perform(scene, person, parsed.data);
    return plain(200, "");
  } catch (error) {
    if (error instanceof SlackRefusal) return plain(422, explain(error, scene.isOnline));
    throw error;
  }
}

function sendSnapshots(scene: Scene, viewer: Person, socket: WebSocket): void {
  const { workspace } = scene.slack;
  let timer: NodeJS.Timeout | undefined;
  const send = (): void => {
    timer = undefined;
    socket.send(JSON.stringify(scene.snapshot(viewer)));
  };
  const schedule = (): void => {
    timer ??= setTimeout(send, MERGE_CHANGES_MS);
  };
  send();
  // There is one listener for each open tab.
  workspace.setMaxListeners(0).on("change", schedule);
  socket.on("error", () => socket.terminate());
  socket.on("close", () => {
    workspace.off("change", schedule);
    clearTimeout(timer);
  });
}

function urlOf({ url = "/" }: IncomingMessage): URL {
  return new URL(URL.canParse(url, "http://host") ? url : "/", "http://host");
}

/** Always an attachment, so that a shared HTML file never runs as part of the page. */
function download({ slack }: Scene, id: string): Answer {
  const file = slack.workspace.files.get(id);
  if (!file) return plain(404, "There is no such file.");
  return plain(200, file.content, {
    "content-type": "application/octet-stream",
    "content-disposition": "attachment",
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
