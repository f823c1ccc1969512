import { signal, type Signal } from "@preact/signals";

/**
 * A signal that the browser keeps between visits and shares between tabs. `check` turns whatever was kept into a
 * value, or gives `undefined`. A key ends in its format's version, so a later format leaves the earlier one alone.
 */
export function stored<T>(
  key: string,
  fallback: T,
  check: (kept: unknown) => T | undefined,
  place: "localStorage" | "sessionStorage" = "localStorage",
): Kept<T> {
  const name = `liza.${key}`;
  const read = () => {
    try {
      return check(JSON.parse(window[place].getItem(name) ?? "null")) ?? fallback;
    } catch {
      return fallback;
    }
  };
  const state = signal(read());
  addEventListener("storage", (event) => event.key === name && (state.value = read()));
  const keep = (value: T) => {
    state.value = value;
    try {
      window[place].setItem(name, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  };
  return Object.assign(state, { keep });
}

export interface Kept<T> extends Signal<T> {
  /** Sets the value, and says whether the browser had room to keep it. */
  keep(value: T): boolean;
}

export const oneOf =
  <const T>(...choices: T[]) =>
  (kept: unknown) =>
    choices.find((choice) => choice === kept);
