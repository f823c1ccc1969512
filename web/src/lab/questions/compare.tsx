import { Fragment } from "preact";
import type { Given } from "../../api";
import { askCompare, type Compared, type Comparison } from "../../api/lab";
import { t } from "../../language";
import { cardOf } from "../../scenario";
import { Badge, Button, ProblemNote } from "../../ui";
import { GainBars, GainFigure, gainTitle, Listing, RateFigure, Verdict } from "../answers";
import { Apply } from "../Apply";
import { presetEntries } from "../caveats";
import { deltaCells, rateCells, withInterval } from "../csv";
import { LeverPicker } from "../LeverPicker";
import { anotherValue, assignment, leverAt, leversOf, likelyLevers, spellAs, titleOf, type Lever } from "../levers";
import { LeverValue } from "../LeverValue";
import { Part } from "../pickers";
import type { Answered, Bench, Editing, Question } from "../question";
import { askedSide, changedNoFight, isMeasured, percent, toneOf, unsignedPoints, verdictWord, winsOf } from "../words";

const MOST_VARIANTS = 26;

interface Change {
  path: string;
  value: Given;
}

interface Form {
  variants: Change[][];
}

const letter = (index: number) => String.fromCharCode("A".charCodeAt(0) + index);
const changeOf = (lever: Lever, bench: Bench) => ({ path: lever.path, value: anotherValue(lever, bench) });
const assignments = (changes: Change[]) => changes.map(({ path, value }) => assignment(path, value));

/** A change to something that the form has not touched yet, if there is any. */
function fresh(taken: Change[], bench: Bench) {
  const levers = [...likelyLevers(bench), ...leversOf(bench)];
  const lever = levers.find((it) => taken.every(({ path }) => path !== it.path)) ?? levers[0];
  return lever ? [changeOf(lever, bench)] : [];
}

function Fields({ bench, form: { variants }, change, blamed }: Editing<Form>) {
  const variant = (changes: Change[], index: number) => {
    const put = (next: Change[]) => change({ variants: variants.with(index, next) });
    const one = ({ path, value }: Change, at: number) => {
      const lever = leverAt(path, bench);
      if (!lever) return null;
      return (
        <Fragment key={at}>
          {at > 0 && <hr />}
          <LeverPicker
            levers={leversOf(bench)}
            lever={lever}
            onChange={(next) => put(changes.with(at, changeOf(next, bench)))}
          />
          <LeverValue
            key={path}
            {...{ bench, lever, value }}
            onChange={(value) => put(changes.with(at, { path, value }))}
          />
        </Fragment>
      );
    };
    const remove = () => change({ variants: variants.toSpliced(index, 1) });
    return (
      <Part
        key={index}
        title={t(`Choice ${letter(index)}`, `Opción ${letter(index)}`)}
        onRemove={variants.length > 1 && remove}
      >
        {changes.map(one)}
        <div class="row">
          <Button kind="quiet" size="small" icon="plus" onClick={() => put([...changes, ...fresh(changes, bench)])}>
            {t("And also…", "Y además…")}
          </Button>
          {changes.length > 1 && (
            <Button kind="quiet" size="small" icon="minus" onClick={() => put(changes.slice(0, -1))}>
              {t("Drop the last", "Quitar el último")}
            </Button>
          )}
        </div>
        <ProblemNote problem={blamed("with", index)} />
      </Part>
    );
  };
  return (
    <>
      {variants.map(variant)}
      <Button
        class="lab-add"
        size="small"
        icon="plus"
        disabled={variants.length >= MOST_VARIANTS}
        onClick={() => change({ variants: [...variants, fresh(variants.flat(), bench)] })}
      >
        {t("Add a choice", "Añadir una opción")}
      </Button>
    </>
  );
}

function choicesOf({ bench, form, answer }: Answered<Form, Comparison>) {
  const told = ({ path, value }: Change) => {
    const lever = leverAt(path, bench);
    if (!lever) return { short: path, long: path };
    const [before, after] = [lever.value, value].map((it) => spellAs(lever, it, bench));
    return {
      short: lever.options ? `${after}` : `${lever.name} ${after}`,
      long: `${titleOf(lever)}: ${before} → ${after}`,
    };
  };
  return answer.variants.map((measured, index) => {
    const changes = form.variants[index] ?? [];
    const short = changes.map((it) => told(it).short).join(" + ");
    return {
      ...measured,
      name: `${letter(index)} · ${short}`,
      long: changes.map((it) => told(it).long),
      set: assignments(changes),
    };
  });
}

function headline(best: Compared, next: Compared | undefined) {
  const [name, by] = [best.name, unsignedPoints(best.delta)];
  if (best.verdict === "better") {
    if (!next) return t(`${name} is better, by ${by} points.`, `${name} es mejor, por ${by} puntos.`);
    return next.high < best.low
      ? t(`${name} is the best: it gains ${by} points.`, `${name} es la mejor: gana ${by} puntos.`)
      : t(
          `${name} gains the most, ${by} points, but ${next.name} is too close to call.`,
          `${name} es la que más gana, ${by} puntos, pero ${next.name} queda demasiado cerca para decidir.`,
        );
  }
  if (best.verdict === "worse") {
    return next
      ? t("Keep what you have: every choice is worse.", "Quédate como estás: todas las opciones son peores.")
      : t(
          `Keep what you have: ${name} is worse, by ${by} points.`,
          `Quédate como estás: ${name} es peor, por ${by} puntos.`,
        );
  }
  return t("Nothing here is clearly better than what you have.", "Nada de esto es claramente mejor que lo que tienes.");
}

function doubt(best: Compared) {
  const [name, most] = [best.name, unsignedPoints(Math.max(best.high, -best.low))];
  if (best.verdict === "same")
    return t(`These fights never read what ${name} changes.`, `Estos combates nunca leen lo que cambia ${name}.`);
  if (best.verdict !== "noise") return "";
  return changedNoFight(best)
    ? t(`${name} changed the result of no fight.`, `${name} no cambió el resultado de ningún combate.`)
    : t(
        `${name} is within the noise: any real difference is under ${most} points.`,
        `${name} queda dentro del ruido: si hay diferencia, es de menos de ${most} puntos.`,
      );
}

function View(answered: Answered<Form, Comparison>) {
  const { baseline } = answered.answer;
  const choices = choicesOf(answered).filter((it) => isMeasured(it.rate));
  const ranked = choices.toSorted((one, other) => other.delta - one.delta);
  const best = ranked.find((it) => it.verdict === "better") ?? ranked.find((it) => it.verdict !== "worse") ?? ranked[0];
  if (!best) return null;
  const [side, now, then] = [
    askedSide(answered.bench, answered.effort),
    percent(baseline.win_rate),
    percent(best.rate.win_rate),
  ];
  const isBetter = best.verdict === "better";
  const rows = choices.map((it) => ({
    name: (
      <>
        {it.name} <Badge tone={toneOf(it.verdict)}>{verdictWord(it.verdict)}</Badge>
        {it.long.map((words) => (
          <small class="muted">{words}</small>
        ))}
      </>
    ),
    figures: [<RateFigure rate={it.rate} />, <GainFigure gain={it} />],
    action: <Apply set={it.set} name={it.name} />,
  }));
  return (
    <>
      <Verdict
        tone={toneOf(best.verdict)}
        headline={headline(
          best,
          ranked.find((it) => it !== best),
        )}
      >
        <p>
          {isBetter
            ? t(`${side} would win ${then}, up from ${now}.`, `${side} ganaría el ${then}, frente al ${now}.`)
            : t(
                `${side} wins ${now} as things are. ${doubt(best)}`,
                `${side} gana el ${now} tal como está. ${doubt(best)}`,
              )}
        </p>
      </Verdict>
      <GainBars axis={t("Choice", "Opción")} names={choices.map((it) => it.name)} gains={choices} />
      <Listing
        label={t("The choices", "Las opciones")}
        titles={[t("Choice", "Opción"), winsOf(side), gainTitle()]}
        rows={[{ name: t("As it is", "Como está"), figures: [<RateFigure rate={baseline} />, ""] }, ...rows]}
      />
    </>
  );
}

export const compare: Question<Form, Comparison> = {
  id: "compare",
  icon: "scales",
  name: { en: "Which is better?", es: "¿Qué es mejor?" },
  pitch: {
    en: "Try a stat, a card or a rule against what you have. Every choice meets the same dice, so even small gains show.",
    es: "Prueba un atributo, una carta o una regla frente a lo que tienes. Todas las opciones juegan con los mismos dados, así que se ven hasta las mejoras pequeñas.",
  },
  action: { en: "Compare", es: "Comparar" },
  fights: { usual: 5000, label: { en: "Fights for each choice", es: "Combates por opción" } },
  start(bench) {
    const first = fresh([], bench);
    return { variants: [first, fresh(first, bench)].filter((changes) => changes.length > 0) };
  },
  paths: ({ variants }) => variants.flat().map((it) => it.path),
  mistake({ variants }, bench) {
    const isUnpicked = ({ path, value }: Change) =>
      leverAt(path, bench)?.group && leverAt(path, bench)?.value === value;
    const index = variants.findIndex((changes) => changes.some(isUnpicked));
    return index < 0
      ? undefined
      : t(`Choose a card for choice ${letter(index)}.`, `Elige una carta para la opción ${letter(index)}.`);
  },
  takesSide: true,
  Fields,
  ask: ({ scenario }, { variants }, effort, following) =>
    askCompare(scenario, { ...effort, with: variants.map((changes) => assignments(changes).join("; ")) }, following),
  played: (answer) => answer,
  View,
  brings: ({ bench, form }) =>
    form.variants.flat().flatMap(({ path, value }) => {
      const { group, setting } = leverAt(path, bench) ?? {};
      if (group) return cardOf(String(value), group.list, bench.catalog) ?? [];
      return setting?.id === "preset" ? presetEntries([String(value)], bench.catalog) : [];
    }),
  csv({ answer: { baseline, variants } }) {
    return [
      ["variant", "fights", "faults", ...withInterval("win_rate"), ...withInterval("delta"), "verdict"],
      ["baseline", baseline.fights, baseline.faults, ...rateCells(baseline), ...deltaCells(), null],
      ...variants.map((it) => [
        it.name,
        it.rate.fights,
        it.rate.faults,
        ...rateCells(it.rate),
        ...deltaCells(it),
        it.verdict,
      ]),
    ];
  },
};
