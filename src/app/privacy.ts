import { findCardPost } from "../store/cards.ts";
import { lockAllChannels } from "../store/channels.ts";
import { erasePerson, eraseWorkspace } from "../store/erasure.ts";
import { isIgnored, setFlag } from "../store/people.ts";
import { openRoundsOf, outdateBoard } from "../store/rounds.ts";
import { leave } from "./bingo/leaving.ts";
import { type Game, turnIn } from "./game.ts";
import { enqueue } from "./outbox/enqueue.ts";

/** Holds in every channel of the workspace. */
export function setIgnored(game: Game, user: string, shouldIgnore: boolean): Promise<void> {
  return game.store.transaction(async (tx) => {
    const channels = shouldIgnore ? await lockAllChannels(tx) : [];
    await setFlag(tx, user, "ignored", shouldIgnore);
    for (const channel of channels) await leave(turnIn(game, tx, channel), user);
  });
}

/** Returns whether a wish not to be heard was kept. */
export async function forgetPerson(game: Game, user: string): Promise<boolean> {
  await game.store.transaction(async (tx) => {
    await lockAllChannels(tx);
    for (const round of await openRoundsOf(tx, user)) {
      const card = (await game.cache.board(tx, round)).standingOf(user)?.card;
      const post = card && (await findCardPost(tx, card.id));
      if (post) await enqueue({ tx, now: game.clock() }, [{ kind: "blank-card", ...post }]);
      await outdateBoard(tx, round);
    }
    await erasePerson(tx, user);
  });
  await game.store.scrub();
  return isIgnored(game.store, user);
}

export async function forgetWorkspace({ store }: Game): Promise<void> {
  await store.transaction(async (tx) => {
    await lockAllChannels(tx);
    await eraseWorkspace(tx);
  });
  await store.scrub();
}

/** From now on this person's Home tab follows their cards. */
export function noteHomeOpened(game: Game, user: string): Promise<void> {
  return game.store.transaction(async (tx) => {
    await setFlag(tx, user, "opened_home", true);
    await enqueue({ tx, now: game.clock() }, [{ kind: "redraw-home", user }], { isAwaited: true });
  });
}
