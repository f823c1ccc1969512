import type { ActiveElement, Chart, ChartConfiguration, Plugin } from "chart.js";
import { colorOf, Plot, reading, scale, type Paint, type Plotted } from "./Plot";

interface Props extends Plotted {
  categories: readonly string[];
  /** Lays the series end to end. */
  stacked?: boolean;
  /** Stands the bars up, with the name of the axis under them. */
  upright?: boolean;
  /** A second line under each category's name. */
  notes?: readonly string[];
  /** For one series, a token for each bar. */
  colors?: readonly string[];
}

const LONGEST_NAME = 24;

/** Bars, with error bars for a series that has `low` and `high`. */
export function Bars(props: Props) {
  const { categories, series, spell, stacked = false, upright, colors, notes, axis, onPick } = props;
  const labels = categories.map((name, index) => (notes?.[index] ? `${name} (${notes[index]})` : name));
  const ends = series.flatMap(({ low = [], high = [] }) => [...low, ...high]);
  const configure = (paint: Paint): ChartConfiguration<"bar"> => {
    const [named, valued] = [scale(paint, false, upright ? axis : undefined), scale(paint, true)];
    const clipped = (_: unknown, index: number) =>
      [categories[index], notes?.[index]].flatMap((name) =>
        !name ? [] : name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name,
      );
    const names = { ...named, stacked, ticks: { ...named.ticks, autoSkip: !!upright, callback: clipped } };
    const values = {
      ...valued,
      stacked,
      suggestedMin: Math.min(0, ...ends),
      suggestedMax: Math.max(0, ...ends),
      ticks: { ...valued.ticks, maxTicksLimit: 6, callback: (value: string | number) => spell(Number(value)) },
    };
    const under = ([bar]: ActiveElement[]) => (bar && series[bar.datasetIndex]?.values[bar.index] ? bar : undefined);
    return {
      type: "bar",
      data: {
        labels,
        datasets: series.map((one, index) => ({
          label: one.name,
          data: one.values.map((value) => (stacked && !value ? null : value)),
          backgroundColor: colors?.map((token) => paint(token)) ?? paint(colorOf(one, index)),
          borderRadius: stacked ? 1 : 3,
          categoryPercentage: upright ? 0.96 : 0.8,
          maxBarThickness: upright ? 64 : 22,
          whiskers: { low: one.low, high: one.high, color: paint("var(--ink)") },
        })),
      },
      options: {
        indexAxis: upright ? "x" : "y",
        scales: upright ? { x: names, y: values } : { x: values, y: names },
        interaction: { mode: "nearest", intersect: false, axis: upright ? "x" : "y" },
        onHover: (_, bars, { canvas }) => (canvas.style.cursor = onPick && under(bars) ? "pointer" : ""),
        onClick: (event, bars, chart) => {
          const hit = chart.getElementsAtEventForMode(event.native!, "nearest", { intersect: true }, false);
          // A thin bar is hard to hit, so anywhere along it will do.
          const bar = under(hit) ?? bars.find((it) => under([it]));
          if (bar) onPick?.(bar.index, bar.datasetIndex);
        },
        plugins: {
          tooltip: {
            filter: ({ raw }) => raw !== null,
            callbacks: {
              title: ([bar]) => (bar && upright ? `${axis}: ${bar.label}` : bar?.label),
              label: ({ datasetIndex, dataIndex, dataset }) =>
                `${dataset.label}: ${reading(series[datasetIndex]!, dataIndex, spell)}`,
            },
          },
        },
      },
      plugins: [whiskers],
    };
  };
  const thickness = Math.max(notes ? 34 : 26, stacked ? 0 : 10 + 16 * series.length);
  const height = props.height ?? (upright ? 240 : 36 + thickness * categories.length);
  return <Plot {...props} categories={labels} height={height} sparse={stacked} configure={configure} />;
}

interface Whiskered {
  whiskers?: { low?: readonly number[]; high?: readonly number[]; color: string };
}

const whiskers: Plugin<"bar"> = {
  id: "whiskers",
  afterDatasetDraw({ ctx, data, options }: Chart<"bar">, { index, meta }) {
    const { low, high, color = "" } = (data.datasets[index] as Whiskered).whiskers ?? {};
    const isUpright = options.indexAxis === "x";
    const path = new Path2D();
    const line = (...[along, across, toAlong, toAcross]: [number, number, number, number]) => {
      path.moveTo(isUpright ? across : along, isUpright ? along : across);
      path.lineTo(isUpright ? toAcross : toAlong, isUpright ? toAlong : toAcross);
    };
    meta.data.forEach((bar, at) => {
      const [from, to] = [low?.[at], high?.[at]].map((end) =>
        end === undefined ? end : meta.vScale?.getPixelForValue(end),
      );
      if (from === undefined || to === undefined) return;
      const middle = isUpright ? bar.x : bar.y;
      line(from, middle, to, middle);
      for (const end of [from, to]) line(end, middle - 4, end, middle + 4);
    });
    ctx.save();
    Object.assign(ctx, { strokeStyle: color, lineWidth: 1.5 }).stroke(path);
    ctx.restore();
  },
};
