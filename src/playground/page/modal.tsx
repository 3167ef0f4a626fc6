import { type ReactNode, useEffect, useRef } from "react";
import type { View } from "../../fake-slack/state/model.ts";
import { Blocks } from "./blocks.tsx";
import { useReturnFocus } from "./focus.ts";
import { useSession } from "./session.ts";

export function Modal({ view: { title, blocks, close, submit } }: { view: View }): ReactNode {
  const { act } = useSession();
  const dialog = useRef<HTMLDialogElement>(null);
  useReturnFocus();
  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("select, textarea, button")?.focus();
  }, []);
  return (
    <dialog ref={dialog} aria-label={title?.text} onClose={() => act({ type: "close-modal" })}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          const values = Object.fromEntries(new FormData(event.currentTarget));
          void act({ type: "submit", values: values as Record<string, string> });
        }}
      >
        <h2>{title?.text}</h2>
        <div className="page">
          <Blocks blocks={blocks} surface="modal" />
        </div>
        <div className="buttons">
          <button type="button" onClick={() => dialog.current?.close()}>
            {close?.text}
          </button>
          {submit && (
            <button type="submit" className="primary">
              {submit.text}
            </button>
          )}
        </div>
      </form>
    </dialog>
  );
}
