// The replies to a change of the list. They show what was read, so that a wrong guess is seen.

import { z } from "zod";
import { type ParseRefusal, SKIP_REASONS, type Skipped } from "../../../core/bingo/list-parser.ts";
import { quoted } from "../../../core/excerpt.ts";
import { hasIgnoredStar, MIN_STEM_LETTERS } from "../../../core/hearing/term-words.ts";
import type { Refusal } from "../../../core/result.ts";
import { explainParseRefusal, SKIPPED_AS } from "../../../files/list-problems.ts";
import {
  type Blocks,
  buttons,
  footnote,
  type Message,
  message,
  note,
  paragraph,
} from "../../../slack/blocks.ts";
import { code, type Text, t } from "../../../slack/text.ts";
import { count } from "../../../slack/wording.ts";
import { CONSEQUENCES, consequenceBlocks } from "../settings/settings-view.ts";
import { ACTIONS } from "../store/actions.ts";
import { OFFER, type Offer } from "./readings.ts";
import { firstOf } from "./term-view.ts";

const LABELS = z.array(z.string());

/** An import's reply stores this until it is sent. */
export const LIST_CHANGE = CONSEQUENCES.extend({
  kind: z.enum(["add", "remove", "set", "use", "undo"]),
  size: z.number(),
  pack: z.string().nullable(),
  added: LABELS,
  removed: LABELS,
  /** The terms that kept their name, as they are now. */
  changed: LABELS,
  /** The terms that were named to no effect. */
  unchanged: LABELS,
  skipped: z.array(z.object({ text: z.string(), reason: z.enum(SKIP_REASONS) })).readonly(),
  overlaps: z.array(z.object({ phrase: z.string(), other: z.string() })),
  offer: OFFER.optional(),
});

export type ListChange = z.output<typeof LIST_CHANGE>;

export type ListRefusal =
  | ParseRefusal
  | Refusal<"nothing-to-undo">
  | Refusal<"same-list", { size: number }>
  | Refusal<
      "all-listed" | "none-listed",
      { labels: readonly string[]; skipped: readonly Skipped[] }
    >;

/** `source` leads the reply, and `details` follow its first paragraph. */
export function listChangeMessage(change: ListChange, source?: Text, details?: Blocks): Message {
  const { kind, skipped, overlaps } = change;
  const pairs = overlaps.map(
    ({ phrase, other }) => `${quoted(phrase)} also cancels ${quoted(other)}`,
  );
  const shortStems = [...change.added, ...change.changed].filter(hasIgnoredStar);
  return message(
    paragraph([source, summary(change)]),
    details,
    skippedBlocks(skipped),
    shortStems.length > 0 &&
      paragraph(
        t`A star matches any ending only after ${MIN_STEM_LETTERS} letters or more, so it does nothing in ${firstOf(shortStems)}.`,
      ),
    offerBlocks(change.offer),
    pairs.length > 0 &&
      paragraph(
        t`Note that ${firstOf(pairs)}, so one word can cancel two squares. You may want to keep only one.`,
      ),
    kind === "use" &&
      ["corporate", "tech", "broughton"].includes(change.pack ?? "") &&
      footnote("Each square of this pack is one rare buzzword, so its rounds may run out of time."),
    consequenceBlocks(change),
  );
}

function summary({ kind, size, pack, added, removed, changed, unchanged }: ListChange): Text {
  const list = `${pack === null ? "" : `the ${pack} pack, with `}${count(size, "term")}`;
  const say = (start: string, labels: readonly string[]): Text =>
    labels.length > 0 && t`${start} ${firstOf(labels, kind === "undo" ? 300 : undefined)}. `;
  const undo = t`${code("/bingo words undo")} brings the old one back.`;
  switch (kind) {
    case "set":
      return t`The list is replaced, and has ${list}. ${say(size === 1 ? "It is:" : "They are:", added)}${undo}`;
    case "use":
      return t`The list is now ${list}. ${undo}`;
    case "undo":
      return t`Undone. ${say("Took out", removed)}${say("Brought back", added)}${say("Restored", changed)}The list is back to ${list}.`;
    default: {
      const rest =
        unchanged.length > 0 &&
        t` ${kind === "add" ? "Already on it" : "Not on it"}: ${firstOf(unchanged)}.`;
      return t`${say("Added", added)}${say("Removed", removed)}${say("Changed", changed)}The list has ${list}.${rest}`;
    }
  }
}

function skippedBlocks(skipped: readonly Skipped[]): Blocks {
  return SKIP_REASONS.map((reason) => {
    const texts = skipped.filter((one) => one.reason === reason).map(({ text }) => quoted(text));
    return texts.length > 0 && paragraph(t`${SKIPPED_AS[reason]}: ${firstOf(texts, 300)}.`);
  });
}

function offerBlocks(offer: Offer | undefined): Blocks {
  if (!offer) return undefined;
  const [read, label] =
    offer.offered.commas === "whole"
      ? ["I took each comma to separate two entries.", "Keep each line whole"]
      : ["I kept each line whole, with its commas.", "Split at commas"];
  return [
    footnote(read),
    buttons({ label, action: ACTIONS.otherReading, value: JSON.stringify(offer) }),
  ];
}

export function outdatedButtonNote(): Message {
  return note(
    "The list has changed since I offered that, or the offer is too old. Nothing changed. Give the command again.",
  );
}

export function listRefusalNote(
  refusal: ListRefusal & { offer?: Offer },
  source?: Text,
  details?: Blocks,
): Message {
  return message(
    paragraph(t`${source}${explain(refusal)} Nothing changed.`),
    details,
    "skipped" in refusal && skippedBlocks(refusal.skipped),
    offerBlocks(refusal.offer),
  );
}

function explain(refusal: ListRefusal): Text {
  switch (refusal.reason) {
    case "all-listed":
      return t`Already on the list: ${firstOf(refusal.labels)}.`;
    case "none-listed":
      return t`Not on the list: ${firstOf(refusal.labels)}. See ${code("/bingo words")}.`;
    case "same-list":
      return `The list already matches it, and has ${count(refusal.size, "term")}.`;
    case "nothing-to-undo":
      return "There is no earlier list to go back to.";
    default:
      return explainParseRefusal(refusal);
  }
}
