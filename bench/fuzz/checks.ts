// The two faults that the fuzzer looks for: a crash, and work that grows faster than the input.
import { createContext, runInContext } from "node:vm";
import type { Pattern } from "./inputs.ts";

export type Parse = (text: string) => unknown;

/** The most that Slack delivers in a command or a message. */
const LONG = 40_000;
const SHORT = LONG / 10;
const MAX_GROWTH = 20;
/** Below this, one garbage collection can double a figure. Quadratic work on `LONG` costs far more. */
const NOISE_MS = 20;
const REPEATS = 3;
const HANG_MS = 60_000;

const context = createContext();

/** What `work` threw, if anything. A refusal is a value, so no text may make a parser throw. */
export function findCrash(work: () => unknown): string | undefined {
  try {
    // Only `vm` can interrupt a regular expression that would never end.
    context.work = work;
    runInContext("work()", context, { timeout: HANG_MS });
    return undefined;
  } catch (error) {
    return String(error).slice(0, 200);
  }
}

/** What the long text costs, and a fault if that is over twenty times the cost of a tenth of it. */
export function measureGrowth(parse: Parse, pattern: Pattern): { ms: number; fault?: string } {
  const [short, long] = [pattern.text(SHORT), pattern.text(LONG)];
  let longMs = Number.POSITIVE_INFINITY;
  let shortMs = 0;
  // A busy machine only ever adds time, so one repeat that passes clears the parser.
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    longMs = Math.min(longMs, costOf(parse, [long]));
    if (longMs < NOISE_MS) return { ms: longMs };
    shortMs = costOf(parse, Array(10).fill(short)) / 10;
    if (longMs <= shortMs * MAX_GROWTH) return { ms: longMs };
  }
  const figures = `${shortMs.toFixed(1)} ms, then ${longMs.toFixed(0)} ms`;
  return { ms: longMs, fault: `ten times the input took ${figures}` };
}

/** Processor time. That includes V8's other threads, so the time on the clock is used where it is less. */
function costOf(parse: Parse, texts: readonly string[]): number {
  const [usage, start] = [process.cpuUsage(), performance.now()];
  for (const text of texts) parse(text);
  const { user, system } = process.cpuUsage(usage);
  return Math.min((user + system) / 1_000, performance.now() - start);
}
