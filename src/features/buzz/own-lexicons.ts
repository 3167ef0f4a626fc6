import { parseDefinition } from "../../core/buzz/definition.ts";
import { builtInLexicon } from "../../core/buzz/lexicons.ts";
import { BUILT_IN_NAMES, foldName } from "../../core/buzz/names.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Success } from "../../core/result.ts";
import { lockName } from "../../db/connection.ts";
import { type Tx, transaction } from "../../db/database.ts";
import type { Subcommand, Workspace } from "../../runtime/feature.ts";
import { note } from "../../slack/blocks.ts";
import { bold, t } from "../../slack/text.ts";
import { deleteLexicon, listLexicons, type OwnLexicon, saveLexicon } from "./queries.ts";
import { explainDefinitionRefusal } from "./refusals.ts";
import { definedNote, type LexiconRefusal, lexiconRefusalNote, lexiconsMessage } from "./views.ts";

/** Shakespeare's lexicon is all insults, so an admin can turn it off. */
function offeredBuiltIns({ services }: Workspace): string[] {
  return BUILT_IN_NAMES.filter((name) => name !== "shakespeare" || !services.disabled.has(name));
}

export async function offeredLexicons(workspace: Workspace): Promise<string[]> {
  const own = await listLexicons(workspace.db);
  return [...offeredBuiltIns(workspace), ...own.map(({ name }) => name)];
}

export const listsCommand: Subcommand = {
  name: "lists",
  summary: "Lists the lexicons.",
  run: async ({ workspace }) =>
    lexiconsMessage(offeredBuiltIns(workspace), await listLexicons(workspace.db)),
};

export const defineCommand: Subcommand = {
  name: "define",
  args: "<name> a, b | c, d",
  keepsStyling: true,
  summary: "Makes a lexicon. A phrase takes one entry from each column.",
  async run({ workspace, user, text }) {
    const parsed = parseDefinition(text);
    if (!parsed.ok) return note(explainDefinitionRefusal(parsed));
    const { name, columns } = parsed;
    const defined = await transaction(workspace.db, (tx) =>
      defineLexicon(tx, { name, columns, author: user }),
    );
    return defined.ok ? definedNote(name, defined.isNew) : lexiconRefusalNote(defined);
  },
};

export const deleteCommand: Subcommand = {
  name: "delete",
  args: "<name>",
  needsArgs: true,
  summary: "Deletes a lexicon that you made.",
  async run({ workspace: { db }, user, text }) {
    const name = foldName(text);
    if (builtInLexicon(name)) return lexiconRefusalNote({ ok: false, reason: "built-in", name });
    const all = await listLexicons(db);
    const found = all.find((lexicon) => lexicon.name === name);
    if (found && (await deleteLexicon(db, name, user)))
      return note(t`Deleted the lexicon ${bold(name)}.`);
    if (found) return lexiconRefusalNote({ ok: false, reason: "not-author", ...found });
    const known = all.map((lexicon) => lexicon.name);
    return lexiconRefusalNote({ ok: false, reason: "no-such-lexicon", name, known });
  },
};

async function defineLexicon(
  tx: Tx,
  lexicon: OwnLexicon,
): Promise<Success<{ isNew: boolean }> | LexiconRefusal> {
  await lockName(tx, `lexicons:${tx.team}`);
  const all = await listLexicons(tx);
  const old = all.find(({ name }) => name === lexicon.name);
  if (old && old.author !== lexicon.author) return { ok: false, reason: "not-author", ...old };
  if (!old && all.length >= LIMITS.lexiconsPerWorkspace)
    return { ok: false, reason: "too-many-lexicons" };
  await saveLexicon(tx, lexicon);
  return { ok: true, isNew: !old };
}
