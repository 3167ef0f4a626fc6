import type { ViewOutput } from "@slack/bolt";
import { z } from "zod";
import {
  IMMEDIATE_SETTINGS,
  parseSetting,
  type Rules,
  SETTING_NAMES,
} from "../../core/bingo/rules.ts";
import { parseJson } from "../../db/database.ts";
import { enqueue } from "../../jobs/job.ts";
import { firstWord, unknownWordNote } from "../../runtime/commands.ts";
import type { Subcommand, UserRequest } from "../../runtime/feature.ts";
import { classify } from "../../slack/api.ts";
import { type Message, note } from "../../slack/blocks.ts";
import { idsOf, redrawOpening } from "./announcements.ts";
import { type ChannelTx, changeChannel, type InChannel, inChannel } from "./channel-tx.ts";
import { findChannel, settingsOf } from "./queries/channels.ts";
import { loadShortfall } from "./queries/lists.ts";
import { RULES } from "./queries/stored-json.ts";
import { currentRound } from "./round-life.ts";
import {
  badValueNote,
  type Consequences,
  settingsChangeMessage,
  settingsMessage,
  settingsModal,
} from "./views/settings-form.ts";

export const settingCommands: readonly Subcommand[] = [
  {
    name: "set",
    args: "<name> <value>",
    summary: `Changes a setting: ${SETTING_NAMES.join(", ")}.`,
    run: setOne,
  },
  { name: "settings", summary: "All the settings in a form.", run: openSettingsForm },
];

async function setOne(request: UserRequest): Promise<Message> {
  const [word, rest] = firstWord(request.text.replace(/[=:]/, " "));
  if (!word) return settingsMessage(await loadSettings(request));
  const name = SETTING_NAMES.find((known) => known === word.toLowerCase());
  if (!name) return unknownWordNote("/bingo set", word, SETTING_NAMES);
  const change = parseSetting(name, rest);
  if (!change) return badValueNote(name, rest);
  return settingsChangeMessage(
    change,
    await inChannel(request, (tx) => changeSettings(tx, change)),
  );
}

async function openSettingsForm(request: UserRequest): Promise<Message | undefined> {
  const { workspace, channel, responseUrl, triggerId } = request;
  const shown = await loadSettings(request);
  try {
    await workspace.api.views.open({
      trigger_id: triggerId,
      view: settingsModal({ channel, responseUrl, shown }),
    });
    return undefined;
  } catch (error) {
    // A trigger lives for three seconds, so it cannot be tried again.
    workspace.log.warn({ code: classify(error).code }, "the settings modal did not open");
    return settingsMessage(shown);
  }
}

/** Saves only what this person changed, so that it cannot undo what another changed meanwhile. */
export async function saveSettingsForm(request: UserRequest, view: ViewOutput): Promise<Message> {
  const { shown } = parseJson(z.object({ shown: RULES }), view.private_metadata);
  const change: Partial<Rules> = {};
  for (const name of SETTING_NAMES) {
    const chosen = view.state.values[name]?.[name]?.selected_option?.value ?? "";
    if (chosen !== `${shown[name]}`) Object.assign(change, parseSetting(name, chosen));
  }
  if (Object.keys(change).length === 0) return note("The settings are unchanged.");
  return settingsChangeMessage(
    change,
    await inChannel(request, (tx) => changeSettings(tx, change)),
  );
}

async function loadSettings({ workspace, channel }: InChannel): Promise<Rules> {
  return settingsOf(await findChannel(workspace.db, channel));
}

async function changeSettings(tx: ChannelTx, change: Partial<Rules>): Promise<Consequences> {
  const before = settingsOf(tx.channel);
  await changeChannel(tx, { settings: { ...tx.channel.settings, ...change } });
  // The opening says whether apps are heard, and must stay true.
  const round = settingsOf(tx.channel).bots !== before.bots && (await currentRound(tx));
  if (round) await enqueue(tx, redrawOpening, [idsOf(round)]);
  return ROUND_SETTINGS.some((name) => name in change) ? findConsequences(tx) : {};
}

const ROUND_SETTINGS = SETTING_NAMES.filter((name) => !IMMEDIATE_SETTINGS.includes(name));

export async function findConsequences(tx: ChannelTx): Promise<Consequences> {
  const round = await currentRound(tx);
  const settings = settingsOf(tx.channel);
  const isOutdated =
    round &&
    (round.listId !== tx.channel.listId ||
      ROUND_SETTINGS.some((name) => round.rules[name] !== settings[name]));
  return {
    outdatedRound: isOutdated ? round.id : undefined,
    shortfall: await loadShortfall(tx, tx.channel),
  };
}
