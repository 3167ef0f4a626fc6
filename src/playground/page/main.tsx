import { createRoot } from "react-dom/client";
import { App } from "./app.tsx";
import { redirectTyping } from "./focus.ts";

addEventListener("keydown", redirectTyping);
addEventListener("click", ignoreSecondClick, { capture: true });

const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);

/** The second click of a double click would press a button again, or the one that replaced it. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}
