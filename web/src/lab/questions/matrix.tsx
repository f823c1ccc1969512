import { askMatrix, type Duels, type Standing } from "../../api/lab";
import { HeatMap } from "../../charts";
import { format, t } from "../../language";
import { current, replace } from "../../scenario";
import { go } from "../../shell/address";
import { Badge, Note, Portrait } from "../../ui";
import { Listing, RateBars, RateFigure, Reasons, Section, Verdict } from "../answers";
import { presetEntries } from "../caveats";
import { Checklist } from "../Checklist";
import { rateCells, withInterval } from "../csv";
import { assignment } from "../levers";
import { presetSection } from "../pickers";
import type { Answered, Bench, Editing, Question } from "../question";
import { interval, percent } from "../words";

interface Form {
  /** With none, all of them. */
  presets: string[];
}

/** A game with more starts with this many, since the pairs grow as the square. */
const USUAL_PRESETS = 16;
/** A smaller edge of one side is not worth a line, however sure it is. */
const EDGE = 0.01;

const chosenIn = ({ presets }: Form, { catalog }: Bench) =>
  presets.filter((id) => catalog.presets.some((it) => it.id === id));

function Fields({ bench, form, change }: Editing<Form>) {
  return (
    <>
      <Checklist
        label={t("Who takes part", "Quién participa")}
        none={t("Every preset", "Todas las plantillas")}
        sections={[presetSection(bench)]}
        chosen={form.presets}
        onChange={(presets) => change({ presets })}
      />
      <p class="small muted">
        {t(
          "Each pair fights one against one, from both sides, with this scenario's options and card values.",
          "Cada pareja lucha uno contra uno, desde los dos bandos, con las opciones y los valores de cartas de este escenario.",
        )}
      </p>
    </>
  );
}

function open(one: Standing, other: Standing, { scenario }: Bench) {
  const side = (name: string, { id }: Standing) => ({ name, unit: [{ id, preset: id }] });
  replace({ ...scenario, name: undefined, description: undefined, side: [side("A", one), side("B", other)] });
  go("build");
}

/** What the scenario changes of the rules. */
function rulesSet({ options = {}, set = {} }: Bench["scenario"]) {
  const values = Object.entries(set).filter(([path]) => !path.startsWith("unit."));
  return [
    ...Object.entries(options).map(([id, value]) => assignment(`option.${id}`, value)),
    ...values.map((it) => assignment(...it)),
  ];
}

function View({ bench, answer }: Answered<Form, Duels>) {
  const all = answer.presets.map((it) => ({
    ...it,
    name: bench.catalog.presets.find(({ id }) => id === it.id)?.name ?? it.name,
  }));
  const ranked = all.flatMap((it) => (it.overall ? { ...it, overall: it.overall } : []));
  const [first, second] = ranked;
  if (!first) return null;
  const [names, last, side] = [all.map((it) => it.name), all.find((it) => it.dominated), answer.first_side];
  const [lead, edge] = [percent(first.overall.win_rate), percent(side?.win_rate ?? 0)];
  const ruler = all.find((it) => it.dominates);
  const isClose = second && second.overall.high >= first.overall.low;
  const now = current.value?.scenario;
  const row = (it: (typeof ranked)[number]) => {
    const hardest = it.against
      .flatMap((share, at) => (share ? { name: names[at], rate: share.win_rate } : []))
      .toSorted((one, other) => one.rate - other.rate)[0];
    const worst = hardest && `${hardest.name} (${format.percent(hardest.rate, 0)})`;
    const name = (
      <span class="lab-named">
        <Portrait seed={it.id} size={30} />
        <span>
          {it.name} {it.dominates && <Badge tone="warn">{t("dominates", "domina")}</Badge>}
          {it.approximate && <Badge>{t("approximate", "aproximado")}</Badge>}
          {worst && <small class="muted">{t(`hardest: ${worst}`, `peor rival: ${worst}`)}</small>}
        </span>
      </span>
    );
    return { name, figures: [<RateFigure rate={it.overall} />, it.beats, it.loses_to] };
  };
  return (
    <>
      {now && rulesSet(now).join() !== rulesSet(bench.scenario).join() && (
        <Note tone="warn">
          {t(
            "The options or card values have changed since this answer.",
            "Las opciones o los valores de las cartas han cambiado desde esta respuesta.",
          )}
        </Note>
      )}
      <Verdict
        tone={ruler ? "warn" : "accent"}
        headline={
          ruler
            ? t(
                `${ruler.name} dominates: it clearly beats every other.`,
                `${ruler.name} domina: gana con claridad a todos los demás.`,
              )
            : t(
                `${first.name} leads with ${lead}, but nobody clearly beats everyone.`,
                `${first.name} va en cabeza con el ${lead}, pero nadie gana con claridad a todos.`,
              )
        }
      >
        {!ruler && isClose && (
          <p>
            {t(`${second.name} is within the noise of it.`, `La diferencia con ${second.name} queda dentro del ruido.`)}
          </p>
        )}
        {last && (
          <p>
            {t(
              `${last.name} clearly loses to every other.`,
              `${last.name} pierde con claridad contra todos los demás.`,
            )}
          </p>
        )}
        {side && (side.low > 0.5 + EDGE || side.high < 0.5 - EDGE) && (
          <p>
            {t(
              `The side matters: the first wins ${edge}, whoever stands there.`,
              `El bando importa: el primero gana el ${edge}, lo ocupe quien lo ocupe.`,
            )}
          </p>
        )}
        <p>{t("A draw counts as half a win.", "Un empate cuenta como media victoria.")}</p>
      </Verdict>
      <Section
        title={t("Matchups", "Enfrentamientos")}
        aside={t(
          "how often each row beats each column, in %; a cell opens its fight",
          "cuánto gana cada fila a cada columna, en %; una casilla abre su combate",
        )}
      >
        <div class="lab-matrix">
          <HeatMap
            label={t("Matchups", "Enfrentamientos")}
            axis={t("Preset", "Plantilla")}
            rows={names}
            columns={names}
            values={all.map((it) => it.against.map((share) => share?.win_rate ?? null))}
            spell={(rate) => format.number(rate * 100, 0)}
            describe={(row, column) =>
              `${names[row]} – ${names[column]}: ${interval(all[row]!.against[column]!, percent)}`
            }
            onPick={(row, column) => open(all[row]!, all[column]!, bench)}
          />
        </div>
      </Section>
      <RateBars
        title={t("Against all the others", "Contra todos los demás")}
        axis={t("Preset", "Plantilla")}
        names={ranked.map((it) => it.name)}
        rates={ranked.map((it) => it.overall)}
      />
      <Listing
        label={t("Ranking", "Clasificación")}
        titles={[t("Ranking", "Clasificación"), t("Wins", "Gana"), t("Beats", "Vence a"), t("Loses to", "Cae ante")]}
        rows={ranked.map(row)}
      />
      <Reasons title={t("Left out", "Sin participar")} items={answer.left_out} />
    </>
  );
}

export const matrix: Question<Form, Duels> = {
  id: "matrix",
  icon: "grid",
  name: { en: "Everyone against everyone", es: "Todos contra todos" },
  pitch: {
    en: "Pit every preset against every other, to see who is strongest and who counters whom.",
    es: "Enfrenta cada plantilla con todas las demás para ver cuál es la más fuerte y quién frena a quién.",
  },
  action: { en: "Play the tournament", es: "Jugar el torneo" },
  fights: { usual: 500, label: { en: "Fights for each pair", es: "Combates por pareja" } },
  isOfTheGame: true,
  start: ({ catalog: { presets } }) => ({
    presets: presets.length > USUAL_PRESETS ? presets.slice(0, USUAL_PRESETS).map((it) => it.id) : [],
  }),
  mistake: (form, bench) =>
    (chosenIn(form, bench).length || bench.catalog.presets.length) < 2
      ? t("It takes at least two presets.", "Hacen falta al menos dos plantillas.")
      : undefined,
  Fields,
  ask: (bench, form, { fights, seed }, following) =>
    askMatrix(
      bench.scenario,
      { fights, seed, presets: chosenIn(form, bench), set: rulesSet(bench.scenario) },
      following,
    ),
  played: (answer) => answer,
  View,
  brings: ({ bench: { catalog }, answer }) => [
    catalog.game,
    ...presetEntries(
      answer.presets.map((it) => it.id),
      catalog,
    ),
  ],
  csv: ({ answer: { presets } }) => [
    ["preset", "name", "opponent", "opponent_name", "fights", "draws", ...withInterval("win_rate")],
    ...presets.flatMap(({ id, name, overall, against }) =>
      [overall, ...against].flatMap((share, at) =>
        share
          ? [[id, name, presets[at - 1]?.id, presets[at - 1]?.name, share.fights, share.draws, ...rateCells(share)]]
          : [],
      ),
    ),
  ],
};
