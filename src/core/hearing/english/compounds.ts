import { basesOf } from "./bases.ts";
import { wordSet } from "./word-sets.ts";

/** Each means something else in two parts: re-sign, not able, check out. */
const FALSE_COMPOUNDS = wordSet(`
  already altogether anyone anyway carpet checkout coop everyday forget goat goon income inform
  insight instead intend into invest legend lookout makeup mango maybe notable nowhere onus outcome
  overall overtime recollect recount recover recreate recreation redress reform relay release remark
  repair reprove research resent reserve resign resolve resort retreat return soon sometime turnout
  understand workout
`);

/** The second halves by which a closed compound is known, so that it is also heard as two words. */
const TAILS = new RegExp(
  `^([a-z]{3,})(${[
    ...wordSet(`
      back ball base board book box cap care case chain changer chart check cycle end fix flow food frame kit security service share
      holder house leader line list load log map mark neck off out pack park place
      point print scale set shape sheet shop shot site space stack stone storm storming stream
      system table tank time up width work
    `),
  ].join("|")})s?$`,
);
/** With a hyphen these are themselves, but with a space they are not: "the site is back up". */
const NEVER_OPEN = wordSet("backup comeback hangout holdup standout");
const WEAK_HEADS = wordSet("any for not off out over some the under with");

/** Two words written as one, unless that makes another word or runs two numbers together. */
export function closeUp(head: string, tail: string): string | undefined {
  const article = head === "the" || (head === "a" && tail.length > 1);
  if (article || (/\d$/.test(head) && /^\d/.test(tail))) return undefined;
  const closed = head + tail;
  return isFalseCompound(closed) ? undefined : closed;
}

/** `roadmap` as road and map. Most words have no safe split. */
export function openUp(word: string): [head: string, tail: string] | undefined {
  const [, head, tail] = TAILS.exec(word) ?? [];
  if (head === undefined || WEAK_HEADS.has(head) || NEVER_OPEN.has(head + tail)) return undefined;
  if (isFalseCompound(word)) return undefined;
  return [head, word.slice(head.length)];
}

function isFalseCompound(word: string): boolean {
  return basesOf(word).some((base) => FALSE_COMPOUNDS.has(base));
}
