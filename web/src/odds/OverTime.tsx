// How long the fights are, and how the vital pools go down in them.

import { useState } from "preact/hooks";
import { useAnswer } from "../api";
import { course } from "../api/fights";
import type { OddsQuestion } from "../api/types/report";
import { Curves, Histogram, spellShare } from "../charts";
import { format, t } from "../language";
import { Card, Empty, Loading, ProblemNote, Toggle } from "../ui";
import type { Reported } from "./Headline";
import { outcomes, unitName } from "./sides";

export function Lengths({ report, onWatch }: Reported) {
  const { sides, draw } = outcomes(report);
  const samples = report.examples.by_length.map(({ rounds, winner, fights, fight }) => ({
    value: rounds,
    count: fights,
    series: winner === null ? sides.length : sides.findIndex(({ odds }) => odds.name === winner),
    fight,
  }));
  const wins = sides.map(({ name, color }) => ({ name: t(`${name} wins`, `Gana ${name}`), color }));
  const title = t("Length of the fights", "Duración de los combates");
  return (
    <Card title={title}>
      <p class="small muted">
        {t("Click a bar to watch a fight from it.", "Pulsa una barra para ver un combate suyo.")}
      </p>
      <Histogram
        label={title}
        axis={t("Rounds", "Rondas")}
        series={report.draws ? [...wins, draw] : wins}
        samples={samples}
        onPick={({ fight }) => onWatch(fight)}
      />
    </Card>
  );
}

export function Decline({ report, question }: Pick<Reported, "report"> & { question: OddsQuestion }) {
  const { answer, problem } = useAnswer((calling) => course(question, calling), [question]);
  const [byUnit, setByUnit] = useState(false);
  const { sides } = outcomes(report);
  const fighters = sides.flatMap((side) => side.fighters);
  const pool = answer?.pool ?? t("Health", "Salud");
  const title = t(`${pool} over time`, `${pool} a lo largo del combate`);
  if (!answer) return <Card title={title}>{problem ? <ProblemNote problem={problem} /> : <Loading />}</Card>;
  const fights = format.number(answer.fights);
  const isTeams = fighters.length > sides.length;
  const series =
    byUnit && isTeams
      ? answer.units.map(({ mean }, index) => ({ name: unitName(report, fighters[index]!), values: mean }))
      : answer.sides.map(({ mean, low, high, side }) => ({ ...sides[side]!, values: mean, low, high }));
  return (
    <Card
      title={title}
      actions={isTeams && <Toggle label={t("By unit", "Por unidad")} value={byUnit} onChange={setByUnit} />}
    >
      <p class="small muted">
        {t(`The mean of ${fights} fights.`, `La media de ${fights} combates.`)}{" "}
        {!(byUnit && isTeams) &&
          t("Eight in ten lie within the band.", "Ocho de cada diez quedan dentro de la franja.")}
      </p>
      {answer.fights ? (
        <Curves
          label={title}
          axis={t("Round", "Ronda")}
          places={answer.rounds}
          series={series}
          range={[0, 1]}
          spell={spellShare}
        />
      ) : (
        <Empty icon="chart">
          {t("These fights are too long to follow.", "Estos combates son demasiado largos para seguirlos.")}
        </Empty>
      )}
    </Card>
  );
}
