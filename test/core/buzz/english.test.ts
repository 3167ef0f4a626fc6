import { expect, test } from "vitest";
import { articleFor, INFLECTIONS } from "../../../src/core/buzz/english.ts";

test.each([
  "a holistic plan",
  "an agile plan",
  "a unified plan",
  "a ubiquitous plan",
  "a user-friendly plan",
  "a use case",
  "an unprecedented plan",
  "an unimportant plan",
  "an umbrella",
  "a one-pager",
  "an on-brand plan",
  "an hour",
  "an MVP",
  "a KPI",
  "an ROI-positive plan",
  "an N+1 query",
  "a SWOT analysis",
  "a Senior Analyst",
  "a 404",
])("%s", (expected) => {
  const phrase = expected.replace(/^an? /, "");
  expect(`${articleFor(phrase)} ${phrase}`).toBe(expected);
});

test.each([
  ["scale", "scales", "scaling", "scaled", "scaled"],
  ["gamify", "gamifies", "gamifying", "gamified", "gamified"],
  ["deploy", "deploys", "deploying", "deployed", "deployed"],
  ["patch", "patches", "patching", "patched", "patched"],
  ["stub", "stubs", "stubbing", "stubbed", "stubbed"],
  ["fix", "fixes", "fixing", "fixed", "fixed"],
  ["pivot", "pivots", "pivoting", "pivoted", "pivoted"],
  ["unplug", "unplugs", "unplugging", "unplugged", "unplugged"],
  ["sunset", "sunsets", "sunsetting", "sunsetted", "sunsetted"],
  ["panic", "panics", "panicking", "panicked", "panicked"],
  ["babysit", "babysits", "babysitting", "babysat", "babysat"],
  ["upsell", "upsells", "upselling", "upsold", "upsold"],
  ["forget", "forgets", "forgetting", "forgot", "forgotten"],
  ["feature-flag", "feature-flags", "feature-flagging", "feature-flagged", "feature-flagged"],
  ["go viral", "goes viral", "going viral", "went viral", "gone viral"],
])("to %s", (verb, ...forms) => {
  expect(["s", "ing", "past", "done"].map((form) => INFLECTIONS[form](verb))).toEqual(forms);
});

test.each([
  ["quick win", "quick wins"],
  ["exit strategy", "exit strategies"],
  ["customer journey", "customer journeys"],
  ["elevator pitch", "elevator pitches"],
  ["proof of concept", "proofs of concept"],
  ["SWOT analysis", "SWOT analyses"],
])("one %s, two %s", (noun, plural) => {
  expect(INFLECTIONS.plural(noun)).toBe(plural);
});
