// The playhead.

import { signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import type { Show } from "./show";
import { clamp } from "./world";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Whether the viewer has asked for less motion. */
export const isStill = () => stillness.matches;

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

/** Kept from one fight to the next. */
export const speed = signal(1);

export class Player {
  readonly at = signal(0);
  readonly playing = signal(false);
  #request = 0;

  constructor(
    readonly show: Show,
    readonly rate = () => speed.peek(),
  ) {}

  /** From where it is. */
  run() {
    if (this.playing.peek()) return;
    this.playing.value = true;
    let before = performance.now();
    const tick = (now: number) => {
      // A hidden tab gets no frames, and should come back to where it was.
      this.seek(this.at.peek() + clamp((now - before) / 1000, 0, 0.25) * this.rate());
      before = now;
      if (this.at.peek() < this.show.length) this.#request = requestAnimationFrame(tick);
      else this.playing.value = false;
    };
    this.#request = requestAnimationFrame(tick);
  }

  pause() {
    cancelAnimationFrame(this.#request);
    this.playing.value = false;
  }

  toggle() {
    if (this.playing.peek()) return this.pause();
    if (this.at.peek() >= this.show.length) this.seek(0);
    this.run();
  }

  seek(at: number) {
    this.at.value = clamp(at, 0, this.show.length);
  }

  stopAt(at: number) {
    this.pause();
    this.seek(at);
  }

  step(direction: 1 | -1) {
    this.stopAt(this.show.step(this.at.peek(), direction));
  }
}

export function usePlayer(show: Show, rate?: () => number) {
  const player = useMemo(() => new Player(show, rate), [show]);
  useEffect(() => () => player.pause(), [player]);
  return player;
}
