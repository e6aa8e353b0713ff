import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Edit, replaces } from "../../model/decision.ts";
import { describeChange } from "../../report/decision-words.ts";
import { usePage } from "../../report/page/context.ts";
import { useKeys } from "../../report/page/keys.ts";
import { count } from "../../report/wording.ts";
import { useConnection } from "./connection.ts";

const MAX_LISTED = 3;

export interface Field {
  name: string;
  label: string;
  value?: string | number;
  kind?: "points" | "whole" | "words";
  isOptional?: boolean;
  choices?: { value: string; label: string }[];
}

/** A decision that the page offers. One with `fields` asks for them first. */
export interface Offer {
  key?: string;
  label: string;
  fields?: Field[];
  edits(answers: Record<string, string>): Edit[];
}

export function reasonField(value = ""): Field {
  return { name: "reason", label: "Reason, which the student sees", value, kind: "words" };
}

interface KeyButtonProps {
  shortcut?: string;
  onPress(): void;
  isPressed?: boolean;
  isDisabled?: boolean;
  children: ComponentChildren;
}

/** A button that shows its key, and answers to it. */
export function KeyButton({ shortcut, onPress, isPressed, isDisabled, children }: KeyButtonProps): VNode {
  useKeys(shortcut && !isDisabled ? { [shortcut]: onPress } : {});
  return (
    <button
      type="button"
      class="button"
      aria-keyshortcuts={shortcut}
      aria-pressed={isPressed}
      disabled={isDisabled}
      onClick={onPress}
    >
      {shortcut && <kbd>{shortcut}</kbd>}
      {children}
    </button>
  );
}

/** A button for each offer. */
export function Offers({ offers }: { offers: Offer[] }): VNode {
  const connection = useConnection();
  const [opened, setOpened] = useState<Offer | undefined>(undefined);
  // The form outlasts its button, since another tab may settle the matter while the marker is writing.
  const asked = offers.find(({ label }) => label === opened?.label) ?? opened;
  const take = (offer: Offer): void => {
    if (offer.fields) setOpened(offer);
    else void connection.decide({ label: offer.label, edits: offer.edits({}) });
  };
  return (
    <>
      <div class="row">
        {offers.map((offer) => (
          <KeyButton key={offer.label} shortcut={offer.key} onPress={() => take(offer)}>
            {offer.label}
          </KeyButton>
        ))}
      </div>
      {asked && <Ask key={asked.label} offer={asked} onClose={() => setOpened(undefined)} />}
    </>
  );
}

/** The form of one offer. It says what the decision would replace, and stays open if the decision is refused. */
export function Ask({ offer, onClose }: { offer: Offer; onClose(): void }): VNode {
  const [connection, page] = [useConnection(), usePage()];
  const [{ seen, replaced }] = useState(() => {
    const blanks = Object.fromEntries((offer.fields ?? []).map(({ name }) => [name, ""]));
    const replaced = offer.edits(blanks).flatMap((edit) => {
      const state = edit.kind === "add" && connection.students.get(edit.student);
      if (!state) return [];
      return state.decisions
        .filter(({ standing, change }) => standing === "applied" && replaces(edit.change, change))
        .map(({ change }) => page.masked(`"${describeChange(change)}"`, state.result));
    });
    return { seen: connection.version, replaced };
  });
  const { label } = offer;
  const isWarned = replaced.length > 0;
  const more = replaced.length > MAX_LISTED ? `, and ${count(replaced.length - MAX_LISTED, "other decision")}` : "";
  return (
    <Form
      title={label}
      fields={offer.fields ?? []}
      warning={isWarned ? `This replaces ${replaced.slice(0, MAX_LISTED).join(", ")}${more}.` : undefined}
      action="Save"
      onSubmit={(answers, close) =>
        void connection.decide({ label, edits: offer.edits(answers), seen, isWarned }, close)
      }
      onClose={onClose}
    />
  );
}

interface FormProps {
  title: string;
  fields: Field[];
  warning?: string;
  action: string;
  onSubmit(answers: Record<string, string>, close: () => void): void;
  onClose(): void;
}

/** Enter submits, and Escape closes. While it is open, what is typed goes into it, and never runs as shortcuts. */
export function Form({ title, fields, warning, action, onSubmit, onClose }: FormProps): VNode {
  const connection = useConnection();
  const form = useRef<HTMLFormElement>(null);
  const lastFocused = useRef<HTMLElement | undefined>(undefined);
  useLayoutEffect(() => {
    const first = form.current?.querySelector<HTMLElement>("input, button");
    first?.focus();
    if (first instanceof HTMLInputElement) first.select();
  }, []);
  useLayoutEffect(() => {
    const regainFocus = (event: KeyboardEvent): void => {
      const isElsewhere = !(event.target as Element).closest?.("form, input, dialog");
      if (!isElsewhere || event.ctrlKey || event.metaKey || (event.key.length > 1 && event.key !== "Escape")) return;
      event.stopImmediatePropagation();
      if (event.key === "Escape") close();
      else lastFocused.current?.focus();
    };
    addEventListener("keydown", regainFocus, true);
    return () => removeEventListener("keydown", regainFocus, true);
  });
  function close(): void {
    if (form.current?.contains(document.activeElement)) document.querySelector("main")?.focus({ preventScroll: true });
    onClose();
    connection.dismissFailure();
  }
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const typed = [...new FormData(event.currentTarget as HTMLFormElement)];
    onSubmit(Object.fromEntries(typed.map(([name, value]) => [name, String(value).trim()])), close);
  }
  return (
    <form
      ref={form}
      class="ask"
      onSubmit={submit}
      onFocusIn={({ target }) => {
        lastFocused.current = target as HTMLElement;
      }}
      onKeyDown={({ key }) => key === "Escape" && close()}
    >
      <b>{title}</b>
      {warning && <p class="warning">{warning}</p>}
      {fields.map((field) => (
        <Input key={field.name} field={field} />
      ))}
      <button type="submit" class="button">
        {action}
      </button>
      <button type="button" class="button" onClick={close}>
        Cancel
      </button>
    </form>
  );
}

function Input({ field: { name, label, value = "", kind, isOptional, choices } }: { field: Field }): VNode {
  const points =
    kind === "points" &&
    ({
      inputMode: "decimal",
      pattern: "\\s*(\\d*\\.?\\d+|\\d+,\\d\\d?)\\s*",
      title: "A number without a sign, like 2.5",
    } as const);
  return (
    <label class={kind === "words" ? "wide" : undefined}>
      {label}
      <input
        name={name}
        defaultValue={String(value)}
        required={!isOptional}
        autocomplete="off"
        list={choices && `${name}-choices`}
        {...points}
        {...(kind === "whole" && { inputMode: "numeric", pattern: "\\s*\\d+\\s*", title: "A whole number" })}
        {...(kind === "words" && !isOptional && { pattern: ".*\\S.*", title: "Some words" })}
      />
      {choices && (
        <datalist id={`${name}-choices`}>
          {choices.map((choice) => (
            <option key={choice.value} value={choice.value}>
              {choice.label}
            </option>
          ))}
        </datalist>
      )}
    </label>
  );
}
