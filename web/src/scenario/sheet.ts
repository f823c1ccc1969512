// Reading a unit: what the scenario says of it, over what its preset says.

import type { Draft, DraftSlot, DraftUnit, Given } from "../api";
import type { Card, Catalog, Group, Setting } from "../api/builder";
import { format, say, t } from "../language";

export const allUnits = (scenario: Draft) => scenario.side.flatMap((side) => side.unit);

export const presetOf = (unit: DraftUnit, catalog: Catalog) => catalog.presets.find((it) => it.id === unit.preset);

/** What reports and replays call it. */
export function unitName(unit: DraftUnit, catalog: Catalog) {
  return unit.name
    ? say(unit.name)
    : ((unit.id === unit.preset ? presetOf(unit, catalog)?.name : undefined) ?? unit.id);
}

/** Its preset's value, or the ruleset's. */
export const usualStat = (unit: DraftUnit, stat: Setting, catalog: Catalog) =>
  presetOf(unit, catalog)?.stats[stat.id] ?? stat.value;

export const slotId = (slot: DraftSlot) => (typeof slot === "string" ? slot : slot.id);

export const listOf = (unit: DraftUnit, list: Group["list"], catalog: Catalog) =>
  unit[list] ?? presetOf(unit, catalog)?.[list] ?? [];

export const cardOf = (id: string, list: Group["list"], catalog: Catalog) =>
  catalog.cards.find((card) => card.id === id && card.kind === (list === "abilities" ? "ability" : "equipment"));

export interface Held {
  slot: DraftSlot;
  /** `undefined` if the game has no such card. */
  card: Card | undefined;
  /** Its place in the unit's whole list, which may mix several groups. */
  index: number;
}

/** What a unit has in one group of slots. Whatever fits no group shows in the first, where it can be taken out. */
export function heldIn(unit: DraftUnit, group: Group, catalog: Catalog): Held[] {
  const first = catalog.groups.find((it) => it.list === group.list);
  return listOf(unit, group.list, catalog)
    .map((slot, index) => ({ slot, index, card: cardOf(slotId(slot), group.list, catalog) }))
    .filter(({ card }) => (card?.group ?? first?.id) === group.id);
}

export const valuePath = (card: Pick<Card, "kind" | "id">, value: string) => `${card.kind}.${card.id}.${value}`;

/** A card's value in this scenario. */
export const valueOf = (card: Card, value: Setting, scenario: Draft) =>
  scenario.set?.[valuePath(card, value.id)] ?? value.value;

export function spell(value: Given | undefined, setting: Setting, catalog: Catalog): string {
  if (Array.isArray(value)) return value.map((item) => spell(item, setting, catalog)).join(" / ");
  if (typeof value === "boolean") return value ? t("yes", "sí") : t("no", "no");
  if (typeof value === "number")
    return setting.percent
      ? `${format.number(value * 100)}${t("%", "\u00a0%")}`
      : format.number(value, Math.abs(value) < 10 ? 3 : 1);
  return catalog.choices[setting.choices ?? ""]?.find((it) => it.id === value)?.name ?? value ?? "…";
}

/** A ready-made title tends to say who fights, so it gives way to one that the lab makes from the units. */
export function retitle(scenario: Draft) {
  if (typeof scenario.name === "string") return;
  delete scenario.name;
  delete scenario.description;
}
