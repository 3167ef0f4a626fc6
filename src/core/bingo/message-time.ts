/** A message's id is also the time at which it was written: seconds, with six decimals. */
export function writtenAt(messageId: string): number {
  const [seconds, micros = ""] = messageId.split(".");
  // Multiplying the whole as a float could land just short of its millisecond.
  return Number(seconds) * 1_000 + Number(micros.padEnd(6, "0")) / 1_000;
}
