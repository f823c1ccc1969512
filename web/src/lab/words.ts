// Figures and names as the answers write them.

import type { Difference, Rate, Verdict } from "../api/lab";
import { format, t } from "../language";
import { unitName, type Current } from "../scenario";
import type { Tone } from "../ui";
import type { Effort } from "./question";

/** A difference between two win rates. A small one gets a second decimal, so that it does not read as none. */
export const points = (share: number) => format.signed(share * 100, share && Math.abs(share) < 0.001 ? 2 : 1);
export const unsignedPoints = (share: number) => points(Math.abs(share)).replace("+", "");
export const percent = (share: number) => format.percent(share);
export const roundPercent = (share: number) => format.percent(share, Math.round(share * 1000) % 10 ? 1 : 0);

export function interval({ low, high }: Pick<Rate, "low" | "high">, write: (value: number) => string) {
  return t(`${write(low)} to ${write(high)}`, `${write(low)} a ${write(high)}`);
}

/** Whether any fight finished to give the rate a meaning. */
export const isMeasured = (rate: Rate) => rate.fights > rate.faults;

export const changedNoFight = ({ gained, lost }: Difference) => gained + lost === 0;

export const toneOf = (verdict: Verdict) =>
  (({ better: "good", worse: "bad" }) as Partial<Record<Verdict, Tone>>)[verdict];

export const colorOf = (verdict: Verdict) => `var(--${toneOf(verdict) ?? "series-7"})`;

export const verdictWord = (verdict: Verdict) =>
  ({
    better: t("better", "mejor"),
    worse: t("worse", "peor"),
    noise: t("within the noise", "dentro del ruido"),
    same: t("the same", "igual"),
  })[verdict];

/** A side of one goes by its unit's name. */
export function sideName({ scenario, catalog }: Current, index = 0) {
  const { name = "", unit: [only, ...rest] = [] } = scenario.side[index] ?? {};
  if (only && rest.length === 0) return unitName(only, catalog);
  return name.length === 1 ? t(`Side ${name}`, `El bando ${name}`) : name;
}

/** The side that an answer speaks for. */
export const askedSide = (bench: Current, { side = "1" }: Effort) => sideName(bench, Number(side) - 1);

export const winsOf = (side: string) => t(`${side} wins`, `${side} gana`);
