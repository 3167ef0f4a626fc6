import type { LeasedEntry } from "../../app/outbox/claim.ts";
import type { Asker } from "../../core/blooper/job.ts";
import { SECOND } from "../../core/time.ts";
import { classify } from "../api.ts";
import type { Bot } from "../bot.ts";
import { tell } from "../telling.ts";
import type { Message } from "../views/blocks.ts";
import { delayNote, givenUpNote, workingNote } from "../views/blooper-notes.ts";

type Try = Pick<LeasedEntry, "id" | "attempts"> & { readonly intent: Asker & { kind: string } };

const MOST_TRIES = 5;
const PATIENCE = 2 * SECOND;

/** For what is not worth a retry of the whole job. */
export function tellIfPossible(bot: Bot, asker: Asker, message: Message): Promise<void> {
  return tell(bot, asker, message).catch((error: unknown) =>
    bot.log.warn({ code: classify(error).code }, "could not tell someone about their file"),
  );
}

/** Whether a failure of this try is left to the outbox, which will try again. */
export function willRetry({ attempts }: Try, error: unknown): boolean {
  const { kind } = classify(error);
  if (kind === "rate-limited" || kind === "unauthorised") return true;
  return kind !== "refused" && attempts + 1 < MOST_TRIES;
}

/** Runs a step of a job, and passes on its last word. The asker also hears if it is slow, or given up. */
export async function attend(
  bot: Bot,
  entry: Try,
  step: () => Promise<Message | undefined>,
): Promise<void> {
  const { intent, attempts } = entry;
  try {
    // A file that ends the process leaves no error behind, only a count of tries.
    if (attempts >= 2 * MOST_TRIES) throw new Error("the job was cut short too often");
    // A large file's note went out when it was queued.
    const hasSaidSo = attempts > 0 || intent.kind === "read-large-file";
    const lastWord = await (hasSaidSo ? step() : sayingIfSlow(bot, intent, step()));
    if (lastWord) await tell(bot, intent, lastWord);
  } catch (error) {
    if (bot.readers.signal.aborted) throw error;
    const failure = classify(error);
    if (willRetry(entry, error)) {
      const isLongWait =
        failure.kind === "rate-limited"
          ? failure.until > bot.game.clock() + PATIENCE
          : failure.kind !== "unauthorised" && attempts === 1;
      if (isLongWait) await tellIfPossible(bot, intent, delayNote());
      throw error;
    }
    const err = failure.kind === "broken" ? error : undefined;
    bot.log.error({ entry: entry.id, code: failure.code, err }, "gave up on a file job");
    await tellIfPossible(bot, intent, givenUpNote(failure));
  }
}

async function sayingIfSlow<T>(bot: Bot, asker: Asker, work: Promise<T>): Promise<T> {
  let saying: Promise<void> | undefined;
  const timer = setTimeout(() => {
    saying = tellIfPossible(bot, asker, workingNote());
  }, PATIENCE);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    // Or the note could arrive after the answer.
    await saying;
  }
}
