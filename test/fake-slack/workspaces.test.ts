import { once } from "node:events";
import { createServer } from "node:http";
import { InstallProvider } from "@slack/oauth";
import { expect, onTestFinished, test } from "vitest";
import { buttons, logger, SCOPES, startBolt, startWorkspace } from "./harness.ts";

/** Slack's own OAuth library, serving its two routes. */
async function startInstaller(options = {}) {
  const started = await startWorkspace();
  const { slack } = started;
  const server = createServer((request, response) =>
    request.url === "/install"
      ? provider.handleInstallPath(request, response)
      : provider.handleCallback(request, response),
  ).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const origin = `http://127.0.0.1:${server.address().port}`;
  const provider = new InstallProvider({
    clientId: slack.clientId,
    clientSecret: slack.clientSecret,
    stateSecret: "secret",
    authorizationUrl: new URL("/oauth/v2/authorize", slack.apiUrl).href,
    clientOptions: { slackApiUrl: slack.apiUrl },
    installUrlOptions: { scopes: SCOPES, redirectUri: `${origin}/back` },
    logger,
  });
  const team = slack.addWorkspace("Other", { installed: false, ...options });
  const authorize = () => provider.authorize({ teamId: team.teamId });
  return { ...started, team, provider, authorize, url: `${origin}/install` };
}

async function install(team, installUrl, consent) {
  const { url, cookie } = await team.consent(installUrl, consent);
  return fetch(url, { headers: { cookie } });
}

test("a workspace has its own token, channels, files and rate limits", async () => {
  const { slack, client, clientWith, ada, channel } = await startWorkspace({ rateLimits: true });
  const other = slack.addWorkspace("Other");
  const theirs = clientWith(other.botToken);
  const { files } = await ada.post(channel, "", { files: [{ name: "a.txt", content: "ours" }] });
  const headers = { authorization: `Bearer ${other.botToken}` };
  expect(await (await fetch(files[0].url_private, { headers })).text()).toContain("Sign in");
  await expect(theirs.conversations.info({ channel: channel.id })).rejects.toThrow("not_found");
  for (let call = 0; call < 20; call++) await client.users.list();
  await expect(client.users.list()).rejects.toThrow("rate");
  expect((await theirs.users.list()).members).toMatchObject([{ id: other.botUserId }]);
  expect(slack.log.calls.at(-1).team).toBe(other.teamId);
  await other.admin.uninstall();
  await expect(theirs.auth.test()).rejects.toThrow("account_inactive");
  expect(await client.auth.test()).toMatchObject({ team_id: slack.teamId });
});

test("a consent installs the app, and a refusal does not", async () => {
  const { team, url, authorize, clientWith } = await startInstaller();
  const [cy, channel] = [team.addUser("cy"), team.addChannel("general")];
  expect((await install(team, url, { allow: false })).ok).toBe(false);
  await expect(cy.command(channel, "/echo")).rejects.toThrow("unknown_command");
  const back = await team.consent(url);
  const goBack = () => fetch(back.url, { headers: { cookie: back.cookie } });
  expect([(await goBack()).ok, (await goBack()).ok]).toEqual([true, false]);
  const client = clientWith((await authorize()).botToken);
  expect(await client.auth.test()).toMatchObject({ team_id: team.teamId, bot_id: team.botId });
  await team.admin.uninstall();
  await install(team, url);
  await expect(client.auth.test()).rejects.toThrow("account_inactive");
  await clientWith((await authorize()).botToken).auth.test();
});

test("the consent page has a form, and refuses an unknown app", async () => {
  const { slack, team, provider } = await startInstaller();
  const page = await provider.generateInstallUrl({
    scopes: ["commands"],
    redirectUri: slack.apiUrl,
  });
  expect(await (await fetch(page)).text()).toContain(`<option value="${team.teamId}">Other`);
  const body = new URLSearchParams({ team: team.teamId, answer: "cancel" });
  const { headers } = await fetch(page, { method: "POST", body, redirect: "manual" });
  expect(headers.get("location")).toContain("error=access_denied&state=");
  expect((await fetch(page.replace(slack.clientId, "1.1"))).status).toBe(400);
});

test("a rotating token expires, and its refresh token works once", async () => {
  const { slack, clock, team, url, authorize, clientWith } = await startInstaller();
  slack.oauth.rotatesTokens = true;
  await install(team, url);
  const { botToken, botRefreshToken } = await authorize();
  clock.now += 12 * 3_600_000;
  await expect(clientWith(botToken).auth.test()).rejects.toThrow("token_expired");
  const refresh = () =>
    clientWith().oauth.v2.access({
      client_id: slack.clientId,
      client_secret: slack.clientSecret,
      grant_type: "refresh_token",
      refresh_token: botRefreshToken,
    });
  await clientWith((await refresh()).access_token).auth.test();
  await expect(refresh()).rejects.toThrow("invalid_refresh_token");
});

test("an outsider posts and clicks, but has no commands and is not listed", async () => {
  const { slack, client, channel } = await startWorkspace();
  const guest = slack.addOutsider("guest", channel);
  const [event] = await slack.events.hold(() => guest.post(channel, "hello"));
  expect(event).toMatchObject({ authorizations: [{ team_id: slack.teamId }] });
  expect(event.team_id).not.toBe(slack.teamId);
  await expect(guest.command(channel, "/echo")).rejects.toThrow("unknown_command");
  expect((await client.users.list()).members.map(({ id }) => id)).not.toContain(guest.id);
  const clicks = [];
  (await startBolt(slack)).app.action("go", async ({ ack, body }) => {
    clicks.push(body.user.team_id);
    await ack();
  });
  await client.chat.postMessage({ channel: channel.id, blocks: [buttons("go")] });
  await guest.click(channel.timeline.at(-1), "go");
  expect(clicks).toEqual([event.team_id]);
});

test("outside the Marketplace, history gives 15 messages a minute", async () => {
  const { slack, clock, client, ada, channel } = await startWorkspace();
  slack.workspace.limitsHistory = true;
  for (let index = 0; index < 20; index++) await ada.post(channel, String(index));
  const read = (cursor) =>
    client.conversations.history({ channel: channel.id, limit: 200, cursor });
  const first = await read();
  expect(first.messages).toHaveLength(15);
  await expect(read()).rejects.toMatchObject({ retryAfter: 60 });
  await client.conversations.replies({ channel: channel.id, ts: first.messages[0].ts });
  clock.now += 60_000;
  expect((await read(first.response_metadata.next_cursor)).messages).toHaveLength(5);
});
