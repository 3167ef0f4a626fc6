import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Hint, Named, Voice } from "../protocol.ts";
import { completion, defaultHint, hintsFor, isAhead } from "./hints.ts";
import { keptText, useKeptText } from "./kept.ts";
import { useSession } from "./session.ts";
import { ShareMenu } from "./share-menu.tsx";
import { TextBox } from "./text-box.tsx";

interface ComposerProps {
  channel: string;
  thread?: string;
  label: string;
  onSend(): void;
}

let lastStep = Promise.resolve();

/** Uploads and messages go in order, so that what is typed during an upload finds the file. */
function inOrder(step: () => Promise<void>): void {
  lastStep = lastStep.then(step);
}

export function Composer({ channel, thread, label, onSend }: ComposerProps): ReactNode {
  const session = useSession();
  const draft = `draft ${session.viewer.name} ${channel} ${thread}`;
  const [text = "", setText] = useKeptText(draft);
  const attachment = `file of ${draft}`;
  const [file, setFile] = useKeptText(attachment);
  const [selected, setSelected] = useState<number | "none" | "dismissed">("none");
  const box = useRef<HTMLTextAreaElement>(null);
  const id = useId();
  const hints = thread || selected === "dismissed" ? [] : hintsFor(session.hints, text);

  useEffect(() => {
    // A linked message takes the focus itself, and a phone's keyboard would cover the channel.
    const isWanted = !document.querySelector(".target") && !matchMedia("(hover: none)").matches;
    if (isWanted) box.current?.focus();
  }, []);

  function type(next: string): void {
    setText(next);
    setSelected("none");
  }

  function complete(hint: Hint): void {
    const { fixed, placeholder } = completion(hint);
    const hasArguments = !isAhead(hint, text);
    if (!hasArguments) flushSync(() => type(fixed + placeholder));
    if (placeholder || text.startsWith(fixed)) setSelected("dismissed");
    box.current?.focus();
    if (!hasArguments) box.current?.setSelectionRange(fixed.length, (fixed + placeholder).length);
  }

  function steer(event: KeyboardEvent): void {
    if (hints.length === 0) return;
    const index = typeof selected === "number" ? selected : -1;
    const hint = hints[index] ?? defaultHint(hints, text, event.key);
    if (event.shiftKey || (event.key !== "Escape" && !hints.some((one) => isAhead(one, text))))
      return;
    if (event.key === "ArrowDown") setSelected((index + 1) % hints.length);
    else if (event.key === "ArrowUp") setSelected((index > 0 ? index : hints.length) - 1);
    else if (event.key === "Escape") setSelected("dismissed");
    else if (hint && (event.key === "Enter" || event.key === "Tab")) complete(hint);
    else return;
    event.preventDefault();
  }

  // As in Slack, a file is uploaded when it is attached. Its id and name then outlast a reload.
  function attach(chosen?: File): void {
    box.current?.focus();
    inOrder(async () => {
      const id = chosen && (await session.store(chosen));
      setFile(id && JSON.stringify({ id, name: chosen.name }));
    });
  }

  function send(voice?: Voice): void {
    session.notify("");
    type("");
    onSend();
    inOrder(async () => {
      const attached = keptText(attachment);
      if (!text.trim() && !attached && !voice) return;
      setFile();
      const file = readFile(attached)?.id;
      if (await session.act({ type: "send", channel, thread, text, voice, file })) return;
      // What was refused comes back. If the user has typed since, it goes on a line below that.
      setText([keptText(draft), text].filter(Boolean).join("\n"));
      setFile(attached);
      setSelected("dismissed");
    });
  }

  return (
    <form
      className="composer"
      onSubmit={(event) => {
        event.preventDefault();
        send();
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
        ref={box}
      />
      <div className="buttons">
        <ShareMenu
          attached={readFile(file)?.name}
          onFile={attach}
          onVoice={(voice) => {
            send(voice);
            box.current?.focus();
          }}
        />
        <button type="submit" className="primary" aria-label="Send message">
          Send
        </button>
      </div>
    </form>
  );
}

function readFile(kept: string | undefined): Named | undefined {
  return kept && JSON.parse(kept);
}
