// A number of the scenario, and the values to try for it.

import { t } from "../language";
import { NumberField } from "../ui";
import { LeverPicker } from "./LeverPicker";
import { allowed, leverAt, numericLevers, spellAs, type Lever } from "./levers";
import type { Bench } from "./question";

export interface Range {
  path: string;
  from: number;
  to: number;
  /** Without one, a round step is chosen. */
  step?: number;
}

/** The next of 1, 2 or 5 times a power of ten. */
function roundStep(least: number) {
  const rounds = [1, 2, 5, 10].map((digit) => Number(`${digit}e${Math.floor(Math.log10(least))}`));
  return rounds.find((it) => it >= least) ?? 1;
}

/** From and to about these multiples of the lever's value. */
export function rangeAround({ path, value, setting }: Lever, [less, more]: readonly [number, number]): Range {
  const [size, grain] = [Number(value), roundStep(Math.abs(Number(value)) / 10)];
  const near = (end: number) => Math.round(end / grain) * grain || end;
  const ends = size ? [near(size * less), near(size * more)] : [0, setting.percent ? 0.5 : 100];
  const [from, to] = [allowed(Math.min(...ends), setting, 3), allowed(Math.max(...ends), setting, 3)];
  return { path, from, to: to > from ? to : allowed(from + 1, setting, 15) };
}

/** The range's own, or a round one that makes at most so many steps. */
export const stepOf = ({ path, from, to, step }: Range, steps: number, bench: Bench) =>
  step ?? Math.max(roundStep(Math.abs(to - from) / steps), Number(!!leverAt(path, bench)?.setting.whole));

export const isReversed = ({ from, to }: Range) => from >= to;

interface Props {
  bench: Bench;
  range: Range;
  onChange: (range: Range) => void;
  /** The multiples that a newly picked number starts with. */
  around: readonly [number, number];
  /** Shows the step too. */
  step?: { value: number; error: string | undefined };
}

export function RangeFields({ bench, range, onChange, around, step }: Props) {
  const lever = leverAt(range.path, bench);
  if (!lever) return null;
  const { min, max, whole, percent } = lever.setting;
  const bounds = { min, max, whole, percent };
  const now = spellAs(lever, lever.value, bench);
  const reversed = t("It must end above where it starts", "Debe acabar por encima de donde empieza");
  return (
    <>
      <LeverPicker
        levers={numericLevers(bench)}
        lever={lever}
        onChange={(next) => onChange(rangeAround(next, around))}
      />
      <div class="lab-fields" key={range.path}>
        <NumberField
          {...bounds}
          label={t("From", "Desde")}
          value={range.from}
          onChange={(from) => onChange({ ...range, from })}
        />
        <NumberField
          {...bounds}
          label={t("To", "Hasta")}
          value={range.to}
          error={isReversed(range) ? reversed : undefined}
          onChange={(to) => onChange({ ...range, to })}
        />
        {step && (
          <NumberField
            {...{ whole, percent, ...step }}
            min={0}
            label={t("Step", "Paso")}
            onChange={(step) => onChange({ ...range, step })}
          />
        )}
      </div>
      <p class="small muted">{t(`It is ${now} now.`, `Ahora vale ${now}.`)}</p>
    </>
  );
}
