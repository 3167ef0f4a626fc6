import { type KeyboardEvent as ReactKeyboardEvent, useEffect, useState } from "react";

/** Focuses the last message box that shows: the thread's, or else the channel's. */
function focusComposer(): void {
  [...document.querySelectorAll<HTMLElement>(".composer textarea")]
    .findLast((box) => box.offsetParent)
    ?.focus();
}

/** When the component goes, focus returns to where it was before, or else to the composer. */
export function useReturnFocus(): void {
  const [opener] = useState(document.activeElement);
  useEffect(
    () => () => {
      if (hasFocus()) return;
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
      if (!hasFocus()) focusComposer();
    },
    [opener],
  );
}

/** A key handler that closes one thing on Escape, and leaves whatever is around it open. */
export function onEscape(close: () => void): (event: ReactKeyboardEvent) => void {
  return (event) => {
    if (event.key !== "Escape" || event.defaultPrevented) return;
    // The browser closes an open menu or dialog first.
    if (isCovered()) return;
    event.preventDefault();
    close();
  };
}

/** As in Slack, typing goes to the composer from anywhere. An unused Escape goes there too. */
export function redirectTyping(event: KeyboardEvent): void {
  const { key, target, ctrlKey, metaKey, altKey, defaultPrevented } = event;
  if (defaultPrevented || isCovered() || ctrlKey || metaKey || altKey) return;
  if (target instanceof HTMLTextAreaElement) return;
  if (key === "Escape" || (/^\S$/u.test(key) && !(target instanceof HTMLSelectElement))) {
    focusComposer();
  }
}

function isCovered(): boolean {
  return document.querySelector(":popover-open, dialog[open]") !== null;
}

function hasFocus(): boolean {
  return document.activeElement !== document.body;
}
