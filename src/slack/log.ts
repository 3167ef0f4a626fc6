import { type Logger, LogLevel } from "@slack/logger";
import { type DestinationStream, type Logger as Pino, pino } from "pino";

/** Log ids, codes and counts. Pass an error as `err`, which is scrubbed. */
export type Log = Pino;

export function createLog(level: string, destination?: DestinationStream): Log {
  return pino(
    {
      level,
      base: { pid: process.pid },
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
    },
    destination ?? standardOutput(),
  );
}

/** The SDKs print whole payloads at debug level, so that level is never passed on. */
export function sdkLogger(log: Log): Logger {
  const passOn =
    (level: "debug" | "warn" | "error") =>
    (first: unknown): void => {
      if (typeof first === "string") log[level]({ from: "slack-sdk" }, scrubbed(first));
    };
  const ignore = (): void => {};
  return {
    debug: ignore,
    info: passOn("debug"),
    warn: passOn("warn"),
    error: passOn("error"),
    getLevel: () => LogLevel.INFO,
    setLevel: ignore,
    setName: ignore,
  };
}

/** Errors carry requests and rows in their fields, and quote their input in their messages. */
export function describeError(error: unknown): {
  type: string;
  message: string;
  code?: string;
  stack?: string[];
} {
  if (!(error instanceof Error)) return { type: typeof error, message: "" };
  const code = "code" in error ? String(error.code) : undefined;
  const stack = error.stack
    ?.slice(error.stack.indexOf(error.message) + error.message.length)
    .split("\n")
    .filter((line) => /^\s+at /.test(line))
    .map((line) => line.trim());
  return { type: error.name, message: scrubbed(error.message), code, stack };
}

function scrubbed(text: string): string {
  return text
    .replace(/(?<!\w)["'{<].*/s, "…")
    .replace(/\bx(?:ox\w|app)[.-]\S+/g, "[token]")
    .replace(/\b\w+:\/\/\S+/g, "[url]")
    .slice(0, 300);
}

function standardOutput(): DestinationStream {
  // On a full disk the log must drop lines rather than end the process or fill its memory.
  return pino.destination({ sync: true, maxLength: 1_000_000 }).on("error", () => {});
}
