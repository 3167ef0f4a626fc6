import type { FirstRounds, Report } from "../../core/replay/simulation.ts";
import type { Summary } from "../../core/replay/summary.ts";
import { count } from "../../slack/wording.ts";

const NEVER_HEARD_SHOWN = 40;

/** The report as lines for a terminal. */
export function describeReport(report: Report): string[] {
  const { channels, shortChannels, messages, words } = report;
  return [
    `${count(messages, "message")} (${count(words, "word")}) in ${count(channels, "channel")}`,
    ...(shortChannels > 0 ? [`Left out, as too short: ${count(shortChannels, "channel")}`] : []),
    "",
    ...(report.firstRounds ? firstRounds(report.firstRounds) : []),
    ...comparison(report),
    "",
    neverHeard(report.neverHeard),
  ];
}

function firstRounds(first: FirstRounds): string[] {
  const { rounds, won, squares, commonestPhrase: commonest, lines } = first;
  const sizes = Object.entries(first.roundsBySize).map(
    ([size, dealt]) => `${size}×${size} in ${percent(dealt, rounds)}`,
  );
  const rows: [label: string, figure: string][] = [
    ["Cards", sizes.join(", ")],
    [`Won within ${count(first.days, "working day")}`, percent(won, rounds)],
    ["Won by the closest card when time was up", percent(first.closest, rounds)],
    ["Median day of the win", String(first.medianLength ?? `over ${first.days}`)],
    ["Winning squares on the 1,000 commonest words", percent(first.commonWordSquares, squares)],
    ["Wins shared", percent(first.shared, won)],
    [
      "Wins shared, the closest cards' included",
      percent(first.shared + first.closestShared, won + first.closest),
    ],
    [
      "Winning squares on the commonest phrase",
      commonest ? `${percent(commonest.squares, squares)} ("${commonest.phrase}")` : "-",
    ],
  ];
  return [
    `${count(rounds, "first round")}, at ${count(first.perDay, "message")} a working day, dealt for four`,
    ...rows.map(([label, figure]) => `  ${label.padEnd(46)}${figure}`),
    ...(lines.length > 0 ? ["", "Winning lines, drawn at random"] : []),
    ...lines.map((line) => `  ${line.map(describeSquare).join(" · ")}`),
    "",
  ];
}

function describeSquare({ name, phrase }: { name: string; phrase: string }): string {
  return name === phrase ? name : `${name} ("${phrase}")`;
}

function comparison({ unit, limit, dealer, uniform }: Report): string[] {
  const measures: [string, (summary: Summary) => string][] = [
    ["Rounds", ({ rounds }) => String(rounds)],
    [`Won within ${count(limit, unit)}`, ({ won, rounds }) => percent(won, rounds)],
    ["Won by the closest card", ({ closest, rounds }) => percent(closest, rounds)],
    [`Median length in ${unit}s`, ({ medianLength }) => String(medianLength ?? `over ${limit}`)],
    ["Wins that were shared", ({ shared, won }) => percent(shared, won)],
    ...dealer.winsBySeat.map((_, seat): [string, (summary: Summary) => string] => [
      `Wins of seat ${seat + 1}`,
      ({ winsBySeat }) => String(winsBySeat[seat]),
    ]),
  ];
  const row = (label: string, left: string, right: string): string =>
    `${label.padEnd(28)}${left.padStart(10)}${right.padStart(10)}`;
  return [
    row("Rounds back to back", "Buzzbingo", "Uniform"),
    ...measures.map(([label, measure]) => row(label, measure(dealer), measure(uniform))),
  ];
}

function neverHeard(terms: readonly string[]): string {
  if (terms.length === 0) return "Every term was heard.";
  const hidden = terms.length - NEVER_HEARD_SHOWN;
  const rest = hidden > 0 ? ` and ${hidden} more (--json lists them all)` : "";
  return `Never heard: ${terms.slice(0, NEVER_HEARD_SHOWN).join(", ")}${rest}`;
}

function percent(part: number, whole: number): string {
  return whole === 0 ? "-" : `${Math.round((100 * part) / whole)}%`;
}
