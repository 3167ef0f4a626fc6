import type { MessageRecord } from "../../store/sightings.ts";

/**
 * New messages that hold no term. They matter only as a measure of how much was said, so they
 * wait for their round's next write instead of causing one. A crash costs a few seconds of that
 * measure, and never a square.
 */
export class QuietMessages {
  readonly #byRound = new Map<number, { channel: string; messages: Map<string, MessageRecord> }>();

  add(channel: string, roundId: number, message: MessageRecord): void {
    const waiting = this.#byRound.get(roundId) ?? { channel, messages: new Map() };
    waiting.messages.set(message.id, message);
    this.#byRound.set(roundId, waiting);
  }

  take(roundId: number): MessageRecord[] {
    const messages = [...(this.#byRound.get(roundId)?.messages.values() ?? [])];
    this.#byRound.delete(roundId);
    return messages;
  }

  takeAll(): { channel: string; roundId: number; messages: MessageRecord[] }[] {
    return [...this.#byRound].map(([roundId, { channel }]) => ({
      channel,
      roundId,
      messages: this.take(roundId),
    }));
  }
}
