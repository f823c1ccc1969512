// How far the others get against a side that comes in waves.

import type { Report, Run } from "../api/types/report";
import { Bars, spellShare } from "../charts";
import { format, t } from "../language";
import { Card } from "../ui";
import { Fact } from "./Headline";

function clearTime({ clear_seconds, clear_rounds }: Run) {
  if (clear_rounds === null) return "—";
  if (clear_seconds === null) return `${format.fixed(clear_rounds)} ${t("rounds", "rondas")}`;
  const seconds = Math.round(clear_seconds);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export function Waves({ report, run }: { report: Report; run: Run }) {
  const title = t("Waves cleared", "Oleadas superadas");
  const name = (id: string) => report.units.find((unit) => unit.id === id)?.name ?? id;
  return (
    <Card title={title}>
      <dl class="facts">
        <Fact name={t("Clear rate", "Tasa de éxito")}>{format.percent(run.clear_rate, 1)}</Fact>
        <Fact name={t("Clear time", "Tiempo")}>{clearTime(run)}</Fact>
        <Fact name={t("Dead at the end", "Muertos al final")}>{format.fixed(run.fallen, 2)}</Fact>
      </dl>
      <Bars
        label={title}
        axis={t("Wave", "Oleada")}
        categories={run.waves.map((_, index) => t(`Wave ${index + 1}`, `Oleada ${index + 1}`))}
        notes={run.waves.map(({ units }) => units.map(name).join(", "))}
        series={[{ name: t("Cleared", "Superada"), values: run.waves.map((wave) => wave.clear_rate) }]}
        spell={spellShare}
      />
    </Card>
  );
}
