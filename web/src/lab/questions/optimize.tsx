import { askOptimize, type Optimum } from "../../api/lab";
import { t } from "../../language";
import { allUnits, heldIn, slotId } from "../../scenario";
import { stored } from "../../stored";
import { Emblem, NumberField, Select, sentence } from "../../ui";
import { Checklist } from "../Checklist";
import { firstUnit, UnitPicker } from "../pickers";
import type { Bench, Editing, Question } from "../question";
import { bestCards, optimumRows, OptimumView } from "./optimum";

/** The most builds to try. The lab knows what is usual for so many opponents. */
const CANDIDATES = { quick: 100, usual: undefined, thorough: 3000 };

interface Form {
  unit: string;
  /** The most changes to make; 0 is any number. */
  swaps: number;
  reach: keyof typeof CANDIDATES;
  /** Slots, each as `group.position`. */
  lock: string[];
}

type Copies = Record<string, number>;

const isRecord = (kept: unknown): kept is object => typeof kept === "object" && kept !== null && !Array.isArray(kept);

/** By game and then by card. It is long to enter, so the browser keeps it. */
const owned = stored<Record<string, Copies>>("owned.1", {}, (kept) =>
  isRecord(kept) && Object.values(kept).every(isRecord) ? (kept as Record<string, Copies>) : undefined,
);

const groupsOf = ({ catalog, survey }: Bench) => catalog.groups.filter((group) => !survey.fixed.includes(group.id));

/** Without the cards that the game no longer has. */
function ownedIn(bench: Bench) {
  const isOffered = (id: string) =>
    bench.catalog.cards.some((card) => card.id === id && groupsOf(bench).some((group) => group.id === card.group));
  return Object.entries(owned.value[bench.scenario.rules] ?? {}).filter(([id]) => isOffered(id));
}

function slotSections(unit: string, bench: Bench) {
  const holder = allUnits(bench.scenario).find((it) => it.id === unit);
  return groupsOf(bench).map((group) => ({
    name: sentence(group.name),
    items: (holder ? heldIn(holder, group, bench.catalog) : []).map(({ slot, card }, at) => ({
      id: `${group.id}.${at + 1}`,
      name: card?.name ?? slotId(slot),
      art: <Emblem seed={slotId(slot)} size={28} />,
    })),
  }));
}

function Owned({ bench }: { bench: Bench }) {
  const copies = Object.fromEntries(ownedIn(bench));
  const keep = (next: Copies) => owned.keep({ ...owned.value, [bench.scenario.rules]: next });
  const sections = groupsOf(bench).map((group) => ({
    name: sentence(group.name),
    items: bench.catalog.cards
      .filter((card) => card.group === group.id)
      .map(({ id, name }) => ({
        ...{ id, name, art: <Emblem seed={id} size={28} /> },
        extra: group.list === "equip" && group.count !== 1 && (
          <NumberField
            hideLabel
            whole
            min={1}
            max={99}
            label={t(`Copies of ${name}`, `Copias de ${name}`)}
            value={copies[id] ?? 1}
            onChange={(count) => keep({ ...copies, [id]: count })}
          />
        ),
      })),
  }));
  return (
    <Checklist
      label={t("What I own", "Lo que tengo")}
      none={t("Everything in the game", "Todo lo del juego")}
      hint={t(
        "Only what you tick is tried, besides what the unit has on. This browser remembers the list.",
        "Solo se prueba lo que marques, además de lo que ya lleva la unidad. Este navegador recuerda la lista.",
      )}
      sections={sections}
      chosen={Object.keys(copies)}
      onChange={(ids) => keep(Object.fromEntries(ids.map((id) => [id, copies[id] ?? 1])))}
    />
  );
}

function Fields({ bench, form: { unit, swaps, reach, lock }, change }: Editing<Form>) {
  const limits = [
    t("As many as it takes", "Los que hagan falta"),
    t("One: rank every single swap", "Uno: ordenar todos los cambios sueltos"),
    t("Up to two", "Hasta dos"),
    t("Up to three", "Hasta tres"),
  ];
  const reaches = [
    { id: "quick", name: t("Quick", "Rápida") },
    { id: "usual", name: t("Usual", "Normal") },
    { id: "thorough", name: t("Thorough", "A fondo") },
  ] as const;
  return (
    <>
      <div class="lab-fields lab-lopsided">
        <UnitPicker bench={bench} value={unit} onChange={(unit) => change({ unit, lock: [] })} />
        <Select
          label={t("Search", "Búsqueda")}
          value={reach}
          options={reaches}
          onChange={(reach) => change({ reach })}
        />
      </div>
      <Select
        label={t("Changes", "Cambios")}
        value={String(swaps)}
        options={limits.map((name, count) => ({ id: String(count), name }))}
        onChange={(count) => change({ swaps: Number(count) })}
      />
      <Checklist
        label={t("Locked slots", "Huecos fijos")}
        none={t("None: anything may change", "Ninguno: todo puede cambiar")}
        hint={t("What you tick stays where it is.", "Lo que marques se queda donde está.")}
        sections={slotSections(unit, bench)}
        chosen={lock}
        onChange={(lock) => change({ lock })}
      />
      <Owned bench={bench} />
    </>
  );
}

export const optimize: Question<Form, Optimum> = {
  id: "optimize",
  icon: "sparkle",
  name: { en: "Best build", es: "Mejor combinación" },
  pitch: {
    en: "Race the loadouts that the rules allow, then put the winner on with one click.",
    es: "Pon a competir las combinaciones que permiten las reglas y equipa la ganadora con un clic.",
  },
  action: { en: "Find the best build", es: "Buscar la mejor" },
  fights: { usual: 2000, label: { en: "Fights for each finalist", es: "Combates por finalista" } },
  start: (bench) => ({ unit: firstUnit(bench), swaps: 0, reach: "usual", lock: [] }),
  Fields,
  ask(bench, { unit, swaps, reach, lock }, effort, following) {
    const slots = slotSections(unit, bench).flatMap((section) => section.items.map((it) => it.id));
    const list = ownedIn(bench).map(([id, count]) => `${id} x${count}`);
    const own = list.length > 0 ? [list.join("\n")] : undefined;
    const question = {
      ...effort,
      unit,
      own,
      candidates: CANDIDATES[reach],
      swaps: swaps || undefined,
      lock: lock.filter((it) => slots.includes(it)),
    };
    return askOptimize(bench.scenario, question, following);
  },
  played: (answer) => answer,
  View: OptimumView,
  brings: bestCards,
  csv: optimumRows,
};
