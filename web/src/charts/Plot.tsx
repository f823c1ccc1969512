// A themed canvas with its legend, and the same figures as a table for the keyboard and for screen readers.

import "./charts.css";
import type { Chart, ChartConfiguration } from "chart.js";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { language, t } from "../language";
import { theme } from "../shell/theme";
import { Broken, Table } from "../ui";

export interface Series {
  name: string;
  /** A token, such as `var(--side-0)`. By default, the next of the series' colours. */
  color?: string;
  values: readonly number[];
  /** The ends of each value's interval. */
  low?: readonly number[];
  high?: readonly number[];
}

export interface Plotted {
  /** What the chart shows, for those who cannot see it. */
  label: string;
  series: readonly Series[];
  /** Writes a value. */
  spell: (value: number) => string;
  /** What the categories, or the places along the axis, are. */
  axis: string;
  height?: number;
  /** Makes each value something to click, and a button in the table. */
  onPick?: (index: number, series: number) => void;
}

/** A token as a colour that a canvas takes. */
export type Paint = (token: string, opacity?: number) => string;

export const seriesColor = (index: number) => `var(--series-${index % 8})`;
export const colorOf = (series: Series, index: number) => series.color ?? seriesColor(index);

/** A value, with its interval if it has one. */
export function reading({ values, low, high }: Series, index: number, spell: Plotted["spell"]) {
  const [value, from, to] = [values[index], low?.[index], high?.[index]];
  if (value === undefined) return "";
  return from === undefined || to === undefined ? spell(value) : `${spell(value)} (${spell(from)} – ${spell(to)})`;
}

export const scale = (paint: Paint, hasGrid: boolean, title?: string) => ({
  border: { display: !hasGrid, color: paint("var(--edge)") },
  grid: { display: hasGrid, color: paint("var(--line)"), drawTicks: false },
  ticks: { color: paint("var(--muted)"), padding: 6, maxRotation: 0 },
  title: { display: !!title, text: title, color: paint("var(--muted)") },
});

interface Props<Type extends "bar" | "line"> extends Plotted {
  categories: readonly string[];
  configure: (paint: Paint) => ChartConfiguration<Type>;
  /** Leaves 0 out of the table, as a stack leaves it out of the picture. */
  sparse?: boolean;
}

export function Plot<Type extends "bar" | "line">(props: Props<Type>) {
  const { label, series, height = 240, configure } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Chart<Type> | undefined>(undefined);
  const [library, setLibrary] = useState<typeof import("./chartjs") | "failed">();
  const [isTable, setIsTable] = useState(false);
  useEffect(() => {
    import("./chartjs").then(setLibrary, () => setLibrary("failed"));
    return () => chart.current?.destroy();
  }, []);
  useEffect(() => {
    if (typeof library !== "object" || !canvas.current) return;
    const style = getComputedStyle(canvas.current);
    const paint: Paint = (token, opacity = 1) =>
      library
        .color(style.getPropertyValue(token.slice("var(".length, -1)).trim())
        .alpha(opacity)
        .rgbString() ?? "gray";
    library.Chart.defaults.font.family = style.fontFamily;
    const config = configure(paint);
    const options = Object.assign(config.options!, { animation: false, maintainAspectRatio: false });
    if (chart.current) Object.assign(chart.current, { data: config.data, options }).update();
    else chart.current = new library.Chart(canvas.current, config);
  }, [library, props, theme.value, language.value]);
  if (library === "failed") return <Broken />;
  return (
    <figure class="plot">
      <div style={{ height: `${height}px` }}>
        <canvas ref={canvas} role="img" aria-label={label} />
      </div>
      {series.length > 1 && <Legend entries={series.map((it, index) => ({ ...it, color: colorOf(it, index) }))} />}
      <details onToggle={(event) => setIsTable(event.currentTarget.open)}>
        <summary>
          {t("As a table", "En una tabla")}
          <span class="unseen">: {label}</span>
        </summary>
        {isTable && <Figures {...props} />}
      </details>
    </figure>
  );
}

function Legend({ entries }: { entries: { name: ComponentChildren; color: string }[] }) {
  return (
    <ul class="legend plain">
      {entries.map(({ name, color }) => (
        <li style={{ "--swatch": color }}>{name}</li>
      ))}
    </ul>
  );
}

function Figures({ label, axis, categories, series, spell, sparse, onPick }: Omit<Props<"bar">, "configure">) {
  const cell = (one: Series, column: number, row: number) => {
    const words = sparse && !one.values[row] ? "" : reading(one, row, spell);
    if (!onPick || !words) return words;
    const name = `${words}: ${one.name}, ${axis} ${categories[row]}`;
    return (
      <button type="button" class="pick" aria-label={name} onClick={() => onPick(row, column)}>
        {words}
      </button>
    );
  };
  return (
    <Table label={label}>
      <thead>
        <tr>
          <th scope="col">{axis}</th>
          {series.map(({ name }) => (
            <th scope="col" class="figure">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {categories.map((category, row) => (
          <tr>
            <th scope="row">{category}</th>
            {series.map((one, column) => (
              <td class="figure">{cell(one, column, row)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
