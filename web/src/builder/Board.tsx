import "./board.css";
import { useId, useRef, useState } from "preact/hooks";
import type { Ground } from "../api/builder";
import { t } from "../language";
import { edit, inspection, unitName, type Current } from "../scenario";
import { Portrait, sideColor } from "../ui";
import { isWaiting, moveUnit, type Cell } from "./edits";

const STEPS: Record<string, Cell> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** A press that strays fewer pixels than this is a tap. */
const SLACK = 6;

const HEX_HEIGHT = 2 / Math.sqrt(3);

/** The part of the board where units may start, and each cell's box in it. */
function layOut({ shape, zones }: Ground) {
  const span = (axis: 0 | 1) => {
    const ends = zones.flat().map((corner) => corner[axis]);
    return Array.from({ length: Math.max(...ends) - Math.min(...ends) + 1 }, (_, step) => Math.min(...ends) + step);
  };
  const [columns, rows, isHex] = [span(0), span(1), shape === "hex"];
  const [tall, pitch] = isHex ? [HEX_HEIGHT, HEX_HEIGHT * 0.75] : [1, 1];
  const [width, height] = [columns.length + (isHex ? 0.5 : 0), (rows.length - 1) * pitch + tall];
  const percent = (part: number, whole: number) => `${(part / whole) * 100}%`;
  const box = ([x, y]: Cell) => ({
    left: percent(x - columns[0]! + (isHex ? (y % 2) / 2 : 0), width),
    top: percent((y - rows[0]!) * pitch, height),
    width: percent(1, width),
    height: percent(tall, height),
  });
  return { cells: rows.flatMap((y) => columns.map((x): Cell => [x, y])), box, width, height };
}

interface Props extends Current {
  ground: Ground;
  /** The unit on show, for each side. */
  chosen: number[];
  onChoose: (side: number, index: number) => void;
}

/** A unit moves by dragging, by a tap on a cell of its zone while it is on show, or by the arrow keys. */
export function Board({ scenario, catalog, ground, chosen, onChoose }: Props) {
  const help = useId();
  const pressed = useRef<{ x: number; y: number } | undefined>(undefined);
  const [drag, setDrag] = useState<{ id: string; side: number; x: number; y: number }>();
  const [told, setTold] = useState("");
  const { cells, box, width, height } = layOut(ground);
  const zoneOf = ([x, y]: Cell) =>
    ground.zones.findIndex(([first, last]) => x >= first[0] && x <= last[0] && y >= first[1] && y <= last[1]);
  const pieces = scenario.side.flatMap(({ unit: units }, side) =>
    units.flatMap((unit, index) => {
      const at = unit.at ?? inspection.value?.cells[unit.id];
      return at && !isWaiting(unit) ? [{ unit, side, index, at }] : [];
    }),
  );
  type Piece = (typeof pieces)[number];
  const label = ({ unit }: Piece, [x, y]: Cell) =>
    `${unitName(unit, catalog)}, ${t(`column ${x}, row ${y}`, `columna ${x}, fila ${y}`)}`;
  const move = (piece: Piece | undefined, to: Cell | undefined) => {
    if (!piece || !to || zoneOf(to) !== piece.side) return;
    const standing = Object.fromEntries(pieces.map((it) => [it.unit.id, it.at]));
    edit((draft) => moveUnit(draft, piece.unit.id, to, standing));
    setTold(label(piece, to));
  };
  const handlers = (piece: Piece) => ({
    onClick: () => onChoose(piece.side, piece.index),
    onKeyDown: (event: KeyboardEvent) => {
      const step = STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      move(piece, [piece.at[0] + step[0], piece.at[1] + step[1]]);
    },
    onPointerDown: (event: PointerEvent) => {
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      pressed.current = { x: event.clientX, y: event.clientY };
    },
    onPointerMove: (event: PointerEvent) => {
      if (!pressed.current) return;
      const [x, y] = [event.clientX - pressed.current.x, event.clientY - pressed.current.y];
      if (drag || Math.hypot(x, y) > SLACK) setDrag({ id: piece.unit.id, side: piece.side, x, y });
    },
    onPointerUp: (event: PointerEvent) => {
      const under = document.elementsFromPoint(event.clientX, event.clientY).map((it) => it.getAttribute("data-cell"));
      if (drag)
        move(
          piece,
          cells.find((cell) => under.includes(String(cell))),
        );
    },
    onLostPointerCapture: () => {
      pressed.current = undefined;
      setDrag(undefined);
    },
  });
  const isPart = cells.length < ground.columns * ground.rows;
  return (
    <section class="card placing" aria-label={t("Board", "Tablero")}>
      <h2 class="eyebrow">
        {isPart
          ? t(
              `Starting cells, on a board of ${ground.columns} × ${ground.rows}`,
              `Casillas de salida, en un tablero de ${ground.columns} × ${ground.rows}`,
            )
          : t("Board", "Tablero")}
      </h2>
      <div
        class={`placing-grid ${ground.shape}`}
        style={{ aspectRatio: `${width} / ${height}`, maxWidth: `${width * 62}px` }}
      >
        {cells.map((cell) => {
          const side = zoneOf(cell);
          return (
            <div
              key={String(cell)}
              class={drag?.side === side ? "placing-cell open" : "placing-cell"}
              data-cell={String(cell)}
              style={{ ...box(cell), "--side": side < 0 ? "var(--edge)" : sideColor(side) }}
              onClick={() =>
                move(
                  pieces.find((it) => it.side === side && it.index === chosen[side]),
                  cell,
                )
              }
            />
          );
        })}
        {pieces
          .filter((piece) => zoneOf(piece.at) >= 0)
          .map((piece) => (
            <button
              key={piece.unit.id}
              type="button"
              class={drag?.id === piece.unit.id ? "placing-piece dragged" : "placing-piece"}
              title={unitName(piece.unit, catalog)}
              aria-label={label(piece, piece.at)}
              aria-describedby={help}
              aria-pressed={chosen[piece.side] === piece.index}
              style={{
                ...box(piece.at),
                "--side": sideColor(piece.side),
                translate: drag?.id === piece.unit.id ? `${drag.x}px ${drag.y}px` : undefined,
              }}
              {...handlers(piece)}
            >
              <Portrait seed={piece.unit.preset ?? piece.unit.id} side={piece.side} size="74%" />
              <span aria-hidden="true">{unitName(piece.unit, catalog)}</span>
            </button>
          ))}
      </div>
      <p id={help} class="small muted">
        {t(
          "Drag a unit, tap it and then a cell, or use the arrow keys.",
          "Arrastra una unidad, tócala y luego toca una casilla, o usa las flechas.",
        )}
      </p>
      <p class="unseen" role="status">
        {told}
      </p>
    </section>
  );
}
