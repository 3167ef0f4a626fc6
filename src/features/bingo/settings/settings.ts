import { isDeepStrictEqual } from "node:util";
import type { ViewOutput } from "@slack/bolt";
import { z } from "zod";
import type { Round } from "../../../core/bingo/round.ts";
import {
  parseSetting,
  ROUND_SETTINGS,
  rulesDiffer,
  SETTING_NAMES,
  type Settings,
} from "../../../core/bingo/rules.ts";
import { parseJson } from "../../../db/database.ts";
import { firstWord, unknownWordNote } from "../../../runtime/commands.ts";
import type { Subcommand, UserRequest } from "../../../runtime/feature.ts";
import { classify } from "../../../slack/api.ts";
import { type Message, note } from "../../../slack/blocks.ts";
import { code, t } from "../../../slack/text.ts";
import { endIfDecided } from "../round/ending.ts";
import { type ChannelTx, changeChannel } from "../store/channel-tx.ts";
import { findChannel, settingsOf } from "../store/channels.ts";
import { loadCurrentList, loadShortfall } from "../store/lists.ts";
import { unlessLocked } from "../store/lock.ts";
import { AT_ONCE, markStale } from "../store/posts.ts";
import { loadTerms } from "../store/round-cache.ts";
import { SETTINGS } from "../store/stored-json.ts";
import {
  badValueNote,
  type Consequences,
  settingsChangeMessage,
  settingsMessage,
  settingsModal,
} from "./settings-view.ts";

export const settingCommands: readonly Subcommand[] = [
  {
    name: "set",
    args: "<name> <value>",
    summary: `Changes a setting: ${SETTING_NAMES.join(", ")}.`,
    run: setOne,
  },
  {
    name: "lock",
    args: "on|off",
    summary: "Lets only you and the admins change the game here, or everyone again.",
    run: (request) => setOne({ ...request, text: `lock ${request.text}` }),
  },
  { name: "settings", summary: "Opens a form with all the settings.", run: openSettingsForm },
];

async function setOne(request: UserRequest): Promise<Message> {
  const [word, rest] = firstWord(request.text.replace(/[=:]/, " "));
  if (!word) return settingsMessage(await findChannel(request.workspace.db, request.channel));
  if (word.toLowerCase() === "days")
    return note(
      t`How long a round runs is its ${code("length")}, as in ${code("/bingo set length 3d")}.`,
    );
  const name = SETTING_NAMES.find((known) => known === word.toLowerCase());
  if (!name) return unknownWordNote("/bingo set", word, SETTING_NAMES);
  const change = parseSetting(name, rest);
  if (!change) return badValueNote(name, rest);
  return unlessLocked(request, async (tx) =>
    settingsChangeMessage(change, await changeSettings(tx, request.user, change)),
  );
}

async function openSettingsForm(request: UserRequest): Promise<Message | undefined> {
  const { workspace, channel, responseUrl, triggerId } = request;
  const stored = await findChannel(workspace.db, channel);
  try {
    await workspace.api.views.open({
      trigger_id: triggerId,
      view: settingsModal({ channel, responseUrl, shown: settingsOf(stored) }, stored),
    });
    return undefined;
  } catch (error) {
    // A trigger lives for three seconds, so it cannot be tried again.
    workspace.log.warn({ code: classify(error).code }, "the settings modal did not open");
    return settingsMessage(stored);
  }
}

/** Saves only what this person changed, so that it cannot undo what another changed meanwhile. */
export async function saveSettingsForm(request: UserRequest, view: ViewOutput): Promise<Message> {
  const { shown } = parseJson(z.object({ shown: SETTINGS }), view.private_metadata);
  const change: Partial<Settings> = {};
  for (const name of SETTING_NAMES) {
    const chosen = view.state.values[name]?.[name]?.selected_option?.value ?? "";
    const parsed = parseSetting(name, chosen);
    if (!isDeepStrictEqual({ ...shown, ...parsed }, shown)) Object.assign(change, parsed);
  }
  return unlessLocked(request, async (tx) => {
    const current = settingsOf(tx.channel);
    const byOthers = SETTING_NAMES.filter(
      (name) => !(name in change) && current[name] !== shown[name],
    );
    const meanwhile = Object.fromEntries(byOthers.map((name) => [name, current[name]]));
    return settingsChangeMessage(change, await changeSettings(tx, request.user, change), meanwhile);
  });
}

async function changeSettings(
  tx: ChannelTx,
  user: string,
  change: Partial<Settings>,
): Promise<Consequences> {
  // `bots off` also stops the apps that were allowed one by one.
  const apps = tx.channel.apps.map((app) =>
    change.bots === "off" ? { ...app, isHeard: false } : app,
  );
  const settings = { ...tx.channel.settings, ...change };
  // An admin who changes a locked channel does not take it from whoever locked it.
  const lockedBy =
    settings.lock === "on" ? (tx.channel.lockedBy ?? (change.lock ? user : null)) : null;
  await changeChannel(tx, { settings, apps, lockedBy });
  await markOpening(tx);
  return ROUND_SETTINGS.some((name) => name in change) ? findConsequences(tx) : {};
}

/** The opening says what is heard, and must stay true. */
export async function markOpening(tx: ChannelTx): Promise<void> {
  if (tx.round)
    await markStale(tx, tx.channel.id, [{ kind: "opening", roundId: tx.round.id }], AT_ONCE);
}

export async function findConsequences(tx: ChannelTx): Promise<Consequences> {
  const round = await endIfDecided(tx);
  return {
    outdatedRound: round && (await isOutdated(tx, round)) ? round.id : undefined,
    shortfall: await loadShortfall(tx, tx.channel),
  };
}

/** Whether the channel's list or rules are no longer those of this round. */
export async function isOutdated(tx: ChannelTx, round: Round): Promise<boolean> {
  // A live round has a list and rules of its own.
  if (round.kind === "live") return false;
  const { terms } = await loadCurrentList(tx, tx.channel);
  return (
    rulesDiffer(round.rules, settingsOf(tx.channel)) ||
    !isDeepStrictEqual(terms, await loadTerms(tx, round))
  );
}
