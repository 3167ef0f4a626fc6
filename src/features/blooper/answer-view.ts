import type { BlooperOptions } from "../../core/blooper/blooper-options.ts";
import { differingPositions } from "../../core/blooper/pattern.ts";
import { cutText } from "../../core/excerpt.ts";
import { type Analysis, type GroupPreview, PREVIEW_LIMITS } from "../../files/analysis.ts";
import { columnRead, fileName } from "../../runtime/files/file-notes.ts";
import {
  type Block,
  bullets,
  footnote,
  type Message,
  measure,
  message,
  note,
  paragraph,
} from "../../slack/blocks.ts";
import { bold, code, italic, type Text, t } from "../../slack/text.ts";
import { count, number } from "../../slack/wording.ts";

export interface Report extends Analysis {
  readonly name: string;
  readonly options: BlooperOptions;
}

interface ShownGroup {
  readonly blocks: readonly Block[];
  readonly isWhole: boolean;
}

/**
 * What the groups may take of a message. Slack refuses blocks of somewhat over 12,000 characters,
 * and top-level text is cut at 3,000. The rest is room for the first and the last line.
 */
const ROOM = { groups: 20, bytes: 9_000, characters: 2_200 };

/** Ever smaller ways to show a group. The last fits whatever the file holds. */
const CUTS = [
  { sentences: PREVIEW_LIMITS.sentences, length: PREVIEW_LIMITS.length },
  { sentences: 6, length: PREVIEW_LIMITS.length },
  { sentences: 2, length: PREVIEW_LIMITS.length },
  { sentences: 2, length: 100 },
  { sentences: 2, length: 40 },
];

/** No group takes more of the room than this, so that a large one does not hide the others. */
const GROUP_SHARE = 2 / 3;

export function answerPost(report: Report, hasCsv: boolean): Message {
  const { lineCount, patternCount, groupCount } = report;
  const shown = shownGroups(report);
  const counts = `${count(lineCount, "line")}, ${count(patternCount, "pattern")}, ${count(groupCount, "group")}`;
  return message(
    paragraph(t`${fileName(report.name)}${columnRead(report)}: ${counts}`),
    groupCount === 0 && paragraph(explainNoGroups(report)),
    shown.map(({ blocks }) => blocks),
    groupCount > 0 && footnote(`A group is ${groupRule(report.options)}.`),
    needsCsv(report) && paragraph(explainCut(shown.length, groupCount, hasCsv)),
  );
}

/** Whether the post leaves out any group, sentence or character. */
export function needsCsv(report: Report): boolean {
  const shown = shownGroups(report);
  return shown.length < report.groupCount || shown.some(({ isWhole }) => !isWhole);
}

export function csvName({ name }: Report): string {
  const stem = name.replace(/\.\w{1,5}$/, "").replace(/[^\p{L}\p{M}\p{N}]+/gu, "-");
  return `${cutText(stem, 60)}-bloopers.csv`.replace(/^-+|-(?=-)/g, "");
}

export function csvCaption({ name }: Report): Message {
  return note(t`The whole result for ${fileName(name)}.`);
}

function groupRule({ occurrences = 1, length = 1 }: BlooperOptions): string {
  const long = length > 1 ? ` of at least ${number(length)} characters` : "";
  return `${number(Math.max(1, occurrences))} or more different lines${long} that are the same but for their vowels`;
}

function explainNoGroups({ lineCount, options }: Report): Text {
  if (lineCount === 0) return "No groups: the file has no lines of text.";
  const everything = code("occurrences=1 length=1");
  return t`No groups: there are no ${groupRule(options)}. ${everything} lists every pattern.`;
}

function explainCut(shown: number, all: number, hasCsv: boolean): Text {
  const part =
    shown < all
      ? `Showing the largest ${number(shown)} of ${count(all, "group")}.`
      : "Some lines are shortened or left out.";
  return hasCsv
    ? `${part} The whole result is in the CSV file below.`
    : t`${part} I could not upload the whole result as a CSV file: this workspace may not allow it. Narrow it with ${code("length=N")} or ${code("occurrences=N")}, or run ${code("buzzbingo blooper FILE")} in a terminal.`;
}

function shownGroups({ groups }: Report): ShownGroup[] {
  const shown: ShownGroup[] = [];
  for (const group of groups.slice(0, ROOM.groups)) {
    const cut = CUTS.find((way) => fits([showGroup(group, way)], GROUP_SHARE));
    const next = cut && showGroup(group, cut);
    if (!next || !fits([...shown, next], 1)) break;
    shown.push(next);
  }
  return shown;
}

function fits(groups: readonly ShownGroup[], share: number): boolean {
  const blocks = groups.flatMap((group) => group.blocks);
  const characters = blocks.reduce((sum, { fallback }) => sum + fallback.length + 1, 0);
  return measure(blocks).bytes <= ROOM.bytes * share && characters <= ROOM.characters * share;
}

function showGroup(group: GroupPreview, cut: (typeof CUTS)[number]): ShownGroup {
  const sentences = group.sentences.slice(0, cut.sentences).map((one) => cutText(one, cut.length));
  const isShortened = group.shortened || group.pattern.length > cut.length;
  const ending = isShortened && "…";
  const differing = differingPositions(group.sentences);
  const hidden = group.size - sentences.length;
  return {
    isWhole: !isShortened && hidden === 0,
    blocks: [
      paragraph([code([cutText(group.pattern, cut.length), ending]), `  ×${number(group.size)}`]),
      bullets([
        ...sentences.map((sentence) => [highlighted(sentence, differing), ending]),
        ...(hidden > 0 ? [italic(`and ${number(hidden)} more`)] : []),
      ]),
    ],
  };
}

function highlighted(sentence: string, differing: readonly number[]): Text {
  const parts: Text[] = [];
  let from = 0;
  for (const at of differing.filter((at) => at < sentence.length)) {
    parts.push(sentence.slice(from, at), bold(sentence[at]));
    from = at + 1;
  }
  return [parts, sentence.slice(from)];
}
