import { type ReactNode, useId } from "react";

interface MenuProps {
  label: string;
  /** Shown in place of the label. */
  icon?: string;
  /** Items that are false are left out. */
  items: readonly ({ label: string; run(): unknown } | false)[];
}

/** A popover, so the browser places it, closes it on Escape or a click outside, and returns the focus. */
export function Menu({ label, icon, items }: MenuProps): ReactNode {
  const id = useId();
  return (
    <>
      <button type="button" className={icon && "more"} aria-label={label} popoverTarget={id}>
        {icon ?? label}
      </button>
      <div id={id} popover="auto" className="menu">
        {items.map(
          (item) =>
            item && (
              <button
                key={item.label}
                type="button"
                onClick={() => {
                  document.getElementById(id)?.hidePopover();
                  item.run();
                }}
              >
                {item.label}
              </button>
            ),
        )}
      </div>
    </>
  );
}
