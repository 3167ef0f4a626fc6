// The cost of hearing a made-up Zoom transcript with the default pack. Run: npx tsx bench/meetings.ts
import { DEFAULT_PACK, PACKS } from "../src/core/bingo/packs.ts";
import { displayPhrase, phrasesOf } from "../src/core/hearing/phrases.ts";
import { hearMeeting } from "../src/files/meeting.ts";

const CUE_SECONDS = 5;
const FILLER = "so I looked at the importer again and we think that the test is number".split(" ");

const terms = PACKS[DEFAULT_PACK];
const phrases = terms.flatMap((term) => phrasesOf(term).map(displayPhrase));
const people = Array.from({ length: 200 }, (_, id) => ({ id: `U${id}`, names: [`Person ${id}`] }));

/** About 190 words a minute, with a cliché in every tenth cue. */
function transcript(hours: number, cuesPerTurn: number): Buffer {
  const time = (cue: number): string =>
    new Date(cue * CUE_SECONDS * 1_000).toISOString().slice(11, 23);
  const cues = Array.from({ length: (hours * 3_600) / CUE_SECONDS }, (_, cue) => {
    const cliche = cue % 10 === 0 ? phrases[(cue * 7) % phrases.length] : "";
    const speaker = `Person ${Math.floor(cue / cuesPerTurn) % 25}`;
    return `${cue + 1}\n${time(cue)} --> ${time(cue + 1)}\n${speaker}: ${FILLER.join(" ")} ${cue}, ${cliche}`;
  });
  return Buffer.from(["WEBVTT", ...cues].join("\n\n"));
}

// The first row is the coldest, as every real file is: each gets a new thread.
for (const [name, cuesPerTurn] of [
  ["25 speakers", 4],
  ["one speaker", Number.POSITIVE_INFINITY],
] as const) {
  for (const hours of [2, 20]) {
    const bytes = transcript(hours, cuesPerTurn);
    const before = process.cpuUsage();
    const heard = hearMeeting({ bytes, terms, people, optedOut: [] });
    const { user, system } = process.cpuUsage(before);
    if (!heard.ok) throw new Error(heard.reason);
    const size = `${Math.round(bytes.length / 1_024)} KiB, ${heard.turnsHeard} turns`;
    const cost = `${Math.round((user + system) / 1_000)} ms of processor time`;
    console.log(
      `${hours} h, ${name} (${size}): ${cost}, ${heard.hitsByTurn.flat().length} sightings`,
    );
  }
}
