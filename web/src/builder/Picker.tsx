// The parts that the pickers of presets and of cards share.

import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import type { Entry } from "../api/builder";
import { fold, t } from "../language";
import { Empty, Icon, Prose, TextField } from "../ui";

/** Whether every word that was typed is in one of the texts. */
export const matches = (search: string, ...texts: (string | null)[]) =>
  fold(search)
    .split(/\s+/)
    .every((word) => fold(texts.join(" ")).includes(word));

export function Search({ value, onChange }: { value: string; onChange: (value: string) => void }) {
  const label = t("Search", "Buscar");
  // On a phone the keyboard would cover the cards.
  const autofocus = matchMedia("(hover: hover)").matches;
  return <TextField search hideLabel {...{ label, value, onChange, autofocus }} placeholder={`${label}…`} />;
}

export function Offers({ children }: { children: ComponentChildren[] }) {
  if (children.length === 0) return <Empty icon="search">{t("Nothing matches.", "No hay coincidencias.")}</Empty>;
  return <ul class="plain columns offers">{children}</ul>;
}

interface Props {
  name: string;
  art: ComponentChildren;
  onPick: () => void;
  chosen?: boolean;
  /** Why it cannot be picked. */
  refusal?: string;
  /** A second button. */
  action?: ComponentChildren;
  children: ComponentChildren;
}

/** A card that is picked by a click anywhere on it. */
export function Offer({ name, art, onPick, chosen, refusal, action, children }: Props) {
  const id = useId();
  return (
    <li class={`offer ${chosen ? "chosen" : ""} ${refusal ? "refused" : ""}`}>
      <div class="offer-head">
        {art}
        <button
          type="button"
          class="offer-pick"
          aria-current={chosen}
          aria-disabled={!!refusal}
          aria-describedby={id}
          onClick={refusal ? undefined : onPick}
        >
          {name}
        </button>
        {action}
      </div>
      <div id={id} class="offer-body">
        {refusal && (
          <p class="caveat bad">
            <Icon name="lock" size={14} />
            <span>
              <Prose words={refusal} />
            </span>
          </p>
        )}
        {children}
      </div>
    </li>
  );
}

export interface Figure {
  name: string;
  value: string;
  changed?: boolean;
}

export function Figures({ figures }: { figures: Figure[] }) {
  if (figures.length === 0) return null;
  return (
    <dl class="figures">
      {figures.map(({ name, value, changed }) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd class={changed ? "warn" : undefined}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** What the ruleset's author guessed, and what is left out. */
export function Caveats({ entry: { assumed, unmodelled } }: { entry: Entry }) {
  return (
    <>
      {unmodelled && (
        <p class="caveat warn">
          <Icon name="warning" size={14} />
          <span>
            <b>{t("Not simulated:", "Sin simular:")}</b> <Prose words={unmodelled} />
          </span>
        </p>
      )}
      {assumed.length > 0 && (
        <p class="caveat muted">
          <Icon name="info" size={14} />
          <span>
            <b>{t("Assumed:", "Supuesto:")}</b> <Prose words={assumed.join("; ")} />
          </span>
        </p>
      )}
    </>
  );
}
