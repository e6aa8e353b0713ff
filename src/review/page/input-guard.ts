/** Keys that come closer together than this are one burst of typing, which no marker can have aimed at a new sight. */
const PAUSE_MS = 350;
/** These decide nothing about the student who is shown, so they may follow a decision at once. */
const HARMLESS_KEYS = ["u", "q", "m", "o", "h", "/", "Escape", "ArrowLeft", "ArrowRight"];

/**
 * Makes keys and clicks act on what the marker saw. Keys that are typed while a decision is being saved are held, and
 * are played once the page shows its outcome. If the page then shows something that they cannot have been meant for,
 * the rest of that burst is dropped.
 */
export class InputGuard {
  readonly #held: KeyboardEvent[] = [];
  readonly #onDrop: () => void;
  #saving = 0;
  #isPlaying = false;
  #lastInputAt = 0;
  #lastShortcut: KeyboardEvent | undefined;
  #doubt: "next key" | "whole burst" | undefined;

  constructor(onDrop: () => void) {
    this.#onDrop = onDrop;
    addEventListener("keydown", (event) => this.#onKey(event), true);
    addEventListener("click", (event) => this.#onClick(event), true);
  }

  async holdDuring<T>(work: Promise<T>): Promise<T> {
    this.#saving++;
    try {
      return await work;
    } finally {
      this.#saving--;
      void this.#play();
    }
  }

  /** The page has moved on by itself, or has put a question. */
  dropRestOfBurst(): void {
    this.#doubt = "next key";
  }

  #onKey(event: KeyboardEvent): void {
    if (!event.isTrusted || event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
    const mustWait = this.#saving > 0 || this.#isPlaying;
    if (!this.#isEcho(event) && !mustWait && !this.#drops(event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (mustWait && !event.repeat) this.#held.push(event);
  }

  /** A key that has opened a form and is pressed again at once would become the first letter of the reason. */
  #isEcho(event: KeyboardEvent): boolean {
    const shortcut = this.#lastShortcut;
    const isInForm = event.target instanceof HTMLInputElement;
    this.#lastShortcut = isInForm ? undefined : event;
    const isSameLetter = event.key.length === 1 && shortcut?.key === event.key;
    return isInForm && isSameLetter && event.timeStamp - shortcut.timeStamp < PAUSE_MS;
  }

  #onClick(event: MouseEvent): void {
    // A key on a focused button makes a click too, and that key has been judged already.
    if (event.detail === 0 || !(event.target as Element).closest?.(".decide button, dialog button")) return;
    const isHasty = this.#doubt && event.timeStamp - this.#lastInputAt < PAUSE_MS;
    this.#lastInputAt = event.timeStamp;
    if (event.detail === 1 && this.#saving === 0 && !isHasty) {
      this.#doubt = undefined;
      return;
    }
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  #drops({ key, timeStamp }: KeyboardEvent, wasHeld = false): boolean {
    const isNewBurst = !wasHeld && timeStamp - this.#lastInputAt >= PAUSE_MS;
    this.#lastInputAt = timeStamp;
    if (isNewBurst || (this.#doubt === "next key" && HARMLESS_KEYS.includes(key))) this.#doubt = undefined;
    if (this.#doubt === "next key") this.#onDrop();
    this.#doubt &&= "whole burst";
    return this.#doubt !== undefined;
  }

  async #play(): Promise<void> {
    if (this.#isPlaying) return;
    this.#isPlaying = true;
    for (;;) {
      // The page is drawn in microtasks, which are all over by the next task.
      await new Promise((resolve) => setTimeout(resolve));
      const event = this.#saving === 0 && this.#held.shift();
      if (!event) break;
      if (!this.#drops(event, true)) press(event);
    }
    this.#isPlaying = false;
  }
}

/** A browser gives a key that a script sends no effect of its own, so what it does in a form is done here. */
function press({ key, shiftKey }: KeyboardEvent): void {
  const target = document.activeElement ?? document.body;
  if (!target.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey, bubbles: true, cancelable: true }))) return;
  if (target instanceof HTMLButtonElement && key === "Enter") target.click();
  if (!(target instanceof HTMLInputElement)) return;
  const controls = [...(target.form?.querySelectorAll<HTMLElement>("input, button") ?? [])];
  if (key === "Enter") target.form?.requestSubmit();
  if (key === "Tab") {
    const next = controls[controls.indexOf(target) + (shiftKey ? -1 : 1)];
    next?.focus();
    if (next instanceof HTMLInputElement) next.select();
  }
  if (key !== "Backspace" && [...key].length > 1) return;
  const [start, end] = [target.selectionStart ?? 0, target.selectionEnd ?? 0];
  if (key === "Backspace") target.setRangeText("", start === end ? Math.max(start - 1, 0) : start, end, "end");
  else target.setRangeText(key, start, end, "end");
  target.dispatchEvent(new Event("input", { bubbles: true }));
}
