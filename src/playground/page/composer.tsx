import { type KeyboardEvent, type ReactNode, useId, useRef, useState } from "react";
import type { Hint } from "../protocol.ts";
import { FilePicker, toBase64 } from "./file-picker.tsx";
import { fixedPart, hintsFor } from "./hints.ts";
import { useSession } from "./session.ts";
import { TextBox } from "./text-box.tsx";

interface ComposerProps {
  channel: string;
  thread?: string;
  label: string;
  onSend(): void;
}

export function Composer({ channel, thread, label, onSend }: ComposerProps): ReactNode {
  const { hints: allHints, act, notify } = useSession();
  const [text, setText] = useState("");
  const [file, setFile] = useState<File>();
  const [selected, setSelected] = useState<number | "none" | "dismissed">("none");
  const form = useRef<HTMLFormElement>(null);
  const id = useId();
  const hints = thread || selected === "dismissed" ? [] : hintsFor(allHints, text);
  const focus = (): void => form.current?.querySelector("textarea")?.focus();

  function type(next: string): void {
    setText(next);
    setSelected("none");
  }

  function complete(hint: Hint): void {
    if (!text.startsWith(`${fixedPart(hint)} `)) type(`${fixedPart(hint)} `);
    else setSelected("none");
    focus();
  }

  function steer(event: KeyboardEvent): void {
    if (hints.length === 0) return;
    const index = typeof selected === "number" ? selected : -1;
    const hint = hints[index];
    if (event.key === "ArrowDown") setSelected((index + 1) % hints.length);
    else if (event.key === "ArrowUp") setSelected((index > 0 ? index : hints.length) - 1);
    else if (event.key === "Escape") setSelected("dismissed");
    else if (hint && (event.key === "Enter" || event.key === "Tab")) complete(hint);
    else return;
    event.preventDefault();
  }

  async function send(): Promise<void> {
    if (!text.trim() && !file) return;
    const base64 = file && (await toBase64(file).catch(() => undefined));
    if (file && base64 === undefined)
      return notify(`${file.name} cannot be read. Choose it again.`);
    type("");
    setFile(undefined);
    onSend();
    const shared = file && { name: file.name, base64: base64 ?? "" };
    if (await act({ type: "send", channel, thread, text, file: shared })) return;
    // A refused message comes back, unless another has been begun.
    setText((current) => current || text);
    setFile((current) => current ?? file);
    setSelected("dismissed");
  }

  return (
    <form
      ref={form}
      className="composer"
      onSubmit={(event) => {
        event.preventDefault();
        void send();
      }}
    >
      {hints.length > 0 && (
        <div id={id} role="listbox" aria-label="Commands" className="hints" tabIndex={-1}>
          {hints.map((hint, index) => (
            <button
              key={hint.usage}
              id={`${id}-${index}`}
              ref={
                index === selected
                  ? (option) => void option?.scrollIntoView({ block: "nearest" })
                  : undefined
              }
              type="button"
              role="option"
              tabIndex={-1}
              aria-selected={index === selected}
              onClick={() => complete(hint)}
            >
              <b>{hint.usage}</b> <span>{hint.summary}</span>
            </button>
          ))}
        </div>
      )}
      <TextBox
        aria-label={label}
        aria-controls={hints.length > 0 ? id : undefined}
        aria-activedescendant={typeof selected === "number" ? `${id}-${selected}` : undefined}
        placeholder={thread ? label : `${label}, or type /`}
        value={text}
        onChange={({ target }) => type(target.value)}
        onKeyDown={steer}
        takesFocus={thread !== undefined && location.hash.endsWith("/thread")}
      />
      <div className="buttons">
        <FilePicker
          file={file}
          onChange={(next) => {
            setFile(next);
            focus();
          }}
        />
        <button type="submit" className="primary" aria-label="Send message">
          Send
        </button>
      </div>
    </form>
  );
}
