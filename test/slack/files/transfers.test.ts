import { gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { LIMITS } from "../../../src/core/limits.ts";
import { classify } from "../../../src/slack/api.ts";
import { downloadFile, stageUpload } from "../../../src/slack/files/transfer.ts";
import { serve } from "../../support/file-bot.ts";

const PAGE = "<!DOCTYPE html><html><body>Sign in</body></html>";
const signal = new AbortController().signal;

async function fetchFrom(listener, { size, silenceMs } = {}) {
  const { origin, requests } = await serve(listener);
  const slack = { api: { currentToken: async () => "secret", slackApiUrl: `${origin}/api/` } };
  const file = { url_private: `${origin}/file`, size };
  const result = await downloadFile(slack, signal, file, silenceMs).catch(classify);
  return { ...result, text: result.bytes && String(result.bytes), requests };
}

const answering = (status, headers, body) => (_, response) =>
  response.writeHead(status, headers).end(body);

test("a redirect within the allowed origin is followed with the token", async () => {
  const { text, requests } = await fetchFrom((request, response) =>
    request.url === "/file"
      ? response.writeHead(307, { location: "/moved" }).end()
      : response.end("hi"),
  );
  expect(text).toBe("hi");
  expect(requests.at(-1)).toEqual({ path: "/moved", authorization: "Bearer secret" });
});

test.each([
  ["an HTML file of the listed size", { "content-type": "text/html" }, PAGE.length],
  ["an HTML attachment", { "content-type": "text/html", "content-disposition": "attachment" }, 1],
  ["a text file that holds HTML", { "content-type": "text/plain" }, 1],
])("%s is not taken for the sign-in page", async (_, headers, size) => {
  expect((await fetchFrom(answering(200, headers, PAGE), { size })).text).toBe(PAGE);
});

test.each([
  ["sign-in", answering(200, { "content-type": "text/html; charset=utf-8" }, PAGE)],
  ["sign-in", answering(403)],
  ["deleted", answering(404)],
  ["foreign-host", answering(302)],
  [
    "too-large",
    (_, response) => response.writeHead(200, { "content-length": LIMITS.fileBytes + 1 }).write("a"),
  ],
  [
    "too-large",
    answering(200, { "content-encoding": "gzip" }, gzipSync(Buffer.alloc(LIMITS.fileBytes + 1))),
  ],
])("refusal %#: %s", async (reason, listener) => {
  expect(await fetchFrom(listener, { size: 1 })).toMatchObject({ ok: false, reason });
});

test("a file of exactly the limit is read", async () => {
  const { bytes } = await fetchFrom(answering(200, {}, Buffer.alloc(LIMITS.fileBytes)));
  expect(bytes.length).toBe(LIMITS.fileBytes);
});

test.each([
  ["no answer", () => {}, "timeout"],
  ["a stall", (_, response) => response.write("a"), "timeout"],
  ["a server error", answering(502), "network"],
  [
    "a body cut short",
    (_, response) =>
      response.writeHead(200, { "content-length": 9 }).write("a", () => response.destroy()),
    "network",
  ],
])("%s is a temporary error, and never gives half a file", async (_, listener, code) => {
  const silenceMs = code === "timeout" ? 100 : undefined;
  expect(await fetchFrom(listener, { silenceMs })).toMatchObject({ kind: "unavailable", code });
});

test("an upload goes only to an allowed origin, and without the token", async () => {
  const [slack, other] = [await serve(), await serve()];
  const warn = vi.fn();
  const uploadTo = ({ origin }) => {
    const getUploadURLExternal = async () => ({ upload_url: `${origin}/upload`, file_id: "F1" });
    const api = { slackApiUrl: slack.origin, token: "secret", files: { getUploadURLExternal } };
    return stageUpload({ api, log: { warn } }, signal, "a.csv", new Uint8Array(3));
  };
  expect([await uploadTo(slack), await uploadTo(other)]).toEqual(["F1", undefined]);
  expect(slack.requests).toEqual([{ path: "/upload", authorization: undefined }]);
  expect(other.requests).toEqual([]);
  expect(warn).toHaveBeenCalledOnce();
});
