// The log, of which only the rows in view are on the page.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../language";
import type { Sheet } from "./rows";

const [ROW, IN_VIEW, SPARE] = [30, 12, 8];
/** How many rows show above the current one. The foot of the log is often below the window. */
const ABOVE = 2;

interface Props {
  sheet: Sheet;
  /** The row that the stage has reached, or that was chosen. */
  now: number;
  onPick: (row: number) => void;
}

export function Log({ sheet, now, onPick }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const clicked = useRef<number | undefined>(undefined);
  const { columns, rows, cells } = sheet;
  useLayoutEffect(() => {
    const element = box.current!;
    // A row stays under the pointer that chose it.
    if (now !== clicked.current) element.scrollTop = (now - ABOVE) * ROW;
    clicked.current = undefined;
    setTop(Math.floor(element.scrollTop / ROW));
  }, [now, rows]);
  const [first, end] = [Math.max(top - SPARE, 0), Math.min(top + IN_VIEW + SPARE, rows.length)];
  const move = (event: KeyboardEvent) => {
    const by = { ArrowUp: -1, ArrowDown: 1, PageUp: -IN_VIEW, PageDown: IN_VIEW }[event.key];
    if (!by || !rows.length) return;
    event.preventDefault();
    onPick(Math.min(Math.max(now + by, 0), rows.length - 1));
  };
  const label = t("Log of the fight", "Registro del combate");
  return (
    <div
      ref={box}
      class="log"
      role="group"
      aria-label={t(`${label}: ↑ and ↓ choose a row`, `${label}: ↑ y ↓ eligen una fila`)}
      tabIndex={0}
      style={{ "--row": `${ROW}px`, height: `${(IN_VIEW + 1) * ROW}px` }}
      onScroll={(event) => setTop(Math.floor(event.currentTarget.scrollTop / ROW))}
      onKeyDown={move}
    >
      <div style={{ paddingTop: `${first * ROW}px`, height: `${(rows.length + IN_VIEW - ABOVE) * ROW}px` }}>
        <table aria-label={label} aria-rowcount={rows.length + 1}>
          <thead>
            <tr aria-rowindex={1}>
              {columns.map((column) => (
                <th scope="col" class={column.class}>
                  {column.name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(first, end).map((_, offset) => {
              const [row, own] = [first + offset, cells(first + offset)];
              return (
                <tr
                  key={row}
                  class={row > now ? "ahead" : undefined}
                  aria-rowindex={row + 2}
                  aria-current={row === now}
                  onClick={() => onPick((clicked.current = row))}
                >
                  {columns.map((column, index) => (
                    <td class={column.class}>{own[index]}</td>
                  ))}
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </div>
  );
}
