import { useLayoutEffect } from "preact/hooks";

/** Calls an action when its key is pressed, unless the reader is typing. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const isTyping = event.target instanceof Element && event.target.closest("form, input, select, dialog");
      const action = actions[event.key];
      if (!action || isTyping || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      // A key that is held down must not decide for a row of students.
      if (!event.repeat || event.key.startsWith("Arrow")) action();
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  });
}
