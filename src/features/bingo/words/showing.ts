// The commands that read a channel's list.

import { isDeepStrictEqual } from "node:util";
import { addEvidence, timesHeard } from "../../../core/bingo/counts.ts";
import { writeTerms } from "../../../core/bingo/list-parser.ts";
import { tidyEntry } from "../../../core/bingo/list-text.ts";
import type { Term } from "../../../core/bingo/term.ts";
import { termsMeant } from "../../../core/bingo/term-lookup.ts";
import { excerpt, quoted } from "../../../core/excerpt.ts";
import { phrasesOf } from "../../../core/hearing/phrases.ts";
import { nearest } from "../../../core/nearest.ts";
import type { Subcommand, UserRequest } from "../../../runtime/feature.ts";
import { type Blocks, type Message, message, note, paragraph } from "../../../slack/blocks.ts";
import { shareUpload, stageUpload } from "../../../slack/files/transfer.ts";
import { proseOf } from "../../../slack/markup.ts";
import { bold, channel as channelLink, code, t } from "../../../slack/text.ts";
import { count } from "../../../slack/wording.ts";
import type { InChannel } from "../store/channel-tx.ts";
import { findChannel, loadTermStats } from "../store/channels.ts";
import { loadCurrentList } from "../store/lists.ts";
import { loadTerms, matcherFor } from "../store/round-cache.ts";
import { findOpenRoundIn } from "../store/rounds.ts";
import { loadEvidence } from "../store/talk.ts";
import { hearingTestNote, type ListReport, listMessage, type TestHit } from "./list-view.ts";
import { termBlocks } from "./term-view.ts";

const MAX_TERMS_SHOWN = 2;

export const wordCommands: readonly Subcommand[] = [
  {
    name: "words",
    summary: "Shows the list, and how often each term is heard.",
    run: async (request) => listMessage(await loadListReport(request)),
  },
  {
    name: "words show",
    args: "<term>",
    needsArgs: true,
    summary: "Shows what cancels that square.",
    run: showTerm,
  },
  {
    name: "words test",
    args: "<sentence>",
    needsArgs: true,
    keepsStyling: true,
    summary: "Shows which terms that sentence would cancel.",
    run: testSentence,
  },
  {
    name: "words export",
    summary: "Sends you the whole list, as a file that can be imported.",
    run: exportList,
  },
];

/** The list with its counts, which include the open round's talk so far. */
export async function loadListReport(request: InChannel): Promise<ListReport> {
  const { db } = request.workspace;
  const channel = await findChannel(db, request.channel);
  const list = await loadCurrentList(db, channel);
  const open = await findOpenRoundIn(db, request.channel);
  // What is written during a talk says nothing about the channel's usual words.
  const round = open?.kind === "chat" ? open : undefined;
  const stored = await loadTermStats(db, channel);
  const counts = round
    ? addEvidence(stored, await loadTerms(db, round), await loadEvidence(db, round))
    : stored;
  const times = timesHeard(counts, list.terms);
  const terms = list.terms.map((term, index) => ({ term, times: times[index] ?? null }));
  return {
    pack: list.pack,
    changedBy: channel?.listChangedBy ?? null,
    messages: Math.round(counts.messages),
    terms: terms.sort((a, b) => (b.times ?? 0) - (a.times ?? 0)),
  };
}

/** The channel's list, and the open round's if it has another. */
async function loadListsInUse({
  workspace: { db },
  channel: slackId,
}: InChannel): Promise<{ current: readonly Term[]; played: readonly Term[] | undefined }> {
  const channel = await findChannel(db, slackId);
  const round = await findOpenRoundIn(db, slackId);
  return {
    current: (await loadCurrentList(db, channel)).terms,
    played: round && round.listId !== channel?.listId ? await loadTerms(db, round) : undefined,
  };
}

async function showTerm(request: UserRequest): Promise<Message> {
  const typed = tidyEntry(excerpt(request.text, 200));
  const findIn = async (terms: readonly Term[]): Promise<Term[]> =>
    termsMeant(
      terms,
      await matcherFor(terms),
    )(typed)
      .slice(0, MAX_TERMS_SHOWN)
      .flatMap((at) => terms[at] ?? []);
  const { current, played = [] } = await loadListsInUse(request);
  const [listed, inRound] = [await findIn(current), await findIn(played)];
  if (listed.length + inRound.length === 0) {
    const guess = nearest(
      typed,
      current.map(({ text }) => text),
    );
    return note(
      t`${quoted(typed)} is not on the list. ${guess ? t`Did you mean ${bold(guess)}?` : t`See ${code("/bingo words")}.`}`,
    );
  }
  const show = (term: Term): Blocks => termBlocks(term, 10_000 / (listed.length + inRound.length));
  return message(
    listed.map(show),
    inRound.length > 0 &&
      !isDeepStrictEqual(inRound, listed) && [
        paragraph("The open round plays another list:"),
        inRound.map(show),
      ],
  );
}

async function testSentence(request: UserRequest): Promise<Message> {
  const hear = async (terms: readonly Term[]): Promise<TestHit[]> =>
    (await matcherFor(terms)).hear(proseOf(request.text)).hits.flatMap((hit) => {
      const term = terms[hit.term];
      return term ? { term, phrase: phrasesOf(term)[hit.phrase] ?? "" } : [];
    });
  const { current, played } = await loadListsInUse(request);
  return hearingTestNote(await hear(current), played && (await hear(played)));
}

/** The file goes to a direct message, so that the channel gets no post. */
async function exportList(request: UserRequest): Promise<Message> {
  const { workspace, user } = request;
  const { current } = await loadListsInUse(request);
  const bytes = new TextEncoder().encode(writeTerms(current));
  const direct = (await workspace.api.conversations.open({ users: user })).channel?.id;
  const upload = await stageUpload(workspace, workspace.services.stopping, "word-list.json", bytes);
  if (!direct || !upload) throw new Error("Slack gave no place to upload an export to");
  const size = count(current.length, "term");
  await shareUpload(
    workspace,
    upload,
    { channel: direct, marker: upload },
    note(
      t`The word list of ${channelLink(request.channel)}, with ${size}. To use it, share the file in a channel and type ${code("/bingo words import")} there.`,
    ),
  );
  return note(`I have sent you the list of ${size} as a file, in a DM.`);
}
