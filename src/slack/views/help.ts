import { nearest } from "../../core/nearest.ts";
import { bullets, type Message, message, note, paragraph } from "./blocks.ts";
import { bold, code, type Text, t } from "./text.ts";
import { listed, quoted } from "./wording.ts";

/** One way to use a command, in full: `/bingo words add a, b`. */
export interface Usage {
  readonly usage: string;
  readonly summary: string;
  /** The heading that help lists it under. */
  readonly topic?: string;
}

export function helpMessage(about: string, usages: readonly Usage[]): Message {
  const topics = [...new Set(usages.map(({ topic }) => topic))];
  const linesOn = (topic: string | undefined): Text[] =>
    usages
      .filter((one) => one.topic === topic)
      .map(({ usage, summary }) => t`${code(usage)}  ${summary}`);
  return message(
    paragraph(about),
    topics.map((topic) => [topic !== undefined && paragraph(bold(topic)), bullets(linesOn(topic))]),
  );
}

/** For a word that is none of those that may follow `prefix`. */
export function unknownWordNote(prefix: string, typed: string, known: readonly string[]): Message {
  const guess = nearest(typed, known);
  const problem = typed
    ? t`${code(prefix)} does not know ${quoted(typed)}.`
    : t`${code(prefix)} needs one more word.`;
  const cure =
    guess && typed
      ? t`Did you mean ${code(`${prefix} ${guess}`)}?`
      : t`It takes ${listed(known.map(code), known.length, "or")}.`;
  return note(t`${problem} ${cure}`);
}

export function misuseNote(problem: string, usages: readonly Pick<Usage, "usage">[]): Message {
  return note(
    t`${problem} Type ${listed(
      usages.map(({ usage }) => code(usage)),
      5,
      "or",
    )}.`,
  );
}
