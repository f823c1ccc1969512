// The log's two tables: one row for each action, or for each event.

import type { ComponentChildren } from "preact";
import type { ReplayEvent } from "../api/types/replay";
import { t } from "../language";
import { sideColor } from "../ui";
import type { Blow } from "./blows";
import { amount, seconds, short, type Names } from "./names";
import { figureOf, toneOf } from "./parts";
import { reached, type Show } from "./show";
import { sum, vitals, type Cell } from "./world";

export interface Sheet {
  /** A `spare` column is left out where room is short. */
  columns: { name: string; class: string }[];
  rows: readonly { at: number }[];
  cells: (row: number) => ComponentChildren[];
  /** Where choosing the row takes the stage, and the blow that it explains. */
  pick: (row: number) => { at: number; blow?: Blow };
}

const who = (names: Names, id: string | null) => {
  const unit = names.units.get(id);
  return <b style={{ color: unit && sideColor(unit.side) }}>{names.unit(id)}</b>;
};

/** The measure of time that the game's players go by is the one that shows. */
function opening({ replay }: Names) {
  const isReal = replay.timeline === "real";
  return [
    { name: t("Time", "Tiempo"), class: `figure time ${isReal ? "" : "gone"}` },
    { name: t("Round", "Ronda"), class: `figure count ${isReal ? "gone" : ""}` },
    { name: t("Unit", "Unidad"), class: "" },
  ];
}

const opened = (names: Names, { time, round, source }: Pick<ReplayEvent, "time" | "round" | "source">) => [
  seconds(time),
  round,
  who(names, source),
];

/** A row that is under way at `now` gives what the bars show, rather than where it will leave them. */
export function byAction(show: Show, names: Names, now: { row: number; at: number }): Sheet {
  const { sides } = names.replay;
  const figure = (tone: string, value: number) => value > 0 && <span class={tone}>{short(value)}</span>;
  return {
    columns: [
      ...opening(names),
      { name: t("Action", "Acción"), class: "wide" },
      { name: t("Hits", "Golpes"), class: "figure count spare" },
      { name: t("Damage", "Daño"), class: "figure" },
      { name: t("Healing", "Curación"), class: "figure spare" },
      ...sides.map(({ name }) => ({ name: `${names.vital()} ${name}`, class: "figure spare" })),
    ],
    rows: show.actions,
    cells(row) {
      const action = show.actions[row]!;
      // Reactions to a cast's hits stand below it, so they end where it does.
      const cast = names.replay.timeline === "turn" ? show.casts[reached(show.casts, action.at)] : undefined;
      const end = Math.max(action.until, cast?.until ?? 0);
      const { world } = show.cueAt(row > now.row ? end : Math.min(end, now.at));
      const total = (sign: number) => sum(action.blows.map(({ change }) => Math.max(sign * change, 0)));
      const left = sides.map(({ units }) => units.filter((it) => !it.owner).map(({ id }) => world.units.get(id)));
      const [first] = action.blows;
      const name = names.origin(action.origin) || (first && title(first, names));
      // An action that came to nothing says why.
      const marks = action.blows.some(({ change }) => change) ? [] : (first?.marks ?? []);
      return [
        ...opened(names, action),
        [name, ...marks.map((mark) => names.mark(mark))].filter(Boolean).join(" · "),
        action.hits || "",
        figure("hurt", total(-1)) || (total(1) > 0 && <span class="healed narrow">+{short(total(1))}</span>),
        figure("healed", total(1)),
        ...left.map((units) => short(vitals(names.replay, units).value)),
      ];
    },
    pick(row) {
      const { at, blows } = show.actions[row]!;
      return { at: blows[0]?.at ?? at, blow: blows[0] };
    },
  };
}

export function byEvent(show: Show, names: Names): Sheet {
  return {
    columns: [
      ...opening(names),
      { name: t("Event", "Suceso"), class: "wider" },
      { name: names.vital(), class: "figure" },
      { name: t("Left", "Quedan"), class: "figure spare" },
    ],
    rows: show.lines,
    cells(row) {
      const line = show.lines[row]!;
      if ("event" in line) {
        const { event } = line;
        return [
          ...opened(names, { ...event, source: "unit" in event ? event.unit : event.source }),
          told(event, names),
        ];
      }
      const { blow } = line;
      return [
        ...opened(names, blow),
        [title(blow, names), ...blow.marks.map((mark) => names.mark(mark))].filter(Boolean).join(" · "),
        <span class={toneOf(blow)}>{figureOf(blow)}</span>,
        blow.target && short(vitals(names.replay, [blow.world.units.get(blow.target)]).value),
      ];
    },
    pick: (row) => show.lines[row]!,
  };
}

export function title({ origin, hit, target, source, asked, absorbed }: Blow, names: Names) {
  const isAttack = !origin && source !== null && target !== source && (asked < 0 || absorbed > 0);
  const number = hit && (hit.number > 1 || hit.moment > 0) && `#${hit.number}`;
  return [
    isAttack ? t("Attack", "Ataque") : names.origin(origin),
    number,
    target && target !== source && `→ ${names.unit(target)}`,
  ]
    .filter(Boolean)
    .join(" ");
}

function told(event: ReplayEvent, names: Names) {
  const cell = (at: Cell) => `[${at.join(", ")}]`;
  const status = "status" in event ? names.status(event.status) : "";
  const stacked = "stacks" in event && event.stacks !== 1 ? `${status} ×${amount(event.stacks)}` : status;
  switch (event.type) {
    case "cast": {
      const aim = event.target === event.source ? "" : ` → ${names.unit(event.target)}`;
      return `${t("uses", "usa")} ${names.origin(event.origin)}${aim}`;
    }
    case "applied":
      return t(`gains ${stacked}`, `recibe ${stacked}`);
    case "removed":
      if (event.stacks > 0) return t(`is down to ${stacked}`, `se queda con ${stacked}`);
      return t(`loses ${status}`, `pierde ${status}`);
    case "ground":
      if (event.stacks > 0) return t(`${stacked} covers ${cell(event.at)}`, `${stacked} cubre ${cell(event.at)}`);
      return t(`${status} ends on ${cell(event.at)}`, `${status} termina en ${cell(event.at)}`);
    case "walked":
      return `${t("walks to", "camina a")} ${cell(event.to)}`;
    case "leapt":
      return `${t("leaps to", "salta a")} ${cell(event.to)}`;
    case "pushed":
      return `${t("is pushed to", "se desplaza a")} ${cell(event.to)}`;
    case "death":
      return t("falls", "cae");
    case "revived":
      return t("gets up", "se levanta");
    case "withdrew":
      return t("withdraws", "se retira");
    default:
      return t("enters the fight", "entra en combate");
  }
}
