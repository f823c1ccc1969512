// The ball. Its shakes are part of the show, so they are skipped and slowed with it.

import type { Replay, ReplayEvent } from "../../api/types/replay";
import type { Words } from "../../language";
import { isStill } from "../../scene/player";
import { reached, type Show } from "../../scene/show";
import { clamp } from "../../scene/world";

export const CAPTURE = "capture";

/** In seconds of the show: the ball's flight, each shake, and the time to read how it went. */
const [FLIGHT, SHAKE, READING] = [0.6, 0.65, 1.1];

export interface Throw {
  shakes: number;
  message: Words;
  caught: boolean;
}

const isThrow = ({ origin }: Pick<ReplayEvent, "origin">) =>
  !!origin && "ability" in origin && origin.ability === CAPTURE;
const shakesOf = (event: ReplayEvent) => (event.type === "tally" ? /^shakes_(\d)$/.exec(event.tally)?.[1] : undefined);
const settles = ({ shakes }: Throw) => FLIGHT + shakes * SHAKE;

/** Takes the throws' results out of a replay, where they would be told at once, and leaves time for their shakes. */
export function withThrows(replay: Replay) {
  const tallies = replay.events.flatMap((event) => (event.type === "tally" && shakesOf(event) ? event : []));
  const throws = tallies.map((event, index): Throw => ({
    shakes: Number(shakesOf(event)),
    message: replay.names.tallies[event.tally]!,
    caught: index === tallies.length - 1 && replay.ending?.id === "captured",
  }));
  let thrown = 0;
  const events = replay.events.flatMap((event) => {
    const own = event.type === "hit" && isThrow(event) && throws[thrown++];
    return own ? { ...event, moment: settles(own) + READING } : shakesOf(event) ? [] : event;
  });
  return { replay: { ...replay, events }, throws };
}

/** Each throw, with when it is made and when its result is seen. */
export const timed = (show: Show, throws: Throw[]) =>
  show.casts.filter(isThrow).flatMap(({ at }, index) => {
    const own = throws[index];
    return own ? { ...own, at, until: at + settles(own) } : [];
  });

export type Timed = ReturnType<typeof timed>[number];

/** The throw whose ball is on the stage. */
export function ballAt(throws: Timed[], at: number) {
  const latest = throws[reached(throws, at)];
  return latest && (latest.caught || at < latest.until + READING) ? latest : undefined;
}

export function Ball({ thrown, at }: { thrown: Timed; at: number }) {
  const [flown, isSettled] = [clamp((at - thrown.at) / (FLIGHT * 0.7)), at >= thrown.until];
  const shaken = clamp((at - thrown.at - FLIGHT) / SHAKE, 0, thrown.shakes);
  const tilt = Math.sin(2 * Math.PI * clamp((shaken % 1) * 1.5)) * 28 - (1 - flown) * 540;
  const motion = { translate: `${(flown - 1) * 300}% ${-Math.sin(Math.PI * flown) * 60}%`, rotate: `${tilt}deg` };
  const state = isSettled ? (thrown.caught ? "shut" : "burst") : flown < 1 ? "flying" : "shaking";
  return (
    <span class={`ball ${state}`}>
      <svg viewBox="0 0 48 48" style={isStill() ? {} : motion} aria-hidden="true">
        <circle cx="24" cy="24" r="21" fill="#4b5bdc" stroke="#141829" stroke-width="3" />
        <path d="M10 17a16 16 0 0 1 10-9" stroke="#fff9" stroke-width="3" />
        <path d="m17 18-7 7 7 7m14-14 7 7-7 7m-4-16-6 18" stroke="#ffd257" stroke-width="3.4" />
      </svg>
      <span class="pips" aria-hidden="true">
        {Array.from({ length: Math.ceil(shaken) }, () => (
          <i class="spent" />
        ))}
      </span>
    </span>
  );
}
