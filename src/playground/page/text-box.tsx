import type { ComponentProps, ReactNode } from "react";

/** Enter submits its form, and Shift+Enter starts a new line. */
export function TextBox({ onKeyDown, ...props }: ComponentProps<"textarea">): ReactNode {
  return (
    <textarea
      {...props}
      rows={1}
      onFocus={({ target }) => target.setSelectionRange(target.value.length, target.value.length)}
      onKeyDown={(event) => {
        onKeyDown?.(event);
        const isEnter = event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing;
        if (!isEnter || event.defaultPrevented) return;
        event.preventDefault();
        event.currentTarget.form?.requestSubmit();
      }}
    />
  );
}
