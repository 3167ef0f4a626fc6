import { addEvidence, timesHeard } from "../../core/bingo/counts.ts";
import { PACKS, type PackName } from "../../core/bingo/packs.ts";
import { spellingsOf, type Term } from "../../core/bingo/term.ts";
import { addTerms, removeTerms, type TermsRefusal } from "../../core/bingo/word-list.ts";
import { createMatcher } from "../../core/hearing/matcher.ts";
import type { Refusal, Success } from "../../core/result.ts";
import { findChannel, updateChannel } from "../../store/channels.ts";
import { openRound } from "../../store/rounds.ts";
import { evidenceOf } from "../../store/sightings.ts";
import { insertList, loadList, retireList, type WordList } from "../../store/word-lists.ts";
import { type Actor, type Game, inChannel, type Turn } from "../game.ts";
import { countsOf, listOf, storedListId } from "./channel-setup.ts";
import { saveQuietMessages } from "./hearing.ts";
import { type Consequences, consequencesOf } from "./settings.ts";

export type ListEdit =
  | { readonly kind: "add" | "remove" | "set"; readonly terms: readonly Term[] }
  | { readonly kind: "use"; readonly pack: PackName };

export interface ListChange extends Consequences {
  readonly kind: ListEdit["kind"] | "undo";
  readonly size: number;
  readonly pack: string | null;
  /** The terms that were added or removed, and those that were named to no effect. */
  readonly changed: readonly Term[];
  readonly unchanged: readonly Term[];
}

export type ListRefusal =
  | TermsRefusal
  | Refusal<"nothing-to-undo">
  | Refusal<"all-listed" | "none-listed", { terms: readonly Term[] }>;

export interface ListReport {
  readonly pack: string | null;
  readonly changedBy: string | null;
  readonly messages: number;
  /** Most heard first. Null for a term that was never listened for. */
  readonly terms: readonly { term: Term; times: number | null }[];
}

type Edited = Pick<WordList, "terms"> & Pick<ListChange, "pack" | "changed" | "unchanged">;

export function editList(
  game: Game,
  { channel, user }: Actor,
  edit: ListEdit,
): Promise<Success<ListChange> | ListRefusal> {
  return inChannel(game, channel, async (turn) => {
    const edited = applyEdit((await listOf(turn.tx, turn.channel)).terms, edit);
    if (!edited.ok) return edited;
    const { terms, pack, changed, unchanged } = edited;
    const previousId = await storedListId(turn);
    await switchList(
      turn,
      await insertList(turn.tx, turn.channel.id, { terms, pack, previousId }),
      user,
    );
    const consequences = await consequencesOf(turn);
    return {
      ok: true,
      kind: edit.kind,
      size: terms.length,
      pack,
      changed,
      unchanged,
      ...consequences,
    };
  });
}

function applyEdit(list: readonly Term[], edit: ListEdit): Success<Edited> | ListRefusal {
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

export function undoListEdit(
  game: Game,
  { channel, user }: Actor,
): Promise<Success<ListChange> | ListRefusal> {
  return inChannel(game, channel, async (turn) => {
    const { previousId } = await listOf(turn.tx, turn.channel);
    const previous = previousId === null ? undefined : await loadList(turn.tx, previousId);
    if (previousId === null || !previous) return { ok: false, reason: "nothing-to-undo" };
    await switchList(turn, previousId, user);
    const change = { size: previous.terms.length, pack: previous.pack, changed: [], unchanged: [] };
    return { ok: true, kind: "undo", ...change, ...(await consequencesOf(turn)) };
  });
}

async function switchList(turn: Turn, listId: number, listChangedBy: string): Promise<void> {
  await retireList(turn.tx, await storedListId(turn), turn.now);
  await retireList(turn.tx, listId, null);
  turn.channel = await updateChannel(turn.tx, turn.channel, { listId, listChangedBy });
}

/** The list with its counts, the open round's talk so far included. */
export async function reportOnList(game: Game, slackId: string): Promise<ListReport> {
  const { store } = game;
  await saveQuietMessages(game);
  const channel = await findChannel(store, slackId);
  const list = await listOf(store, channel);
  const round = channel && (await openRound(store, channel.id));
  const stored = await countsOf(store, channel);
  const counts = round
    ? addEvidence(stored, await game.cache.terms(store, round), await evidenceOf(store, round.id))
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

/** The terms that a sentence would cancel: of the channel's list, and of an open round's older one. */
export async function termsHeardIn(
  { store, cache }: Game,
  slackId: string,
  text: string,
): Promise<{ onList: Term[]; inOlderRound: Term[] | undefined }> {
  const heardOf = (terms: readonly Term[]): Term[] =>
    createMatcher(terms.map(spellingsOf))
      .hear(text)
      .terms.flatMap((term) => terms[term] ?? []);
  const channel = await findChannel(store, slackId);
  const round = channel && (await openRound(store, channel.id));
  const isOlder = round && round.listId !== channel.listId;
  return {
    onList: heardOf((await listOf(store, channel)).terms),
    inOlderRound: isOlder ? heardOf(await cache.terms(store, round)) : undefined,
  };
}
