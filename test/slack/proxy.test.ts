import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { getGlobalDispatcher, setGlobalDispatcher } from "undici";
import { expect, onTestFinished, test } from "vitest";
import { tokenError } from "../../src/app/startup-errors.ts";
import { SlackApi } from "../../src/slack/api.ts";
import { createLog } from "../../src/slack/log.ts";
import { useProxies } from "../../src/slack/proxy.ts";
import { startTestBot, textOf } from "../support/test-bot.ts";

/** A bot with a proxy that asks for a password, leads only to the fake Slack, and keeps what it passes on. */
async function startBehindProxy(settings) {
  const before = getGlobalDispatcher();
  onTestFinished(() => setGlobalDispatcher(before));
  const bot = await startTestBot({ start: false });
  const proxy = { passed: "" };
  const server = createServer().on("connect", ({ headers }, client) => {
    if (headers["proxy-authorization"] !== `Basic ${btoa("ada:p@ss")}`)
      return client.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
    const slack = connect(Number(new URL(bot.slack.apiUrl).port), "127.0.0.1");
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    client.on("data", (chunk) => {
      proxy.passed += chunk;
    });
    client
      .on("error", () => {})
      .pipe(slack.on("error", () => {}))
      .pipe(client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const address = `127.0.0.1:${server.address().port}`;
  Object.assign(bot.environment, settings(`http://ada:p%40ss@${address}`));
  return { bot, proxy };
}

test("the API, the socket, replies and files all take the proxy", async () => {
  const { bot, proxy } = await startBehindProxy((url) => ({ HTTP_PROXY: url }));
  await bot.startReplica();
  const files = [{ name: "a.txt", content: "AC Milan\nAC Melon\n", download: "redirect" }];
  const share = await bot.ada.post(bot.channel, "", { files });
  await bot.run(bot.ada, "/blooper");
  await expect.poll(() => textOf(bot.channel.replies(share.ts))).toContain("_C M_l_n");
  await bot.run(bot.ada, "/bingo words export");
  const paths = ["/api/auth.test", "/api/apps.connections.open", "/respond/", "/files-pri/"];
  for (const part of [...paths, "/files-edge/", "/upload/", "upgrade: websocket"])
    expect(proxy.passed.toLowerCase()).toContain(part);
});

test("NO_PROXY goes round it", async () => {
  const { bot, proxy } = await startBehindProxy((url) => ({
    HTTP_PROXY: url,
    NO_PROXY: "example.com,127.0.0.1",
  }));
  await bot.startReplica();
  expect(await bot.ask(bot.ada, "/buzz 257")).toContain("systematized");
  expect(proxy.passed).toBe("");
});

async function explainFailure(apiUrl, fetch) {
  const api = new SlackApi("xoxb-1", { apiUrl, fetch, log: createLog("silent"), clock: Date.now });
  return api.auth.test().catch((error) => tokenError("SLACK_BOT_TOKEN", error).message);
}

test("a wrong password for the proxy is named as the cause", async () => {
  const { bot } = await startBehindProxy((url) => ({ HTTP_PROXY: url.replace("p%40ss", "no") }));
  useProxies({ httpProxy: bot.environment.HTTP_PROXY, httpsProxy: "", noProxy: "" });
  expect(await explainFailure(bot.slack.apiUrl)).toMatch(/^HTTPS_PROXY .* 407: .*password$/);
});

test.each([
  ["SELF_SIGNED_CERT_IN_CHAIN", "NODE_EXTRA_CA_CERTS"],
  ["ECONNREFUSED", "(ECONNREFUSED): check the address"],
])("a call that fails with %s gets its own fix", async (code, fix) => {
  const cause = Object.assign(new Error("no connection"), { code });
  const fetch = () => Promise.reject(new TypeError("fetch failed", { cause }));
  expect(await explainFailure("http://127.0.0.1/api/", fetch)).toContain(fix);
});
