// CSV as the command writes it: the same headers, separators and numbers in every language.

export type Row = (string | number | null | undefined)[];

interface Estimate {
  low: number;
  high: number;
}

/** The headers of a figure and of the ends of its interval. */
export const withInterval = (id: string) => [id, `${id}_low`, `${id}_high`];
export const rateCells = ({ win_rate, low, high }: Estimate & { win_rate: number }) => [win_rate, low, high];
export const deltaCells = (of?: (Estimate & { delta: number }) | null) => [of?.delta, of?.low, of?.high];

function field(cell: Row[number]) {
  if (typeof cell !== "string") return String(cell ?? "");
  // A spreadsheet would run what begins as a formula does.
  const text = /^\s*[=+\-@]/.test(cell) ? `'${cell}` : cell;
  return `"${text.replaceAll('"', '""')}"`;
}

/** Without the byte order mark, Excel does not take it for UTF-8. */
export const toCsv = (rows: Row[]) => `\ufeff${rows.map((row) => `${row.map(field).join(",")}\r\n`).join("")}`;
