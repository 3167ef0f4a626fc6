import { type ReactNode, useId, useRef } from "react";

interface MenuProps {
  label: string;
  /** Shown in place of the label. */
  icon?: string;
  /** Items that are false are left out. */
  items: readonly ({ label: string; run(): unknown } | false)[];
}

/** A popover, so the browser closes it on Escape or a click outside, and returns the focus. */
export function Menu({ label, icon, items }: MenuProps): ReactNode {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const menu = useRef<HTMLDivElement>(null);

  // It opens on the side of the button that has more room.
  function place(): void {
    if (!button.current || !menu.current) return;
    const { top, right, bottom, left } = button.current.getBoundingClientRect();
    const [isHigh, isLeft] = [top < innerHeight / 2, left < innerWidth / 2];
    menu.current.style.inset = [
      isHigh && bottom,
      !isLeft && innerWidth - right,
      !isHigh && innerHeight - top,
      isLeft && left,
    ]
      .map((pixels) => (pixels === false ? "auto" : `${pixels}px`))
      .join(" ");
  }

  return (
    <>
      <button
        ref={button}
        type="button"
        className={icon && "more"}
        aria-label={label}
        popoverTarget={id}
        onClick={place}
      >
        {icon ?? label}
      </button>
      <div ref={menu} id={id} popover="auto" className="menu">
        {items.map(
          (item) =>
            item && (
              <button
                key={item.label}
                type="button"
                onClick={() => {
                  menu.current?.hidePopover();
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
