// Gathers the events of one blow: its rolls and factors, its tallies, what a shield took and what was lost.

import type { Replay, ReplayEvent } from "../api/types/replay";
import { doer } from "./pace";
import type { World } from "./world";

export type EventOf<Type extends ReplayEvent["type"]> = Extract<ReplayEvent, { type: Type }>;
export type Detail = EventOf<"roll" | "factor">;

export interface Blow extends Pick<ReplayEvent, "time" | "round" | "source" | "origin"> {
  /** Its place among the blows. */
  index: number;
  at: number;
  /** `null` where the log does not say, as for a miss among several enemies. */
  target: string | null;
  /** Of a vital pool: what fitted, and what was asked for. */
  change: number;
  asked: number;
  absorbed: number;
  /** What it added to a shield. */
  shielded: number;
  marks: EventOf<"tally">[];
  details: Detail[];
  hit?: EventOf<"hit">;
  /** Just after it. */
  world: World;
}

export class Blows {
  readonly all: Blow[] = [];
  #details: Detail[] = [];
  #marks: EventOf<"tally">[] = [];
  #hit: EventOf<"hit"> | undefined;
  #last: { event: ReplayEvent; at: number; world: World } | undefined;
  /** What was running when the latest trigger fired, which is who a shield is stopping. */
  #interrupted: { by: ReplayEvent; event: ReplayEvent } | undefined;
  /** A blow that has met a shield, and may yet get through. */
  #absorbed: Blow | undefined;
  #shields = new Set<string>();

  constructor(
    readonly replay: Pick<Replay, "pools" | "sides">,
    readonly onBlow: (blow: Blow) => void,
  ) {}

  read(event: ReplayEvent, at: number, before: World, world: World) {
    const previous = this.#last?.event;
    if (previous?.time !== event.time || ["turn", "cast", "hit"].includes(event.type)) {
      this.close();
      // What a cast works out before its first hit belongs to that hit.
      if (event.type !== "hit" || event.number > 1) this.#details = [];
      this.#hit = event.type === "hit" ? event : undefined;
      this.#absorbed = this.#interrupted = undefined;
    }
    this.#last = { event, at, world };
    switch (event.type) {
      case "roll":
      case "factor":
        if (event.type === "roll" && this.#absorbed && doer(this.#absorbed) === doer(event)) this.#absorbed = undefined;
        this.#details.push(event);
        break;
      case "trigger": {
        const isRunning = previous?.time === event.time && /^(hit|roll|factor|tally|trigger)$/.test(previous.type);
        this.#interrupted = { by: event, event: isRunning ? previous : { ...event, source: null } };
        break;
      }
      case "tally":
        // What a shield counts of itself, its own events tell better.
        if (event.origin && "status" in event.origin && this.#shields.has(event.origin.status)) break;
        if (this.#marks[0] && doer(this.#marks[0]) !== doer(event)) this.close();
        this.#marks.push(event);
        if (event.closes) this.close();
        break;
      case "shield":
        this.#shield(event, event.amount - (before.units.get(event.unit)?.shields.get(event.status) ?? 0), previous);
        break;
      case "pool":
        if (this.replay.pools.some(({ id, vital }) => vital && id === event.pool)) this.#pool(event, world);
    }
  }

  /** Tallies that led to no change, such as a miss, are a blow of their own. */
  close() {
    const [first] = this.#marks;
    if (!first) return;
    // A hit may strike others than its target, unless there are no others.
    const isDuel = this.replay.sides.flatMap((side) => side.units).length === 2;
    this.#add(first, isDuel ? (this.#hitOf(first)?.target ?? null) : null, {});
  }

  #pool(event: EventOf<"pool">, world: World) {
    const [blow, loss] = [this.#absorbed, { change: event.after - event.before, asked: event.asked }];
    if (blow?.target === event.unit && event.asked < 0 && (blow.source === null || doer(blow) === doer(event))) {
      const details = [...blow.details, ...this.#takeDetails(event)];
      Object.assign(blow, loss, { source: event.source, origin: event.origin, details, world });
      this.#absorbed = undefined;
    } else if (loss.change !== 0 || event.asked < 0) this.#add(event, event.unit, loss);
  }

  #shield(event: EventOf<"shield">, change: number, previous: ReplayEvent | undefined) {
    this.#shields.add(event.status);
    const struck = this.#interrupted && doer(this.#interrupted.by) === doer(event) ? this.#interrupted.event : null;
    if (change > 0) this.#add(event, event.unit, { shielded: change });
    else if (change < 0 && struck && previous?.type !== "removed") {
      const blow = this.#absorbed;
      // The next shield takes what the last one let through, with nobody's doing in between.
      if (blow?.target === event.unit && struck.source === null) blow.absorbed -= change;
      else this.#absorbed = this.#add(struck, event.unit, { absorbed: -change });
    }
  }

  #hitOf(event: ReplayEvent) {
    return this.#hit && doer(this.#hit) === doer(event) ? this.#hit : undefined;
  }

  #takeDetails(event: ReplayEvent) {
    const key = doer(event);
    const own = this.#details.filter((detail) => doer(detail) === key);
    this.#details = this.#details.filter((detail) => doer(detail) !== key);
    return own;
  }

  #add(event: ReplayEvent, target: string | null, amounts: Partial<Blow>) {
    const { time, round, source, origin } = event;
    const marks = this.#marks[0] && doer(this.#marks[0]) === doer(event) ? this.#marks.splice(0) : [];
    const blow: Blow = {
      ...{ index: this.all.length, at: this.#last!.at, world: this.#last!.world, time, round, source, origin, target },
      ...{ change: 0, asked: 0, absorbed: 0, shielded: 0, ...amounts },
      ...{ marks, details: this.#takeDetails(event), hit: this.#hitOf(event) },
    };
    this.all.push(blow);
    this.onBlow(blow);
    return blow;
  }
}
