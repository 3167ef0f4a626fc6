import type { Button, InputBlock } from "@slack/types";
import { type ReactNode, useId } from "react";
import type { Surface } from "../protocol.ts";
import { useSession } from "./session.ts";

interface ButtonProps {
  button: Button;
  block?: string;
  surface: Surface;
}

export function ButtonView({ button, block, surface }: ButtonProps): ReactNode {
  const { act } = useSession();
  const id = button.action_id ?? button.text.text;
  return (
    <button
      key={id}
      type="button"
      value={button.value}
      className={button.style}
      onClick={() => act({ type: "click", surface, block, button: id })}
    >
      {button.text.text}
    </button>
  );
}

export function Input({ block }: { block: InputBlock }): ReactNode {
  const { element, label, hint } = block;
  const id = useId();
  const shared = { id, name: block.block_id, required: true, "aria-describedby": `${id}-hint` };
  return (
    <div className="input">
      <label htmlFor={id}>{label.text}</label>
      {element.type === "static_select" && (
        <select {...shared} defaultValue={element.initial_option?.value}>
          {element.options?.map(({ value, text }) => (
            <option key={value} value={value}>
              {text.text}
            </option>
          ))}
        </select>
      )}
      {element.type === "plain_text_input" && (
        <textarea
          {...shared}
          rows={element.multiline ? 4 : 1}
          defaultValue={element.initial_value}
        />
      )}
      <small id={`${id}-hint`}>{hint?.text}</small>
    </div>
  );
}
