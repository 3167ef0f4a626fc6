import type { KnownBlock } from "@slack/types";
import { z } from "zod";
import type { Content, Json, View } from "../state/model.ts";
import { refuse } from "../state/model.ts";
import { textOf } from "../state/text-of.ts";
import type { Workspace } from "../state/workspace.ts";
import { areDistinct, block, plainText } from "./block-schema.ts";

const MAX_TEXT = 40_000;
/** Slack publishes no figure. Its SDK's maintainers name this one. */
const MAX_BLOCK_TEXT = 12_000;
const MAX_TABLE_TEXT = 10_000;
const MAX_VIEW_BYTES = 250_000;

const blocks = (max: number): z.ZodType<z.infer<typeof block>[]> =>
  z
    .array(block)
    .max(max)
    .refine((all) => areDistinct(all.map((each) => each.block_id)), "block_ids must be unique");

const messageBlocks = blocks(50);
const metadata = z.object({
  event_type: z.string().regex(/^[\w-]{1,255}$/),
  event_payload: z.record(z.string(), z.unknown()),
});

const viewFields = {
  blocks: blocks(100),
  callback_id: z.string().max(255).optional(),
  private_metadata: z.string().max(3000).optional(),
};
const VIEWS = {
  home: z.strictObject({ type: z.literal("home"), ...viewFields }),
  modal: z
    .strictObject({
      type: z.literal("modal"),
      title: plainText(24),
      submit: plainText(24).optional(),
      close: plainText(24).optional(),
      ...viewFields,
    })
    .refine((view) => !view.blocks.some(({ type }) => type === "table"), "a modal has no tables")
    .refine(
      (view) => view.submit || !view.blocks.some(({ type }) => type === "input"),
      "a modal with inputs needs submit",
    ),
};

/** The content of a message that an app sends, or Slack's refusal of it. */
export function readContent(workspace: Workspace, args: Json): Content {
  const content: Content = { text: String(args.text ?? "").slice(0, MAX_TEXT) };
  if (args.blocks !== undefined) {
    check(messageBlocks, args.blocks, "invalid_blocks");
    content.blocks = acceptBlocks(workspace, args.blocks as KnownBlock[], "invalid_blocks");
    if (textOf(content.blocks).length > MAX_BLOCK_TEXT) refuse("msg_blocks_too_long");
  }
  if (args.metadata !== undefined) {
    content.metadata = check(metadata, args.metadata, "invalid_metadata_format");
  }
  return content.text || content.blocks?.length ? content : refuse("no_text");
}

export function readView(
  workspace: Workspace,
  type: View["type"],
  given: unknown,
  id: string = workspace.app.nextId("V"),
): View {
  check<unknown>(VIEWS[type], given, "invalid_arguments");
  if (Buffer.byteLength(JSON.stringify(given)) > MAX_VIEW_BYTES) refuse("view_too_large");
  const view = given as View;
  const accepted = acceptBlocks(workspace, view.blocks, "invalid_arguments");
  return {
    private_metadata: "",
    ...view,
    id,
    hash: workspace.app.nextId("hash"),
    blocks: accepted,
  };
}

/** Applies the rules for tables, and names unnamed blocks as Slack does. */
function acceptBlocks(workspace: Workspace, given: KnownBlock[], code: string): KnownBlock[] {
  const [table, another] = given.filter((each) => each.type === "table");
  if (another) refuse(code, "only_one_table_allowed");
  if (table && table.rows.flat().map(textOf).join("").length > MAX_TABLE_TEXT) {
    refuse(code, `a table holds at most ${MAX_TABLE_TEXT} characters`);
  }
  return given.map((each) => ({
    ...each,
    block_id: each.block_id ?? workspace.app.nextId("block"),
  }));
}

function check<Value>(schema: z.ZodType<Value>, given: unknown, code: string): Value {
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(
    ({ message, path }) => `${message} [/${path.join("/")}]`,
  );
  return refuse(code, problems.join("; "));
}
