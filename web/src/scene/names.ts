// What a replay's ids are called, in the current language.

import type { Replay, ReplayOrigin, ReplayUnit } from "../api/types/replay";
import { format, say, t, type Words } from "../language";

/** A side goes by its only fighter's name, unless it has a name of its own or another side would go by the same. */
export function sideNames(sides: { name: string; fighters: string[] }[]) {
  const names = sides.map(({ name, fighters }) => (fighters.length === 1 ? fighters[0] : undefined) ?? name);
  return sides.map(({ name }, index) => {
    if (!/^[A-Z]$/.test(name)) return name;
    const own = names[index]!;
    if (own === name) return t(`Side ${name}`, `Bando ${name}`);
    return names.filter((other) => other === own).length > 1 ? `${own} (${name})` : own;
  });
}

export const amount = (value: number) => format.number(value, Math.abs(value) < 10 ? 1 : 0);
/** Spanish has a whole word for thousands, which is too long to float over a cell. */
export const short = (value: number) =>
  Math.abs(value) < 10_000 ? amount(value) : format.compact(value).replace(/\smil$/, "k");
export const seconds = (time: number) => `${format.fixed(time, time < 100 ? 2 : 1)} s`;

export const originId = (origin: ReplayOrigin) => ("ability" in origin ? origin.ability : origin.status);

export type Member = ReplayUnit & { side: number };

export class Names {
  readonly units: ReadonlyMap<string | null, Member>;

  constructor(readonly replay: Replay) {
    const members = replay.sides.flatMap(({ units }, side) => units.map((unit) => ({ ...unit, side })));
    this.units = new Map(members.map((unit) => [unit.id, unit]));
  }

  /** Units of one name are numbered. */
  unit(id: string | null) {
    const unit = this.units.get(id);
    if (!unit) return t("Field", "Campo");
    const alike = [...this.units.values()].filter((other) => other.name.en === unit.name.en);
    return alike.length > 1 ? `${say(unit.name)} ${alike.indexOf(unit) + 1}` : say(unit.name);
  }

  side(index: number) {
    const fighters = (units: ReplayUnit[]) => units.filter((it) => !it.owner).map((it) => this.unit(it.id));
    return sideNames(this.replay.sides.map(({ name, units }) => ({ name, fighters: fighters(units) })))[index] ?? "";
  }

  status = (id: string) => named(this.replay.names.statuses, id);
  clock = (id: string) => named(this.replay.names.clocks, id);

  origin(origin: ReplayOrigin | undefined) {
    if (!origin) return "";
    return "ability" in origin ? named(this.replay.names.abilities, origin.ability) : this.status(origin.status);
  }

  mark({ tally, amount: count }: { tally: string; amount: number }) {
    const own = this.replay.names.marks[tally]?.name;
    return (own ? say(own) : named(this.replay.names.tallies, tally)) + (count === 1 ? "" : ` ${short(count)}`);
  }

  isStrong = ({ tally }: { tally: string }) => this.replay.names.marks[tally]?.strong ?? false;

  /** A saved replay can hold any text, so only a plain colour is let into a style. */
  color(marks: { tally: string }[]) {
    return marks
      .map(({ tally }) => this.replay.names.marks[tally]?.color)
      .find((it) => /^#[\da-f]{6}$/i.test(it ?? ""));
  }

  vital() {
    return this.replay.pools.flatMap((pool) => (pool.vital ? say(pool.name) : [])).join(" + ");
  }
}

const named = (names: Partial<Record<string, Words>>, id: string) => say(names[id] ?? id);
