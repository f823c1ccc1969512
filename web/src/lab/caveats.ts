// What an answer rests on: the scenario's guesses and gaps, and those of whatever the question brought into it.

import type { Catalog, Entry } from "../api/builder";
import type { Survey } from "../api/lab";
import { cardOf, slotId } from "../scenario";

export type Grounds = Pick<Survey, "assumed" | "unmodelled">;

/** These presets, and the cards that they hold. */
export function presetEntries(ids: string[], catalog: Catalog): Entry[] {
  return catalog.presets
    .filter((preset) => ids.includes(preset.id))
    .flatMap((preset) => [
      preset,
      ...(["abilities", "equip"] as const).flatMap((list) =>
        preset[list].flatMap((slot) => cardOf(slotId(slot), list, catalog) ?? []),
      ),
    ]);
}

/** Each thing is told once, by the first list that has it. */
export function merged(known: Grounds, reported: Grounds["unmodelled"], brought: Entry[]): Grounds {
  const once = <T extends { id: string }>(...lists: T[][]) =>
    lists.reduce((all, more) => [...all, ...more.filter(({ id }) => all.every((it) => it.id !== id))]);
  const entries = [...new Set(brought)].map((entry) => ({ ...entry, kind: "" }));
  const gaps = entries.flatMap((it) => (it.unmodelled ? { ...it, note: it.unmodelled } : []));
  const guesses = entries.flatMap((it) => (it.assumed.length > 0 ? { ...it, values: [], notes: it.assumed } : []));
  return { assumed: once(known.assumed, guesses), unmodelled: once(known.unmodelled, gaps, reported) };
}
