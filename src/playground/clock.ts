/** The time that the fake Slack and the app share. It runs like the real one, and can jump ahead. */
export class SkippingClock {
  #skipped = 0;

  readonly now = (): number => Date.now() + this.#skipped;

  skipTo(time: number): void {
    this.#skipped += Math.max(0, time - this.now());
  }
}
