/** A term's identity: equal for two ways to write one term, and "" if it could never be heard. */
export function termKey(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+[+#]*/gu) ?? []).join(" ");
}
