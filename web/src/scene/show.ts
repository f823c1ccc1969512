// A replay laid out in time. What is on the stage at any moment is a look-up in it, so seeking equals playing.

import type { Replay, ReplayEvent } from "../api/types/replay";
import { Blows, type Blow, type EventOf } from "./blows";
import { doer, MOVE, Pace } from "./pace";
import { clamp, firstWorld, follow, type Cell, type World } from "./world";

/** For which a number floats, and the name of a cast stays. */
export const LINGER = 1.3;

interface Timed {
  at: number;
}

/** A cast with its blows, or what a status or a plain attack did in one instant. */
export interface Action extends Timed, Pick<ReplayEvent, "time" | "round" | "source" | "origin"> {
  hits: number;
  blows: Blow[];
  /** When its last blow lands. */
  until: number;
}

export type Line = Timed & ({ blow: Blow } | { event: ReplayEvent });

export interface Move extends Timed {
  unit: string;
  from: Cell;
  isLeap: boolean;
}

const TOLD = /^(cast|applied|removed|death|revived|entered|withdrew|summoned|walked|leapt|pushed|ground)$/;

export class Show {
  readonly cues: (Timed & { round: number; world: World })[];
  readonly lines: Line[] = [];
  readonly actions: Action[] = [];
  readonly casts: Action[] = [];
  /** The fills of the first meter, or without one the casts. */
  readonly turns: (Timed & Pick<ReplayEvent, "source" | "origin" | "round">)[] = [];
  readonly moves: Move[] = [];
  readonly #pace: Pace;
  readonly #blows: Blows;
  /** Those that more blows may join. */
  #open = new Map<string, Action>();
  #read = 0;
  #last = 0;

  /** See `Pace` for `waits`. */
  constructor(
    public replay: Replay,
    waits = true,
  ) {
    this.cues = [{ at: 0, round: 0, world: firstWorld(replay) }];
    this.#pace = new Pace(replay, waits);
    this.#blows = new Blows(replay, (blow) => this.#join(blow));
    this.extend(replay);
  }

  /** Takes the same fight with more events, which are shown no sooner than `from`. Earlier ones keep their places. */
  extend(replay: Replay, from = 0) {
    this.replay = replay;
    if (replay.events.length > this.#read) this.#pace.resume(from);
    for (const event of replay.events.slice(this.#read)) this.#take(event);
    this.#read = replay.events.length;
    this.#blows.close();
  }

  get blows(): readonly Blow[] {
    return this.#blows.all;
  }

  /** When the last event is shown. */
  get last() {
    return this.#last;
  }

  get length() {
    return this.#last + LINGER;
  }

  /** The fight's clock at this point of the show. */
  timeAt(at: number) {
    const { anchors } = this.#pace;
    const index = Math.max(reached(anchors, at), 0);
    const [from, to] = [anchors[index]!, anchors[index + 1]];
    return to ? from.time + (to.time - from.time) * clamp((at - from.at) / (to.at - from.at)) : from.time;
  }

  cueAt(at: number) {
    return this.cues[Math.max(reached(this.cues, at), 0)]!;
  }

  /** Where to stop after a step either way: a little into the next thing that happens, so that it can be seen. */
  step(at: number, direction: 1 | -1) {
    const now = reached(this.lines, at);
    const line = this.lines[direction > 0 ? now + 1 : reached(this.lines, (this.lines[now]?.at ?? 0) - 1e-9)];
    return line ? this.settled(line.at) : direction > 0 ? this.length : 0;
  }

  settled(at: number) {
    const next = this.lines[reached(this.lines, at) + 1];
    return at + Math.min(MOVE, next ? (next.at - at) * 0.9 : MOVE);
  }

  #take(event: ReplayEvent) {
    const at = (this.#last = this.#pace.place(event));
    const { world: before, round } = this.cues.at(-1)!;
    const world = follow(before, event);
    if (world !== before || event.round !== round) this.cues.push({ at, round: event.round, world });
    this.#blows.read(event, at, before, world);
    if (TOLD.test(event.type)) this.lines.push({ at, event });
    const [meter] = this.replay.meters;
    if (event.source !== null && (meter ? event.type === "turn" && event.clock === meter : event.type === "cast")) {
      this.turns.push({ ...event, at });
    }
    // A turn is logged before the round that it opens.
    const turn = this.turns.at(-1);
    if (event.type === "round" && meter && turn?.at === at) turn.round = event.round;
    if (event.type === "cast") this.casts.push(this.#begin(event, at));
    if (event.type === "hit") this.#strike(event, at);
    if (event.type === "walked" || event.type === "leapt" || event.type === "pushed") {
      const from = before.units.get(event.unit)?.cell;
      if (from && event.unit) this.moves.push({ at, unit: event.unit, from, isLeap: event.type === "leapt" });
    }
  }

  #begin({ time, round, source, origin }: Blow | ReplayEvent, at: number) {
    const action: Action = { at, until: at, time, round, source, origin, hits: 0, blows: [] };
    this.actions.push(action);
    this.#open.set(doer(action), action);
    return action;
  }

  #strike(event: EventOf<"hit">, at: number) {
    const action = this.#open.get(doer(event));
    if (action) Object.assign(action, { hits: action.hits + 1, until: at });
  }

  #join(blow: Blow) {
    this.lines.push({ at: blow.at, blow });
    const open = this.#open.get(doer(blow));
    const isSame = open && (blow.hit || (open.time === blow.time && open.at >= (this.casts.at(-1)?.at ?? 0)));
    const action = isSame ? open : this.#begin(blow, blow.at);
    action.blows.push(blow);
    action.until = blow.at;
  }
}

/** The position of the last item that has come by `at`, or -1. */
export function reached(items: readonly Timed[], at: number) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (items[middle]!.at <= at) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** The items of the last `seconds`, oldest first, and no more than can be made out. */
export function recent<Item extends Timed>(items: readonly Item[], at: number, seconds: number) {
  const end = reached(items, at) + 1;
  return items.slice(Math.max(reached(items, at - seconds) + 1, end - 96), end);
}
