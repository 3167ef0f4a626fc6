import type { KnownBlock, TableBlock } from "@slack/types";
import type { ReactNode } from "react";
import type { Surface } from "../protocol.ts";
import { ButtonView, Input } from "./controls.tsx";
import { each } from "./inline.tsx";
import { RichText } from "./rich-text.tsx";

interface BlocksProps {
  blocks: readonly KnownBlock[];
  surface: Surface;
}

/** Draws the blocks that the fake Slack accepts. */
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
      return (
        <div className="context text">
          {each(block.elements, (part) => part.type === "plain_text" && <div>{part.text}</div>)}
        </div>
      );
    case "actions":
      return (
        <div className="buttons">
          {each(
            block.elements,
            (part) =>
              part.type === "button" && (
                <ButtonView button={part} block={block.block_id} surface={surface} />
              ),
          )}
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
              {each(row, (cell, column) => (
                <td style={{ textAlign: block.column_settings?.[column]?.align }}>
                  {cell.type === "rich_text" ? <RichText block={cell} /> : cell.text}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
