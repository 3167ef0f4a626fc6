/** The parts of a message that can hold words. Apps send odd shapes, so little is assumed. */
export interface MessageContent {
  readonly text?: unknown;
  readonly blocks?: unknown;
  readonly attachments?: unknown;
}

export function spokenByPerson(message: MessageContent): string {
  return typeof message.text === "string" ? message.text : "";
}

export function spokenByApp(message: MessageContent): { text: string; speaker: string | null } {
  const text = spokenByPerson(message);
  return { text, speaker: /^<@([UW][A-Z0-9]+)/.exec(text)?.[1] ?? null };
}
