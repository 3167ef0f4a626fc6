import { useSyncExternalStore } from "react";

const listeners = new Set<() => void>();

/** Text that this tab keeps while the user looks elsewhere, and across a reload. */
export function useKeptText(key: string): [text: string | undefined, set: (text?: string) => void] {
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

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
