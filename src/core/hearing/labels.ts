const LINE = /^.+$/gm;
const HEADING = /^ ?#{1,6} /;
const BOLD_LINE = /^[^\p{L}*]{0,12}\*{1,2}[^*]{1,80}\*[^\p{L}]{0,12}$/u;
const BOLD_LABEL = /^[^\p{L}]{0,12}\*[^*]{1,80}(?:[:?]\*|\*{1,2} ?(?::|[-–—] ))/u;
const PLAIN_LABEL =
  /^[^\p{L}]{0,12}(?:(?:what|any)[^:.!?]{1,60}|[^\s:.!?]{1,20}(?: [^\s:.!?]{1,20}){0,2}) ?:(?!\d)/iu;
const SHORT_LINE = /^\p{L}+(?: \p{L}+){0,2} ?$/u;
const BULLET = /^\n+[ \t]*(?:[-•◦*]|\d\.) /;
/** These are headings even as plain items of a list. */
const USUAL_HEADING =
  /^[^\p{L}]{0,12}(?:next steps|action items|in progress|blockers?|(?:blocked|waiting) on)[ ?]*$/iu;
/** People start a sentence with these, and the words before the colon are then the cliché. */
const OPENER =
  /\b(?:fyi|btw|psa|imo|tl;?dr|heads.up|reminder|question|news|take|opinion|disclosure|short|line|tip|fact|plug|honest|fair|clear|(?:side|quick) \w+|(?:let's|same as) .*)[*_ ]*:[*_]*$/i;
/** A template's question about blockers, and the usual answer to it. */
const NO_BLOCKERS =
  /\b(?:no|not|nothing|zero|any) (?:\w{1,12} )?(?:block(?:ers?|ed(?: on| by)?)|roadblocks?|impediments?|waiting (?:on|for))\b/gi;

/** Marks the characters that belong to an update's template, which is the same every day. */
export function markLabels(text: string): Uint8Array {
  const marks = new Uint8Array(text.length);
  const end = text.trimEnd().length;
  for (const { 0: line, index } of text.matchAll(LINE)) {
    const lineEnd = index + line.length;
    const isHeading =
      HEADING.test(line) ||
      (lineEnd < end && (BOLD_LINE.test(line) || USUAL_HEADING.test(line))) ||
      (SHORT_LINE.test(line) && BULLET.test(text.slice(lineEnd, lineEnd + 12)));
    const label = (BOLD_LABEL.exec(line) ?? PLAIN_LABEL.exec(line))?.[0];
    if (isHeading) marks.fill(1, index, lineEnd);
    else if (label && !OPENER.test(label)) marks.fill(1, index, index + label.length);
  }
  for (const { 0: words, index } of text.matchAll(NO_BLOCKERS)) {
    marks.fill(1, index, index + words.length);
  }
  return marks;
}
