import type { Button, InputBlock, KnownBlock, TableBlock } from "@slack/types";
import type { ReactNode } from "react";
import { textOf } from "../../fake-slack/state/text-of.ts";
import { buttonsIn } from "../bot-posts.ts";
import type { Surface } from "../protocol.ts";
import { each } from "./inline.tsx";
import { RichText } from "./rich-text.tsx";
import { useSession } from "./session.ts";

interface BlocksProps {
  blocks: readonly KnownBlock[];
  surface: Surface;
}

/** Draws the blocks that the bot sends. */
export function Blocks({ blocks, surface }: BlocksProps): ReactNode {
  return <div className="blocks">{each(blocks, (block) => draw(block, surface))}</div>;
}

function draw(block: KnownBlock, surface: Surface): ReactNode {
  switch (block.type) {
    case "rich_text":
      return <RichText block={block} />;
    case "table":
      return <Table block={block} />;
    case "input":
      return <Input block={block} />;
    case "divider":
      return <hr />;
    case "header":
      return <h3>{block.text.text}</h3>;
    case "context":
      return <div className="context text">{textOf(block)}</div>;
    case "actions":
      return (
        <div className="buttons">
          {each(buttonsIn([block]), (button) => (
            <ButtonView button={button} surface={surface} />
          ))}
        </div>
      );
    default:
      return null;
  }
}

function Table({ block }: { block: TableBlock }): ReactNode {
  return (
    <div className="table">
      <table>
        <tbody>
          {each(block.rows, (row) => (
            <tr>
              {each(row, (cell) => (
                <td>{cell.type === "rich_text" && <RichText block={cell} />}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function ButtonView({ button, surface }: { button: Button; surface: Surface }): ReactNode {
  const { act } = useSession();
  const { action_id = "", value, style, text } = button;
  return (
    <button
      key={action_id}
      type="button"
      value={value}
      className={style}
      onClick={() => act({ type: "click", surface, button: action_id, value })}
    >
      {text.text}
    </button>
  );
}

function Input({ block: { block_id, element, label, hint } }: { block: InputBlock }): ReactNode {
  const shared = {
    id: block_id,
    name: block_id,
    required: true,
    "aria-describedby": `${block_id}-hint`,
  };
  return (
    <div className="input">
      <label htmlFor={block_id}>{label.text}</label>
      {element.type === "static_select" && (
        <select {...shared} defaultValue={element.initial_option?.value}>
          {element.options?.map(({ value }) => (
            <option key={value}>{value}</option>
          ))}
        </select>
      )}
      {element.type === "plain_text_input" && (
        <textarea {...shared} defaultValue={element.initial_value} />
      )}
      <small id={`${block_id}-hint`}>{hint?.text}</small>
    </div>
  );
}
