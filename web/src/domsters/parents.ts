import { signal } from "@preact/signals";
import type { CreatureCard } from "../api/domsters";

/** The creatures that stand in the Fusion Lab: none, one or two. */
export const parents = signal<CreatureCard[]>([]);
