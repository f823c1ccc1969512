// The changes that the builder makes. Each alters a scenario in place, inside `edit`.

import type { Draft, DraftSlot, DraftUnit, Given } from "../api";
import type { Card, Catalog, Group } from "../api/builder";
import { fold } from "../language";
import { allUnits, edit, listOf, retitle, slotId, valuePath } from "../scenario";

/** A unit, and where it stands in the scenario. */
export interface Seat {
  scenario: Draft;
  catalog: Catalog;
  side: number;
  index: number;
  unit: DraftUnit;
}

/** What a unit is, apart from its place. */
export type Build = Omit<DraftUnit, "id" | "at" | "bench" | "wave">;

export type Cell = [number, number];

export function editUnit({ side, index }: Seat, change: (unit: DraftUnit, scenario: Draft) => unknown) {
  edit((scenario) => {
    const unit = scenario.side[side]?.unit[index];
    if (unit) change(unit, scenario);
  });
}

/** A value that is the usual one is left out, which keeps links short and files readable. */
export function withValue(
  values: Record<string, Given> | undefined,
  key: string,
  value: Given | undefined,
  usual: Given | undefined,
) {
  const changed = { ...values };
  if (value === undefined || JSON.stringify(value) === JSON.stringify(usual)) delete changed[key];
  else changed[key] = value;
  return Object.keys(changed).length > 0 ? changed : undefined;
}

function unused(stem: string, taken: string[]) {
  let number = 1;
  const id = () => (number === 1 ? stem : `${stem}_${number}`);
  while (taken.includes(id())) number++;
  return { id: id(), number };
}

/** Puts a build in place of a unit, or after a side's last. */
export function seatBuild(scenario: Draft, side: number, index: number, build: Build, catalog: Catalog) {
  const units = scenario.side[side]?.unit ?? [];
  const old = units[index];
  const others = allUnits(scenario).filter((unit) => unit !== old);
  const { id, number } = unused(
    build.preset ?? "unit",
    others.map((unit) => unit.id),
  );
  const preset = catalog.presets.find((it) => it.id === build.preset);
  const name = build.name ?? (number > 1 && preset ? `${preset.name} ${number}` : undefined);
  units[index] = {
    ...structuredClone(build),
    id,
    name,
    at: old?.at,
    bench: old?.bench,
    wave: (old ?? units.at(-1))?.wave,
  };
  retitle(scenario);
}

/** Puts a ready-made side in place of a side's units. */
export function seatLineup(scenario: Draft, side: number, { name, units }: Catalog["lineups"][number]) {
  const seated = scenario.side[side]?.unit ?? [];
  seated.length = 0;
  for (const unit of structuredClone(units)) {
    const taken = allUnits(scenario).map((it) => it.id);
    seated.push({ ...unit, id: unused(unit.id, taken).id });
  }
  Object.assign(scenario, { name, description: undefined });
}

/** Whether it starts out of the fight. */
export const isWaiting = ({ bench, wave = 1 }: DraftUnit) => bench === true || wave > 1;

export function editSlots(seat: Seat, group: Group, change: (slots: DraftSlot[]) => unknown) {
  editUnit(seat, (unit) => changeSlots(unit, group, seat.catalog, change));
}

export function changeSlots(unit: DraftUnit, group: Group, catalog: Catalog, change: (slots: DraftSlot[]) => unknown) {
  change((unit[group.list] = structuredClone(listOf(unit, group.list, catalog))));
}

/** A slot keeps its own values, such as a rank. Without an `index`, the card takes a new slot. */
export function putCard(slots: DraftSlot[], index: number | undefined, id: string) {
  const old = index === undefined ? undefined : slots[index];
  slots[index ?? slots.length] = typeof old === "object" ? { ...old, id } : id;
}

export const moveSlot = (slots: DraftSlot[], from: number, to: number) => slots.splice(to, 0, ...slots.splice(from, 1));

export function setSlotValue(slots: DraftSlot[], index: number, name: string, value: Given, usual: Given | undefined) {
  const old = slots[index];
  if (old === undefined) return;
  const values = withValue(typeof old === "string" ? { id: old } : old, name, value, usual) ?? {};
  slots[index] = Object.keys(values).length > 1 ? { ...values, id: slotId(old) } : slotId(old);
}

/** Everyone else is pinned where they stand, or they would close ranks. An ally on the cell takes the mover's. */
export function moveUnit(scenario: Draft, id: string, to: Cell, cells: Record<string, Cell>) {
  for (const unit of allUnits(scenario).filter((it) => !isWaiting(it))) {
    const at = cells[unit.id];
    unit.at = unit.id === id ? to : String(at) === String(to) ? cells[id] : at;
  }
}

type CardKey = Pick<Card, "kind" | "id">;

/** What the scenario itself says of a card, if it defines or patches it. */
export const ownCard = (scenario: Draft, { kind, id }: CardKey) =>
  kind === "rule" ? undefined : (scenario[kind]?.[id] as object | undefined);

export function setCardValues(scenario: Draft, key: CardKey, card: Card, values: Record<string, Given | undefined>) {
  for (const { id, value } of card.values)
    scenario.set = withValue(scenario.set, valuePath(key, id), values[id], value);
}

/** Defines a card that starts as this one, and gives its key. */
export function copyCard(scenario: Draft, card: Card, name: string, catalog: Catalog): CardKey {
  const words = fold(name).match(/[a-z0-9]+/g) ?? ["card"];
  const { id } = unused(
    ["my", ...words].join("_"),
    catalog.cards.map((it) => it.id),
  );
  // A copy of a copy is like the first card, so either can be deleted.
  const own = ownCard(scenario, card);
  const definition = { ...(own && "like" in own ? own : { like: card.id }), name };
  if (card.kind !== "rule") scenario[card.kind] = { ...scenario[card.kind], [id]: definition };
  return { kind: card.kind, id };
}

export function deleteCard(scenario: Draft, card: Card) {
  if (card.kind !== "rule") delete scenario[card.kind]?.[card.id];
  setCardValues(scenario, card, card, {});
  const list = card.kind === "ability" ? "abilities" : "equip";
  for (const unit of allUnits(scenario)) unit[list] = unit[list]?.filter((slot) => slotId(slot) !== card.id);
}
