import { Fragment, type ReactNode } from "react";

/** Draws a list whose items have no identity but their place, as the parts of a block have. */
export function each<Item>(
  items: readonly Item[],
  draw: (item: Item, index: number) => ReactNode,
): ReactNode {
  return items.map((item, index) => <Fragment key={index}>{draw(item, index)}</Fragment>);
}
