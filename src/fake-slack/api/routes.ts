import type { IncomingMessage } from "node:http";
import { buffer, text } from "node:stream/consumers";
import { escapeUTF8 } from "entities";
import type { Transport } from "../delivery/transport.ts";
import type { App } from "../state/app.ts";
import { isGone, isSeenByBot, transcriptOf, typeOf } from "../state/files.ts";
import { type Json, refuse, SlackRefusal } from "../state/model.ts";
import type { StoredFile } from "../state/workspace.ts";
import type { Faults, Log } from "./calls.ts";
import { chatMethods } from "./chat-methods.ts";
import { conversationMethods } from "./conversation-methods.ts";
import { type Answer, type Exchange, handle, json, plain } from "./exchange.ts";
import { fileMethods } from "./file-methods.ts";
import type { Context } from "./method.ts";
import type { OAuth } from "./oauth.ts";
import { type RateLimits, TIER_3 } from "./rate-limits.ts";
import { userMethods } from "./user-methods.ts";
import { viewMethods } from "./view-methods.ts";

/** The parts of the fake Slack that all its workspaces share. */
export interface Site {
  readonly app: App;
  readonly oauth: OAuth;
  readonly transport: Transport;
  /** For the calls that belong to no workspace. */
  readonly rateLimits: RateLimits;
  readonly faults: Faults;
  readonly log: Log;
}

const METHODS = new Map(
  [chatMethods, conversationMethods, fileMethods, userMethods, viewMethods].flatMap((methods) =>
    Object.entries(methods),
  ),
);
const JSON_ARGUMENTS = ["blocks", "attachments", "metadata", "view", "files"];
const TO_SIGN_IN = plain(302, "", { location: "/sign-in" });

/** `id` is the path's second part: a method, or a workspace and an id joined by a dash. */
type Route = (site: Site, request: IncomingMessage, id: string) => Promise<Exchange>;

const ROUTES = new Map<string, Route>([
  ["api", webApi],
  ["respond", respond],
  ["upload", upload],
  ["files-pri", download],
  ["files-tmb", download],
  ["files-edge", presignedDownload],
]);

export async function route(site: Site, request: IncomingMessage): Promise<Answer> {
  const { pathname, searchParams } = new URL(request.url ?? "/", "http://host");
  if (pathname === "/sign-in") return page(200, "Sign in to Slack");
  if (pathname === "/oauth/v2/authorize") return consentPage(site, request, searchParams);
  const [, area = "", id = ""] = pathname.split("/");
  const exchange = await ROUTES.get(area)?.(site, request, id);
  if (exchange) return handle(site, exchange);
  site.log.refusals.push({ method: area, error: "not_found", detail: request.url ?? "" });
  return plain(404, "Not found");
}

async function webApi(site: Site, request: IncomingMessage, method: string): Promise<Exchange> {
  const { token: given, ...args } = await readArguments(request);
  const token = bearer(request) ?? String(given ?? "");
  const context = site.oauth.contextOf(token);
  const headers = context && { "x-oauth-scopes": context.workspace.scopes.join(",") };
  return {
    method,
    args,
    team: context?.workspace.id,
    perform: () => json({ ok: true, ...callMethod(site, method, token, args) }, headers),
    refused: ({ code, detail, fields }) => {
      const response_metadata = { messages: detail ? [detail] : [] };
      return json({ ok: false, error: code, ...fields, response_metadata }, headers);
    },
  };
}

function callMethod(site: Site, name: string, token: string, args: Json): Json {
  const { app, oauth, transport, rateLimits } = site;
  if (name === "api.test") return {};
  if (name === "oauth.v2.access") return oauth.access(args);
  const isConnect = name === "apps.connections.open";
  const method = METHODS.get(name);
  if (!method && !isConnect) refuse("unknown_method", name);
  if (!token) refuse("not_authed");
  const context = oauth.contextOf(token);
  if (!context && token !== app.appToken) refuse("invalid_auth");
  if (isConnect && !context) {
    rateLimits.spend(name, TIER_3);
    return { url: app.origin.replace("http", "ws") + transport.sockets.issuePath() };
  }
  if (!method || !context) refuse("not_allowed_token_type");
  oauth.checkToken(token);
  if (method.scope) context.workspace.requireScope(method.scope);
  context.rateLimits.spend(name, method.rate);
  return method.run(context, args);
}

async function respond(site: Site, request: IncomingMessage, path: string): Promise<Exchange> {
  const args = await readArguments(request);
  const { context, team, id } = locate(site, path);
  return {
    method: "response_url",
    args,
    team,
    perform() {
      (context ?? refuse("invalid_url")).responseUrls.use(id, args);
      return plain(200, "ok");
    },
    refused: ({ code }) => plain(code.endsWith("_url") ? 404 : 400, code),
  };
}

async function upload(site: Site, request: IncomingMessage, path: string): Promise<Exchange> {
  const content = await buffer(request);
  const { context, team, id, file } = locate(site, path);
  return {
    method: "upload",
    args: { file: id },
    team,
    perform() {
      const isWaiting = file && file.user === context?.workspace.botUserId && !file.shares.size;
      if (!isWaiting) refuse("file_not_found", id);
      file.content = content;
      return plain(200, `OK - ${content.length}`);
    },
    refused: ({ code }) => plain(404, code),
  };
}

async function download(site: Site, request: IncomingMessage, path: string): Promise<Exchange> {
  const { context, team, id, file } = locate(site, path);
  const token = bearer(request) ?? "";
  return {
    method: "download",
    args: { file: id },
    team,
    perform() {
      if (!context || site.oauth.contextOf(token) !== context) refuse("not_authed");
      site.oauth.checkToken(token);
      const { workspace } = context;
      workspace.requireScope("files:read");
      if (!file || isGone(file) || !isSeenByBot(workspace, file)) refuse("file_not_found", id);
      const { download: custom } = file;
      if (custom === "sign-in") return TO_SIGN_IN;
      if (typeof custom === "function") return (response) => custom(request, response);
      if (request.url?.startsWith("/files-tmb/")) {
        const vtt = transcriptOf(file) ?? refuse("file_not_found", id);
        return plain(200, vtt, { "content-type": "text/vtt" });
      }
      if (custom !== "redirect") return contentOf(file);
      // Another name for this server stands for Slack's other host.
      const edge = site.app.origin.replace("127.0.0.1", "localhost");
      return plain(302, "", { location: `${edge}/files-edge/${path}` });
    },
    refused: ({ code }) => (code === "file_not_found" ? plain(404, code) : TO_SIGN_IN),
  };
}

async function presignedDownload(
  site: Site,
  request: IncomingMessage,
  path: string,
): Promise<Exchange> {
  const { team, id, file } = locate(site, path);
  return {
    method: "presigned_download",
    args: { file: id },
    team,
    perform() {
      if (request.headers.authorization) refuse("token_sent_to_other_host");
      return file?.download === "redirect" ? contentOf(file) : refuse("file_not_found", id);
    },
    refused: ({ code }) => plain(400, code),
  };
}

function contentOf(file: StoredFile): Answer {
  const [, mimetype] = typeOf(file);
  const { content } = file;
  return plain(200, content, { "content-type": mimetype, "content-length": content.length });
}

function locate(
  { oauth }: Site,
  path: string,
): { team: string; id: string; context?: Context; file?: StoredFile } {
  const [team = ""] = path.split("-");
  const id = path.slice(team.length + 1);
  const context = oauth.contexts.get(team);
  return { team, id, context, file: context?.workspace.files.get(id) };
}

async function consentPage(
  { app, oauth, log }: Site,
  request: IncomingMessage,
  query: URLSearchParams,
): Promise<Answer> {
  try {
    oauth.redirectUrl(query);
    if (request.method === "POST") {
      const { team, answer } = await readArguments(request);
      const consent = { allow: answer !== "cancel", orgWide: answer === "org" };
      return plain(303, "", { location: oauth.consent(query, String(team), consent) });
    }
  } catch (error) {
    if (!(error instanceof SlackRefusal)) throw error;
    log.refusals.push({ method: "authorize", error: error.code, detail: error.detail });
    return page(400, `The app cannot be installed: ${error.code}`);
  }
  const options = [...oauth.contexts.values()].map(
    ({ workspace }) => `<option value="${workspace.id}">${escapeUTF8(workspace.name)}</option>`,
  );
  const form = `<p>It asks for: ${escapeUTF8(query.get("scope") ?? "")}</p>
    <form method="post">
      <label>Workspace <select name="team">${options.join("")}</select></label>
      <button name="answer" value="allow">Allow</button>
      <button name="answer" value="org">Install in the whole organisation</button>
      <button name="answer" value="cancel">Cancel</button>
    </form>`;
  return page(200, `${app.manifest.display_information.name} asks for access`, form);
}

function page(status: number, title: string, body = ""): Answer {
  const html = `<!DOCTYPE html><html><title>Slack</title><link rel="icon" href="data:,"><h1>${escapeUTF8(title)}</h1>${body}</html>`;
  return plain(status, html, { "content-type": "text/html; charset=utf-8" });
}

function bearer(request: IncomingMessage): string | undefined {
  return request.headers.authorization?.match(/^Bearer (.+)$/)?.[1];
}

async function readArguments(request: IncomingMessage): Promise<Json> {
  const body = await text(request);
  if (request.headers["content-type"]?.includes("json")) return Object(parseOrKeep(body));
  const args: Json = Object.fromEntries(new URLSearchParams(body || request.url?.split("?")[1]));
  for (const name of JSON_ARGUMENTS) {
    if (name in args) args[name] = parseOrKeep(String(args[name]));
  }
  return args;
}

/** Text that is not JSON stays text, for the method's own check to refuse. */
function parseOrKeep(value: string): unknown {
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}
