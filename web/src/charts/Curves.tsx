import type { ChartConfiguration, ChartDataset } from "chart.js";
import { format } from "../language";
import { colorOf, Plot, reading, scale, type Paint, type Plotted } from "./Plot";

interface Props extends Plotted {
  /** Where each value lies along the axis, ascending. */
  places: readonly number[];
  spellPlace?: (place: number) => string;
  /** The ends of the values' axis, where they are fixed. */
  range?: readonly [number, number];
}

/** Curves, with a band for a series that has `low` and `high`. */
export function Curves(props: Props) {
  const { places, series, spell, spellPlace = format.compact, axis, range, onPick } = props;
  const configure = (paint: Paint): ChartConfiguration<"line"> => {
    const points = (values: readonly number[]) => values.map((y, index) => ({ x: places[index] ?? index, y }));
    const curves = series.map((one, index): ChartDataset<"line"> => {
      const color = paint(colorOf(one, index));
      const pointRadius = onPick || places.length === 1 ? 3 : 0;
      return { data: points(one.values), borderColor: color, backgroundColor: color, borderWidth: 2.5, pointRadius };
    });
    const bands = series.flatMap((one, index): ChartDataset<"line">[] => {
      const edge = { borderWidth: 0, pointRadius: 0, pointHoverRadius: 0 };
      if (!one.low || !one.high) return [];
      const band = { data: points(one.low), fill: "+1", backgroundColor: paint(colorOf(one, index), 0.17) };
      return [
        { ...edge, ...band },
        { ...edge, data: points(one.high) },
      ];
    });
    const ticked = (base: ReturnType<typeof scale>, write: (value: number) => string, precision?: number) => ({
      ...base,
      type: "linear" as const,
      ticks: { ...base.ticks, precision, maxTicksLimit: 8, callback: (value: string | number) => write(Number(value)) },
    });
    const along = ticked(scale(paint, false, axis), spellPlace, places.every(Number.isInteger) ? 0 : undefined);
    return {
      type: "line",
      data: { datasets: [...curves, ...bands] },
      options: {
        scales: {
          x: { ...along, min: places[0], max: places.at(-1) },
          y: { ...ticked(scale(paint, true), spell), min: range?.[0], max: range?.[1] },
        },
        interaction: { mode: "index", intersect: false },
        onClick: (event, _, chart) => {
          const near = chart.getElementsAtEventForMode(
            event.native!,
            "nearest",
            { intersect: false, axis: "xy" },
            false,
          );
          if (near[0]) onPick?.(near[0].index, near[0].datasetIndex < series.length ? near[0].datasetIndex : 0);
        },
        plugins: {
          tooltip: {
            filter: ({ datasetIndex }) => datasetIndex < series.length,
            callbacks: {
              title: ([point]) => point && `${axis}: ${spellPlace(places[point.dataIndex]!)}`,
              label: ({ datasetIndex, dataIndex }) =>
                `${series[datasetIndex]!.name}: ${reading(series[datasetIndex]!, dataIndex, spell)}`,
            },
          },
        },
      },
    };
  };
  return <Plot {...props} categories={places.map((place) => spellPlace(place))} configure={configure} />;
}
