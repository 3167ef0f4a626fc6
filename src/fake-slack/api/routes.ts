import type { IncomingMessage } from "node:http";
import { buffer, text } from "node:stream/consumers";
import { isGone, isSeenByBot, typeOf } from "../state/files.ts";
import { BOT_USER_ID, type Json, refuse } from "../state/model.ts";
import { type Answer, type Exchange, handle, json, plain } from "./exchange.ts";
import type { Context } from "./method.ts";
import { callMethod } from "./web-api.ts";

const JSON_ARGUMENTS = ["blocks", "attachments", "metadata", "view", "files"];
const SIGN_IN_PAGE = "<!DOCTYPE html><html><title>Slack</title><h1>Sign in to Slack</h1></html>";
const TO_SIGN_IN = plain(302, "", { location: "/sign-in" });

type Route = (context: Context, request: IncomingMessage, id: string) => Promise<Exchange>;

const ROUTES = new Map<string, Route>([
  ["api", webApi],
  ["respond", respond],
  ["upload", upload],
  ["files-pri", download],
]);

export async function route(context: Context, request: IncomingMessage): Promise<Answer> {
  const [, area = "", id = ""] = new URL(request.url ?? "/", "http://host").pathname.split("/");
  if (area === "sign-in") return plain(200, SIGN_IN_PAGE, { "content-type": "text/html" });
  const exchange = await ROUTES.get(area)?.(context, request, id);
  if (exchange) return handle(context, exchange);
  context.log.refusals.push({ method: area, error: "not_found", detail: request.url ?? "" });
  return plain(404, "Not found");
}

async function webApi(
  context: Context,
  request: IncomingMessage,
  method: string,
): Promise<Exchange> {
  const { token, ...args } = await readArguments(request);
  const headers = { "x-oauth-scopes": context.workspace.scopes.join(",") };
  const credential = bearer(request) ?? String(token ?? "");
  return {
    method,
    args,
    perform: () => json({ ok: true, ...callMethod(context, method, credential, args) }, headers),
    refused: ({ code, detail, fields }) => {
      const response_metadata = { messages: detail ? [detail] : [] };
      return json({ ok: false, error: code, ...fields, response_metadata }, headers);
    },
  };
}

async function respond(context: Context, request: IncomingMessage, id: string): Promise<Exchange> {
  const args = await readArguments(request);
  return {
    method: "response_url",
    args,
    perform() {
      context.responseUrls.use(id, args);
      return plain(200, "ok");
    },
    refused: ({ code }) => plain(code.endsWith("_url") ? 404 : 400, code),
  };
}

async function upload(context: Context, request: IncomingMessage, id: string): Promise<Exchange> {
  const content = await readUpload(request);
  return {
    method: "upload",
    args: { file: id },
    perform() {
      const file = context.workspace.files.get(id);
      if (file?.user !== BOT_USER_ID || file.shares.size > 0) refuse("file_not_found", id);
      file.content = content;
      return plain(200, `OK - ${content.length}`);
    },
    refused: ({ code }) => plain(404, code),
  };
}

async function download(context: Context, request: IncomingMessage, id: string): Promise<Exchange> {
  const { workspace } = context;
  const fileId = id.split("-")[1] ?? "";
  return {
    method: "download",
    args: { file: fileId },
    perform() {
      if (bearer(request) !== workspace.botToken || workspace.tokenError) refuse("not_authed");
      workspace.requireScope("files:read");
      const file = workspace.files.get(fileId);
      if (!file || isGone(file) || !isSeenByBot(workspace, file)) refuse("file_not_found", fileId);
      const { download: custom, content } = file;
      if (custom === "sign-in") return TO_SIGN_IN;
      if (custom) return (response) => custom(request, response);
      const [, mimetype] = typeOf(file);
      return plain(200, content, { "content-type": mimetype, "content-length": content.length });
    },
    refused: ({ code }) => (code === "file_not_found" ? plain(404, code) : TO_SIGN_IN),
  };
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

async function readUpload(request: IncomingMessage): Promise<Buffer> {
  const body = await buffer(request);
  const type = request.headers["content-type"] ?? "";
  if (!type.startsWith("multipart/")) return body;
  const [part = ""] = (
    await new Response(body, { headers: { "content-type": type } }).formData()
  ).values();
  return typeof part === "string" ? Buffer.from(part) : Buffer.from(await part.arrayBuffer());
}
