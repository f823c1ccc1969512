// The parts that answers are made of.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Difference, Parameter, Rate } from "../api/lab";
import { Bars, Curves } from "../charts";
import { format, t } from "../language";
import { Button, Prose, Table, type Tone } from "../ui";
import { Applied } from "./Apply";
import { leverAt, titleOf } from "./levers";
import type { Bench } from "./question";
import { colorOf, interval, percent, points, roundPercent, toneOf } from "./words";

interface Parent {
  children?: ComponentChildren;
}

/** The answer in a sentence, with its reasons and the button that acts on it. */
export function Verdict(props: Parent & { tone?: Tone; headline: string; action?: ComponentChildren }) {
  return (
    <div class="stack tight">
      <div class="lab-verdict" data-tone={props.tone}>
        <div class="grow">
          <h3>{props.headline}</h3>
          {props.children}
        </div>
        {props.action}
      </div>
      <Applied />
    </div>
  );
}

export function Section({ title, aside, children }: Parent & { title: string; aside?: string }) {
  return (
    <div class="stack tight">
      <div class="lab-section">
        <h3>{title}</h3>
        {aside && <span class="small muted">{aside}</span>}
      </div>
      {children}
    </div>
  );
}

/** Things that were left out, each with why. */
export function Reasons({ title, items }: { title: string; items: { name: string; reason: string }[] }) {
  if (items.length === 0) return null;
  return (
    <Section title={title}>
      {items.map(({ name, reason }) => (
        <p class="small">
          <b>{name}:</b> <Prose words={reason} />
        </p>
      ))}
    </Section>
  );
}

interface Listed {
  name: ComponentChildren;
  figures: ComponentChildren[];
  action?: ComponentChildren;
  isMarked?: boolean;
}

/** `titles` are of the names, and then of each figure. It begins with so many rows `shown`, and the marked. */
export function Listing(props: { label: string; titles: string[]; rows: Listed[]; shown?: number }) {
  const { label, titles, shown = 27 } = props;
  const [isWhole, setIsWhole] = useState(false);
  const few = props.rows.filter(({ isMarked }, index) => isMarked || index < shown);
  const [rows, count] = [isWhole ? props.rows : few, props.rows.length];
  return (
    <div class="lab-listing">
      <Table label={label}>
        <thead>
          <tr>
            {titles.map((title, index) => (
              <th scope="col" class={index > 0 ? "figure" : undefined}>
                {title}
              </th>
            ))}
            <th scope="col">
              <span class="unseen">{t("Action", "Acción")}</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, figures, action, isMarked }) => (
            <tr class={isMarked ? "marked" : undefined}>
              <th scope="row">{name}</th>
              {figures.map((figure) => (
                <td class="figure">{figure}</td>
              ))}
              <td class="lab-action">{action}</td>
            </tr>
          ))}
        </tbody>
      </Table>
      {few.length < count && (
        <Button
          kind="quiet"
          size="small"
          icon={isWhole ? "up" : "down"}
          aria-expanded={isWhole}
          onClick={() => setIsWhole(!isWhole)}
        >
          {isWhole ? t("Show fewer", "Ver menos") : t(`Show all ${count}`, `Ver las ${count} filas`)}
        </Button>
      )}
    </div>
  );
}

type Rated = Pick<Rate, "win_rate" | "low" | "high">;

export const RateFigure = ({ rate }: { rate: Rated }) => (
  <>
    <b>{percent(rate.win_rate)}</b>
    <small class="muted">{interval(rate, percent)}</small>
  </>
);

export const GainFigure = ({ gain }: { gain: Difference }) => (
  <>
    <b class={toneOf(gain.verdict)}>{points(gain.delta)}</b>
    <small class="muted">{interval(gain, points)}</small>
  </>
);

export const gainTitle = () => t("Gain, in points", "Ganancia, en puntos");
export const whiskersNote = () => t("with 95% intervals", "con intervalos del 95 %");

const ends = (all: Pick<Rate, "low" | "high">[]) => ({ low: all.map((it) => it.low), high: all.map((it) => it.high) });

export function GainBars({ axis, names, gains }: { axis: string; names: string[]; gains: Difference[] }) {
  const title = t("Points of win rate gained", "Puntos de tasa de victorias ganados");
  return (
    <Section title={title} aside={whiskersNote()}>
      <Bars
        {...{ axis, label: title, categories: names, spell: points }}
        series={[{ name: gainTitle(), values: gains.map((it) => it.delta), ...ends(gains) }]}
        colors={gains.map((it) => colorOf(it.verdict))}
      />
    </Section>
  );
}

export const rateSeries = (name: string, rates: Rated[]) => ({
  name,
  color: "var(--side-0)",
  values: rates.map((it) => it.win_rate),
  ...ends(rates),
});

export function RateBars({
  title,
  axis,
  names,
  rates,
}: {
  title: string;
  axis: string;
  names: string[];
  rates: Rated[];
}) {
  const series = [rateSeries(t("Wins", "Gana"), rates)];
  return (
    <Section title={title} aside={whiskersNote()}>
      <Bars {...{ axis, series }} label={title} categories={names} spell={roundPercent} />
    </Section>
  );
}

/** A varied number's name, and how to write its values: in full, and where room is short. */
export function scaleOf({ path, name, percent: isShare }: Parameter, bench: Bench) {
  const lever = leverAt(path, bench);
  const share = (value: number) => `${format.number(value * 100, 6)}${t("%", "\u00a0%")}`;
  const write = isShare || lever?.setting.percent ? share : (value: number) => format.number(value, 8);
  const short = (value: number) => (Math.abs(value) < 100_000 ? write(value) : format.compact(value));
  return { name: lever ? titleOf(lever) : name, now: lever && Number(lever.value), write, short };
}

interface Along {
  scale: ReturnType<typeof scaleOf>;
  title: string;
  places: number[];
  rates: Rated[];
  target?: number;
  onPick?: (index: number) => void;
}

/** The win rate along one number. */
export function RateCurve({ scale, title, places, rates, target, onPick }: Along) {
  const line = (values: number[]) => ({ name: t("The target", "El objetivo"), color: "var(--series-4)", values });
  const series = [rateSeries(title, rates), ...(target === undefined ? [] : [line(places.map(() => target))])];
  return (
    <Section title={title} aside={t("the band is the 95% interval", "la banda es el intervalo del 95 %")}>
      <Curves
        {...{ places, series, onPick }}
        label={title}
        axis={scale.name}
        height={280}
        spell={roundPercent}
        spellPlace={scale.short}
      />
    </Section>
  );
}
