import { encodeTyped } from "../fake-slack/driver/interactions.ts";
import { type Message, type Person, textOf } from "../fake-slack/fake-slack.ts";
import { findCard, isCardFor, isPaused, isResult, mayCall } from "./bot-posts.ts";
import { decline, PAUSED } from "./refusals.ts";
import type { Stage } from "./stage.ts";
import { CALL, DAYS } from "./stand-up-script.ts";

/** How long the bot may take to post the result, after the last remark. */
const RESULT_MS = 8000;

/** The test users take cards, and talk until somebody wins. Each remark is left for `paceMs`. */
export async function playStandUp(stage: Stage, day: number, paceMs = 2200): Promise<void> {
  const { channel, people, slack } = stage;
  const replies: (Message | undefined)[] = [];
  for (const person of people) replies.push(await stage.ask(person, "/bingo"));
  if (replies.some(isPaused)) decline(PAUSED);
  if (!replies.some((reply) => isCardFor(channel, reply)))
    decline(`The stand-up could not start. ${textOf(replies[0])}`);
  const first = day % DAYS.length;
  for (const [speaker, text] of [...DAYS.slice(first), ...DAYS.slice(0, first)].flat()) {
    if (await waitForWin(stage, paceMs)) return;
    // A DM card may still show a pause that is over, so the bot is asked too.
    const looksPaused = people.some(({ dm }) => isPaused(findCard(dm, channel)));
    if (looksPaused && isPaused(await stage.ask(people[1], "/bingo status"))) decline(PAUSED);
    await people[speaker]?.post(channel, encodeTyped(slack.workspace, text));
  }
  if (await waitForWin(stage, RESULT_MS)) return;
  decline(
    "Nobody won, because the stand-up fits the default words. Type /bingo words use cliches, and restart the round.",
  );
}

/** Where the rules ask for it, a player with a full line calls bingo. */
async function waitForWin(stage: Stage, timeoutMs: number): Promise<boolean> {
  const result = (): Message | undefined => stage.newPosts().find(isResult);
  const caller = (): Person | undefined =>
    stage.people.find((player) => mayCall(player.privateReplies(stage.channel).at(-1)));
  await stage.until(() => Boolean(result() ?? caller()), timeoutMs);
  if (!result() && (await caller()?.post(stage.channel, CALL)))
    await stage.until(() => Boolean(result()), RESULT_MS);
  if (!result()) return false;
  return textOf(result()).startsWith("Bingo!") || decline("The round ended before anybody won.");
}
