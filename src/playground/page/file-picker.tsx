import { type ReactNode, useRef, useState } from "react";
import { SAMPLES } from "./samples.ts";
import { useSession } from "./session.ts";

// Above the bot's own limit, so that its refusal can be tried.
const MAX_MEBIBYTES = 64;

interface FilePickerProps {
  file?: File;
  onChange(file?: File): void;
}

export function FilePicker({ file, onChange }: FilePickerProps): ReactNode {
  const { notify } = useSession();
  const [isOpen, setOpen] = useState(false);
  const input = useRef<HTMLInputElement>(null);

  function choose(chosen?: File): void {
    setOpen(false);
    if (chosen && chosen.size > MAX_MEBIBYTES * 2 ** 20) {
      notify(`The playground takes files of up to ${MAX_MEBIBYTES} MiB.`);
    } else onChange(chosen);
  }

  if (file) {
    return (
      <button
        type="button"
        className="attached"
        aria-label={`Remove ${file.name}`}
        onClick={() => choose()}
      >
        {file.name} ✕
      </button>
    );
  }
  return (
    <div className="buttons">
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        Share a file
      </button>
      {isOpen && (
        <>
          {Object.entries(SAMPLES).map(([name, content]) => (
            <button key={name} type="button" onClick={() => choose(new File([content], name))}>
              {name}
            </button>
          ))}
          <button type="button" onClick={() => input.current?.click()}>
            Your own…
          </button>
        </>
      )}
      <input ref={input} type="file" hidden onChange={({ target }) => choose(target.files?.[0])} />
    </div>
  );
}

export function toBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
