// What surrounds any answer: how it was got, whether it still holds, and what it rests on.

import { useMemo } from "preact/hooks";
import { revision } from "../api";
import { format, t } from "../language";
import { Caveats } from "../odds/Caveats";
import { Button, download, Note, Prose } from "../ui";
import { Applying, type Lineage } from "./Apply";
import { merged, presetEntries } from "./caveats";
import { toCsv } from "./csv";
import type { Answered, Bench, Played, Question } from "./question";

const MOST_NAMED = 4;

interface Props<Form, Answer> {
  question: Question<Form, Answer>;
  answered: Answered<Form, Answer> & { lineage: Lineage; revision: number };
  /** As it is now. */
  bench: Bench;
  isBusy: boolean;
  onSharpen: () => void;
}

export function Reply<Form, Answer>({ question, answered, bench, isBusy, onSharpen }: Props<Form, Answer>) {
  const { lineage } = answered;
  const { View, isOfTheGame } = question;
  const played = question.played(answered.answer);
  // Today's catalog has the names in today's language.
  const shown = useMemo(
    () => ({ ...answered, bench: { ...answered.bench, catalog: bench.catalog } }),
    [answered, bench.catalog],
  );
  // Progress comes many times a second, and would redraw every chart.
  const view = useMemo(() => <View key={answered} {...shown} />, [shown]);
  const isAsked = lineage.isApplied([], bench.scenario);
  const { survey } = isAsked ? bench : answered.bench;
  const brought = question.brings?.(shown) ?? [];
  const grounds = isOfTheGame
    ? merged({ assumed: [], unmodelled: [] }, [], brought)
    : merged(survey, played.unmodelled ?? [], [...brought, ...presetEntries(answered.effort.against, bench.catalog)]);
  const save = () => download(`${question.id}.csv`, toCsv(question.csv(shown)), "text/csv");
  return (
    <>
      <section class="card lab-reply" aria-label={t("Answer", "Respuesta")} aria-busy={isBusy}>
        <h2 class="unseen">{t("Answer", "Respuesta")}</h2>
        {!isOfTheGame && !lineage.holds(bench.scenario) && (
          <Note tone="warn">
            {t(
              "The scenario has changed since this answer. Ask again to bring it up to date.",
              "El escenario ha cambiado desde esta respuesta. Vuelve a preguntar para ponerla al día.",
            )}
          </Note>
        )}
        {answered.revision !== revision.value && (
          <Note tone="warn">
            {t(
              "The rules were saved after this answer. Ask again to bring it up to date.",
              "Las reglas se guardaron después de esta respuesta. Vuelve a preguntar para ponerla al día.",
            )}
          </Note>
        )}
        <Applying.Provider value={lineage}>{played.fights > played.faults && view}</Applying.Provider>
        <Faults {...played} />
        <div class="row ends lab-reply-foot">
          <p class="small muted grow">{provenance(played)}</p>
          <div class="row">
            <Button
              size="small"
              icon="dice"
              title={t(
                "Four times the fights halve the intervals",
                "Con el cuádruple de combates, los intervalos se reducen a la mitad",
              )}
              onClick={onSharpen}
            >
              {t("More fights", "Más combates")}
            </Button>
            <Button size="small" icon="download" label={t("Download as CSV", "Descargar como CSV")} onClick={save}>
              CSV
            </Button>
          </div>
        </div>
      </section>
      <Caveats {...grounds} />
    </>
  );
}

function provenance({ fights, seed, against = [] }: Played) {
  const count = format.number(fights);
  const field =
    against.length > MOST_NAMED ? t(`${against.length} opponents`, `${against.length} rivales`) : format.list(against);
  const versus = field && t(` against ${field}`, ` contra ${field}`);
  return t(`${count} fights${versus}, seed ${seed}`, `${count} combates${versus}, semilla ${seed}`);
}

function Faults({ faults, fault_causes }: Played) {
  if (faults === 0) return null;
  const count = format.number(faults);
  return (
    <Note tone="bad">
      <strong>
        {t(
          `Fights cut short by a fault in the rules, which no figure counts: ${count}`,
          `Combates cortados por un fallo de las reglas, que ninguna cifra cuenta: ${count}`,
        )}
      </strong>
      {[...new Set(fault_causes.map(({ message, place }) => (place ? `${message} (${place})` : message)))].map(
        (cause) => (
          <p class="small">
            <Prose words={cause} />
          </p>
        ),
      )}
    </Note>
  );
}
