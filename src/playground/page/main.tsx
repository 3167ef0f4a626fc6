import { createRoot } from "react-dom/client";
import { App } from "./app.tsx";
import { redirectTyping } from "./focus.ts";

let lastClick: { button?: HTMLButtonElement | null; value?: string } = {};

addEventListener("keydown", redirectTyping);
addEventListener("click", ignoreSecondClick, { capture: true });

const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);

/**
 * The second click of a double click would do a thing twice, or press whatever has moved under it.
 * It counts only on the same button with a new value, since the app has then answered the first.
 */
function ignoreSecondClick(event: MouseEvent): void {
  const button = (event.target as Element).closest("button");
  const isRenewed = button === lastClick.button && button?.value !== lastClick.value;
  if (event.detail < 2 || isRenewed) {
    lastClick = { button, value: button?.value };
  } else {
    event.preventDefault();
    event.stopPropagation();
  }
}
