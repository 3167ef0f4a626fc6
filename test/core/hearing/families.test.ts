import { expect, test } from "vitest";
import { createMatcher } from "../../../src/core/hearing/matcher.ts";
import { displayPhrase } from "../../../src/core/hearing/phrases.ts";
import { termKey } from "../../../src/core/hearing/term-key.ts";

const hears = (phrase: string, text: string) =>
  createMatcher([{ text: "Name", phrases: [phrase] }]).hear(text).hits.length > 0;

test.each([
  ["circle back", "Circling back on this", true],
  ["circle back", "the name", false],
  ["finalize", "finalised it", true],
  ["pleased", "so pleased", true],
  ["pleased", "please", false],
  ["landed", "the landing page", false],
  ["learnings", "still learning", false],
  ["on [track]", "we're on-track", true],
  ["on [track]", "on tracking it down", false],
  ["[let's go]", "lets go", true],
  ["[on board]", "onboarding", false],
])("%j in %j: %s", (phrase, text, heard) => {
  expect(hears(phrase, text)).toBe(heard);
});

test.each([
  ["blocker", "Blockers: none"],
  ["blocker", "- Today: tests\n- Any blockers: no"],
  ["blocker", "No blockers"],
  ["blocker", "Shipping today, no major blockers."],
  ["blocked on", "Not blocked on anything"],
  ["blocked on", "• Blocked on:\n• nothing"],
  ["next steps", "*Next steps:* write tests"],
  ["next steps", ":rocket: *Next steps*: write tests"],
  ["next steps", "1. Next steps: write tests"],
  ["next steps", "- Next steps\n- write tests"],
  ["quick wins", "## Quick wins"],
  ["quick wins", "*Quick wins this week*\nfixed a test"],
  ["quick wins", "Quick wins\n• fixed a test"],
  ["waiting on", "What I did: tests\nWhat I am waiting on: nothing"],
  ["quick wins", "Today: tests\nQuick wins: none"],
  ["blocker", "Blockers:none"],
])("%j is not heard in the template %j", (phrase, text) => {
  expect(hears(phrase, text)).toBe(false);
});

test.each([
  ["waiting on", "Blockers: waiting on legal"],
  ["blocker", "Blockers: the blocker is legal"],
  ["next steps", "Let me know the next steps: I am free"],
  ["heads up", "Heads up: the site is down"],
  ["same as yesterday", "Same as yesterday: the login fix"],
  ["FYI", "*FYI:* it moved"],
  ["sounds good", "Sounds good :)"],
  ["sounds good", "Today: tests\nSounds good :D"],
  ["great point", "Great point: we should wait"],
  ["deep dive", "Anyone have bandwidth for a deep dive on this ticket: ABC-12"],
  ["deep dive", "Today: tests\nAny chance of a deep dive on this ticket: ABC-12"],
  ["deep dive", "What about a deep dive on this: ABC-12"],
  ["synergy", "*synergy*"],
  ["circle back", "Circle back at 10:30"],
  ["silver bullet", "There is no silver bullet"],
])("%j is heard in the speech %j", (phrase, text) => {
  expect(hears(phrase, text)).toBe(true);
});

test("a plain term is still heard in a label", () => {
  expect(createMatcher([{ text: "blocker" }]).hear("Blockers: none").hits).toHaveLength(1);
});

test("hits come in order, each with its term's first phrase and the longest that ends there", () => {
  const matcher = createMatcher([
    { text: "Meetings", phrases: ["huddle", "sync", "quick sync"] },
    { text: "k8s", spellings: ["kubernetes"] },
    { text: "sync" },
  ]);
  const { hits } = matcher.hear("kubernetes needs a quick sync or a huddle");
  expect(hits[0]).toEqual({ term: 1, phrase: 1, position: 0 });
  expect(hits.slice(1).sort((a, b) => a.term - b.term)).toEqual([
    { term: 0, phrase: 2, position: 4 },
    { term: 2, phrase: 0, position: 4 },
  ]);
});

test("brackets are no part of how a phrase is shown or known", () => {
  expect(displayPhrase("on [track]")).toBe("on track");
  expect(termKey("on [track]")).toBe(termKey("On track"));
});
