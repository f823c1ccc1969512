// A fight as it arrives. The show's clock is the viewer's own, so a hidden tab comes back to the present.

import { signal } from "@preact/signals";
import type { FightKind, LivePanel, Told } from "../../api/lobby";
import { frameAt } from "../../scene/frame";
import { Names, originId } from "../../scene/names";
import { recent, Show } from "../../scene/show";

/** Seconds by which the stage may trail the fight, when a burst of blows is spread out. */
const LONGEST_LAG = 1.5;
/** Seconds for which the fight's clock runs on with no word from the host. */
const COAST = 0.25;
/** Seconds for which a dungeon shows the name of a skill. */
const NAMED = 1.5;

export class LiveFight {
  readonly id: number;
  readonly kind: FightKind;
  readonly show: Show;
  readonly names: Names;
  readonly ended = signal<Told<"ended">>();
  panels: LivePanel[] = [];
  /** The abilities that the player's side has been able to use, or has had to wait for. */
  readonly offered = new Set<string>();
  #clock: { time: number; rate: number; heard: number };
  /** The show's clock, less the viewer's. */
  #offset: number;
  /** Abilities that are cast over and over, whose names would hide those that matter. */
  readonly #routine = new Set<string>();
  readonly #lastCast = new Map<string | null, string>();

  constructor(readonly start: Told<"fight">) {
    [this.id, this.kind] = [start.fight, start.kind];
    this.show = new Show(start.replay, false);
    this.names = new Names(start.replay);
    for (const { skills } of start.seats) if (skills[0]) this.#routine.add(skills[0].id);
    const heard = performance.now() / 1000;
    this.#clock = { time: start.replay.seconds, rate: 0, heard };
    // What happened before the player came is not shown again.
    this.#offset = this.show.length - heard;
  }

  get isGoing() {
    return !this.ended.peek();
  }

  add({ time, rate, events, names, panels }: Told<"frame">) {
    const { replay } = this.start;
    const heard = performance.now() / 1000;
    replay.names = names ?? replay.names;
    for (const event of events) {
      replay.events.push(event);
      if (event.type !== "cast" || !event.origin || this.kind !== "dungeon") continue;
      const ability = originId(event.origin);
      if (this.#lastCast.get(event.source) === ability) this.#routine.add(ability);
      this.#lastCast.set(event.source, ability);
    }
    this.show.extend(replay, heard + this.#offset);
    this.#offset = Math.max(this.#offset, this.show.last - LONGEST_LAG - heard);
    for (const { id, left, targets } of panels.flatMap(({ skills }) => skills)) {
      if (left > 0 || targets.length) this.offered.add(id);
    }
    [this.#clock, this.panels] = [{ time, rate, heard }, panels];
  }

  /** At a moment of `performance.now`. The outcome is told beside the stage, and not on it. */
  frameAt(now: number) {
    const { time, rate, heard } = this.#clock;
    const coasted = this.isGoing ? Math.min(now / 1000 - heard, COAST) * rate : 0;
    const frame = frameAt(this.show, now / 1000 + this.#offset);
    const casts = recent(this.show.casts, frame.at, NAMED).filter(
      ({ origin }) => origin && !this.#routine.has(originId(origin)),
    );
    if (this.kind === "dungeon")
      for (const [id, pose] of frame.poses) pose.cast = casts.findLast((it) => it.source === id);
    return { ...frame, time: time + coasted, isOver: false };
  }

  panelOf(unit: string) {
    return this.panels.find((it) => it.unit === unit);
  }
}
