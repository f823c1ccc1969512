// One picture of the stage, as a pure function of the show and a moment in it.

import type { Blow } from "./blows";
import { MOVE } from "./pace";
import { LINGER, reached, recent, type Action, type Move, type Show } from "./show";
import { vitals, type Fighter, type World } from "./world";

/** For which a lunge, a flinch or a bolt lasts. */
export const JOLT = 0.3;
/** By which the pale end of a vital bar trails it. */
const TRAIL = 0.7;

export interface Frame {
  at: number;
  time: number;
  round: number;
  world: World;
  /** Those whose numbers still float. */
  blows: Blow[];
  poses: Map<string, Pose>;
  isOver: boolean;
}

export interface Pose {
  fighter: Fighter;
  /** What it had of its vital pools a moment ago. */
  had: number;
  cast?: Action;
  move?: Move;
  /** Its latest blow at another, and the latest that hurt it, while they show. */
  strikes?: Blow;
  struck?: Blow;
  /** The blows whose numbers are over it. */
  floats: Blow[];
  /** Whether its turn is being played. */
  isActing: boolean;
}

export function frameAt(show: Show, at: number): Frame {
  const [{ round, world }, time] = [show.cueAt(at), show.timeAt(at)];
  const [earlier, blows] = [show.cueAt(at - TRAIL).world, recent(show.blows, at, LINGER)];
  const casts = recent(show.casts, at, 10).filter((cast) => at < cast.until + LINGER * 0.7);
  const [moves, jolts] = [recent(show.moves, at, MOVE), recent(blows, at, JOLT)];
  const isOver = (show.replay.ending ?? show.replay.fault) !== null && at >= show.last + LINGER / 2;
  const turn = show.turns[reached(show.turns, at)];
  const acting = turn && !isOver && show.replay.timeline === "turn" && show.timeAt(turn.at) === time && turn.source;
  const poses = new Map<string, Pose>();
  for (const [id, fighter] of world.units) {
    if (id === null) continue;
    poses.set(id, {
      fighter,
      had: vitals(show.replay, [earlier.units.get(id)]).value,
      cast: casts.findLast((cast) => cast.source === id),
      move: moves.findLast((move) => move.unit === id),
      strikes: jolts.findLast((blow) => blow.source === id && blow.target !== id && isAimed(blow)),
      struck: jolts.findLast((blow) => blow.target === id && blow.change < 0),
      floats: blows.filter((blow) => (blow.target ?? blow.source) === id).slice(show.replay.board ? -3 : -4),
      isActing: acting === id,
    });
  }
  return { at, time, round, world, blows, poses, isOver };
}

/** Whether the unit did it itself, rather than a status that it left behind. */
export const isAimed = ({ origin, target }: Blow) => target !== null && !(origin && "status" in origin);
