import { format } from "../language";
import { Bars } from "./Bars";
import { bin, type Sample } from "./bins";
import type { Series } from "./Plot";

interface Props<Item extends Sample> {
  label: string;
  axis: string;
  series: readonly Pick<Series, "name" | "color">[];
  samples: readonly Item[];
  /** Given the commonest sample of the bar that was picked. */
  onPick?: (sample: Item) => void;
}

const MOST_BARS = 50;

const total = (samples: readonly Sample[]) => samples.reduce((sum, { count }) => sum + count, 0);

/** How often each whole number came up, as a share of all, stacked by series. */
export function Histogram<Item extends Sample>({ series, samples, onPick, ...rest }: Props<Item>) {
  const [bins, all] = [bin(samples, MOST_BARS), total(samples)];
  const own = (bar: number, index: number) => bins[bar]!.samples.filter((sample) => sample.series === index);
  const pick = (bar: number, index: number) =>
    onPick?.(own(bar, index).sort((one, other) => other.count - one.count)[0]!);
  return (
    <Bars
      {...rest}
      upright
      stacked
      categories={bins.map(({ from, to }) => (from === to ? `${from}` : `${from}–${to}`))}
      series={series.map((one, index) => ({ ...one, values: bins.map((_, bar) => total(own(bar, index)) / all) }))}
      spell={spellShare}
      onPick={onPick && pick}
    />
  );
}

/** With no more decimals than it needs, but never 0% for something that happened. */
export function spellShare(share: number) {
  if (share > 0 && share < 0.0005) return `< ${format.percent(0.001)}`;
  return format.percent(share, Math.round(share * 1000) % 10 ? 1 : 0);
}
