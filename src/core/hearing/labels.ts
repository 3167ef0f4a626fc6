const LINE = /^.+$/gm;
const HEADING = /^ ?#{1,6} /;
const BOLD = /\*[^*]{1,200}\*/g;
const BOLD_LABEL = /^\P{L}{0,40}\*[^*]{1,80}(?:[:?]\*|\*{1,2} ?(?::|[-–—] ))/u;
/** Up to three words, or a prompt such as "What I did", before a colon that is no part of a smiley. */
const PLAIN_LABEL =
  /^[^\p{L}`]{0,40}(?:what [^:.!?`]{1,60}|[^\s:.!?`]{1,20}(?: [^\s:.!?`]{1,20}){0,2}) ?:(?=[\s*_]|\p{L}{2}|$)/iu;
const SHORT_LINE = /^\p{L}+(?: \p{L}+){0,2} ?$/u;
const BULLET = /^[ \t]*(?:[-•◦*]|\d\.) /;
/** These are labels even alone, or as plain items of a list. */
const USUAL_LABEL =
  /^\P{L}{0,40}(?:next steps|action items|in progress|blockers?|(?:blocked|waiting) on)[ ?:*_–—-]*$/iu;
/** A template's question about blockers, and the usual answer to it. */
const NO_BLOCKERS =
  /\b(?:no|not|nothing|zero|any) (?:\w{1,12} )?(?:block(?:ers?|ed(?: on| by)?)|roadblocks?|impediments?|waiting (?:on|for))\b/gi;

/**
 * How many characters at the start of each line belong to a template, which is the same every day.
 * `isForm` says that the lines are known to come from one, as an app's post does.
 */
export function labelLengths(lines: readonly string[], isForm: boolean): number[] {
  const headings = lines.map((line, at) => isHeading(line, lines[at + 1], isForm));
  const labels = lines.map((line, at) =>
    headings[at] ? line : ((BOLD_LABEL.exec(line) ?? PLAIN_LABEL.exec(line))?.[0] ?? ""),
  );
  // One "Heads up: …" opens a sentence. Several such lines are the fields of a template.
  const isTemplate = isForm || labels.filter(Boolean).length > 1;
  return labels.map((label, at) =>
    isTemplate || headings[at] || USUAL_LABEL.test(label) ? label.length : 0,
  );
}

function isHeading(line: string, next: string | undefined, isForm: boolean): boolean {
  const isBold = line.includes("*") && !/\p{L}/u.test(line.replace(BOLD, ""));
  if (isBold || USUAL_LABEL.test(line)) return isForm || next !== undefined;
  return HEADING.test(line) || (!isForm && SHORT_LINE.test(line) && BULLET.test(next ?? ""));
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
