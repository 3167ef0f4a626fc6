import { useSyncExternalStore } from "react";

/** Follows a value that changes with this event of the window. */
export function useOnEvent<Value>(event: string, read: () => Value): Value {
  return useSyncExternalStore((onChange) => {
    addEventListener(event, onChange);
    return () => removeEventListener(event, onChange);
  }, read);
}

/** Text that this tab keeps while the user looks elsewhere, and across a reload. */
export function useKeptText(key: string): [text: string | undefined, set: (text?: string) => void] {
  const set = (next?: string): void => {
    if (next === undefined) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, next);
    // The browser tells only other windows.
    dispatchEvent(new Event("storage"));
  };
  return [useOnEvent("storage", () => keptText(key)), set];
}

export function keptText(key: string): string | undefined {
  return sessionStorage.getItem(key) ?? undefined;
}
