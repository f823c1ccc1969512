import type { Report, UnitRow } from "../api/types/report";
import { t } from "../language";
import { sideNames } from "../scene/names";
import { sideColor } from "../ui";

/** The sides as the page shows them, and then the draws. */
export function outcomes(report: Report) {
  const fighters = (side: string) => report.units.filter((unit) => unit.side === side && !unit.owner);
  const names = sideNames(report.sides.map(({ name }) => ({ name, fighters: fighters(name).map((it) => it.name) })));
  const sides = report.sides.map((odds, index) => ({
    odds,
    name: names[index]!,
    color: sideColor(index),
    fighters: fighters(odds.name),
  }));
  return { sides, draw: { name: t("Draw", "Empate"), color: "var(--series-7)" } };
}

export const sideOf = (report: Report, unit: UnitRow) => report.sides.findIndex(({ name }) => name === unit.side);

/** Units of one name are numbered, as in the scene. */
export function unitName(report: Pick<Report, "units">, unit: UnitRow) {
  const alike = report.units.filter(({ name }) => name === unit.name);
  return alike.length > 1 ? `${unit.name} ${alike.indexOf(unit) + 1}` : unit.name;
}
