// A lever is anything in a scenario that a question can change. Players pick one by name; its path stays out of sight.

import type { DraftUnit, Given } from "../api";
import type { Card, Group, Setting } from "../api/builder";
import { t } from "../language";
import { heldIn, slotId, spell, unitName, usualStat, valueOf, valuePath } from "../scenario";
import { sentence, type Option } from "../ui";
import type { Bench } from "./question";

export interface Lever {
  path: string;
  owner: Owner;
  /** Among its owner's. */
  name: string;
  setting: Setting;
  value: Given;
  /** Its values, where the setting does not list them. */
  options?: Option[];
  /** For a slot, whose values are cards. */
  group?: Group;
}

export interface Owner {
  id: string;
  name: string;
  kind: "unit" | "option" | Card["kind"];
  /** Of a unit. */
  side?: number;
}

export const EMPTY = "none";

const lever = (owner: Owner, key: string, setting: Setting, value: Given, name = setting.name): Lever => ({
  path: `${owner.id}.${key}`,
  name: sentence(name),
  ...{ owner, setting, value },
});

function ofUnit(unit: DraftUnit, side: number, { scenario, catalog, survey }: Bench): Lever[] {
  const owner: Owner = { id: `unit.${unit.id}`, name: unitName(unit, catalog), kind: "unit", side };
  const choice = (key: string, name: string, value: string, options: Option[]) => ({
    ...lever(owner, key, { id: key, name }, value),
    options,
  });
  // One that this fight never reads comes last. It may still matter with another card, or against another opponent.
  const isRead = (stat: Setting) => Number(survey.stats.includes(stat.id));
  const stats = catalog.stats
    .toSorted((one, other) => isRead(other) - isRead(one))
    .flatMap((stat) => {
      const value = stat.value === undefined ? undefined : (unit.stats?.[stat.id] ?? usualStat(unit, stat, catalog));
      const isFree = stat.min === undefined || stat.min !== stat.max;
      return value !== undefined && isFree ? lever(owner, `stats.${stat.id}`, stat, value) : [];
    });
  const slots = catalog.groups.flatMap((group) => {
    const held = heldIn(unit, group, catalog);
    const cards = catalog.cards.filter((card) => card.group === group.id);
    const options = [{ id: EMPTY, name: t("nothing", "nada") }, ...cards];
    const ids = [...held.map((it) => slotId(it.slot)), EMPTY].slice(0, group.count ?? undefined);
    const swaps = ids.map((id, at) => ({
      ...choice(`${group.id}.${at + 1}`, `${group.name} ${at + 1}`, id, options),
      group,
    }));
    const values = held.flatMap(({ slot, card }, at) =>
      (card?.values ?? []).flatMap((setting) => {
        const value = (typeof slot === "object" ? slot[setting.id] : undefined) ?? valueOf(card!, setting, scenario);
        const name = `${card!.name}: ${setting.name}`;
        const isOwn = group.values.includes(setting.id) && value !== undefined;
        return isOwn ? lever(owner, `${group.id}.${at + 1}.${setting.id}`, setting, value, name) : [];
      }),
    );
    return [...swaps, ...values];
  });
  const policy = unit.policy ?? catalog.presets.find((it) => it.id === unit.preset)?.policy ?? catalog.policy;
  const wholes = [
    choice("preset", t("Preset", "Plantilla"), unit.preset ?? "", catalog.presets),
    choice("policy", t("Tactics", "Táctica"), policy, catalog.policies),
  ];
  return [...stats, ...slots, ...wholes.filter((it) => it.options.length > 1 && it.value)];
}

function ofCard(card: Card, { scenario, catalog }: Bench): Lever[] {
  const owner: Owner = { id: `${card.kind}.${card.id}`, name: card.name, kind: card.kind };
  const ofTheSlot = catalog.groups.find((group) => group.id === card.group)?.values ?? [];
  return card.values.flatMap((setting) => {
    const value = scenario.set?.[valuePath(card, setting.id)] ?? setting.value;
    if (value === undefined || ofTheSlot.includes(setting.id)) return [];
    if (!Array.isArray(value)) return lever(owner, setting.id, setting, value);
    return value.map((item, at) => lever(owner, `${setting.id}.${at + 1}`, setting, item, `${setting.name} ${at + 1}`));
  });
}

const known = new WeakMap<Bench, Lever[]>();

/** The units' first, then the options, then the values of the cards that take part. */
export function leversOf(bench: Bench) {
  const { scenario, catalog, survey } = bench;
  const rules: Owner = { id: "option", name: t("The fight's rules", "Las reglas del combate"), kind: "option" };
  const all = known.get(bench) ?? [
    ...scenario.side.flatMap((side, index) => side.unit.flatMap((unit) => ofUnit(unit, index, bench))),
    ...catalog.options.map((it) => lever(rules, it.id, it, scenario.options?.[it.id] ?? it.value ?? 0)),
    ...catalog.cards.filter((it) => survey.cards.includes(`${it.kind}.${it.id}`)).flatMap((it) => ofCard(it, bench)),
  ];
  known.set(bench, all);
  return all;
}

export const leverAt = (path: string, bench: Bench) => leversOf(bench).find((it) => it.path === path);

export const numericLevers = (bench: Bench) => leversOf(bench).filter((it) => typeof it.value === "number");

export const statLevers = (unit: string, bench: Bench) =>
  numericLevers(bench).filter((it) => it.path.startsWith(`unit.${unit}.stats.`));

/** The numbers most likely to decide the fight come first: the first unit's pools, and then what sets presets apart. */
export function likelyLevers(bench: Bench) {
  const { scenario, catalog, survey } = bench;
  const own = statLevers(scenario.side[0]?.unit[0]?.id ?? "", bench).filter(
    (it) => Number(it.value) > 0 && survey.stats.includes(it.setting.id),
  );
  const variety = ({ setting: { id } }: Lever) => new Set(catalog.presets.map((it) => it.stats[id])).size;
  const isVaried = (it: Lever) => Number(variety(it) > Math.max(...own.map(variety)) / 2);
  const weight = (it: Lever) => (it.setting.id === catalog.pools[0] ? 2 : isVaried(it));
  return [...new Set([...own.toSorted((one, other) => weight(other) - weight(one)), ...numericLevers(bench)])];
}

export const titleOf = ({ owner, name }: Lever) => (owner.kind === "option" ? name : `${name} (${owner.name})`);

export const spellAs = ({ options, setting }: Lever, value: Given, { catalog }: Bench) =>
  options?.find((it) => it.id === value)?.name ?? spell(value, setting, catalog);

/** Quoted, an id such as `infinity` is not taken for a number. */
export function assignment(path: string, value: Given) {
  if (Array.isArray(value)) return `${path}=[${value.join(",")}]`;
  return `${path}=${typeof value === "string" ? `'${value}'` : value}`;
}

/** A round number near `value` that the setting allows. */
export function allowed(value: number, { min = -Infinity, max = Infinity, whole }: Setting, digits = 2) {
  const round = Number(value.toPrecision(digits));
  return Math.min(Math.max(whole ? Math.round(round) : round, min), max);
}

/** Something to try in place of the lever's value: a little more, or the next choice. */
export function anotherValue({ value, setting, options, group }: Lever, { catalog }: Bench): Given {
  if (typeof value === "boolean") return !value;
  const choices = options ?? catalog.choices[setting.choices ?? ""];
  if (typeof value !== "number") return (group ? undefined : choices?.find((it) => it.id !== value)?.id) ?? value;
  const whole = setting.whole ?? (Number.isInteger(value) && Math.abs(value) >= 10);
  const step = setting.percent ? 0.05 : Math.max(Math.abs(value) / 10 || 10, Number(whole));
  const tried = [value + step, value - step].map((it) => allowed(it, { ...setting, whole }, 3));
  return tried.find((it) => it !== value) ?? value;
}
