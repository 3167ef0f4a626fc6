import { addEvidence, timesHeard } from "../../core/bingo/counts.ts";
import { PACK_NAMES, PACKS, type PackName } from "../../core/bingo/packs.ts";
import type { Term } from "../../core/bingo/term.ts";
import { addTerms, parseTerms, removeTerms } from "../../core/bingo/word-list.ts";
import { createMatcher } from "../../core/hearing/matcher.ts";
import type { Success } from "../../core/result.ts";
import { unknownWordNote } from "../../runtime/commands.ts";
import type { Subcommand, UserRequest } from "../../runtime/feature.ts";
import type { Message } from "../../slack/blocks.ts";
import { proseOf } from "../../slack/markup.ts";
import {
  type ChannelTx,
  changeChannel,
  type InChannel,
  inChannel,
  storeCurrentList,
} from "./channel-tx.ts";
import { findChannel, loadTermStats } from "./queries/channels.ts";
import { insertList, loadCurrentList, loadList, retireList } from "./queries/lists.ts";
import { loadTerms } from "./queries/round-cache.ts";
import { findOpenRound } from "./queries/rounds.ts";
import { loadEvidence } from "./queries/sightings.ts";
import { findConsequences } from "./settings.ts";
import {
  hearingTestNote,
  type ListChange,
  type ListReport,
  listChangeMessage,
  listMessage,
} from "./views/list-replies.ts";
import { type BingoRefusal, refusalNote } from "./views/refusals.ts";

type ListEdit =
  | { readonly kind: "add" | "remove" | "set"; readonly terms: readonly Term[] }
  | { readonly kind: "use"; readonly pack: PackName };

type Changed = Success<ListChange> | BingoRefusal;

export const wordCommands: readonly Subcommand[] = [
  {
    name: "words",
    summary: "The list, and how often each term is heard.",
    run: async (request) => listMessage(await loadListReport(request)),
  },
  {
    name: "words add",
    args: "a, b = c",
    needsArgs: true,
    summary: "Adds terms. c is another spelling of b.",
    run: editTyped("add"),
  },
  {
    name: "words remove",
    args: "a, b",
    needsArgs: true,
    summary: "Removes terms.",
    run: editTyped("remove"),
  },
  {
    name: "words set",
    args: "a, b, c, …",
    needsArgs: true,
    summary: "Replaces the list.",
    run: editTyped("set"),
  },
  {
    name: "words use",
    args: "<pack>",
    summary: `Replaces the list with a pack: ${PACK_NAMES.join(", ")}.`,
    async run(request) {
      const pack = PACK_NAMES.find((name) => name === request.text.toLowerCase());
      if (!pack) return unknownWordNote("/bingo words use", request.text, PACK_NAMES);
      return changeReply(
        await inChannel(request, (tx) => editList(tx, request.user, { kind: "use", pack })),
      );
    },
  },
  {
    name: "words undo",
    summary: "Takes back the last change to the list.",
    run: async (request) =>
      changeReply(await inChannel(request, (tx) => undoEdit(tx, request.user))),
  },
  {
    name: "words test",
    args: "<sentence>",
    needsArgs: true,
    summary: "Which terms that sentence would cancel.",
    run: testSentence,
  },
];

function editTyped(kind: "add" | "remove" | "set"): Subcommand["run"] {
  return async (request) => {
    const parsed = parseTerms(request.text);
    if (!parsed.ok) return refusalNote(parsed);
    return changeReply(
      await inChannel(request, (tx) => editList(tx, request.user, { kind, terms: parsed.terms })),
    );
  };
}

function changeReply(change: Changed): Message {
  return change.ok ? listChangeMessage(change) : refusalNote(change);
}

export async function editList(tx: ChannelTx, user: string, edit: ListEdit): Promise<Changed> {
  const edited = applyEdit((await loadCurrentList(tx, tx.channel)).terms, edit);
  if (!edited.ok) return edited;
  const { terms, ...change } = edited;
  const previousId = await storeCurrentList(tx);
  await switchList(
    tx,
    await insertList(tx, tx.channel.id, { terms, pack: change.pack, previousId }),
    user,
  );
  return { ...change, kind: edit.kind, size: terms.length, ...(await findConsequences(tx)) };
}

function applyEdit(
  list: readonly Term[],
  edit: ListEdit,
):
  | Success<{ terms: readonly Term[] } & Pick<ListChange, "pack" | "changed" | "unchanged">>
  | BingoRefusal {
  const plain = { ok: true, pack: null, changed: [], unchanged: [] } as const;
  switch (edit.kind) {
    case "use":
      return { ...plain, terms: PACKS[edit.pack], pack: edit.pack };
    case "set":
      return { ...plain, terms: edit.terms };
    case "add": {
      const result = addTerms(list, edit.terms);
      if (!result.ok) return result;
      if (result.added.length === 0)
        return { ok: false, reason: "all-listed", terms: result.known };
      return { ...plain, terms: result.terms, changed: result.added, unchanged: result.known };
    }
    case "remove": {
      const { terms, removed, unknown } = removeTerms(list, edit.terms);
      if (removed.length === 0) return { ok: false, reason: "none-listed", terms: unknown };
      return { ...plain, terms, changed: removed, unchanged: unknown };
    }
  }
}

async function undoEdit(tx: ChannelTx, user: string): Promise<Changed> {
  const { previousId } = await loadCurrentList(tx, tx.channel);
  const previous = previousId === null ? undefined : await loadList(tx, previousId);
  if (previousId === null || !previous) return { ok: false, reason: "nothing-to-undo" };
  await switchList(tx, previousId, user);
  const change = { size: previous.terms.length, pack: previous.pack, changed: [], unchanged: [] };
  return { ok: true, kind: "undo", ...change, ...(await findConsequences(tx)) };
}

async function switchList(tx: ChannelTx, listId: number, listChangedBy: string): Promise<void> {
  await retireList(tx, await storeCurrentList(tx), tx.now);
  await retireList(tx, listId, null);
  await changeChannel(tx, { listId, listChangedBy });
}

/** The list with its counts, which include the open round's talk so far. */
export async function loadListReport(request: InChannel): Promise<ListReport> {
  const { db } = request.workspace;
  const channel = await findChannel(db, request.channel);
  const list = await loadCurrentList(db, channel);
  const round = channel && (await findOpenRound(db, channel.id));
  const stored = await loadTermStats(db, channel);
  const counts = round
    ? addEvidence(stored, await loadTerms(db, round), await loadEvidence(db, round.id))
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

/** Tries the channel's list, and an open round's older list too. */
async function testSentence({
  workspace: { db },
  channel: slackId,
  text,
}: UserRequest): Promise<Message> {
  const heardOf = (terms: readonly Term[]): Term[] =>
    createMatcher(terms)
      .hear(proseOf(text))
      .hits.flatMap(({ term }) => terms[term] ?? []);
  const channel = await findChannel(db, slackId);
  const round = channel && (await findOpenRound(db, channel.id));
  const isOlder = round && round.listId !== channel.listId;
  return hearingTestNote({
    onList: heardOf((await loadCurrentList(db, channel)).terms),
    inOlderRound: isOlder ? heardOf(await loadTerms(db, round)) : undefined,
  });
}
