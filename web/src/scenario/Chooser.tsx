import "./scenario.css";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { useAnswer, type Draft } from "../api";
import { getCatalog, listExamples, openExample } from "../api/builder";
import { say, t } from "../language";
import { Loading, ProblemNote, Select } from "../ui";
import { saveProblem } from "./saves";
import { retitle } from "./sheet";
import { current, games, linkProblem, load, loadProblem, type Current } from "./state";

/** Shows its content once there is a scenario, under whatever went wrong in getting one. */
export function WithScenario({ children }: { children: (current: Current) => ComponentChildren }) {
  // A link may be opened in a tab that is scrolled down to its odds.
  useEffect(() => void (linkProblem.value && scrollTo(0, 0)), [linkProblem.value]);
  return (
    <>
      <ProblemNote
        title={t("This link could not be opened", "No se pudo abrir este enlace")}
        problem={linkProblem.value}
      >
        <p class="small">{t("What follows is not from this link.", "Lo que sigue no procede de este enlace.")}</p>
      </ProblemNote>
      {saveProblem.value && (
        <div class="broken-save">
          <ProblemNote
            title={t("The last save has a mistake", "Lo último que guardaste tiene un error")}
            problem={saveProblem.value}
          >
            <p class="small">
              {t("The lab keeps the rules from before it.", "El laboratorio sigue con las reglas anteriores.")}
            </p>
          </ProblemNote>
        </div>
      )}
      <ProblemNote problem={loadProblem.value} />
      {current.value ? children(current.value) : !loadProblem.value && <Loading />}
    </>
  );
}

/** The game, its mode and its ready-made scenarios. `children` follow them in the row. */
export function Chooser({ scenario, catalog, children }: Current & { children?: ComponentChildren }) {
  const { rules, name } = scenario;
  const { answer, loading } = useAnswer((calling) => listExamples(rules, calling), [rules]);
  const examples = loading ? [] : (answer ?? []);
  const shown = examples.find((it) => name !== undefined && say(it.name) === say(name));
  const choices = examples.map((it) => ({ id: it.id, name: say(it.name) }));
  return (
    <div class="chooser">
      <Select
        label={t("Game", "Juego")}
        value={rules}
        options={games.value.map((it) => ({ id: it.id, name: it.own ? `${say(it.name)} (${it.id})` : say(it.name) }))}
        onChange={(game) => load(openExample(game))}
      />
      {catalog.mode !== null && catalog.modes.length > 1 && (
        <Select
          label={t("Mode", "Modo")}
          value={catalog.mode}
          options={catalog.modes}
          onChange={(mode) => load(exampleIn(rules, mode).then((example) => example ?? inMode(scenario, mode)))}
        />
      )}
      <Select
        class="chooser-scenario"
        label={t("Scenario", "Escenario")}
        value={shown?.id ?? ""}
        options={shown ? choices : [{ id: "", name: loading ? "…" : t("Your own", "El tuyo") }, ...choices]}
        onChange={(example) => load(openExample(rules, example))}
      />
      {children}
    </div>
  );
}

/** The game's usual scenario if it is in that mode, or else the first that is. */
async function exampleIn(rules: string, mode: string) {
  for (const name of [undefined, ...(await listExamples(rules)).map((it) => it.id)]) {
    const example = await openExample(rules, name);
    if ((example.mode ?? (await getCatalog(example)).mode) === mode) return example;
  }
  return undefined;
}

/** The same units, without the cells and options that the other mode does not have. */
async function inMode(scenario: Draft, mode: string) {
  const changed = { ...structuredClone(scenario), mode };
  const { options } = await getCatalog(changed);
  for (const unit of changed.side.flatMap((side) => side.unit)) delete unit.at;
  const kept = Object.entries(changed.options ?? {}).filter(([id]) => options.some((option) => option.id === id));
  changed.options = Object.fromEntries(kept);
  retitle(changed);
  return changed;
}
