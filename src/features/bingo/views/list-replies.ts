import { z } from "zod";
import { DEFAULT_PACK } from "../../../core/bingo/packs.ts";
import { spellingsOf, type Term } from "../../../core/bingo/term.ts";
import { footnote, type Message, message, note, paragraph } from "../../../slack/blocks.ts";
import { bold, code, type Text, t, user } from "../../../slack/text.ts";
import { count, listed, number } from "../../../slack/wording.ts";
import { TERMS } from "../queries/stored-json.ts";
import { CONSEQUENCES, consequenceBlocks } from "./settings-form.ts";

export interface ListReport {
  readonly pack: string | null;
  readonly changedBy: string | null;
  readonly messages: number;
  /** Most heard first. Null for a term that was never listened for. */
  readonly terms: readonly { term: Term; times: number | null }[];
}

/** An import's reply stores this until it is sent. */
export const LIST_CHANGE = CONSEQUENCES.extend({
  kind: z.enum(["add", "remove", "set", "use", "undo"]),
  size: z.number(),
  pack: z.string().nullable(),
  /** The terms that were added or removed, and those that were named to no effect. */
  changed: TERMS,
  unchanged: TERMS,
});

export type ListChange = z.output<typeof LIST_CHANGE>;

/** Of each group, as many terms are shown as fit in this many characters. */
const GROUP_LENGTH = 1_200;

export function listMessage({ pack, changedBy, messages, terms }: ListReport): Message {
  const heard = terms.filter(({ times }) => times);
  const names = (times: 0 | null): string[] =>
    terms.filter((entry) => entry.times === times).map(({ term }) => nameOf(term));
  const group = (title: string, items: readonly string[]): Text =>
    items.length > 0 && t`${bold(`${title} (${number(items.length)}):`)} ${top(items)}`;
  const groups = [
    group(
      "Heard",
      heard.map(({ term, times }) => `${nameOf(term)} ×${number(times ?? 0)}`),
    ),
    group("Never heard", names(0)),
    group("No counts yet", names(null)),
  ];
  return message(
    paragraph(
      t`${bold(`This channel's list has ${count(terms.length, "term")}`)}${pack !== null && `, the ${pack} pack`}.${changedBy !== null && t` Last changed by ${user(changedBy)}.`}`,
    ),
    groups.filter(Boolean).map(paragraph),
    footnote(
      `${messages > 0 ? `Counted over about ${count(messages, "recent message")}. ` : ""}To change it: /bingo words add, remove, set, use, import or undo.`,
    ),
  );
}

export function listChangeMessage(change: ListChange, source?: Text): Message {
  const { kind, changed, unchanged } = change;
  const size = count(change.size, "term");
  const pack = change.pack !== null && `the ${change.pack} pack, with `;
  const summaries: Record<ListChange["kind"], Text> = {
    add: t`Added ${top(changed.map(nameOf))}. The list has ${size}.`,
    remove: t`Removed ${top(changed.map(nameOf))}. The list has ${size}.`,
    set: `The list is replaced, and has ${size}.`,
    use: t`The list is now ${pack}${size}.`,
    undo: t`Undone. The list is back to ${pack}${size}.`,
  };
  const skipped = kind === "add" ? "Already on it" : "Not on it";
  return message(
    paragraph([
      source,
      summaries[kind],
      unchanged.length > 0 && t` ${skipped}: ${top(unchanged.map(nameOf))}.`,
      (kind === "set" || kind === "use") &&
        t` ${code("/bingo words undo")} brings the old one back.`,
    ]),
    kind === "use" &&
      change.pack !== DEFAULT_PACK &&
      footnote("This pack is all jargon, so in everyday chat its rounds may well run out of time."),
    consequenceBlocks(change),
  );
}

export function hearingTestNote({
  onList,
  inOlderRound = onList,
}: {
  onList: readonly Term[];
  inOlderRound: readonly Term[] | undefined;
}): Message {
  const names = (terms: readonly Term[]): string[] => terms.map(({ text }) => text).sort();
  const show = (terms: readonly Term[]): Text =>
    terms.length > 0 ? listed(names(terms).map(bold), 50) : "nothing";
  return note(
    `${names(onList)}` === `${names(inOlderRound)}`
      ? t`That would cancel ${show(onList)}.`
      : t`That would cancel ${show(inOlderRound)} in the open round, which keeps its older list, and ${show(onList)} from the next.`,
  );
}

function nameOf(term: Term): string {
  return spellingsOf(term).join(" = ");
}

function top(items: readonly string[]): Text {
  let length = 0;
  const past = items.findIndex((item) => {
    length += item.length + 2;
    return length > GROUP_LENGTH;
  });
  return listed(items, past < 0 ? items.length : past);
}
