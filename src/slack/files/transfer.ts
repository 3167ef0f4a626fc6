import { WebAPIRequestError } from "@slack/web-api";
import { MINUTE } from "../../core/time.ts";

const TRANSFER_TIMEOUT = 2 * MINUTE;

/**
 * Runs a download or an upload until it is done, the bot stops, or time is up. A fault is thrown as
 * the Web API's are, so that the outbox takes it for one that may pass.
 */
export async function transfer<T>(
  stopping: AbortSignal,
  run: (signal: AbortSignal, timeOut: () => void) => Promise<T>,
): Promise<T> {
  stopping.throwIfAborted();
  const ending = new AbortController();
  const end = (): void => ending.abort(new DOMException("transfer ended", "TimeoutError"));
  const deadline = setTimeout(end, TRANSFER_TIMEOUT);
  stopping.addEventListener("abort", end);
  try {
    return await run(ending.signal, end);
  } catch (error) {
    throw error instanceof Error ? new WebAPIRequestError(error) : error;
  } finally {
    clearTimeout(deadline);
    stopping.removeEventListener("abort", end);
    // Closes whichever bodies were left unread.
    end();
  }
}
