// Words stand in both languages at their point of use, so neither can be missing. A component that calls any of
// these renders again when the language changes.

import { oneOf, stored } from "./stored";

export type Language = "en" | "es";
export type Words = Record<Language, string>;

export const language = stored<Language>(
  "language.1",
  /^es\b/.test(navigator.language) ? "es" : "en",
  oneOf("en", "es"),
);

export const t = (en: string, es: string) => (language.value === "es" ? es : en);

/** For words that are kept before they are shown, and for the lab's own texts. */
export const say = (words: Words | string) => (typeof words === "string" ? words : words[language.value]);

const formats = new Map<string, Intl.NumberFormat>();

function formatted(value: number, options: Intl.NumberFormatOptions) {
  const key = language.value + JSON.stringify(options);
  const known = formats.get(key) ?? new Intl.NumberFormat(language.value, { signDisplay: "negative", ...options });
  formats.set(key, known);
  return known.format(value);
}

const fixed = (decimals: number) => ({ minimumFractionDigits: decimals, maximumFractionDigits: decimals });

export const format = {
  /** With up to `decimals` decimals: 2,640,000 or 0.45. */
  number: (value: number, decimals = 2) => formatted(value, { maximumFractionDigits: decimals }),
  fixed: (value: number, decimals = 1) => formatted(value, fixed(decimals)),
  /** 2.64M, where room is short. */
  compact: (value: number) =>
    formatted(
      value,
      Math.abs(value) < 10_000
        ? { maximumFractionDigits: Math.abs(value) < 100 ? 2 : 0 }
        : { notation: "compact", maximumSignificantDigits: 3 },
    ),
  /** Of a share: 0.523 is 52.3%. */
  percent: (share: number, decimals = 1) => formatted(share, { style: "percent", ...fixed(decimals) }),
  /** +1.2 or -0.4. */
  signed: (value: number, decimals = 1) => formatted(value, { signDisplay: "exceptZero", ...fixed(decimals) }),
  /** 2:05, of seconds. */
  clock: (seconds: number) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`,
  list: (items: string[]) => new Intl.ListFormat(language.value).format(items),
};

const POWERS: Record<string, number> = { k: 3, mil: 3, m: 6 };

/** Reads a number as the current language writes it, in full or as 2.6M. Marks between thousands must be in their places. */
export function parseNumber(typed: string): number | undefined {
  const bare = typed.replace(/[\s%]/g, "").replace("−", "-").toLowerCase();
  const [text = "", suffix = ""] = bare.split(/(k|mil|m)$/);
  const [group, point] = language.value === "es" ? [".", ","] : [",", "."];
  const isGrouped = new RegExp(`^[-+]?[1-9]\\d{0,2}([${group}]\\d{3})+([${point}]\\d*)?$`).test(text);
  const plain = (isGrouped ? text.replaceAll(group, "") : text).replace(",", ".");
  const number = Number(`${plain}e${POWERS[suffix] ?? 0}`);
  return /^[-+]?(\d+\.?\d*|\.\d+)$/.test(plain) && Number.isFinite(number) ? number : undefined;
}

/** For searching in any letter case, with or without accents. */
export const fold = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
