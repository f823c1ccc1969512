// Portraits are drawn by the lab and shown as images, in which nothing can run.

import { signal, type Signal } from "@preact/signals";
import { portraits, type Sitter } from "../api/domsters";

const [AT_ONCE, KEPT] = [100, 600];
const known = new Map<string, Signal<string | undefined>>();
const waiting: Sitter[] = [];

export const imageOf = (drawing: string) => `data:image/svg+xml,${encodeURIComponent(drawing)}`;

const sitterOf = ({ page_type, rarity, variant, generation, looks }: Sitter) => ({
  page_type,
  rarity,
  variant,
  generation,
  looks,
});

/** Takes a portrait that has come by another way, as a lobby's do. */
export function hang(of: Sitter, drawing: string) {
  const key = JSON.stringify(sitterOf(of));
  if (!known.has(key)) known.set(key, signal(imageOf(drawing)));
}

async function draw() {
  const sitters = waiting.splice(0, AT_ONCE);
  if (waiting.length) void draw();
  const drawings = await portraits(sitters).catch(() => []);
  sitters.forEach((sitter, index) => {
    const [key, drawing] = [JSON.stringify(sitter), drawings[index]];
    const source = known.get(key);
    // One that failed is asked for again when it is next shown.
    if (drawing && source) source.value = imageOf(drawing);
    else known.delete(key);
  });
}

function sourceOf(of: Sitter) {
  const sitter = sitterOf(of);
  const key = JSON.stringify(sitter);
  const source = known.get(key) ?? signal<string>();
  if (!known.delete(key) && waiting.push(sitter) === 1) queueMicrotask(() => void draw());
  known.set(key, source);
  if (known.size > KEPT) known.delete(known.keys().next().value!);
  return source.value;
}

/** It fills the width that it is given. */
export function Picture({ of }: { of: Sitter }) {
  const source = sourceOf(of);
  return source ? <img class="picture" src={source} alt="" draggable={false} /> : <span class="picture" />;
}
