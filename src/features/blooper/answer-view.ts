import type { BlooperOptions } from "../../core/blooper/blooper-options.ts";
import { withoutIgnored } from "../../core/blooper/ignore.ts";
import { differingPositions, pattern } from "../../core/blooper/pattern.ts";
import { cutText, quoted } from "../../core/excerpt.ts";
import { type Analysis, type GroupPreview, PREVIEW_LIMITS } from "../../files/analysis.ts";
import { readingNotes } from "../../files/refusal.ts";
import { fileName, partRead } from "../../runtime/files/file-notes.ts";
import {
  type Block,
  type Blocks,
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

/** Less than a preview holds, so that a line that was cut there is seen to be too long. */
const LONGEST_SHOWN = PREVIEW_LIMITS.length - 2;

const MAX_PATTERN_SHOWN = 2_000;

/** Ever smaller ways to show a group. The last fits whatever the file holds. */
const CUTS = [
  { sentences: PREVIEW_LIMITS.sentences, length: LONGEST_SHOWN },
  { sentences: 6, length: LONGEST_SHOWN },
  { sentences: 2, length: LONGEST_SHOWN },
  { sentences: 2, length: 100 },
  { sentences: 2, length: 40 },
];

/** No group takes more of the room than this, so that a large one does not hide the others. */
const GROUP_SHARE = 2 / 3;

/** `offer` is the button that asks again with the report's `looser` options. */
export function answerPost(report: Report, hasCsv: boolean, offer?: Blocks): Message {
  const noUpload = t`I could not upload the whole result as a CSV file: this workspace may not allow it. Narrow it with ${code("length=N")} or ${code("occurrences=N")}, or run ${code("buzzbingo blooper FILE")} in a terminal.`;
  const { looser } = report;
  return message(
    answer(report, hasCsv ? "The whole result is in the CSV file below." : noUpload),
    looser && [
      paragraph(
        `Ignoring case and punctuation finds more: ${count(looser.groupCount, "group")}, with ${count(looser.sentenceCount, "different line")}.`,
      ),
      offer,
    ],
  );
}

/** Pasted lines are kept nowhere, so no button could read them again. Both readings are shown. */
export function pastedAnswer(reports: readonly Report[], more: Blocks): Message {
  const rest = "Share the lines as a .txt file to get the whole result as a CSV file.";
  return message(
    reports.map((report) => answer(report, rest, 1 / reports.length)),
    more,
  );
}

export function patternNote(
  sentence: string,
  { ignore = [] }: BlooperOptions,
  more: Blocks,
): Message {
  const whole = pattern(withoutIgnored(sentence, ignore)) || sentence;
  const shown = cutText(whole, MAX_PATTERN_SHOWN) + (whole.length > MAX_PATTERN_SHOWN ? "…" : "");
  return message(
    paragraph(code(shown)),
    footnote(
      "That is the pattern of your words. To find bloopers, paste several lines or share a file.",
    ),
    more,
  );
}

function answer(report: Report, whereIsTheRest: Text, share = 1): Blocks {
  const { lineCount, patternCount, groupCount, duplicateCount, options } = report;
  const shown = shownGroups(report, share);
  const counts = [
    count(lineCount, "line"),
    count(patternCount, "pattern"),
    count(groupCount, "group"),
  ];
  if (duplicateCount > 0) counts.push(count(duplicateCount, "exact duplicate"));
  const part =
    shown.length < groupCount
      ? `Showing the ${options.sort ?? "largest"} ${number(shown.length)} of ${count(groupCount, "group")}.`
      : "Some lines are shortened or left out.";
  return [
    paragraph(t`${fileName(report.name)}${partRead(report)}: ${counts.join(", ")}`),
    readingNotes(report).map(paragraph),
    groupCount === 0 && paragraph(explainNoGroups(report)),
    shown.map(({ blocks }) => blocks),
    groupCount > 0 && footnote(`A group is ${groupRule(options)}.`),
    needsCsv(report, share) && paragraph(t`${part} ${whereIsTheRest}`),
  ];
}

/** Whether the post leaves out any group, sentence or character. */
export function needsCsv(report: Report, share = 1): boolean {
  const shown = shownGroups(report, share);
  return shown.length < report.groupCount || shown.some(({ isWhole }) => !isWhole);
}

export function csvName({ name }: Report): string {
  const stem = name.replace(/\.\w{1,5}$/, "").replace(/[^\p{L}\p{M}\p{N}]+/gu, "-");
  return `${cutText(stem, 60)}-bloopers.csv`.replace(/^-+|-(?=-)/g, "");
}

export function csvCaption({ name }: Report): Message {
  return note(t`The whole result for ${fileName(name)}.`);
}

function groupRule({ occurrences = 1, length = 1, ignore = [], like }: BlooperOptions): string {
  const long = length > 1 ? ` of at least ${number(length)} characters` : "";
  const same = like ? `the same as ${quoted(like)}` : "the same";
  const ignored = ignore.length > 0 ? `, ignoring ${ignore.join(", ")}` : "";
  const lines =
    like && occurrences <= 1
      ? "lines"
      : `${number(Math.max(1, occurrences))} or more different lines`;
  return `${lines}${long} that are ${same} but for their vowels${ignored}`;
}

function explainNoGroups({ lineCount, options, looser }: Report): Text {
  if (lineCount === 0) return "No groups: the file has no lines of text.";
  const everything = !options.like && t` ${code("occurrences=1 length=1")} lists every pattern.`;
  const ignoreAll =
    !options.ignore &&
    !looser &&
    t` ${code("ignore=all")} also ignores case, accents, punctuation and spaces.`;
  return t`No groups: there are no ${groupRule(options)}.${everything}${ignoreAll}`;
}

function shownGroups({ groups, options }: Report, share: number): ShownGroup[] {
  const shown: ShownGroup[] = [];
  const isLoose = Boolean(options.ignore?.length);
  for (const group of groups.slice(0, ROOM.groups * share)) {
    const cut = CUTS.find((way) => fits([showGroup(group, way, isLoose)], GROUP_SHARE * share));
    const next = cut && showGroup(group, cut, isLoose);
    if (!next || !fits([...shown, next], share)) break;
    shown.push(next);
  }
  return shown;
}

function fits(groups: readonly ShownGroup[], share: number): boolean {
  const blocks = groups.flatMap((group) => group.blocks);
  const characters = blocks.reduce((sum, { fallback }) => sum + fallback.length + 1, 0);
  return measure(blocks).bytes <= ROOM.bytes * share && characters <= ROOM.characters * share;
}

/** A pattern without its case or spaces is hard to read, so a loose group is headed by a sentence. */
function showGroup(group: GroupPreview, cut: (typeof CUTS)[number], isLoose: boolean): ShownGroup {
  const sentences = group.sentences.slice(0, cut.sentences);
  const isCut = (text: string): boolean => text.length > cut.length;
  const shown = (text: string): string => cutText(text, cut.length) + (isCut(text) ? "…" : "");
  const differing = differingPositions(group.sentences);
  const hidden = group.size - sentences.length;
  const lines = sentences.map((sentence, index) => {
    const copies = group.counts[index] ?? 1;
    const bolded = differing.filter((at) => at < cut.length);
    return [
      highlighted(shown(sentence), bolded),
      copies > 1 && italic(`  (${count(copies, "time")})`),
    ];
  });
  const heading = isLoose ? bold(shown(group.commonest)) : code(shown(group.pattern));
  return {
    isWhole: hidden === 0 && ![group.pattern, ...sentences].some(isCut),
    blocks: [
      paragraph([heading, `  ×${number(group.size)}`]),
      bullets([...lines, ...(hidden > 0 ? [italic(`and ${number(hidden)} more`)] : [])]),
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
