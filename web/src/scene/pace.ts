// When each event is shown. `time` is always the fight's clock, and `at` is seconds of the show at 1×.

import type { Replay, ReplayEvent } from "../api/types/replay";

/** The fighters are seen for this long before anything happens. */
const CURTAIN = 0.6;
/** From a cast to a hit that has no moment of its own. */
const WIND_UP = 0.35;
/** For which a blow is left alone, so that it can be read. */
const PAUSE = 0.5;
/** What the first meter's first fill takes, however long that is on the fight's clock. */
const FILL = 1.5;
const LONGEST_WAIT = 2.5;
const WAIT_WITHOUT_BARS = 0.2;
export const MOVE = 0.35;

/** Who did it and with what, as a key. */
export const doer = ({ source, origin }: Pick<ReplayEvent, "source" | "origin">) => JSON.stringify([source, origin]);

export class Pace {
  /** The fight's clock at points of the show. It runs evenly between two. */
  readonly anchors = [
    { at: 0, time: 0 },
    { at: CURTAIN, time: 0 },
  ];
  #at = CURTAIN;
  #time = 0;
  /** When the stage is free for the next thing that a unit does. */
  #free = CURTAIN;
  #scale: number | undefined;
  #casts = new Map<string, { at: number; moment: number }>();

  /** `waits` is false where the time between events has already passed before the viewer's eyes. */
  constructor(
    readonly replay: Pick<Replay, "timeline" | "meters">,
    readonly waits = true,
  ) {}

  /** Nothing more is shown before this. */
  resume(at: number) {
    this.#at = Math.max(this.#at, at);
    this.#free = Math.max(this.#free, at);
  }

  place(event: ReplayEvent) {
    const isReal = this.replay.timeline === "real";
    if (event.time > this.#time) this.#wait(event.time, isReal);
    const isOpening = event.time === 0 && event.round === 0 && this.#casts.size === 0 && event.type !== "cast";
    if (!isReal) this.#stage(event);
    return isOpening && this.#at === CURTAIN ? 0 : this.#at;
  }

  #wait(time: number, isReal: boolean) {
    const [passed, from] = [time - this.#time, isReal ? this.#at : Math.max(this.#at, this.#free)];
    const inTurns = this.#scale ? Math.min(passed * this.#scale, LONGEST_WAIT) : WAIT_WITHOUT_BARS;
    this.#at = this.#free = from + (!this.waits ? 0 : isReal ? passed : inTurns);
    this.anchors.push({ at: from, time: this.#time }, { at: this.#at, time });
    this.#time = time;
    this.#casts.clear();
  }

  /** Spreads out what a turn does in one instant. */
  #stage(event: ReplayEvent) {
    const hold = (seconds: number) => (this.#free = Math.max(this.#free, this.#at + seconds));
    switch (event.type) {
      case "meter":
        if (event.every && event.clock === this.replay.meters[0]) this.#scale ??= FILL / event.every;
        break;
      case "turn":
        this.resume(this.#free);
        hold(0.15);
        break;
      case "cast":
        this.resume(this.#free);
        this.#casts.set(doer(event), { at: this.#at, moment: 0 });
        hold(WIND_UP + PAUSE);
        break;
      case "hit": {
        const last = this.#casts.get(doer(event)) ?? { at: this.#at, moment: 0 };
        const isAtOnce = event.number === 1 && event.moment === 0;
        this.#at = Math.max(this.#at, last.at + (isAtOnce ? WIND_UP : event.moment - last.moment));
        this.#casts.set(doer(event), { at: this.#at, moment: event.moment });
        hold(PAUSE);
        break;
      }
      case "walked":
        this.resume(this.#free);
        hold(MOVE);
        break;
      case "pool":
      case "tally":
      case "death":
      case "leapt":
      case "pushed":
        hold(PAUSE);
    }
  }
}
