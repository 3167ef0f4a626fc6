import { type ReactNode, useRef } from "react";
import type { Voice } from "../protocol.ts";
import { Menu } from "./menu.tsx";
import { SAMPLES } from "./samples.ts";

interface ShareMenuProps {
  /** The name of the attached file. */
  attached?: string;
  onFile(file?: File): void;
  onVoice(voice: Voice): void;
}

export function ShareMenu({ attached, onFile, onVoice }: ShareMenuProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  if (attached) {
    return (
      <button
        type="button"
        className="attached"
        aria-label={`Remove ${attached}`}
        onClick={() => onFile()}
      >
        {attached} ✕
      </button>
    );
  }
  const samples = Object.entries(SAMPLES).map(([name, content]) => ({
    label: name,
    run: () => onFile(new File([content], name)),
  }));
  return (
    <div className="buttons">
      <Menu
        label="Share a file"
        items={[...samples, { label: "Your own…", run: () => input.current?.click() }]}
      />
      <Menu
        label="Send as…"
        items={[
          { label: "An audio clip", run: () => onVoice("clip") },
          { label: "A stand-up app's update", run: () => onVoice("app") },
        ]}
      />
      <input ref={input} type="file" hidden onChange={({ target }) => onFile(target.files?.[0])} />
    </div>
  );
}
