// Putting part of an answer into the scenario that every screen shares.

import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { problemOf, type Draft, type Problem } from "../api";
import { changeScenario } from "../api/builder";
import { t } from "../language";
import { current, replace, undo } from "../scenario";
import { href } from "../shell/address";
import { Button, Note, ProblemNote, toast } from "../ui";

/** The scenario that an answer is about, and those that applying it has made. */
export class Lineage {
  /** What was applied, by the scenario that it gave. */
  private readonly made = new Map<string, string>();
  /** Those of them that have none of the player's later edits. */
  private readonly pure = new Set<string>();
  private readonly asked: Draft;

  constructor(asked: Draft) {
    this.asked = asked;
    this.made.set(JSON.stringify(asked), "");
    this.pure.add(JSON.stringify(asked));
  }

  /** Whether the answer still speaks of this scenario. */
  holds = (scenario: Draft) => this.pure.has(JSON.stringify(scenario));

  isApplied = (set: string[], scenario: Draft) => this.made.get(JSON.stringify(scenario)) === set.join("\n");

  /** An answer's choices are alternatives, so one takes the place of another. The player's own later edits stay. */
  async apply(set: string[], scenario: Draft) {
    const isOwn = this.holds(scenario);
    const changed = await changeScenario(isOwn ? this.asked : scenario, set);
    if (JSON.stringify(changed) === JSON.stringify(scenario)) return false;
    this.made.set(JSON.stringify(changed), set.join("\n"));
    if (isOwn) this.pure.add(JSON.stringify(changed));
    replace(changed);
    return true;
  }
}

export const Applying = createContext<Lineage | undefined>(undefined);

/** Says so, while part of the answer is in the scenario. */
export function Applied() {
  const [lineage, scenario] = [useContext(Applying), current.value?.scenario];
  if (!scenario || !lineage?.holds(scenario) || lineage.isApplied([], scenario)) return null;
  return (
    <Note tone="good">
      {t(
        "Applied. The figures compare with the scenario as it was.",
        "Aplicado. Las cifras comparan con el escenario como estaba.",
      )}{" "}
      <a href={href("build")}>{t("See it fight", "Verlo combatir")}</a>
    </Note>
  );
}

interface Props {
  /** Each `PATH=VALUE`. */
  set: string[];
  /** What it applies, for those who cannot see the row. */
  name: string;
  /** Makes it the answer's main button, with these words. */
  words?: string;
}

/** Once pressed, the same button undoes it, so the focus stays. */
export function Apply({ set, name, words }: Props) {
  const [lineage, scenario] = [useContext(Applying), current.value?.scenario];
  const [problem, setProblem] = useState<Problem>();
  if (!lineage || !scenario || set.length === 0) return null;
  const isApplied = lineage.isApplied(set, scenario);
  const apply = () => {
    setProblem(undefined);
    lineage.apply(set, scenario).then(
      (isNew) =>
        toast(isNew ? t("Applied to your scenario", "Aplicado a tu escenario") : t("It already is so", "Ya está así")),
      (thrown) => setProblem(problemOf(thrown)),
    );
  };
  const shown = isApplied ? t("Undo", "Deshacer") : (words ?? t("Apply", "Aplicar"));
  return (
    <>
      <Button
        kind={words && !isApplied ? "primary" : undefined}
        size={words ? undefined : "small"}
        icon={isApplied ? "undo" : words ? "check" : undefined}
        label={`${shown}: ${name}`}
        onClick={isApplied ? undo.step : apply}
      >
        {shown}
      </Button>
      <ProblemNote problem={problem} />
    </>
  );
}
