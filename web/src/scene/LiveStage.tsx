import { useEffect, useMemo } from "preact/hooks";
import type { Replay } from "../api/types/replay";
import { frameAt } from "./frame";
import { Names } from "./names";
import { Staged, type Portraits } from "./parts";
import { usePlayer } from "./player";
import { Show } from "./show";
import { Stage } from "./Stage";

interface Props {
  /** The fight so far. Each new one only adds events; give another fight another `key`. */
  replay: Replay;
  /** The fight's clock, where it runs before the player's eyes. Without it, waits are shortened as in a replay. */
  time?: number;
  /** The units whose choice is awaited. */
  ready?: readonly string[];
  /** Should keep its identity between renders. */
  portraits?: Portraits;
  /** Called when all that has arrived has been shown. */
  onShown?: () => void;
}

/** A fight whose events keep arriving. Those that are there when it first appears are played from the start. */
export function LiveStage({ replay, time, ready, portraits, onShown }: Props) {
  const show = useMemo(() => new Show(replay, time === undefined), []);
  const player = usePlayer(show, () => 1);
  const names = useMemo(() => {
    show.extend(replay, player.at.peek());
    return new Names(replay);
  }, [replay]);
  useEffect(() => player.run(), [replay]);
  const frame = frameAt(show, player.at.value);
  const isShown = frame.at >= show.last;
  useEffect(() => (isShown ? onShown?.() : undefined), [isShown, replay.events.length]);
  return (
    <Staged.Provider value={{ names, portraits, ready: isShown ? ready : [] }}>
      <Stage frame={isShown && time !== undefined ? { ...frame, time } : frame} />
    </Staged.Provider>
  );
}
