import { type Message, type Person, textOf } from "../fake-slack/fake-slack.ts";
import { buttonsIn, findCard, isCardFor, mayCall } from "./bot-posts.ts";
import { decline } from "./refusals.ts";
import type { Stage } from "./stage.ts";
import { TALK } from "./talk-script.ts";

/** The host confirms the rivals' claims only once in this many captions, so the viewer can do it first. */
const CONFIRM_EVERY = 4;

/**
 * One test user hosts the talk and confirms claims. Only two play against the viewer, so a place is
 * always left. Each caption is left for `paceMs`.
 */
export async function playTalk(stage: Stage, viewer: Person, paceMs = 5000): Promise<void> {
  const [host = viewer, ...rivals] = stage.people.filter((person) => person !== viewer);
  const isOver = (): Promise<boolean> => stage.until(() => !stage.isLive, paceMs);
  stage.say("[People are joining.]");
  await open(stage, host);
  const cards = new Map<Person, Message | undefined>();
  for (const player of [viewer, ...rivals]) cards.set(player, await stage.ask(player, "/bingo"));
  // The viewer plays on the DM card. Its copy in the channel would not follow their taps.
  if (await stage.until(() => findCard(viewer.dm, stage.channel) !== undefined, paceMs))
    stage.slack.workspace.account(viewer.id).ephemerals.pop();
  stage.say(
    "[The speaker is looking for the right cable. Tap a square whenever you hear its kind.]",
  );
  if (await isOver()) return;
  for (const [index, { caption, cues }] of TALK.entries()) {
    stage.say(caption);
    if (await isOver()) return;
    const isTheirTurn = (TALK.length - 1 - index) % CONFIRM_EVERY === 0;
    for (const player of isTheirTurn ? cards.keys() : [viewer]) await confirm(stage, host, player);
    for (const rival of rivals) await tap(stage, rival, cards.get(rival), cues);
  }
  await stage.endLiveRound(host);
}

/** Ends any other round to make room. */
async function open(stage: Stage, host: Person): Promise<void> {
  let reply = await stage.ask(host, "/bingo live 10m talk");
  const offer = reply;
  const end = buttonsIn(offer?.blocks).find(({ style }) => style === "danger");
  if (offer && end) reply = await stage.ask(host, () => host.click(offer, end.text.text));
  if (!isCardFor(stage.channel, reply)) decline(`The talk could not start. ${textOf(reply)}`);
  await stage.until(() => stage.isLive);
}

/** A rival notices one square of a caption at most, and claims a line as soon as it is full. */
async function tap(
  stage: Stage,
  rival: Person,
  card: Message | undefined,
  cues: readonly string[],
): Promise<void> {
  const labels = buttonsIn(card?.blocks).map(({ text }) => text.text);
  const heard = labels.find((label) => cues.some((cue) => label.includes(cue)));
  if (!card || !heard) return;
  await stage.ask(rival, () => rival.click(card, heard));
  if (mayCall(card)) await stage.ask(rival, () => rival.click(card, "Bingo!"));
}

async function confirm(stage: Stage, witness: Person, { id }: Person): Promise<void> {
  for (const post of stage.newPosts()) {
    const { blocks = [] } = post;
    const at = blocks.findIndex((block) => textOf(block).startsWith(`<@${id}> claims`));
    if (at >= 0)
      await stage.ask(witness, () =>
        witness.click(post, "I heard it too", blocks[at + 1]?.block_id),
      );
  }
}
