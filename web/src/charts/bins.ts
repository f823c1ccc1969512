/** Something that came up `count` times, with this whole number. */
export interface Sample {
  value: number;
  count: number;
  series: number;
}

/** At most `most` bins of one whole width, with none left out between the first and the last. */
export function bin<Item extends Sample>(samples: readonly Item[], most: number) {
  if (!samples.length) return [];
  const low = samples.reduce((least, { value }) => Math.min(least, value), Infinity);
  const high = samples.reduce((greatest, { value }) => Math.max(greatest, value), -Infinity);
  const width = Math.ceil((high - low + 1) / most);
  const bins = Array.from({ length: Math.floor((high - low) / width) + 1 }, (_, index) => {
    const from = low + index * width;
    return { from, to: Math.min(from + width - 1, high), samples: [] as Item[] };
  });
  for (const sample of samples) bins[Math.floor((sample.value - low) / width)]!.samples.push(sample);
  return bins;
}
