import { DAY, HOUR, MINUTE } from "../core/time.ts";
import type { Text } from "./text.ts";

export function number(value: number): string {
  return value.toLocaleString("en");
}

/** "1 square", "2 squares". */
export function count(value: number, one: string, many = `${one}s`): string {
  return `${number(value)} ${value === 1 ? one : many}`;
}

export function joined(items: readonly Text[], separator: Text): Text {
  return items.flatMap((item, index) => (index === 0 ? [item] : [separator, item]));
}

/** "a, b and c"; past `max`, "a, b and 5 more". */
export function listed(items: readonly Text[], max = 20, last = "and"): Text {
  const shown =
    items.length > max ? [...items.slice(0, max), `${number(items.length - max)} more`] : items;
  return shown.length < 2 ? shown : [joined(shown.slice(0, -1), ", "), ` ${last} `, shown.at(-1)];
}

export function duration(length: number): string {
  const minutes = Math.max(1, Math.round(length / MINUTE));
  if (minutes < 60) return count(minutes, "minute");
  const hours = Math.round(length / HOUR);
  return hours < 48 ? count(hours, "hour") : count(Math.round(length / DAY), "day");
}
