import type { ComponentChildren } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { format, parseNumber, t } from "../language";
import { Prose } from "./ProblemNote";
import { toast } from "./surfaces";

interface Labelled {
  label: string;
  /** Leaves the label to screen readers. */
  hideLabel?: boolean;
  hint?: string | null;
  error?: string;
  disabled?: boolean;
  class?: string;
}

interface Holding<T> extends Labelled {
  value: T;
  onChange: (value: T) => void;
}

interface Control {
  id: string;
  class: string;
  disabled?: boolean;
  "aria-invalid": boolean;
  "aria-describedby"?: string;
}

/** A label, a control, and the hint or error under it. */
export function Field(props: Labelled & { children: (control: Control) => ComponentChildren }) {
  const { label, hideLabel, hint, error, disabled } = props;
  const id = useId();
  const under = error ?? hint;
  const described = under ? `${id}-note` : undefined;
  return (
    <div class={`field ${props.class ?? ""}`}>
      <label for={id} class={hideLabel ? "unseen" : undefined}>
        {label}
      </label>
      {props.children({ id, class: "input", disabled, "aria-invalid": !!error, "aria-describedby": described })}
      {under && (
        <p id={described} class={error ? "small bad" : "small muted"} role={error ? "alert" : undefined}>
          <Prose words={under} />
        </p>
      )}
    </div>
  );
}

interface Typed {
  placeholder?: string;
  search?: boolean;
  secret?: boolean;
  autofocus?: boolean;
  maxLength?: number;
}

export function TextField(props: Holding<string> & Typed) {
  const { value, onChange, search, secret, placeholder, autofocus, maxLength } = props;
  const shared = { value, placeholder, autofocus, maxLength, autocomplete: "off" };
  return (
    <Field {...props}>
      {(control) => (
        <input
          {...control}
          {...shared}
          {...(search ? { type: "search" } : secret ? { type: "password" } : { type: "text" })}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

interface Bounds {
  min?: number | null;
  max?: number | null;
  whole?: boolean;
  /** The value is a share, and is shown and typed as a percentage. */
  percent?: boolean;
}

/** Takes numbers as the language writes them. What it cannot take stays in the field, with the reason. */
export function NumberField(props: Holding<number> & Bounds) {
  const { value, onChange, percent } = props;
  const [typed, setTyped] = useState<string>();
  const [error, setError] = useState<string>();
  const forget = () => (setTyped(undefined), setError(undefined));
  useEffect(() => (error ? forget() : undefined), [value]);
  const commit = (text: string) => {
    const read = parseNumber(text);
    const number = read !== undefined && percent ? Number((read / 100).toPrecision(15)) : read;
    const refusal = refuse(number, props);
    if (refusal || number === undefined) return setError(refusal);
    forget();
    if (number !== value) onChange(number);
  };
  const input = (control: Control) => (
    <input
      {...control}
      type="text"
      inputMode={(props.min ?? -1) < 0 ? "text" : "decimal"}
      autocomplete="off"
      data-refused={error && props.label}
      value={typed ?? format.number(percent ? value * 100 : value, 8)}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onBlur={() => typed !== undefined && commit(typed)}
      onKeyDown={(event) => event.key === "Enter" && typed !== undefined && commit(typed)}
    />
  );
  return (
    <Field {...props} error={error ?? props.error}>
      {(control) =>
        percent ? (
          <div class="with-unit">
            {input(control)}
            <span>%</span>
          </div>
        ) : (
          input(control)
        )
      }
    </Field>
  );
}

/** A refused field keeps its old value, which a run would quietly use. So this goes to that field instead. */
export const unlessRefused = (run: () => void) => () => {
  const field = document.querySelector<HTMLElement>("[data-refused]");
  if (!field) return run();
  field.focus({ preventScroll: true });
  field.scrollIntoView({ block: "center" });
  const name = field.dataset.refused;
  toast(t(`Correct “${name}” first`, `Corrige primero «${name}»`));
};

function refuse(number: number | undefined, { min, max, whole, percent }: Bounds) {
  const shown = (bound: number) => (percent ? format.percent(bound, 0) : format.number(bound, 8));
  if (number === undefined) return t("Type a number, such as 1,250.5 or 500k", "Escribe un número, como 1250,5 o 500k");
  if (whole && !Number.isInteger(number)) return t("Type a whole number", "Escribe un número entero");
  if (min != null && number < min) return t(`The least is ${shown(min)}`, `El mínimo es ${shown(min)}`);
  if (max != null && number > max) return t(`The most is ${shown(max)}`, `El máximo es ${shown(max)}`);
  return undefined;
}

export interface Option<T extends string = string> {
  id: T;
  name: string;
}

export function Select<T extends string>(props: Holding<T> & { options: readonly Option<T>[] }) {
  const { value, onChange, options } = props;
  return (
    <Field {...props}>
      {(control) => (
        <select {...control} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
          {options.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Toggle({ label, value, onChange, hint, disabled, class: extra }: Holding<boolean>) {
  const id = useId();
  return (
    <div class={`field ${extra ?? ""}`}>
      <div>
        <label class="toggle">
          <input
            type="checkbox"
            role="switch"
            checked={value}
            disabled={disabled}
            aria-describedby={hint ? id : undefined}
            onChange={(event) => onChange(event.currentTarget.checked)}
          />
          {label}
        </label>
      </div>
      {hint && (
        <p id={id} class="small muted">
          <Prose words={hint} />
        </p>
      )}
    </div>
  );
}
