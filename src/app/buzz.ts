import { randomUUID } from "node:crypto";
import { builtInLexicon, columnsLexicon, drawPhrases } from "../core/buzz/lexicons.ts";
import { BUILT_IN_NAMES, SUBCOMMAND_NAMES } from "../core/buzz/names.ts";
import type { BuzzRequest } from "../core/buzz/request.ts";
import { LIMITS } from "../core/limits.ts";
import type { Refusal, Success } from "../core/result.ts";
import { lockName } from "../store/connection.ts";
import {
  deleteLexicon,
  findLexicon,
  listLexicons,
  type OwnLexicon,
  saveLexicon,
} from "../store/lexicons.ts";
import { findPreview, insertPreview, markSent, type Preview } from "../store/previews.ts";
import type { Game } from "./game.ts";

export type { Preview };

export type LexiconRefusal =
  | Refusal<"no-such-lexicon", { name: string; known: readonly string[] }>
  | Refusal<"not-author", { name: string; author: string }>
  | Refusal<"built-in", { name: string }>
  | Refusal<"too-many-lexicons" | "preview-gone" | "already-sent">;

type Previewed = Success<{ preview: Preview }> | LexiconRefusal;

export async function previewPhrases(
  game: Game,
  user: string,
  request: BuzzRequest,
): Promise<Previewed> {
  const { lexicon: name, count } = request;
  const own = builtInLexicon(name) ? undefined : await findLexicon(game.store, name);
  const lexicon = own ? columnsLexicon(own.columns) : builtInLexicon(name);
  if (!lexicon) {
    const ownNames = (await ownLexicons(game)).map((lexicon) => lexicon.name);
    const known = [...BUILT_IN_NAMES, ...ownNames, ...SUBCOMMAND_NAMES, "post"];
    return { ok: false, reason: "no-such-lexicon", name, known };
  }

  const phrases = drawPhrases(lexicon, request, Math.random);
  const preview = { id: randomUUID(), request: { lexicon: name, count }, phrases };
  await insertPreview(game.store, user, preview, game.clock());
  return { ok: true, preview };
}

/** A seed or a number would give the same again, so only the lexicon and the count carry over. */
export async function previewAnother(game: Game, user: string, id: string): Promise<Previewed> {
  const earlier = await findPreview(game.store, id);
  if (!earlier) return { ok: false, reason: "preview-gone" };
  return previewPhrases(game, user, { ...earlier.request, post: false });
}

/** Of any number of clicks on one preview, one gets to send it. */
export async function claimPreview({ store }: Game, id: string): Promise<Previewed> {
  const preview = await findPreview(store, id);
  if (!preview) return { ok: false, reason: "preview-gone" };
  return (await markSent(store, id, true))
    ? { ok: true, preview }
    : { ok: false, reason: "already-sent" };
}

export async function unclaimPreview({ store }: Game, id: string): Promise<void> {
  await markSent(store, id, false);
}

export function ownLexicons({ store }: Game): Promise<Omit<OwnLexicon, "columns">[]> {
  return listLexicons(store);
}

export function defineLexicon(
  { store }: Game,
  lexicon: OwnLexicon,
): Promise<Success<{ isNew: boolean }> | LexiconRefusal> {
  return store.transaction(async (tx) => {
    await lockName(tx, `lexicons:${tx.team}`);
    const all = await listLexicons(tx);
    const old = all.find(({ name }) => name === lexicon.name);
    if (old && old.author !== lexicon.author) return { ok: false, reason: "not-author", ...old };
    if (!old && all.length >= LIMITS.lexiconsPerWorkspace) {
      return { ok: false, reason: "too-many-lexicons" };
    }
    await saveLexicon(tx, lexicon);
    return { ok: true, isNew: !old };
  });
}

export function removeLexicon(
  { store }: Game,
  user: string,
  name: string,
): Promise<Success | LexiconRefusal> {
  return store.transaction(async (tx) => {
    if (builtInLexicon(name)) return { ok: false, reason: "built-in", name };
    await lockName(tx, `lexicons:${tx.team}`);
    const all = await listLexicons(tx);
    const old = all.find((lexicon) => lexicon.name === name);
    if (!old)
      return { ok: false, reason: "no-such-lexicon", name, known: all.map((one) => one.name) };
    if (old.author !== user) return { ok: false, reason: "not-author", ...old };
    await deleteLexicon(tx, name);
    return { ok: true };
  });
}
