import { findChannels, readChannel } from "../../src/cli/replay/slack-export.ts";
import { PACKS } from "../../src/core/bingo/packs.ts";
import { builtInLexicon } from "../../src/core/buzz/lexicons.ts";
import { termKey } from "../../src/core/hearing/term-key.ts";
import { pick, seededRandom } from "../../src/core/random.ts";

/** The messages of a Slack export, or without one, sentences from the `standup` lexicon. */
export function loadChat(path: string | undefined): string[] {
  const random = seededRandom("chat");
  const texts =
    path === undefined
      ? Array.from({ length: 2_000 }, () => builtInLexicon("standup")?.(random)().text ?? "")
      : readExport(path);
  // The round must stay open, and under `win call` only this word can end it.
  return texts.filter((text) => !/bingo/i.test(text));
}

function readExport(path: string): string[] {
  const found = findChannels(path);
  return (found.ok ? found.channels.map(readChannel) : [found]).flatMap((read) => {
    if (!read.ok) throw new Error(`${read.file} is not a Slack export: ${read.reason}`);
    return read.messages.map(({ text }) => text);
  });
}

/** The packs' terms, then as many two-word phrases of the chat's own words as it takes. */
export function listOf(size: number, chat: readonly string[]): string[] {
  const random = seededRandom("list");
  const words = [
    ...new Set(
      chat
        .join(" ")
        .toLowerCase()
        .match(/\b[a-z]{4,12}\b/g),
    ),
  ];
  const packed = Object.values(PACKS)
    .flat()
    .flatMap(({ text, phrases }) => (phrases ? [] : text));
  const terms = new Map<string, string>();
  while (terms.size < size) {
    const term = packed.shift() ?? `${pick(words, random)} ${pick(words, random)}`;
    terms.set(termKey(term), term);
  }
  return [...terms.values()];
}
