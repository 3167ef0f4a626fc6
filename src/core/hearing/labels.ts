const LINE = /^.+$/gm;
const HEADING = /^ ?#{1,6} /;
const BOLD = /\*[^*]{1,200}\*/g;
const BOLD_LABEL = /^\P{L}{0,40}\*[^*]{1,80}(?:[:?]\*|\*{1,2} ?(?::|[-–—] ))/u;
const PLAIN_LABEL =
  /^[^\p{L}`]{0,40}(?:(?:what|any)[^:.!?`]{1,60}|[^\s:.!?`]{1,20}(?: [^\s:.!?`]{1,20}){0,2}) ?:(?=[\s*_]|$)/iu;
const SHORT_LINE = /^\p{L}+(?: \p{L}+){0,2} ?$/u;
const BULLET = /^[ \t]*(?:[-•◦*]|\d\.) /;
/** These are headings even as plain items of a list. */
const USUAL_HEADING =
  /^\P{L}{0,40}(?:next steps|action items|in progress|blockers?|(?:blocked|waiting) on)[ ?]*$/iu;
/** People start a sentence with these, and the words before the colon are then the cliché. */
const OPENER =
  /\b(?:fyi|btw|psa|imo|tl;?dr|heads.up|reminder|question|news|take|opinion|disclosure|short|line|tip|fact|plug|honest|fair|clear|(?:side|quick) \w+|(?:let's|same as) .*)[*_ ]*:[*_]*$/i;
/** A template's question about blockers, and the usual answer to it. */
const NO_BLOCKERS =
  /\b(?:no|not|nothing|zero|any) (?:\w{1,12} )?(?:block(?:ers?|ed(?: on| by)?)|roadblocks?|impediments?|waiting (?:on|for))\b/gi;

/**
 * How many characters at the start of each line belong to a template, which is the same every day.
 * `isForm` says that the lines are known to come from one, as an app's post does.
 */
export function labelLengths(lines: readonly string[], isForm: boolean): number[] {
  return lines.map((line, at) => {
    const next = lines[at + 1];
    const isBold = line.includes("*") && !/\p{L}/u.test(line.replace(BOLD, ""));
    const isHeading =
      HEADING.test(line) ||
      ((isForm || next !== undefined) && (isBold || USUAL_HEADING.test(line))) ||
      (!isForm && SHORT_LINE.test(line) && BULLET.test(next ?? ""));
    if (isHeading) return line.length;
    const label = (BOLD_LABEL.exec(line) ?? PLAIN_LABEL.exec(line))?.[0] ?? "";
    return OPENER.test(label) ? 0 : label.length;
  });
}

/** Marks the characters of a message that belong to a template. */
export function markLabels(text: string): Uint8Array {
  const marks = new Uint8Array(text.length);
  const lines = [...text.trimEnd().matchAll(LINE)];
  const lengths = labelLengths(
    lines.map(([line]) => line),
    false,
  );
  for (const [at, { index }] of lines.entries()) marks.fill(1, index, index + (lengths[at] ?? 0));
  for (const { 0: words, index } of text.matchAll(NO_BLOCKERS)) {
    marks.fill(1, index, index + words.length);
  }
  return marks;
}
