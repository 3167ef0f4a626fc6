import type { CancelRefusal } from "../../../core/bingo/cancelling.ts";
import { DEFAULT_PACK } from "../../../core/bingo/packs.ts";
import type { PickRefusal } from "../../../core/bingo/picked-card.ts";
import type { PredictionRefusal } from "../../../core/bingo/predictions.ts";
import { RANGES, type Shortfall } from "../../../core/bingo/rules.ts";
import type { ScheduleRefusal } from "../../../core/bingo/schedule.ts";
import { excerpt, quoted } from "../../../core/excerpt.ts";
import { LIMITS } from "../../../core/limits.ts";
import type { Refusal } from "../../../core/result.ts";
import { type Blocks, type Message, message, paragraph } from "../../../slack/blocks.ts";
import { code, type Text, t } from "../../../slack/text.ts";
import { count, listed, number } from "../../../slack/wording.ts";

export type BingoRefusal =
  | Refusal<
      "no-round" | "round-over" | "nothing-to-apply" | "round-full" | "round-paused" | "not-paused"
    >
  | Refusal<"round-ending" | "catching-up" | "no-card" | "has-card" | "ignored" | "unchecked">
  | Refusal<"list-too-short", Shortfall>
  | Refusal<"not-by-hand", { word: string }>
  | Refusal<"has-ticked" | "no-line" | "own-claim" | "claim-gone" | "heard-in-chat">
  | PickRefusal
  | PredictionRefusal
  | CancelRefusal
  | ScheduleRefusal;

const SCHEDULE_EXAMPLE = t`For example: ${code("/bingo schedule weekdays 09:30 Europe/Paris")}`;

export function refusalNote(refusal: BingoRefusal, more?: Blocks): Message {
  return message(paragraph(explain(refusal)), more);
}

export function explainShortfall({ size, terms, needed }: Shortfall): Text {
  const fitting = Math.floor(Math.sqrt(terms));
  const smaller =
    fitting >= RANGES.size.min &&
    t` play smaller cards with ${code(`/bingo set size ${fitting}`)},`;
  return t`The list has ${count(terms, "term")} and needs ${number(needed)} more for a ${size}×${size} card. Add some with ${code("/bingo words add")},${smaller} or take a pack with ${code(`/bingo words use ${DEFAULT_PACK}`)}.`;
}

export function explain(refusal: BingoRefusal): Text {
  switch (refusal.reason) {
    case "no-round":
      return t`No round is open. Type ${code("/bingo")} to open one.`;
    case "round-over":
      return t`That round is over. Type ${code("/bingo")} for a card in the next one.`;
    case "round-ending":
      return "The round is over. I may have missed some messages, and will post its result once I have read them.";
    case "catching-up":
      return "I may have missed some messages, and somebody may have won. Try again in a minute, when I have read them.";
    case "unchecked":
      return t`That card is from a private channel, so I show it here only once Slack has told me who is still in it. Your taps are stored meanwhile, and ${code("/bingo")} in the channel shows it.`;
    case "nothing-to-apply":
      return "The open round already has this channel's list and settings, so I did not restart it.";
    case "no-card":
      return t`You are not playing in this round. Type ${code("/bingo")} to join it.`;
    case "ignored":
      return t`You have opted out, so you cannot play. To opt back in, type ${code("/bingo ignore-me off")}.`;
    case "round-full":
      return `This round is full: the limit is ${number(LIMITS.playersPerRound)} players. You can join the next one.`;
    case "has-card":
      return t`You already have a card in this round, and ${code("/bingo")} shows it. You can pick your own in the next round.`;
    case "round-paused":
      return t`The round is paused. Type ${code("/bingo resume")} to resume it.`;
    case "not-paused":
      return "The round is not paused, so there is nothing to resume.";
    case "list-too-short":
      return explainShortfall(refusal);

    case "wrong-count":
      return t`invalid card: a ${refusal.size}×${refusal.size} card takes ${refusal.size ** 2} terms with commas between them, and you gave ${number(refusal.given)}.`;
    case "not-listed":
      return t`invalid card: the list does not have ${listed(refusal.words.map(quoted))}. See ${code("/bingo words")}; an open round keeps the list that it opened with.`;
    case "picked-twice":
      return t`invalid card: every term must be different, and you repeated ${listed(refusal.words.map(quoted))}.`;
    case "not-on-card":
    case "already-cancelled":
      return t`${excerpt(refusal.word)} ${refusal.reason === "not-on-card" ? "not found on card" : "was already cancelled"}. Nothing changed; ${code("/bingo")} shows your card.`;
    case "not-by-hand":
      return t`You did not cancel ${quoted(refusal.word)} by hand, so nothing changed. Only such a square can be taken back.`;

    case "too-many-predictions":
      return t`A ${refusal.size}×${refusal.size} card takes up to ${refusal.size ** 2} predictions, and you gave ${number(refusal.given)}. Leave some out, and try again.`;
    case "bad-prediction":
      return t`${quoted(refusal.word)} cannot be a square. Give a word or phrase of up to ${LIMITS.termLength} characters, with commas between them.`;
    case "has-ticked":
      return "You have ticked a square, so your card cannot change any more.";
    case "no-line":
      return "You have no full line yet. Tap each square when you hear it.";
    case "own-claim":
      return "Someone else has to confirm your claim.";
    case "claim-gone":
      return "That claim was withdrawn or rejected, so nothing changed.";
    case "heard-in-chat":
      return "That square was heard in the channel, so it stays ticked.";

    case "not-weekly":
      return t`A schedule repeats every week. It cannot do every other week or once a month, so for those type ${code("/bingo")} on the day. ${SCHEDULE_EXAMPLE}`;
    case "no-dates":
      return t`I cannot use ${quoted(refusal.word)}. A schedule repeats every week until you stop it, so dates cannot be given: no start, no end and no holidays. To stop it, type ${code("/bingo schedule off")}. ${SCHEDULE_EXAMPLE}`;
    case "days-twice":
      return t`${quoted(refusal.word)} has days that you gave already. Name each day once. ${SCHEDULE_EXAMPLE}`;
    case "no-days":
      return t`A schedule needs its days too. ${SCHEDULE_EXAMPLE}. To stop one: ${code("/bingo schedule off")}`;
    case "bad-time":
      return t`${quoted(refusal.word)} is not a time that I can read. Give one time, such as 9am or 21:30. ${SCHEDULE_EXAMPLE}`;
    case "bad-day":
      return t`${quoted(refusal.word)} is not a day. Use weekdays, daily, or day names such as mon,thu. ${SCHEDULE_EXAMPLE}`;
    case "bad-zone":
      return t`${quoted(refusal.word)} is not a time zone that I know. Give UTC, or a city that a zone is named after, such as New York for the east of the US. ${SCHEDULE_EXAMPLE}`;
  }
}
