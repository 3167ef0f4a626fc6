import { type ReactNode, useEffect, useId, useRef } from "react";
import { useReturnFocus } from "./focus.ts";

interface DialogProps {
  title: string;
  close: string;
  submit?: string;
  onClose(): void;
  onSubmit(values: FormData): void;
  children: ReactNode;
}

export function Dialog(props: DialogProps): ReactNode {
  const { title, close, submit, onClose, onSubmit, children } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useReturnFocus();
  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("select, textarea, button")?.focus();
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit(new FormData(event.currentTarget));
        }}
      >
        <h2 id={titleId}>{title}</h2>
        <div className="page">{children}</div>
        <div className="buttons">
          <button type="button" onClick={() => dialog.current?.close()}>
            {close}
          </button>
          {submit && (
            <button type="submit" className="primary">
              {submit}
            </button>
          )}
        </div>
      </form>
    </dialog>
  );
}
