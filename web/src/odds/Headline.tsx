// Who wins how often, how the fights end, and the fights worth watching.

import type { Report } from "../api/types/report";
import { format, t } from "../language";
import { Button, Note, Portrait, Prose, sentence } from "../ui";
import { outcomes } from "./sides";

export interface Reported {
  report: Report;
  onWatch: (fight: number) => void;
}

/** Enough decimals to tell the ends of the narrowest interval apart. */
const decimalsFor = ({ sides }: Report) => (sides.some(({ low, high }) => high - low < 0.004) ? 2 : 1);

export function Headline({ report, onWatch }: Reported) {
  const { sides, draw } = outcomes(report);
  const finished = report.fights - report.faults;
  const percent = (share: number) => format.percent(share, decimalsFor(report));
  const shares = sides.map(({ odds, color }) => ({ color, share: odds.win_rate }));
  shares.splice(1, 0, { color: draw.color, share: report.draws / finished });
  const [{ odds: first, name }] = sides as [(typeof sides)[0]];
  const { typical_win, typical_loss, typical_draw, closest } = report.examples;
  const rival = sides.length === 2 ? sides[1]!.name : undefined;
  const examples: [string, number | null][] = [
    [t(`Typical win for ${name}`, `Victoria típica: ${name}`), typical_win],
    [
      rival ? t(`Typical win for ${rival}`, `Victoria típica: ${rival}`) : t("Typical loss", "Derrota típica"),
      typical_loss,
    ],
    [t("Typical draw", "Empate típico"), typical_draw],
    [t("Closest fight", "Combate más reñido"), closest],
  ];
  return (
    <div class="headline stack">
      <ul class="rates plain" aria-label={t("Win rates", "Tasas de victoria")}>
        {sides.map(({ odds, name, color, fighters }, side) => (
          <li key={odds.name} style={{ "--side": color }}>
            <span class="faces">
              {fighters.slice(0, 4).map((unit) => (
                <Portrait seed={unit.preset ?? unit.id} side={side} size={fighters.length > 1 ? 44 : 64} />
              ))}
            </span>
            <p>
              <b>{name}</b>
              <strong>{percent(odds.win_rate)}</strong>
              <span class="small muted">
                <span class="unseen">{t("95% interval:", "Intervalo del 95 %:")} </span>
                {percent(odds.low)} – {percent(odds.high)}
              </span>
            </p>
          </li>
        ))}
      </ul>
      <div class="tug" aria-hidden="true">
        {shares.map(({ color, share }) => (
          <i style={{ width: `${share * 100}%`, background: color }} />
        ))}
        <span style={{ left: `${first.low * 100}%`, right: `${(1 - first.high) * 100}%` }} />
      </div>
      <dl class="facts">
        <Fact name={t("Fights", "Combates")}>{format.number(finished)}</Fact>
        <Fact name={t("Mean rounds", "Media de rondas")}>{format.fixed(report.rounds.mean)}</Fact>
        {report.draws > 0 && <Fact name={t("Draws", "Empates")}>{percent(report.draws / finished)}</Fact>}
        {report.endings.map(
          ({ name, count, fight }) =>
            fight !== null && (
              <div>
                <dt class="eyebrow">{name}</dt>
                <dd>
                  {percent(count / finished)}
                  <Button
                    kind="quiet"
                    size="small"
                    icon="play"
                    label={`${t("Watch an ending", "Ver un final")}: ${sentence(name)}`}
                    onClick={() => onWatch(fight)}
                  />
                </dd>
              </div>
            ),
        )}
      </dl>
      <div class="row examples">
        {examples.map(
          ([words, fight]) =>
            fight !== null && (
              <Button icon="play" onClick={() => onWatch(fight)}>
                {words}
              </Button>
            ),
        )}
      </div>
    </div>
  );
}

export const Fact = ({ name, children }: { name: string; children: string }) => (
  <div>
    <dt class="eyebrow">{name}</dt>
    <dd>{children}</dd>
  </div>
);

export function Faults({ report, onWatch }: Reported) {
  if (!report.faults) return null;
  const [faults, fights] = [format.number(report.faults), format.number(report.fights)];
  return (
    <Note tone="bad">
      <p>
        <b>
          {t(
            `The rules could not finish ${faults} of ${fights} fights, which count for nothing.`,
            `Las reglas no pudieron terminar ${faults} de ${fights} combates, que no cuentan.`,
          )}
        </b>
      </p>
      {report.fault_causes.map(({ message, place, count, fight, chain }) => (
        <div class="row ends">
          <p class="grow">
            <Prose words={message} /> ×{format.number(count)} <code>{place}</code>
            <span class="small muted"> {chain.join(" → ")}</span>
          </p>
          <Button size="small" icon="play" onClick={() => onWatch(fight)}>
            {t("Watch", "Ver")}
          </Button>
        </div>
      ))}
    </Note>
  );
}
