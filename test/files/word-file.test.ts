import { expect, test } from "vitest";
import { LIMITS } from "../../src/core/limits.ts";
import { explainParseRefusal } from "../../src/files/list-problems.ts";
import { choicesOf } from "../../src/files/refusal.ts";
import { readWordFile } from "../../src/files/word-file.ts";
import { xlsx } from "./xlsx.ts";

const read = (name, text, column) => readWordFile({ bytes: Buffer.from(text), name, column });
const numbered = (count) => Array.from({ length: count }, (_, n) => `w${n}`);

const textsOf = ({ list }) => list.terms?.map(({ text }) => text);

test.each([
  ["a.txt", " synergy\r\n\r\ndeep dive\r\nsynergy", undefined],
  ["a.csv", "term\nsynergy\ndeep dive\n", undefined],
  ["a.csv", "# Exported today\nJargon\nsynergy\ndeep dive\nTotal\n", undefined],
  ["a.csv", "term,count\nsynergy,3\ndeep dive,1\n", undefined],
  ["a.csv", "Definition;Term\nnothing;synergy\na look;deep dive\n", undefined],
  ["a.csv", "Wort;Sinn\nsynergy;nothing\ndeep dive;a look\n", "wort"],
  ["a.csv", 'synergy, "deep dive",\n', undefined],
  ["a.csv", "synergy, and deep dive.", undefined],
  ["a.csv", "Term,Definition\nsynergy,one, plus one\ndeep dive,a look", undefined],
  ["a.csv", "Saying,Stimmen\nsynergy,3\ndeep dive,1\nTotal,4", 1],
  ["a.csv", "Name,Buzzword\nAnn,synergy\nBo,#N/A\nCy,deep dive", undefined],
  ["a.csv", "synergy,\n,deep dive", "all"],
  ["a.txt", "Term\tMood\nsynergy\tsad\ndeep dive\tglad", undefined],
  ["a.txt", "synergy: one plus one is three\ndeep dive: a long look", undefined],
  ["a.tsv", "synergy\tdeep dive", undefined],
  ["a.csv", ",synergy,\n,deep dive,\n", undefined],
  ["a.json", '["synergy", {"name": "deep dive"}]', undefined],
])("%s with %j lists two terms", (name, text, column) => {
  expect(textsOf(read(name, text, column))).toEqual(["synergy", "deep dive"]);
});

test("a comma in a few lines of one column belongs to their terms", () => {
  const terms = ["synergy", "Sorry, I was on mute", "30,000 foot view", "pivot"];
  expect(textsOf(read("a.csv", terms.join("\n")))).toEqual(terms);
});

test("a saved card is read only as every cell", () => {
  const card = 'real time,moat,a3\nb1,"yes, and",b3\nc1,c2,c3\n';
  expect(read("a.csv", card).reason).toBe("ambiguous-column");
  expect(textsOf(read("a.csv", card, "all")).join("|")).toBe(
    "real time|moat|a3|b1|yes, and|b3|c1|c2|c3",
  );
});

test.each([
  ["Name,Favourite buzzword\nAnn,synergy\nBo,pivot\n", ["Name", "Favourite buzzword"]],
  [
    "Wer,Wort\nAnn,synergy\nBo,pivot\n",
    ["Wer", "Wort", ...[1, 2].map((n) => `Column ${n}, with its first row`)],
  ],
  ["Author,Best buzzword,Team\nAnn,moat,ops\nBo,pivot,hr\n", ["Author", "Best buzzword", "Team"]],
  ["Idea,Message\nmoat,hello\npivot,thanks\n", ["Idea", "Message"]],
  ["id,name,joined\n1,Ann,2024-01-05\n2,Bo,2024-02-01\n", ["id", "name", "joined"]],
  ["id,name,joined\n", ["id", "name", "joined"]],
  ["Saying,Votes\nsynergy,3\npivot,1\n", ["Saying", "Votes"]],
  ["Word,Phrase\nsynergy,deep dive\n", ["Word", "Phrase"]],
  [
    "Team,City,Lead\nops,Oslo,Ann\nhr,Rome,Bo\n",
    ["Team", "City", "Lead", ...[1, 2, 3].map((n) => `Column ${n}, with its first row`)],
  ],
  ["Name,Idea,Team\nAnn,synergy,ops\nBo,pivot,sales\n", ["Name", "Idea", "Team"]],
])("%j offers its columns", (text, labels) => {
  const file = readWordFile({ bytes: Buffer.from(text), name: "a.csv", canAsk: true });
  expect(choicesOf(file).map(({ label }) => label)).toEqual(labels);
});

test("where no header is known, the choice says whether the top row is one", () => {
  const text = "Wer,Wort\nAnn,synergy\nBo,pivot\n";
  const [, named, , numbered] = choicesOf(read("a.csv", text));
  expect(textsOf(read("a.csv", text, named.options.column))).toEqual(["synergy", "pivot"]);
  expect(textsOf(read("a.csv", text, numbered.options.column))).toEqual([
    "Wort",
    "synergy",
    "pivot",
  ]);
});

test("a cell keeps its number, unless the cells are numbered", () => {
  const column = (...cells) => textsOf(read("a.xlsx", xlsx({ A: cells.map((cell) => [cell]) })));
  expect(column("24. Juli", "1. Mai", "moat", "#GETTING_DATA")).toEqual([
    "24. Juli",
    "1. Mai",
    "moat",
  ]);
  expect(column("1. moat", "2. pivot")).toEqual(["moat", "pivot"]);
});

test("uneven rows were typed, so every term is read", () => {
  expect(textsOf(read("a.csv", "one, two, six\nten\nred, tan, big"))).toHaveLength(7);
});

test("captions are refused by their name", () => {
  expect(explainParseRefusal(read("a.srt", "Hello").list)).toContain("a transcript, not a word");
});

test("times, ratios and dashes are parts of terms", () => {
  const terms = ["80:20 rule", "50:50 split", "win - win", "lose – lose", "360 - degree view"];
  for (const name of ["a.txt", "a.csv"])
    expect(textsOf(read(name, terms.join("\n")))).toEqual(terms);
});

test("a workbook gives its column of terms, and says what else it has", () => {
  const rows = [
    ["Term", "Definition"],
    ["synergy", "more"],
    ["yes, and", "no"],
  ];
  const file = read("a.xlsx", xlsx({ Words: rows, Old: [["moat"]] }));
  expect(textsOf(file)).toEqual(["synergy", "yes, and"]);
  expect(file).toMatchObject({ column: { name: "Term" }, sheet: { others: ["Old"] } });
});

test("a bare header has no terms", () => {
  expect(read("a.csv", "Jargon\n").list.reason).toBe("no-terms");
});

test("a full list fits, even with every line twice", () => {
  const terms = numbered(LIMITS.termsPerList);
  expect(textsOf(read("a.txt", [...terms, ...terms].join("\n")))).toEqual(terms);
});

test.each([
  ["one line too many", "a.txt", numbered(LIMITS.termsPerList + 1).join("\n")],
  ["one cell too many", "a.csv", numbered(LIMITS.termsPerList + 1).join(",")],
  ["one endless line", "a.txt", "a,".repeat(1_000_000)],
  ["the largest file", "a.csv", "a\n".repeat(LIMITS.fileBytes / 2)],
])("%s is refused, naming the limit", (_, name, text) => {
  expect(explainParseRefusal(read(name, text).list)).toContain("5,000 terms");
});
