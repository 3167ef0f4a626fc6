// The commands that change a channel's list. Each change is a new version, so that it can be undone.
import type { ParsedList, ParseResult } from "../../../core/bingo/list-parser.ts";
import { TOO_MANY_TERMS } from "../../../core/bingo/list-parser.ts";
import { splitEntries, tidyEntry } from "../../../core/bingo/list-text.ts";
import type { PackName } from "../../../core/bingo/packs.ts";
import { PACK_NAMES, PACKS, packNamed } from "../../../core/bingo/packs.ts";
import { spellingsOf, type Term } from "../../../core/bingo/term.ts";
import { findOverlaps, joinNames } from "../../../core/bingo/term-lookup.ts";
import { addTerms, compareLists, removeTerms } from "../../../core/bingo/word-list.ts";
import { excerpt } from "../../../core/excerpt.ts";
import { termKey } from "../../../core/hearing/term-key.ts";
import { LIMITS } from "../../../core/limits.ts";
import type { Success } from "../../../core/result.ts";
import { parseJson } from "../../../db/database.ts";
import { SKIPPED_AS } from "../../../files/list-problems.ts";
import { runFileTask } from "../../../files/run-task.ts";
import { readTypedList } from "../../../files/word-file.ts";
import { mapWithBreaks } from "../../../runtime/breaks.ts";
import { unknownWordNote } from "../../../runtime/commands.ts";
import type { Subcommand, UserRequest } from "../../../runtime/feature.ts";
import { type Blocks, type Message, paragraph } from "../../../slack/blocks.ts";
import { type Reply, replacing } from "../../../slack/replies.ts";
import { count } from "../../../slack/wording.ts";
import { restartByButton } from "../play/round-commands.ts";
import { findConsequences } from "../settings/settings.ts";
import type { ChannelTx } from "../store/channel-tx.ts";
import { changeChannel, storeCurrentList } from "../store/channel-tx.ts";
import { findChannelById } from "../store/channels.ts";
import { insertList, loadCurrentList, loadList, retireList } from "../store/lists.ts";
import { unlessLocked } from "../store/lock.ts";
import { loadRegulars } from "../store/regulars.ts";
import { matcherFor } from "../store/round-cache.ts";
import type { ListChange, ListRefusal } from "./change-view.ts";
import { listChangeMessage, listRefusalNote, outdatedButtonNote } from "./change-view.ts";
import { loadListVersion, OFFER, type Offer, storeReading } from "./readings.ts";
import { termBlocks, termLabel } from "./term-view.ts";

type ListEdit =
  | ({ readonly kind: "add" | "set" } & ParsedList)
  | { readonly kind: "remove"; readonly names: readonly string[] }
  | { readonly kind: "use"; readonly pack: PackName };

export type Changed = Success<ListChange> | (ListRefusal & { offer?: Offer });

/** Up to this many characters, the worst text takes some tens of milliseconds. */
const MAX_LENGTH_TO_PARSE_HERE = 4_000;

const NO_CHANGE = {
  pack: null,
  added: [],
  removed: [],
  changed: [],
  unchanged: [],
  skipped: [],
  overlaps: [],
};

export const wordEditCommands: readonly Subcommand[] = [
  {
    name: "words add",
    isBasic: true,
    args: "a, b = c",
    needsArgs: true,
    keepsStyling: true,
    summary: "Adds terms. c is another spelling of b.",
    run: editTyped("add"),
  },
  {
    name: "words family",
    args: "<name>: a, b, c",
    needsArgs: true,
    keepsStyling: true,
    summary: "Adds or replaces a square that any of its phrases cancels.",
    run: editTyped("add", "family"),
  },
  {
    name: "words remove",
    args: "a, b",
    needsArgs: true,
    keepsStyling: true,
    summary: "Removes terms, families, or phrases of a family.",
    run(request) {
      const names = splitEntries(request.text);
      if (names.length > LIMITS.termsPerList) return listRefusalNote(TOO_MANY_TERMS);
      return runEdit(request, { kind: "remove", names: names.length > 0 ? names : [request.text] });
    },
  },
  {
    name: "words set",
    args: "a, b, c, …",
    needsArgs: true,
    keepsStyling: true,
    summary: "Replaces the list.",
    run: editTyped("set"),
  },
  {
    name: "words use",
    args: "<pack>",
    summary: `Replaces the list with a pack: ${PACK_NAMES.join(", ")}.`,
    run(request) {
      const typed = tidyEntry(excerpt(request.text));
      const pack = packNamed(typed);
      if (!pack) return unknownWordNote("/bingo words use", typed, PACK_NAMES);
      return runEdit(request, { kind: "use", pack });
    },
  },
  {
    name: "words undo",
    summary: "Takes back the last change to the list.",
    run: (request) => unlessLocked(request, async (tx) => reply(await undoEdit(tx, request.user))),
  },
];

function editTyped(kind: Offer["kind"], form: "terms" | "family" = "terms"): Subcommand["run"] {
  return async (request) => {
    const parsed = await parseTyped(request, form);
    if (!parsed.ok && !parsed.other) return listRefusalNote(parsed);
    return unlessLocked(request, async (tx) =>
      reply(
        await applyParsed(tx, request.user, kind, parsed),
        parsed.ok && familyBlocks(parsed.terms),
      ),
    );
  };
}

/** Adds or sets what was read. Where a comma made a difference, it offers the other reading. */
export async function applyParsed(
  tx: ChannelTx,
  user: string,
  kind: Offer["kind"],
  parsed: ParseResult | (ListRefusal & Pick<ParseResult, "other">),
): Promise<Changed> {
  const change = parsed.ok ? await editList(tx, user, { ...parsed, kind }) : parsed;
  const { other } = parsed;
  if (!other) return change;
  const offered = await storeReading(tx, other, other.commas);
  const applied =
    parsed.ok && change.ok
      ? await storeReading(tx, parsed, other.commas === "split" ? "whole" : "split")
      : undefined;
  return { ...change, offer: { kind, version: await loadListVersion(tx), offered, applied } };
}

/** Takes back the last edit and makes another, so that one `undo` takes back either. */
export async function insteadOfLastEdit(
  tx: ChannelTx,
  user: string,
  edit: () => Promise<Changed>,
): Promise<Changed> {
  const version = await loadListVersion(tx);
  const undone = await undoEdit(tx, user);
  const change = await edit();
  if (change.ok || !undone.ok) return change;
  if (change.reason === "all-listed") return undone;
  await switchList(tx, version, user);
  return change;
}

export function useOtherReading(request: UserRequest): Promise<Reply> {
  const { kind, version, offered, applied } = parseJson(OFFER, request.text);
  return unlessLocked(request, async (tx) => {
    const terms = (await loadList(tx, offered.listId))?.terms;
    if (!terms || version !== (await loadListVersion(tx))) return outdatedButtonNote();
    const edit = (): Promise<Changed> => editList(tx, request.user, { kind, terms, skipped: [] });
    const change = await (applied ? insteadOfLastEdit(tx, request.user, edit) : edit());
    if (!change.ok) return reply(change);
    if (change.kind === "undo") return replacing(reply(change));
    const offer = applied && {
      kind,
      version: await loadListVersion(tx),
      offered: applied,
      applied: offered,
    };
    const skipped = `${SKIPPED_AS["too-long"]}: ${count(offered.tooLong, "line")}.`;
    return replacing(
      reply({ ...change, offer }, [familyBlocks(terms), offered.tooLong > 0 && paragraph(skipped)]),
    );
  });
}

/** The button in the DM about a list that nobody says. Its value names the channel, that list and a pack. */
export async function useOfferedPack(pressed: UserRequest): Promise<Reply> {
  const [channelId, listId, name = ""] = pressed.text.split(" ");
  const channel = await findChannelById(pressed.workspace.db, Number(channelId));
  const pack = packNamed(name);
  // Whoever has left the channel still has the DM.
  const regulars = channel && (await loadRegulars(pressed.workspace.db, channel.id));
  if (!channel || !pack || !regulars?.has(pressed.user)) return outdatedButtonNote();
  const request = { ...pressed, channel: channel.slackId };
  const change = await unlessLocked(request, async (tx) =>
    tx.channel.listId === Number(listId)
      ? editList(tx, request.user, { kind: "use", pack })
      : outdatedButtonNote(),
  );
  if ("payload" in change) return change;
  if (!change.ok || change.outdatedRound === undefined) return replacing(reply(change));
  return restartByButton({ ...request, text: `${change.outdatedRound}` });
}

function familyBlocks([term, ...others]: readonly Term[]): Blocks {
  return term?.phrases && others.length === 0 && termBlocks(term);
}

/** A long text is read on a thread, as a file is. */
async function parseTyped(
  { text, workspace }: UserRequest,
  form: "terms" | "family",
): Promise<ParseResult> {
  const typed = { bytes: Buffer.from(text), form };
  if (text.length <= MAX_LENGTH_TO_PARSE_HERE) return readTypedList(typed);
  const parsed = await runFileTask("readTypedList", typed, { signal: workspace.services.stopping });
  return !parsed.ok && parsed.reason === "too-complex" ? TOO_MANY_TERMS : parsed;
}

function runEdit(request: UserRequest, edit: ListEdit): Promise<Message> {
  return unlessLocked(request, async (tx) => reply(await editList(tx, request.user, edit)));
}

function reply(change: Changed, details?: Blocks): Message {
  return change.ok ? listChangeMessage(change, undefined, details) : listRefusalNote(change);
}

async function editList(tx: ChannelTx, user: string, edit: ListEdit): Promise<Changed> {
  const edited = await applyEdit((await loadCurrentList(tx, tx.channel)).terms, edit);
  if (!edited.ok) return edited;
  const { terms, ...told } = edited;
  const change = { ...NO_CHANGE, ...told, kind: edit.kind, size: terms.length };
  const previousId = await storeCurrentList(tx);
  const listId = await insertList(tx, tx.channel.id, { terms, pack: change.pack, previousId });
  await switchList(tx, listId, user);
  return { ...change, ...(await findConsequences(tx)) };
}

async function applyEdit(
  list: readonly Term[],
  edit: ListEdit,
): Promise<Success<{ terms: readonly Term[] } & Partial<ListChange>> | ListRefusal> {
  switch (edit.kind) {
    case "use":
      return { ok: true, terms: PACKS[edit.pack], pack: edit.pack };
    case "set": {
      const { terms, skipped } = edit;
      const overlaps = await findOverlaps(terms, terms, matcherFor);
      return { ok: true, terms, added: terms.map(termLabel), skipped, overlaps };
    }
    case "add": {
      await cacheKeys([...list, ...edit.terms].flatMap(spellingsOf));
      const result = addTerms(list, edit.terms, "list");
      if (!result.ok) return result;
      const { terms, added, known } = result;
      const { skipped } = edit;
      const labels = known.map(termLabel);
      if (added.length === 0) return { ok: false, reason: "all-listed", labels, skipped };
      const overlaps = await findOverlaps(terms, added, matcherFor);
      return { ok: true, terms, ...describe(list, terms), unchanged: labels, skipped, overlaps };
    }
    case "remove": {
      await cacheKeys([
        ...list.flatMap((term) => term.phrases ?? spellingsOf(term)),
        ...edit.names,
      ]);
      const names = joinNames(list, edit.names);
      const { terms, unknown } = removeTerms(list, names);
      const labels = unknown.map((name) => excerpt(name));
      if (unknown.length === names.length)
        return { ok: false, reason: "none-listed", labels, skipped: [] };
      return { ok: true, terms, ...describe(list, terms), unchanged: labels };
    }
  }
}

/** Finding its keys is most of the work of editing a long list, so that is done first, with breaks. */
async function cacheKeys(texts: readonly string[]): Promise<void> {
  await mapWithBreaks(texts, termKey);
}

function describe(
  before: readonly Term[],
  after: readonly Term[],
): Pick<ListChange, "added" | "removed" | "changed"> {
  const { added, removed, changed } = compareLists(before, after);
  return {
    added: added.map(termLabel),
    removed: removed.map(termLabel),
    changed: changed.map(termLabel),
  };
}

async function undoEdit(tx: ChannelTx, user: string): Promise<Changed> {
  const { terms, pack, previousId } = await loadCurrentList(tx, tx.channel);
  const previous = previousId === null ? undefined : await loadList(tx, previousId);
  if (previousId === null || !previous) return { ok: false, reason: "nothing-to-undo" };
  await switchList(tx, previousId, user);
  const change = {
    ...NO_CHANGE,
    ...describe(terms, previous.terms),
    ...(pack !== null && pack !== previous.pack && { removed: [`the ${pack} pack`] }),
    size: previous.terms.length,
    pack: previous.pack,
  };
  return { ok: true, kind: "undo", ...change, ...(await findConsequences(tx)) };
}

async function switchList(tx: ChannelTx, listId: number, listChangedBy: string): Promise<void> {
  await retireList(tx, await storeCurrentList(tx), tx.now);
  await retireList(tx, listId, null);
  await changeChannel(tx, { listId, listChangedBy });
}
