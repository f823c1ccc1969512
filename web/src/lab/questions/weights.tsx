import { askWeights, type Weight, type Weights } from "../../api/lab";
import { format, t } from "../../language";
import { spell } from "../../scenario";
import { Button, NumberField, Select, sentence } from "../../ui";
import { GainBars, GainFigure, gainTitle, Listing, Reasons, Section, Verdict } from "../answers";
import { Apply } from "../Apply";
import { Checklist } from "../Checklist";
import { deltaCells, rateCells, withInterval } from "../csv";
import { anotherValue, assignment, statLevers, type Lever } from "../levers";
import { firstUnit, Part, sideOf, UnitPicker } from "../pickers";
import type { Answered, Editing, Question } from "../question";
import { changedNoFight, isMeasured, percent, sideName, unsignedPoints } from "../words";

interface Form {
  unit: string;
  /** With none, those that the unit has and that can matter. */
  stats: string[];
  share: number;
  /** Steps that the game has on offer, in place of the share. */
  own: { stat: string; amount: number }[];
}

const tidy = (value: number) => Number(value.toPrecision(12));

function Fields({ bench, form, change }: Editing<Form>) {
  const { unit, stats, share, own } = form;
  const levers = statLevers(unit, bench);
  const option = ({ setting, name }: Lever) => ({ id: setting.id, name });
  const free = levers.filter((it) => own.every(({ stat }) => stat !== it.setting.id));
  const offer = (lever: Lever) => ({
    stat: lever.setting.id,
    amount: tidy(Number(anotherValue(lever, bench)) - Number(lever.value)),
  });
  const step = ({ stat, amount }: Form["own"][number], index: number) => {
    const lever = levers.find((it) => it.setting.id === stat);
    if (!lever) return null;
    const put = (next: Form["own"][number]) => change({ own: own.with(index, next) });
    return (
      <Part
        key={index}
        title={t(`Upgrade ${index + 1}`, `Mejora ${index + 1}`)}
        onRemove={() => change({ own: own.toSpliced(index, 1) })}
      >
        <div class="lab-fields">
          <Select
            label={t("Stat", "Atributo")}
            value={stat}
            options={[lever, ...free].map(option)}
            onChange={(id) => put(offer(free.find((it) => it.setting.id === id) ?? lever))}
          />
          <NumberField
            label={t("Adds", "Suma")}
            whole={lever.setting.whole}
            percent={lever.setting.percent}
            value={amount}
            error={amount ? undefined : t("It cannot be 0", "No puede ser 0")}
            onChange={(amount) => put({ stat, amount })}
          />
        </div>
      </Part>
    );
  };
  return (
    <>
      <UnitPicker bench={bench} value={unit} onChange={(unit) => change({ unit })} />
      <Checklist
        label={t("Stats", "Atributos")}
        none={t("Those that it has", "Los que tiene")}
        hint={t(
          "For a stat that is 0, the lab picks a step. To choose it yourself, weigh an exact upgrade.",
          "Para un atributo que vale 0, el laboratorio elige un paso. Para elegirlo tú, pesa una mejora exacta.",
        )}
        sections={[{ name: t("Stats", "Atributos"), items: levers.map(option) }]}
        chosen={stats}
        onChange={(stats) => change({ stats })}
      />
      <NumberField
        percent
        min={0.01}
        max={10}
        label={t("Raise each by", "Subir cada uno un")}
        hint={t(
          "A stat that is a percentage rises by that many points.",
          "Un atributo que es un porcentaje sube esos puntos.",
        )}
        value={share}
        onChange={(share) => change({ share })}
      />
      {own.map(step)}
      <Button
        class="lab-add"
        size="small"
        icon="plus"
        disabled={!free[0]}
        onClick={() => change({ own: [...own, ...free.slice(0, 1).map(offer)] })}
      >
        {t("Weigh an exact upgrade", "Pesar una mejora exacta")}
      </Button>
    </>
  );
}

function View({ bench, form, answer }: Answered<Form, Weights>) {
  const told = (weight: Weight) => {
    const { stat, value, step } = weight;
    const setting = bench.catalog.stats.find((it) => it.id === stat) ?? { id: stat, name: weight.name };
    const write = (value: number) => spell(value, setting, bench.catalog);
    const raised = tidy(value + step);
    const name = `${sentence(setting.name)} ${step < 0 ? "−" : "+"}${write(Math.abs(step))}`;
    return {
      ...weight,
      name,
      detail: `${write(value)} → ${write(raised)}`,
      set: [assignment(`unit.${form.unit}.stats.${stat}`, raised)],
    };
  };
  const all = answer.weights.filter((it) => isMeasured(it.rate)).map(told);
  const [telling, idle] = [all.filter((it) => !changedNoFight(it)), all.filter(changedNoFight)];
  const best = telling[0]?.verdict === "better" ? telling[0] : undefined;
  const close = format.list(
    telling.filter((it) => best && it !== best && it.verdict === "better" && it.high >= best.low).map((it) => it.name),
  );
  const [side, now, gain] = [
    sideName(bench, sideOf(form.unit, bench)),
    percent(answer.baseline.win_rate),
    unsignedPoints(best?.delta ?? 0),
  ];
  const headline = best
    ? t(`${best.name} is worth most: it gains ${gain} points.`, `${best.name} es lo que más vale: gana ${gain} puntos.`)
    : t("No step gains more than the noise.", "Ningún paso gana más que el ruido.");
  return (
    <>
      <Verdict tone={best && "good"} headline={headline}>
        <p>
          {t(`${side} wins ${now} as things are. `, `${side} gana el ${now} tal como está. `)}
          {close && t(`Too close to tell from it: ${close}.`, `Demasiado cerca para distinguirlo: ${close}.`)}
          {!best &&
            t(
              "Try larger steps, more fights or a closer fight.",
              "Prueba con pasos mayores, más combates o un combate más reñido.",
            )}
        </p>
      </Verdict>
      {telling.length > 0 && (
        <>
          <GainBars axis={t("Step", "Paso")} names={telling.map((it) => it.name)} gains={telling} />
          <Listing
            shown={10}
            label={t("The stats", "Los atributos")}
            titles={[t("Step", "Paso"), t("Wins", "Gana"), gainTitle()]}
            rows={telling.map((it) => ({
              name: (
                <>
                  {it.name} <small class="muted">{it.detail}</small>
                </>
              ),
              figures: [percent(it.rate.win_rate), <GainFigure gain={it} />],
              action: <Apply set={it.set} name={it.name} />,
            }))}
          />
        </>
      )}
      {idle.length > 0 && (
        <Section title={t("Changed the result of no fight", "No cambió el resultado de ningún combate")}>
          <p class="small muted">{idle.map((it) => it.name).join(" · ")}</p>
        </Section>
      )}
      <Reasons title={t("Not weighed", "Sin pesar")} items={answer.skipped} />
    </>
  );
}

export const weights: Question<Form, Weights> = {
  id: "weights",
  icon: "chart",
  name: { en: "Which stat is worth most?", es: "¿Qué atributo vale más?" },
  pitch: {
    en: "Raise each stat a little, one at a time, and see which adds the most wins.",
    es: "Sube un poco cada atributo, de uno en uno, y mira cuál da más victorias.",
  },
  action: { en: "Weigh the stats", es: "Pesar los atributos" },
  fights: { usual: 2000, label: { en: "Fights for each stat", es: "Combates por atributo" } },
  start: (bench) => ({ unit: firstUnit(bench), stats: [], share: 0.05, own: [] }),
  Fields,
  ask(bench, { unit, stats, share, own }, effort, following) {
    const steps = [`${tidy(share * 100)}%`, ...own.map(({ stat, amount }) => `${stat}=${amount}`)];
    // No share of 0 is a step, so the lab would pick one, and the ranking would rest on that pick.
    const sized = statLevers(unit, bench).filter(({ value, setting }) => value !== 0 || setting.percent);
    // Other opponents may read other stats.
    const read = sized
      .map((it) => it.setting.id)
      .filter((id) => effort.against.length > 0 || bench.survey.stats.includes(id));
    return askWeights(bench.scenario, { ...effort, unit, steps, stats: stats.length > 0 ? stats : read }, following);
  },
  played: (answer) => answer,
  View,
  csv: ({ answer }) => [
    ["stat", "name", "value", "step", ...withInterval("delta"), "fights", "faults", ...withInterval("win_rate")],
    ...answer.weights.map((it) => [
      it.stat,
      it.name,
      it.value,
      it.step,
      ...deltaCells(it),
      it.rate.fights,
      it.rate.faults,
      ...rateCells(it.rate),
    ]),
  ],
};
