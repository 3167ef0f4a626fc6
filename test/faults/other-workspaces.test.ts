import { describe, expect, test } from "vitest";
import { readSteadyTables } from "../support/database.ts";
import { startWatchedBot } from "../support/failures.ts";
import { textFile } from "../support/file-bot.ts";
import { captureRequest } from "../support/requests.ts";
import { NINE, readCard, textOf } from "../support/test-bot.ts";

const OTHER = "T0OTHER";
const GRID = "E0GRID";
const UNINSTALL = { type: "app_uninstalled" };

/** A bot in an Enterprise Grid, with an open round of two players. */
async function startInGrid() {
  const bot = await startWatchedBot({ enterpriseId: GRID });
  await bot.card(bot.ada);
  await bot.card(bot.bob);
  await bot.settle();
  return bot;
}

const tablesOf = (bot) => readSteadyTables(bot.environment.DATABASE_URL);

/** An envelope with only the given fields to say where it is from. */
function envelope({ slack }, event, source) {
  const { type, api_app_id, event_id, event_time } = slack.events.wrap(event);
  return { type, api_app_id, event_id, event_time, event, ...source };
}

const authorizedBy = (team_id, enterprise_id = null) => ({
  authorizations: [{ team_id, enterprise_id, is_bot: true, is_enterprise_install: !team_id }],
});

describe("an uninstall or a revoked token", () => {
  test.each([
    ["another workspace, with no authorizations", () => ({ team_id: OTHER })],
    [
      "another workspace, with empty authorizations",
      () => ({ team_id: OTHER, authorizations: [] }),
    ],
    ["another workspace, under our outer id", (team_id) => ({ team_id, ...authorizedBy(OTHER) })],
    [
      "a Grid sibling",
      () => ({ team_id: OTHER, enterprise_id: GRID, ...authorizedBy(OTHER, GRID) }),
    ],
    ["a Grid sibling, with no authorizations", () => ({ team_id: OTHER, enterprise_id: GRID })],
    ["the Grid as a whole", () => ({ enterprise_id: GRID, ...authorizedBy(null, GRID) })],
    ["no named workspace", () => ({})],
  ])("of %s changes nothing here", async (_, sourceFor) => {
    const bot = await startInGrid();
    const before = await tablesOf(bot);
    const revoked = { type: "tokens_revoked", tokens: { bot: [bot.slack.botUserId] } };
    for (const event of [UNINSTALL, revoked]) {
      expect(await bot.offer(envelope(bot, event, sourceFor(bot.slack.teamId)))).toBe(true);
    }
    expect(await tablesOf(bot)).toEqual(before);
    expect(await bot.health()).toMatchObject({ status: 200 });
  });

  test.each([
    ["no authorizations", (team_id) => ({ team_id })],
    ["the Grid's id beside it", (team_id) => ({ team_id, enterprise_id: GRID })],
  ])("of this workspace, with %s, counts", async (_, sourceFor) => {
    const bot = await startInGrid();
    await bot.offer(envelope(bot, UNINSTALL, sourceFor(bot.slack.teamId)));
    expect((await tablesOf(bot)).uninstalls).toMatchObject([{ team: bot.slack.teamId }]);
  });
});

test.each([
  ["no authorizations", { team_id: OTHER }],
  ["authorizations", { team_id: OTHER, ...authorizedBy(OTHER) }],
  [
    "another Grid's id",
    { team_id: OTHER, enterprise_id: "E0ELSE", ...authorizedBy(OTHER, "E0ELSE") },
  ],
])("no event of another workspace, with %s, changes anything", async (_, source) => {
  const bot = await startInGrid();
  const { slack, ada, cy } = bot;
  const channel = bot.channel.id;
  const before = await tablesOf(bot);
  const events = [
    (await bot.write(NINE)).event,
    {
      type: "message",
      channel,
      user: cy.id,
      ts: slack.workspace.nextTs(),
      text: `<@${slack.botUserId}> help`,
    },
    { type: "app_home_opened", user: ada.id, tab: "home" },
    { type: "member_joined_channel", channel, user: slack.botUserId },
    { type: "member_left_channel", channel, user: ada.id },
    { type: "channel_id_changed", old_channel_id: channel, new_channel_id: "C0NEW" },
    { type: "channel_left", channel },
    { type: "channel_archive", channel },
    { type: "channel_deleted", channel },
  ];
  for (const event of events) {
    expect(await bot.offer(envelope(bot, event, source))).toBe(true);
    expect(await tablesOf(bot), event.type).toEqual(before);
  }
  expect(cy.privateReplies()).toEqual([]);
});

/** Each prepares a request, and returns the act that sends it. */
const REQUESTS = {
  "a command": async (bot) => () => bot.ada.command(bot.channel, "/bingo end"),
  "Deal me in": async (bot) => () => bot.cy.click(bot.posts()[0], "bingo_deal"),
  "Restart round": (bot) => buttonOf(bot, "/bingo set diagonals on", "bingo_restart"),
  "Yes, forget me": (bot) => buttonOf(bot, "/bingo forget-me", "bingo_forget"),
  Send: (bot) => buttonOf(bot, "/buzz", "buzz_send"),
  Another: (bot) => buttonOf(bot, "/buzz", "buzz_another"),
  async "the settings form"(bot) {
    await bot.ada.command(bot.channel, "/bingo settings");
    await expect.poll(() => bot.ada.modal).toBeDefined();
    return () => bot.ada.submit({ length: "3d" });
  },
  async "a shortcut"(bot) {
    const shared = await bot.ada.post(bot.channel, "", { files: [textFile()] });
    await bot.settle();
    return () => bot.ada.shortcut(shared, "find_bloopers");
  },
};

async function buttonOf(bot, typed, button) {
  const reply = await bot.run(bot.ada, typed);
  return () => bot.ada.click(reply, button);
}

function fromOtherWorkspace(payload, { teamId }) {
  const otherIds = new Map([
    [teamId, OTHER],
    [GRID, "E0ELSE"],
  ]);
  return JSON.parse(JSON.stringify(payload), (_, value) => otherIds.get(value) ?? value);
}

test.each(Object.keys(REQUESTS))("%s from another workspace is refused", async (name) => {
  const bot = await startInGrid();
  const { kind, payload } = await captureRequest(bot, await REQUESTS[name](bot));
  const before = await tablesOf(bot);
  const answers = bot.slack.log.callsTo("response_url").length;
  await bot.slack.transport.send(kind, fromOtherWorkspace(payload, bot.slack));
  await expect.poll(() => bot.slack.log.callsTo("response_url")[answers]).toBeDefined();
  expect(bot.slack.log.callsTo("response_url")[answers].args.text).toContain("another workspace");
  expect(await tablesOf(bot)).toEqual(before);
});

test("in a shared channel, an outsider's messages and clicks still count", async () => {
  const bot = await startInGrid();
  const { slack, ada, cy } = bot;
  const { event } = await bot.write(["synergy"]);
  await bot.offer(envelope(bot, event, { team_id: OTHER, ...authorizedBy(slack.teamId) }));
  expect((await bot.card(ada)).cancelled).toEqual(["synergy"]);

  const { kind, payload } = await captureRequest(bot, () => cy.click(bot.posts()[0], "bingo_deal"));
  const click = { ...payload, user: { ...payload.user, team_id: OTHER } };
  const reply = await bot.replyTo(cy, () => slack.transport.send(kind, click));
  expect(readCard(reply).terms).toHaveLength(9);
});

test("in a channel shared within the Grid, a sibling's messages and commands still count", async () => {
  const bot = await startInGrid();
  const { slack, ada } = bot;
  const sibling = { team_id: OTHER, enterprise_id: GRID };
  const { event } = await bot.write(["synergy"]);
  await bot.offer(envelope(bot, event, { ...sibling, ...authorizedBy(OTHER, GRID) }));
  const { kind, payload } = await captureRequest(bot, () => ada.command(bot.channel, "/bingo"));
  const reply = await bot.replyTo(ada, () =>
    slack.transport.send(kind, { ...payload, ...sibling }),
  );
  expect(readCard(reply).cancelled, textOf(reply)).toEqual(["synergy"]);
});
