// The part of Block Kit that the bot uses, with Slack's limits. Anything else is refused.
import { z } from "zod";

const kind = <Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape, z.core.$strict> =>
  z.strictObject({ type: z.literal(type), ...shape }) as never;

const filled = z.string().min(1);
const flag = z.boolean().optional();
const id = filled.max(255).optional();

export const plainText = (max: number): z.ZodType =>
  kind("plain_text", { text: filled.max(max), emoji: flag });

const style = z.strictObject({ bold: flag, italic: flag, strike: flag, code: flag }).optional();

const leaves = z.array(
  z.discriminatedUnion("type", [
    kind("text", { text: filled, style }),
    kind("link", { url: z.url(), text: filled.optional(), style }),
    kind("user", { user_id: z.string().regex(/^[UW][A-Z0-9]+$/), style }),
    kind("channel", { channel_id: z.string().regex(/^[CGD][A-Z0-9]+$/), style }),
    kind("emoji", { name: z.string().regex(/^[\w+'-]+$/), style }),
    kind("date", { timestamp: z.int(), format: filled, fallback: filled.optional(), style }),
  ]),
);

const richSection = kind("rich_text_section", { elements: leaves.min(1) });
const richText = kind("rich_text", {
  block_id: id,
  elements: z
    .array(
      z.discriminatedUnion("type", [
        richSection,
        kind("rich_text_quote", { elements: leaves.min(1) }),
        kind("rich_text_list", {
          style: z.literal("bullet"),
          elements: z.array(richSection).min(1),
        }),
      ]),
    )
    .min(1),
});

const button = kind("button", {
  action_id: id,
  text: plainText(75),
  value: filled.max(2000).optional(),
  style: z.enum(["primary", "danger"]).optional(),
});

const option = z.strictObject({ text: plainText(75), value: filled.max(150) });
const select = kind("static_select", {
  action_id: id,
  options: z.array(option).min(1).max(100),
  initial_option: option,
}).refine(
  ({ options, initial_option: initial }) =>
    options.some((other) => JSON.stringify(other) === JSON.stringify(initial)),
  "initial_option must be one of the options",
);

const textInput = kind("plain_text_input", {
  action_id: id,
  initial_value: z.string().max(3000).optional(),
  multiline: flag,
});

const cell = z.discriminatedUnion("type", [kind("raw_text", { text: filled }), richText]);
const column = z.strictObject({
  align: z.enum(["left", "center", "right"]).optional(),
  is_wrapped: flag,
});

export const block = z.discriminatedUnion("type", [
  richText,
  kind("divider", { block_id: id }),
  kind("header", { block_id: id, text: plainText(150) }),
  kind("context", { block_id: id, elements: z.array(plainText(3000)).min(1).max(10) }),
  kind("actions", { block_id: id, elements: z.array(button).min(1).max(25) }).refine(
    ({ elements }) => areDistinct(elements.map((element) => element.action_id)),
    "each action_id must be unique in its block",
  ),
  kind("input", {
    block_id: id,
    label: plainText(2000),
    hint: plainText(2000).optional(),
    element: z.discriminatedUnion("type", [select, textInput]),
  }),
  kind("table", {
    block_id: id,
    rows: z.array(z.array(cell).min(1).max(20)).min(1).max(100),
    column_settings: z.array(column.nullable()).max(20).optional(),
  }),
]);

export function areDistinct(ids: readonly (string | undefined)[]): boolean {
  const given = ids.filter((each) => each !== undefined);
  return new Set(given).size === given.length;
}
