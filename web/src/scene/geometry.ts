// Where cells lie on the page, in cell widths.

import type { Replay, ReplayBoard } from "../api/types/replay";
import type { Cell } from "./world";

/** From a hexagon's centre to a corner. */
const RADIUS = 1 / Math.sqrt(3);
/** A large board is cut down to where the fight goes, but to no fewer cells a side than this. */
const LEAST = 8;

/** Odd rows of hexagons are shifted right. */
export const centre = ({ shape }: ReplayBoard, [x, y]: Cell): Cell =>
  shape === "hex" ? [x + (y % 2) / 2, y * 1.5 * RADIUS] : [x, y];

export function outline(board: ReplayBoard, cell: Cell) {
  const [x, y] = centre(board, cell);
  const [corners, reach, turn] = board.shape === "hex" ? [6, RADIUS, 1 / 12] : [4, Math.SQRT1_2, 1 / 8];
  const corner = (_: unknown, index: number) => {
    const angle = 2 * Math.PI * (turn + index / corners);
    return `${(x + 0.95 * reach * Math.cos(angle)).toFixed(3)} ${(y + 0.95 * reach * Math.sin(angle)).toFixed(3)}`;
  };
  return `M${Array.from({ length: corners }, corner).join("L")}z`;
}

function span(used: number[], size: number) {
  const first = used.reduce((least, it) => Math.min(least, it), used.length ? size : 0);
  const last = used.reduce((most, it) => Math.max(most, it), used.length ? 0 : size - 1);
  const count = Math.min(Math.max(last - first + 3, LEAST), size);
  const from = Math.min(Math.max(Math.round((first + last + 1 - count) / 2), 0), size - count);
  return Array.from({ length: count }, (_, index) => from + index);
}

/** The cells to draw, and the box around them. */
export function view(board: ReplayBoard, { events }: Pick<Replay, "events">) {
  const used = events.flatMap((event) => ("at" in event ? [event.at] : "to" in event ? [event.to] : []));
  const [xs, ys] = [used.map(([x]) => x), used.map(([, y]) => y)];
  const [columns, rows] = [span(xs, board.columns), span(ys, board.rows)];
  const cells = rows.flatMap((y) => columns.map((x): Cell => [x, y]));
  const [shift, pitch, half] = board.shape === "hex" ? [0.5, 1.5 * RADIUS, RADIUS] : [0, 1, 0.5];
  const [left, top] = [(columns[0] ?? 0) - 0.5, (rows[0] ?? 0) * pitch - half];
  return { cells, left, top, width: columns.length + shift, height: (rows.length - 1) * pitch + 2 * half };
}
