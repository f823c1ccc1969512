// What stands on the stage after each event. A world is never changed, so every one of them can be kept.

import type { Replay, ReplayEvent, ReplayUnit } from "../api/types/replay";

export type Cell = readonly [number, number];

export interface Level {
  value: number;
  max: number;
}

/** A bar that was `progress` full at `since` on the fight's clock. */
export interface Meter {
  progress: number;
  since: number;
  every: number | null;
}

export interface Fighter {
  standing: "active" | "benched" | "fallen" | "unsummoned";
  pools: ReadonlyMap<string, Level>;
  /** Stacks by status, oldest first. */
  statuses: ReadonlyMap<string, number>;
  shields: ReadonlyMap<string, number>;
  meters: ReadonlyMap<string, Meter>;
  cell?: Cell;
}

export interface Patch {
  at: Cell;
  status: string;
}

export interface World {
  /** By id; `null` is the field. */
  units: ReadonlyMap<string | null, Fighter>;
  ground: readonly Patch[];
}

export function firstWorld({ sides }: Pick<Replay, "sides">): World {
  const bare = { pools: new Map(), statuses: new Map(), shields: new Map(), meters: new Map() };
  const units = new Map<string | null, Fighter>([[null, { ...bare, standing: "active" }]]);
  for (const { id, owner, benched } of sides.flatMap((side) => side.units)) {
    units.set(id, { ...bare, standing: owner ? "unsummoned" : benched ? "benched" : "active" });
  }
  return { units, ground: [] };
}

/** The last of a side's waves to have entered, with the units to show: its own, and the summons. */
export function currentWave<Unit extends ReplayUnit>(side: Unit[], world: World) {
  const waveOf = ({ wave = 1 }: Unit) => wave;
  const all = [...new Set(side.map(waveOf))].sort((one, other) => one - other);
  const now = Math.max(1, ...side.filter(({ id }) => world.units.get(id)?.standing !== "benched").map(waveOf));
  const isShown = (unit: Unit) =>
    !!unit.owner || waveOf(unit) === now || world.units.get(unit.id)?.standing === "active";
  return { number: all.indexOf(now) + 1, count: all.length, units: side.filter(isShown) };
}

function put<Key, Value>(map: ReadonlyMap<Key, Value>, key: Key, value: Value | undefined) {
  const copy = new Map(map);
  if (value === undefined) copy.delete(key);
  else copy.set(key, value);
  return copy;
}

export function follow(world: World, event: ReplayEvent): World {
  const change = (id: string | null, changed: (unit: Fighter) => Partial<Fighter>) => {
    const unit = world.units.get(id);
    return unit ? { ...world, units: put(world.units, id, { ...unit, ...changed(unit) }) } : world;
  };
  switch (event.type) {
    case "resized":
      return change(event.unit, ({ pools }) => ({
        pools: put(pools, event.pool, { value: event.value, max: event.max }),
      }));
    case "pool":
      return change(event.unit, ({ pools }) => ({
        pools: put(pools, event.pool, { value: event.after, max: pools.get(event.pool)?.max ?? event.before }),
      }));
    case "applied":
    case "removed":
      return change(event.unit, ({ statuses }) => ({
        statuses: put(statuses, event.status, event.stacks || undefined),
      }));
    case "shield":
      return change(event.unit, ({ shields }) => ({ shields: put(shields, event.status, Math.max(event.amount, 0)) }));
    case "meter":
      return change(event.source, ({ meters }) => ({
        meters: put(meters, event.clock, { progress: event.progress, since: event.time, every: event.every }),
      }));
    case "turn":
      return change(event.source, ({ meters }) => {
        const meter = meters.get(event.clock);
        return { meters: put(meters, event.clock, meter && { ...meter, progress: 0, since: event.time }) };
      });
    case "death":
      return change(event.unit, () => ({ standing: "fallen" }));
    case "withdrew":
      return change(event.unit, () => ({ standing: "benched", cell: undefined }));
    case "revived":
    case "entered":
    case "summoned":
      return change(event.unit, () => ({ standing: "active" }));
    case "placed":
      return change(event.unit, () => ({ cell: event.at }));
    case "walked":
    case "leapt":
    case "pushed":
      return change(event.unit, () => ({ cell: event.to }));
    case "ground": {
      const { at, status, stacks } = event;
      const others = world.ground.filter((it) => it.status !== status || it.at[0] !== at[0] || it.at[1] !== at[1]);
      return { ...world, ground: stacks > 0 ? [...others, { at, status }] : others };
    }
    default:
      return world;
  }
}

export const clamp = (value: number, low = 0, high = 1) => Math.min(Math.max(value, low), high);

export const sum = (amounts: Iterable<number>) => [...amounts].reduce((all, amount) => all + amount, 0);

/** How full the bar is at this time on the fight's clock. */
export const filled = ({ progress, since, every }: Meter, time: number) =>
  clamp(progress + (every ? (time - since) / every : 0));

/** The vital pools of these units, taken together. */
export function vitals({ pools }: Pick<Replay, "pools">, units: (Fighter | undefined)[]): Level {
  const levels = units.flatMap((unit) => pools.flatMap(({ id, vital }) => (vital && unit?.pools.get(id)) || []));
  return { value: sum(levels.map((level) => level.value)), max: sum(levels.map((level) => level.max)) };
}
