import type { View } from "@slack/types";
import type { CardState } from "../../app/bingo/card-state.ts";
import { divider, footnote, heading, homeTab, paragraph, weigh } from "./blocks.ts";
import { cardBlocks } from "./card.ts";
import { channel, code, t } from "./text.ts";
import { listed } from "./wording.ts";

/** Slack allows 100 blocks and 250 kB. The rest is for the frame. */
const ROOM = { blocks: 95, bytes: 200_000 };

export function homeView(cards: readonly CardState[], workspaceUrl: string): View {
  const drawn = cards.map((card) => [cardBlocks(card, workspaceUrl), divider()]);
  let shown = drawn.length;
  for (; shown > 0; shown -= 1) {
    const { blocks, bytes } = weigh(drawn.slice(0, shown));
    if (blocks <= ROOM.blocks && bytes <= ROOM.bytes) break;
  }
  const others = cards.slice(shown).map((card) => channel(card.channel));
  return homeTab(
    heading("Your bingo cards"),
    cards.length === 0 &&
      paragraph(
        t`You hold no open card. Type ${code("/bingo")} in a channel that I am in to get one.`,
      ),
    drawn.slice(0, shown),
    others.length > 0 && paragraph(t`You also hold cards in ${listed(others, 100)}.`),
    footnote("For all that I can do: /bingo help, /buzz help and /blooper help."),
  );
}
