// The fields that several questions have.

import type { ComponentChildren } from "preact";
import { t } from "../language";
import { allUnits, unitName } from "../scenario";
import { Button, Portrait, Select } from "../ui";
import { Checklist } from "./Checklist";
import type { Bench } from "./question";
import { sideName } from "./words";

interface Holding<T> {
  bench: Bench;
  value: T;
  onChange: (value: T) => void;
}

export const firstUnit = ({ scenario }: Bench) => allUnits(scenario)[0]?.id ?? "";

export const sideOf = (unit: string, { scenario }: Bench) =>
  scenario.side.findIndex((side) => side.unit.some((it) => it.id === unit));

export function UnitPicker({ bench: { scenario, catalog }, value, onChange }: Holding<string>) {
  const options = allUnits(scenario).map((unit) => ({ id: unit.id, name: unitName(unit, catalog) }));
  return <Select label={t("For whom", "Para quién")} {...{ options, value, onChange }} />;
}

export function SidePicker({ bench, value, onChange }: Holding<number>) {
  return (
    <Select
      label={t("Whose wins count", "De quién cuentan las victorias")}
      options={bench.scenario.side.map((_, index) => ({ id: String(index), name: sideName(bench, index) }))}
      value={String(value)}
      onChange={(index) => onChange(Number(index))}
    />
  );
}

export const presetSection = ({ catalog }: Bench) => ({
  name: t("Presets", "Plantillas"),
  items: catalog.presets.map(({ id, name }) => ({ id, name, art: <Portrait seed={id} size={30} /> })),
});

/** Everything that `against` may name. */
export const opponentSections = (bench: Bench) => [
  presetSection(bench),
  {
    name: t("The second side of a scenario", "El segundo bando de un escenario"),
    items: bench.survey.rivals.map(({ id, name, units }) => ({ id, name, detail: units.join(", ") })),
  },
];

export function Opponents({ bench, value, onChange }: Holding<string[]>) {
  if (bench.scenario.side.length !== 2) return null;
  return (
    <Checklist
      label={t("Against", "Contra")}
      none={t("This fight's opponents", "Los rivales de este combate")}
      hint={t(
        "Each one that you tick is met equally often, in place of the other side. A preset stands in for every unit there.",
        "Cada rival que marques ocupa el lugar del otro bando, y todos juegan por igual. Una plantilla sustituye a cada una de sus unidades.",
      )}
      sections={opponentSections(bench)}
      chosen={value}
      onChange={onChange}
    />
  );
}

/** One of a form's several parts of a kind, such as a variant. */
export function Part(props: { title: string; onRemove?: (() => void) | false; children: ComponentChildren }) {
  const { title, onRemove, children } = props;
  return (
    <div class="lab-part" role="group" aria-label={title}>
      <div class="row ends">
        <span class="eyebrow">{title}</span>
        {onRemove && (
          <Button
            kind="quiet"
            size="small"
            icon="trash"
            label={t(`Remove: ${title}`, `Quitar: ${title}`)}
            onClick={onRemove}
          />
        )}
      </div>
      {children}
    </div>
  );
}
