// Sheets that the player has saved in this browser.

import type { Draft } from "../api";
import { slotId } from "../scenario";
import { stored } from "../stored";
import type { Build, Seat } from "./edits";

const KINDS = ["ability", "equipment", "status", "preset"] as const;

export interface SavedSheet {
  name: string;
  rules: string;
  build: Build;
  /** The scenario's own cards that it needs, and their numbers. */
  cards: Pick<Draft, (typeof KINDS)[number] | "set">;
}

const isSheet = (kept: Partial<SavedSheet> | null): kept is SavedSheet =>
  typeof kept?.name === "string" && typeof kept.rules === "string" && !!kept.build && !!kept.cards;

export const sheets = stored<SavedSheet[]>("sheets.1", [], (kept) =>
  Array.isArray(kept) ? kept.filter(isSheet) : undefined,
);

const others = (rules: string, name: string) => sheets.value.filter((it) => it.rules !== rules || it.name !== name);

export const isTaken = (rules: string, name: string) => others(rules, name).length < sheets.value.length;

export const forget = ({ rules, name }: SavedSheet) => sheets.keep(others(rules, name));

/** Says whether the browser had room for it. */
export function save({ scenario, unit }: Seat, name: string) {
  const { preset, stats, abilities, equip, tags, policy } = unit;
  const cards: SavedSheet["cards"] = {};
  const needed = new Set([preset, ...[...(abilities ?? []), ...(equip ?? [])].map(slotId)]);
  // A card may name others, in `like` or in a script, so this goes on until it finds no more.
  for (const id of needed) {
    for (const kind of KINDS) {
      const card = id === undefined ? undefined : scenario[kind]?.[id];
      if (card === undefined) continue;
      cards[kind] = { ...cards[kind], [id!]: card };
      const numbers = Object.entries(scenario.set ?? {}).filter(([path]) => path.startsWith(`${kind}.${id}.`));
      cards.set = { ...cards.set, ...Object.fromEntries(numbers) };
      JSON.stringify([card, numbers])
        .match(/\w+/g)
        ?.forEach((word) => needed.add(word));
    }
  }
  const build = { name, preset, stats, abilities, equip, tags, policy };
  return sheets.keep([{ name, rules: scenario.rules, build, cards }, ...others(scenario.rules, name)]);
}

export function bringCards(scenario: Draft, { cards }: SavedSheet) {
  for (const kind of KINDS) if (cards[kind]) scenario[kind] = { ...scenario[kind], ...cards[kind] };
  if (cards.set) scenario.set = { ...scenario.set, ...cards.set };
}
