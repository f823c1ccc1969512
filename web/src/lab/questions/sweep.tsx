import { useState } from "preact/hooks";
import { askSweep, type Swept, type SweptPoint } from "../../api/lab";
import { HeatMap } from "../../charts";
import { format, t } from "../../language";
import { Badge, Button } from "../../ui";
import { GainFigure, Listing, RateCurve, RateFigure, scaleOf, Section, Verdict } from "../answers";
import { Apply } from "../Apply";
import { rateCells, withInterval } from "../csv";
import { assignment, likelyLevers } from "../levers";
import { Part } from "../pickers";
import type { Answered, Bench, Editing, Question } from "../question";
import { isReversed, rangeAround, RangeFields, stepOf, type Range } from "../Range";
import { askedSide, interval, isMeasured, percent, points, winsOf } from "../words";

interface Form {
  ranges: Range[];
}

const AROUND = [0.5, 1.5] as const;

/** How many steps a range usually has, and the most that a page can show. */
const sizes = (ranges: Range[]) => (ranges.length > 1 ? { usual: 10, most: 40 } : { usual: 25, most: 400 });

function stepIn(range: Range, ranges: Range[], bench: Bench) {
  const { usual, most } = sizes(ranges);
  const value = stepOf(range, usual, bench);
  const steps = (range.to - range.from) / value;
  const tooFine = t(`This makes more than ${most} steps`, `Así salen más de ${most} pasos`);
  const tooLong = t("It is longer than the range", "Es más largo que el rango");
  return { value, error: isReversed(range) ? undefined : steps > most ? tooFine : steps < 0.999 ? tooLong : undefined };
}

function Fields({ bench, form: { ranges }, change }: Editing<Form>) {
  const other = likelyLevers(bench).find((it) => ranges.every(({ path }) => path !== it.path));
  return (
    <>
      {ranges.map((range, index) => (
        <Part
          key={index}
          title={index ? t("And this too", "Y también esto") : t("If this changes", "Si cambia esto")}
          onRemove={ranges.length > 1 && (() => change({ ranges: ranges.toSpliced(index, 1) }))}
        >
          <RangeFields
            {...{ bench, range }}
            around={AROUND}
            step={stepIn(range, ranges, bench)}
            onChange={(next) => change({ ranges: ranges.with(index, next) })}
          />
        </Part>
      ))}
      {ranges.length === 1 && other && (
        <Button
          class="lab-add"
          size="small"
          icon="grid"
          onClick={() => change({ ranges: [...ranges, rangeAround(other, AROUND)] })}
        >
          {t("Change a second value", "Cambiar un segundo valor")}
        </Button>
      )}
    </>
  );
}

function View({ bench, effort, answer }: Answered<Form, Swept>) {
  const [picked, setPicked] = useState<SweptPoint>();
  const scales = answer.axes.map((axis) => ({ ...scaleOf(axis, bench), path: axis.path, values: axis.values }));
  const [[first, second], side] = [scales, askedSide(bench, effort)];
  const measured = answer.points.filter(isMeasured);
  const ranked = measured.toSorted((one, other) => one.win_rate - other.win_rate);
  const [worst, top] = [ranked[0], ranked.at(-1)];
  if (!first || !worst || !top) return null;
  // Of the values that win as much as any, the first is the one worth naming.
  const best = measured.find((it) => it.win_rate === top.win_rate) ?? top;
  const told = ({ values }: SweptPoint) =>
    format.list(
      scales.map(({ name, write }, axis) =>
        t(`${name} at ${write(values[axis]!)}`, `${name} en ${write(values[axis]!)}`),
      ),
    );
  const apply = (point: SweptPoint, words?: string) => (
    <Apply
      words={words}
      name={told(point)}
      set={scales.map(({ path }, axis) => assignment(path, point.values[axis]!))}
    />
  );
  const [least, most] = [percent(worst.win_rate), percent(best.win_rate)];
  const isFlat = worst.high >= best.low;
  const at = (row: number, column: number) => answer.points[row * (second?.values.length ?? 1) + column];
  const mapped = (point: SweptPoint | undefined) => (point && isMeasured(point) ? point.win_rate : null);
  const row = (point: SweptPoint) => {
    const [value = 0, change] = [point.values[0], point.changes[0]];
    const isJump = answer.breakpoints.some((it) => answer.points[it.point] === point);
    const name = (
      <>
        {first.write(value)} {value === first.now && <Badge>{t("now", "ahora")}</Badge>}{" "}
        {isJump && <Badge tone="warn">{t("breakpoint", "salto")}</Badge>}
      </>
    );
    return {
      name,
      figures: [<RateFigure rate={point} />, change && <GainFigure gain={change} />],
      action: apply(point),
      isMarked: point === picked,
    };
  };
  return (
    <>
      <Verdict
        tone={isFlat ? undefined : "accent"}
        headline={
          isFlat
            ? t(
                `It hardly matters: ${side} wins about ${most} all along.`,
                `Apenas importa: ${side} gana en torno al ${most} en todo el rango.`,
              )
            : t(`${side} wins from ${least} to ${most}.`, `${side} gana entre el ${least} y el ${most}.`)
        }
      >
        <p>
          {isFlat
            ? t("Every difference is within the noise.", "Todas las diferencias quedan dentro del ruido.")
            : t(`The most is with ${told(best)}.`, `El máximo se da con ${told(best)}.`)}
        </p>
        <Jumps {...{ answer, scales }} />
      </Verdict>
      {second ? (
        <Section
          title={winsOf(side)}
          aside={t(
            `${first.name} down, ${second.name} across. Pick a cell to apply it.`,
            `${first.name} en las filas y ${second.name} en las columnas. Elige una casilla para aplicarla.`,
          )}
        >
          <HeatMap
            label={winsOf(side)}
            axis={first.name}
            rows={first.values.map(first.short)}
            columns={second.values.map(second.short)}
            values={first.values.map((_, row) => second.values.map((_, column) => mapped(at(row, column))))}
            spell={(rate) => format.percent(rate, 0)}
            describe={(row, column) => interval(at(row, column)!, percent)}
            onPick={(row, column) => setPicked(at(row, column))}
          />
        </Section>
      ) : (
        <RateCurve
          scale={first}
          title={winsOf(side)}
          places={measured.map((it) => it.values[0]!)}
          rates={measured}
          onPick={(index) => setPicked(measured[index])}
        />
      )}
      {picked && (
        <div class="lab-part lab-picked" role="status">
          <p class="grow">
            {t(`With ${told(picked)}, ${side} wins`, `Con ${told(picked)}, ${side} gana el`)}{" "}
            <b>{percent(picked.win_rate)}</b> <span class="muted">({interval(picked, percent)})</span>
          </p>
          {apply(picked, t("Apply", "Aplicar"))}
        </div>
      )}
      {!second && (
        <Listing
          label={t("Every value", "Todos los valores")}
          titles={[first.name, winsOf(side), t("Over the one before", "Sobre el anterior")]}
          rows={measured.map(row)}
        />
      )}
    </>
  );
}

const MOST_JUMPS = 3;

/** The largest breakpoints. In a map, the same step often jumps all along the other axis, and is told once. */
function Jumps({ answer, scales }: { answer: Swept; scales: ReturnType<typeof scaleOf>[] }) {
  const largest = answer.breakpoints.toSorted((one, other) => Math.abs(other.delta) - Math.abs(one.delta));
  const distinct = largest.filter((it) => it === largest.find(({ axis, to }) => axis === it.axis && to === it.to));
  return (
    <>
      {distinct.slice(0, MOST_JUMPS).map(({ axis, from, to, delta }) => {
        const { name, write } = scales[axis]!;
        const by = (scales.length > 1 ? t("up to ", "hasta ") : "") + points(delta);
        return (
          <p>
            {t(
              `A breakpoint: ${name} from ${write(from)} to ${write(to)} gives ${by} points.`,
              `Un salto: ${name} de ${write(from)} a ${write(to)} da ${by} puntos.`,
            )}
          </p>
        );
      })}
    </>
  );
}

export const sweep: Question<Form, Swept> = {
  id: "sweep",
  icon: "sliders",
  name: { en: "What if…?", es: "¿Y si…?" },
  pitch: {
    en: "Slide one number, or two, across a range, and see how the wins follow and where they jump.",
    es: "Mueve un número, o dos, a lo largo de un rango, y mira cómo responden las victorias y dónde saltan.",
  },
  action: { en: "Try the range", es: "Probar el rango" },
  fights: { usual: 2000, label: { en: "Fights for each value", es: "Combates por valor" } },
  start: (bench) => ({
    ranges: likelyLevers(bench)
      .slice(0, 1)
      .map((lever) => rangeAround(lever, AROUND)),
  }),
  paths: ({ ranges }) => ranges.map((it) => it.path),
  mistake({ ranges: [first, second] }) {
    if (!first) return t("This fight has no number to change.", "Este combate no tiene ningún número que cambiar.");
    return first.path === second?.path ? t("Pick two different values.", "Elige dos valores distintos.") : undefined;
  },
  takesSide: true,
  Fields,
  ask(bench, { ranges }, effort, following) {
    const vary = ranges.map((it) => `${it.path}=${it.from}..${it.to}:${stepIn(it, ranges, bench).value}`);
    return askSweep(bench.scenario, { ...effort, vary }, following);
  },
  played: (answer) => answer,
  View,
  csv: ({ answer }) => [
    [
      ...answer.axes.map((axis) => axis.path),
      "fights",
      "faults",
      ...withInterval("win_rate"),
      "mean_rounds",
      "breakpoint",
    ],
    ...answer.points.map((it, index) => [
      ...it.values,
      it.fights,
      it.faults,
      ...rateCells(it),
      it.mean_rounds,
      Number(answer.breakpoints.some(({ point }) => point === index)),
    ]),
  ],
};
