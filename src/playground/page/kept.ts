import { useSyncExternalStore } from "react";

const files = new Map<string, File>();
const listeners = new Set<() => void>();

type Kept<Value> = [value: Value | undefined, set: (value?: Value) => void];

/** Text that this tab keeps while the user looks elsewhere, and across a reload. */
export function useKeptText(key: string): Kept<string> {
  const text = useSyncExternalStore(subscribe, () => keptText(key));
  const set = (next?: string): void => {
    if (next === undefined) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, next);
    for (const listener of listeners) listener();
  };
  return [text, set];
}

export function keptText(key: string): string | undefined {
  return sessionStorage.getItem(key) ?? undefined;
}

/** A file is too large for the tab's storage, so it lasts only until a reload. */
export function useKeptFile(key: string): Kept<File> {
  const file = useSyncExternalStore(subscribe, () => files.get(key));
  const set = (next?: File): void => {
    if (next) files.set(key, next);
    else files.delete(key);
    for (const listener of listeners) listener();
  };
  return [file, set];
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
