import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Edit } from "../../model/decision.ts";
import { useKeys } from "../../report/page/keys.ts";
import { useConnection } from "./connection.ts";

export interface Field {
  name: string;
  label: string;
  value?: string | number;
  kind?: "points" | "words";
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

/** A button for each offer. `about` says whom they are for, in the line that confirms a decision. */
export function Offers({ offers, about }: { offers: Offer[]; about: string }): VNode {
  const connection = useConnection();
  const [open, setOpen] = useState<string | undefined>(undefined);
  const asked = offers.find(({ label }) => label === open);
  const take = (offer: Offer): void => {
    if (offer.fields) setOpen(offer.label);
    else void connection.decide(`${offer.label} (${about})`, offer.edits({}));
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
      {asked && <Ask key={asked.label} offer={asked} about={about} onClose={() => setOpen(undefined)} />}
    </>
  );
}

/** The form of one offer. Enter saves, and Escape closes. It stays open if the decision is refused. */
export function Ask({ offer, about, onClose }: { offer: Offer; about: string; onClose(): void }): VNode {
  const connection = useConnection();
  const form = useRef<HTMLFormElement>(null);
  const isSaving = useRef(false);
  useLayoutEffect(() => {
    const first = form.current?.querySelector("input");
    first?.focus();
    first?.select();
  }, []);
  function close(): void {
    if (form.current?.contains(document.activeElement)) document.querySelector("main")?.focus({ preventScroll: true });
    onClose();
  }
  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (isSaving.current || !form.current) return;
    const answers = Object.fromEntries(
      [...new FormData(form.current)].map(([name, value]) => [name, String(value).trim()]),
    );
    isSaving.current = true;
    if (await connection.decide(`${offer.label} (${about})`, offer.edits(answers))) close();
    isSaving.current = false;
  }
  return (
    <form ref={form} class="ask" onSubmit={submit} onKeyDown={({ key }) => key === "Escape" && close()}>
      <b>{offer.label}</b>
      {offer.fields?.map((field) => (
        <Input key={field.name} field={field} />
      ))}
      <button type="submit" class="button">
        Save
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
    ({ inputMode: "decimal", pattern: "\\s*\\d*[.,]?\\d+\\s*", title: "Points, like 2.5" } as const);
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
