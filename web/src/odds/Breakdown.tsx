// What each unit did: a tally by ability, and the statuses that it bore.

import { useState } from "preact/hooks";
import type { Report, TallyColumn, UnitRow } from "../api/types/report";
import { Bars, spellShare } from "../charts";
import { format, t } from "../language";
import { Card, Empty, Select, sideColor } from "../ui";
import { sideOf, unitName } from "./sides";

interface Row {
  name: string;
  unit: UnitRow;
  value: number;
}

const EVERYONE = "*";
/** Beyond these, choosing a unit shows the rest. */
const MOST_BARS = 14;

/** A tally with a `per`, or a share, is shown as that ratio. */
const read = ({ id, per, share }: TallyColumn, counts: Pick<UnitRow, "tallies" | "ratios">) =>
  (per || share ? counts.ratios : counts.tallies)[id] ?? 0;

function useUnits(report: Report) {
  const [chosen, choose] = useState(EVERYONE);
  const all = [...report.units, ...(report.field ? [report.field] : [])];
  const one = all.find(({ id }) => id === chosen);
  const options = all.map((unit) => ({ id: unit.id, name: unitName(report, unit) }));
  const picker = (
    <Select
      label={t("Unit", "Unidad")}
      hideLabel
      value={one?.id ?? EVERYONE}
      options={[{ id: EVERYONE, name: t("Everyone", "Todos") }, ...options]}
      onChange={choose}
    />
  );
  return { units: one ? [one] : all, picker };
}

export function Tallies({ report }: { report: Report }) {
  const { units, picker } = useUnits(report);
  const [chosen, choose] = useState<string>();
  const counted = report.tallies.filter((tally) => !tally.share && report.units.some((unit) => read(tally, unit)));
  // The rules' own tallies follow the engine's, and the first of them is what the game is about.
  const tally =
    counted.find(({ id }) => id === chosen) ?? counted.find(({ id }) => !/^(casts|triggers)$/.test(id)) ?? counted[0];
  if (!tally) return null;
  const rows = units.flatMap((unit) => {
    const other = { ...unit.other, name: t("Attacks and the rest", "Ataques y demás") };
    return [...unit.abilities, other].map((it) => ({ name: it.name, unit, value: read(tally, it) }));
  });
  const title = t(`${tally.name} by ability`, `${tally.name} por habilidad`);
  const base = report.tallies.find(({ id }) => id === tally.per)?.name;
  const select = (
    <Select label={t("Tally", "Recuento")} hideLabel value={tally.id} options={counted} onChange={choose} />
  );
  return (
    <Card title={title} actions={[select, picker]}>
      <Ranking
        {...{ report, title, rows }}
        axis={t("Ability", "Habilidad")}
        measure={base ? `${tally.name} / ${base}` : t("Per fight", "Por combate")}
        spell={tally.percent ? spellShare : format.compact}
      />
    </Card>
  );
}

/** The tallies that are shares of a side's total, next to each other. */
export function Shares({ report }: { report: Report }) {
  const has = (unit: UnitRow, { id, share }: TallyColumn) => share && id in unit.ratios;
  const units = report.units.filter((unit) => report.tallies.some((tally) => has(unit, tally)));
  const tallies = report.tallies.filter((tally) => units.some((unit) => has(unit, tally)));
  const title = t("Shares within each side", "Reparto dentro de cada bando");
  if (units.length < 2) return null;
  return (
    <Card title={title}>
      <Bars
        label={title}
        axis={t("Unit", "Unidad")}
        categories={units.map((unit) => unitName(report, unit))}
        series={tallies.map((tally) => ({ name: tally.name, values: units.map((unit) => read(tally, unit)) }))}
        spell={spellShare}
      />
    </Card>
  );
}

export function Uptimes({ report }: { report: Report }) {
  const { units, picker } = useUnits(report);
  const rows = units.flatMap((unit) => unit.statuses.map(({ name, uptime }) => ({ name, unit, value: uptime })));
  const title = t("Uptime", "Tiempo activo");
  return (
    <Card title={title} actions={picker}>
      <Ranking
        {...{ report, title, rows }}
        axis={t("Status", "Estado")}
        measure={t("Share of the time on its bearer", "Parte del tiempo sobre quien lo lleva")}
        spell={spellShare}
      />
    </Card>
  );
}

interface Ranked {
  report: Report;
  title: string;
  rows: Row[];
  axis: string;
  measure: string;
  spell: (value: number) => string;
}

function Ranking({ report, title, rows, axis, measure, spell }: Ranked) {
  const all = rows.filter(({ value }) => value !== 0).sort((one, other) => other.value - one.value);
  const isOneUnit = new Set(all.map(({ unit }) => unit)).size === 1;
  const shown = isOneUnit ? all : all.slice(0, MOST_BARS);
  if (!shown.length) return <Empty icon="chart">{t("Nothing was counted.", "No se contó nada.")}</Empty>;
  const hidden = all.length - shown.length;
  return (
    <>
      <p class="small muted">
        {measure}.{" "}
        {hidden > 0 && t(`Choose a unit for the other ${hidden}.`, `Elige una unidad para ver el resto (${hidden}).`)}
      </p>
      <Bars
        label={title}
        axis={axis}
        categories={shown.map(({ name }) => name)}
        notes={shown.map(({ unit }) => unitName(report, unit))}
        colors={shown.map(({ unit }) => (unit.side ? sideColor(sideOf(report, unit)) : "var(--series-7)"))}
        series={[{ name: measure, values: shown.map(({ value }) => value) }]}
        spell={spell}
      />
    </>
  );
}
