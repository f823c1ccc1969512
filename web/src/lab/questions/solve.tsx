import { askSolve, type Solution } from "../../api/lab";
import { format, t } from "../../language";
import { Note, NumberField } from "../../ui";
import { Listing, RateBars, RateCurve, RateFigure, scaleOf, Verdict } from "../answers";
import { Apply } from "../Apply";
import { rateCells, withInterval } from "../csv";
import { assignment, likelyLevers } from "../levers";
import { Part } from "../pickers";
import type { Answered, Editing, Question } from "../question";
import { rangeAround, RangeFields, type Range } from "../Range";
import { askedSide, isMeasured, percent, roundPercent, sideName, winsOf } from "../words";

interface Form {
  range: Range | undefined;
  target: number;
}

const AROUND = [0.2, 5] as const;

function Fields({ bench, side: index, form: { range, target }, change }: Editing<Form>) {
  const side = sideName(bench, index);
  return (
    <>
      <NumberField
        percent
        min={0.01}
        max={0.99}
        label={t(`${side} should win`, `${side} debe ganar el`)}
        hint={t("50% is an even fight.", "El 50 % es un combate igualado.")}
        value={target}
        onChange={(target) => change({ target })}
      />
      {range && (
        <Part title={t("By changing", "Cambiando")}>
          <RangeFields {...{ bench, range }} around={AROUND} onChange={(range) => change({ range })} />
        </Part>
      )}
    </>
  );
}

/** The headline, and then the detail. */
function verdict({ bench, effort, answer }: Answered<Form, Solution>): [string, string] {
  const { name, write } = scaleOf(answer.parameter, bench);
  const [side, target] = [askedSide(bench, effort), roundPercent(answer.target)];
  const [low, high, value] = [answer.low, answer.high, answer.nearest?.value].map((it) => write(it ?? 0));
  const rateAt = (value: number | null | undefined) =>
    percent(answer.points.find((it) => it.value === value)?.win_rate ?? 0);
  const [before, after, rate] = [answer.low, answer.high, answer.nearest?.value].map(rateAt);
  const isBelow = answer.finding === "always_below";
  switch (answer.finding) {
    case "found":
      return [
        t(`${side} wins ${target} with ${name} at ${value}.`, `${side} gana el ${target} con ${name} en ${value}.`),
        t(
          `The 95% interval is ${low} to ${high}. At ${value}, it won ${rate}.`,
          `El intervalo del 95 % va de ${low} a ${high}. Con ${value} ganó el ${rate}.`,
        ),
      ];
    case "jumps":
      return [
        t(
          `No value gives exactly ${target}. The nearest is ${name} at ${value}.`,
          `Ningún valor da justo el ${target}. Lo más cercano es ${name} en ${value}.`,
        ),
        t(
          `The win rate jumps from ${before} at ${low} to ${after} at ${high}.`,
          `La tasa de victorias salta del ${before} con ${low} al ${after} con ${high}.`,
        ),
      ];
    case "unfinished":
      return [t("The search could not finish.", "La búsqueda no pudo terminar."), ""];
    default:
      return [
        t(
          `${side} wins ${isBelow ? "less" : "more"} than ${target} all along this range.`,
          `${side} gana ${isBelow ? "menos" : "más"} del ${target} en todo este rango.`,
        ),
        answer.unread
          ? t(
              `These fights never read ${name}. Try another number.`,
              `Estos combates nunca leen ${name}. Prueba con otro número.`,
            )
          : t(
              `The nearest is ${rate}, with ${name} at ${value}. Try a wider range, or another number.`,
              `Lo más cercano es el ${rate}, con ${name} en ${value}. Prueba con un rango más amplio o con otro número.`,
            ),
      ];
  }
}

function View(answered: Answered<Form, Solution>) {
  const { bench, effort, answer } = answered;
  const { value, parameter, opponents } = answer;
  const [scale, wins, tried] = [
    scaleOf(parameter, bench),
    winsOf(askedSide(bench, effort)),
    answer.points.filter(isMeasured),
  ];
  const [[headline, detail], now] = [verdict(answered), scale.now === undefined ? "" : scale.write(scale.now)];
  const apply = (value: number, words?: string) => (
    <Apply words={words} name={`${scale.name} ${scale.write(value)}`} set={[assignment(parameter.path, value)]} />
  );
  return (
    <>
      <Verdict
        tone={value === null ? "warn" : "good"}
        headline={headline}
        action={value !== null && apply(value, t("Apply this value", "Aplicar este valor"))}
      >
        <p>
          {detail} {now && t(`It started at ${now}.`, `Partía de ${now}.`)}
        </p>
      </Verdict>
      {answer.open_ended && (
        <Note tone="warn">
          {t(
            "The interval runs into an end of the range, so it may go on past it.",
            "El intervalo llega a un extremo del rango, así que puede seguir más allá.",
          )}
        </Note>
      )}
      {answer.elsewhere && (
        <Note tone="warn">
          {t(
            "The target is met elsewhere in the range too. Narrow the range to find where.",
            "El objetivo se alcanza también en otra parte del rango. Acórtalo para ver dónde.",
          )}
        </Note>
      )}
      <RateCurve scale={scale} title={wins} places={tried.map((it) => it.value)} rates={tried} target={answer.target} />
      <Listing
        shown={0}
        label={t("The values tried", "Los valores probados")}
        titles={[scale.name, wins, t("Fights", "Combates")]}
        rows={tried.map((it) => ({
          name: scale.write(it.value),
          figures: [<RateFigure rate={it} />, format.number(it.fights)],
          action: apply(it.value),
          isMarked: it.value === answer.nearest?.value,
        }))}
      />
      {opponents.length > 1 && (
        <RateBars
          title={t("Against each opponent", "Contra cada rival")}
          axis={t("Opponent", "Rival")}
          names={answer.against}
          rates={opponents}
        />
      )}
    </>
  );
}

export const solve: Question<Form, Solution> = {
  id: "solve",
  icon: "target",
  name: { en: "How much do I need?", es: "¿Cuánto necesito?" },
  pitch: {
    en: "Say how often you want to win, and the lab finds the value that gets you there.",
    es: "Di cuánto quieres ganar y el laboratorio busca el valor que lo consigue.",
  },
  action: { en: "Find the value", es: "Buscar el valor" },
  fights: { usual: 5000, label: { en: "Most fights for a value", es: "Máximo de combates por valor" } },
  start(bench) {
    const [lever] = likelyLevers(bench);
    return { range: lever && rangeAround(lever, AROUND), target: 0.75 };
  },
  paths: ({ range }) => (range ? [range.path] : []),
  mistake: ({ range }) =>
    range ? undefined : t("This fight has no number to change.", "Este combate no tiene ningún número que cambiar."),
  takesSide: true,
  Fields,
  ask: ({ scenario }, { range, target }, effort, following) =>
    askSolve(scenario, { ...effort, target, vary: range && `${range.path}=${range.from}..${range.to}` }, following),
  played: (answer) => answer,
  View,
  csv: ({ answer }) => [
    [answer.parameter.path, "fights", "faults", ...withInterval("win_rate"), "solution"],
    ...answer.points.map((it) => [it.value, it.fights, it.faults, ...rateCells(it), Number(it.value === answer.value)]),
  ],
};
