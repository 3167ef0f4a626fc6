import type { ViewOutput } from "@slack/bolt";
import { setSchedule, stopSchedule, upcomingIn } from "../../app/bingo/scheduling.ts";
import { changeSettings, settingsIn } from "../../app/bingo/settings.ts";
import { parseSetting, type Rules, SETTING_NAMES } from "../../core/bingo/rules.ts";
import { parseSchedule, zoneNamed } from "../../core/bingo/schedule.ts";
import { classify } from "../api.ts";
import { historyForDealer } from "../channel-history.ts";
import { isMember } from "../membership.ts";
import { type Message, note } from "../views/blocks.ts";
import { unknownWordNote } from "../views/help.ts";
import { inviteNote, refusalNote } from "../views/refusals.ts";
import {
  badValueNote,
  type SettingsForm,
  scheduleMessage,
  settingsChangeMessage,
  settingsMessage,
  settingsModal,
} from "../views/settings.ts";
import { code, t } from "../views/text.ts";
import { type Call, firstWord, type Request } from "./command.ts";

export async function setOne({ bot, actor, text }: Call): Promise<Message> {
  const [word, value] = firstWord(text.replace(/\s*[=:]\s*/, " "));
  if (!word) return settingsMessage(await settingsIn(bot.game, actor.channel));
  const name = SETTING_NAMES.find((known) => known === word.toLowerCase());
  if (!name) return unknownWordNote("/bingo set", word, SETTING_NAMES);
  const change = parseSetting(name, value);
  if (!change) return badValueNote(name, value);
  return settingsChangeMessage(change, await changeSettings(bot.game, actor.channel, change));
}

export async function openSettings({
  bot,
  actor,
  responder,
  triggerId,
}: Call): Promise<Message | undefined> {
  const shown = await settingsIn(bot.game, actor.channel);
  const view = settingsModal({ channel: actor.channel, responseUrl: responder.url, shown });
  try {
    await bot.api.views.open({ trigger_id: triggerId, view });
    return undefined;
  } catch (error) {
    // A trigger lives three seconds, so there is no trying again.
    bot.log.warn({ code: classify(error).code }, "the settings modal did not open");
    return settingsMessage(shown);
  }
}

/** Saves only what this person changed, so that it cannot undo what another changed meanwhile. */
export async function saveSettings(
  { bot }: Request,
  form: SettingsForm,
  view: ViewOutput,
): Promise<Message> {
  const change: Partial<Rules> = {};
  for (const name of SETTING_NAMES) {
    const chosen = view.state.values[name]?.[name]?.selected_option?.value ?? "";
    if (chosen !== `${form.shown[name]}`) Object.assign(change, parseSetting(name, chosen));
  }
  if (Object.keys(change).length === 0) return note("The settings are unchanged.");
  return settingsChangeMessage(change, await changeSettings(bot.game, form.channel, change));
}

export async function schedule(call: Call): Promise<Message> {
  const { bot, actor, text } = call;
  if (!text) return scheduleMessage(await upcomingIn(bot.game, actor.channel));
  const parsed = parseSchedule(text);
  if (!parsed.ok) return refusalNote(parsed);
  if (!(await isMember(bot, actor.channel))) return inviteNote();

  const { days, hour, minute, zone = await zoneOf(call) } = parsed;
  if (!zone) {
    return note(
      t`Slack did not tell me your time zone. Add one, as in ${code("/bingo schedule weekdays 09:30 Europe/Paris")}.`,
    );
  }
  const history = await historyForDealer(bot, actor.channel);
  return scheduleMessage(await setSchedule(bot.game, actor, { days, hour, minute, zone }, history));
}

export async function scheduleOff({ bot, actor }: Call): Promise<Message> {
  const wasSet = await stopSchedule(bot.game, actor.channel);
  return wasSet
    ? note("The schedule is off. A round that is open goes on.")
    : scheduleMessage(undefined);
}

async function zoneOf({ bot, actor }: Request): Promise<string | undefined> {
  const info = await bot.api.users.info({ user: actor.user }).catch((error: unknown) => {
    bot.log.warn({ code: classify(error).code }, "could not read a time zone");
  });
  return zoneNamed(info?.user?.tz ?? "");
}
