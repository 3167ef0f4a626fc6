import { type ComponentProps, type ReactNode, useEffect, useRef } from "react";

type TextBoxProps = ComponentProps<"textarea"> & { takesFocus?: boolean };

/** Enter submits its form, and Shift+Enter starts a new line. */
export function TextBox({ takesFocus, onKeyDown, ...props }: TextBoxProps): ReactNode {
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (!takesFocus || !box.current) return;
    box.current.focus();
    box.current.selectionStart = box.current.value.length;
  }, [takesFocus]);
  return (
    <textarea
      {...props}
      ref={box}
      rows={1}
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
