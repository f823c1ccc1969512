// The page of one question: its form beside its answer. Both outlast a visit to another screen.

import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { revision, useRun } from "../api";
import { say, t } from "../language";
import { allUnits, type Current } from "../scenario";
import { Button, Card, Empty, Note, NumberField, ProblemNote } from "../ui";
import { Lineage } from "./Apply";
import { leverAt, titleOf } from "./levers";
import { Opponents, opponentSections, SidePicker } from "./pickers";
import { Progress } from "./Progress";
import type { Answered, Bench, Heading, Question } from "./question";
import { Reply } from "./Reply";

const MAX_FIGHTS = 10_000_000;
/** Four times the fights halve an interval. */
const SHARPER = 4;

export const gameOf = ({ scenario, catalog }: Current) => JSON.stringify([scenario.rules, catalog.mode]);

const seed = signal(1);
const opponents = signal({ game: "", against: [] as string[] });
const pickedSide = signal({ key: "", index: 0 });

function opponentsOf(bench: Bench) {
  const offered = opponentSections(bench).flatMap((section) => section.items.map((it) => it.id));
  const { game, against } = opponents.value;
  return game === gameOf(bench) && bench.scenario.side.length === 2 ? against.filter((id) => offered.includes(id)) : [];
}

export function inquiry<Form, Answer>(
  question: Question<Form, Answer>,
): Heading & { Page: ComponentType<{ bench: Bench }> } {
  const { start, paths = () => [], Fields, isOfTheGame, takesSide } = question;
  const typed = signal<{ key: string; form: Form }>();
  const fights = signal(question.fights.usual);
  const last = signal<Answered<Form, Answer> & { lineage: Lineage; revision: number }>();

  const idsOf = ({ scenario }: Bench) => allUnits(scenario).map((unit) => unit.id);
  const keyOf = (bench: Bench) => gameOf(bench) + (isOfTheGame ? "" : idsOf(bench).join());
  /** A form starts again when what it names is no longer in the scenario. */
  const formFor = (bench: Bench) => {
    const kept = typed.value;
    return kept?.key === keyOf(bench) && paths(kept.form).every((it) => leverAt(it, bench)) ? kept.form : start(bench);
  };
  const sideIn = (bench: Bench) => {
    const { key, index } = pickedSide.value;
    return takesSide && key === keyOf(bench) && index < bench.scenario.side.length ? index : 0;
  };
  const mistakeIn = (form: Form, bench: Bench) => {
    const levers = opponentsOf(bench).length > 0 ? paths(form).map((path) => leverAt(path, bench)) : [];
    const replaced = levers.find((lever) => lever?.owner.side === 1 - sideIn(bench));
    if (!replaced) return question.mistake?.(form, bench);
    return t(
      `${titleOf(replaced)} belongs to the side that the chosen opponents replace.`,
      `${titleOf(replaced)} es del bando al que sustituyen los rivales elegidos.`,
    );
  };

  function Page({ bench }: { bench: Bench }) {
    const run = useRun<void, null>();
    const [wasCancelled, setWasCancelled] = useState(false);
    const [fields, replies] = [useRef<HTMLFormElement>(null), useRef<HTMLDivElement>(null)];
    // Asking scrolls to the answer, which on a phone leaves the form's refusal out of sight.
    useEffect(() => {
      if (run.problem) fields.current?.querySelector('[role="alert"]')?.scrollIntoView({ block: "center" });
    }, [run.problem]);
    const form = formFor(bench);
    const mistake = mistakeIn(form, bench);
    const keep = (form: Form) => (typed.value = { key: keyOf(bench), form });
    const mended = () => run.problem && run.reset();
    const ask = () => {
      // Enter commits a field and submits at once, so this render's form may be behind.
      const [form, invalid] = [formFor(bench), fields.current?.querySelector<HTMLElement>('[aria-invalid="true"]')];
      if (invalid || mistakeIn(form, bench)) return invalid?.focus();
      keep(form);
      setWasCancelled(false);
      const side = takesSide ? String(sideIn(bench) + 1) : undefined;
      const effort = { fights: fights.value, seed: seed.value, against: opponentsOf(bench), side };
      run.start(async (following) => {
        const asked = { bench, form, effort, revision: revision.peek() };
        const answer = await question.ask(bench, form, effort, following);
        last.value = { ...asked, answer, lineage: new Lineage(bench.scenario) };
      });
      replies.current?.firstElementChild?.scrollIntoView({ block: "nearest" });
    };
    const submit = (event: Event) => {
      event.preventDefault();
      // A picker's dialog lies inside the form, and Enter in its search box is not a question.
      if (!fields.current?.querySelector("dialog")) ask();
    };
    const sharpen = () => ((fights.value = Math.min(fights.value * SHARPER, MAX_FIGHTS)), ask());
    const cancel = () => {
      run.cancel();
      setWasCancelled(true);
      fields.current?.querySelector<HTMLElement>('[type="submit"]')?.focus({ preventScroll: true });
    };
    const [root, ...blames] = run.problem?.path ?? [];
    const blamed = (...keys: (string | number)[]) =>
      root === "question" && blames.join() === keys.join() ? run.problem : undefined;
    const answered = last.value && gameOf(last.value.bench) === gameOf(bench) ? last.value : undefined;
    return (
      <div class="lab-inquiry">
        <form ref={fields} class="card" aria-label={say(question.name)} onSubmit={submit}>
          <h2>{say(question.name)}</h2>
          <Fields
            {...{ bench, form, blamed }}
            side={sideIn(bench)}
            change={(changes) => (keep({ ...formFor(bench), ...changes }), mended())}
          />
          {takesSide && (
            <SidePicker
              bench={bench}
              value={sideIn(bench)}
              onChange={(index) => ((pickedSide.value = { key: keyOf(bench), index }), mended())}
            />
          )}
          {!isOfTheGame && (
            <Opponents
              bench={bench}
              value={opponentsOf(bench)}
              onChange={(against) => ((opponents.value = { game: gameOf(bench), against }), mended())}
            />
          )}
          <ProblemNote problem={blamed("against")} />
          <div class="lab-fields lab-lopsided">
            <NumberField
              whole
              min={1}
              max={MAX_FIGHTS}
              label={say(question.fights.label)}
              value={fights.value}
              onChange={(count) => ((fights.value = count), mended())}
            />
            <NumberField
              whole
              min={0}
              max={Number.MAX_SAFE_INTEGER}
              label={t("Seed", "Semilla")}
              value={seed.value}
              onChange={(next) => (seed.value = next)}
            />
          </div>
          <div role="status" class="lab-mistake">
            {mistake && <Note tone="warn">{mistake}</Note>}
          </div>
          <ProblemNote problem={root === "question" ? blamed() : run.problem} />
          <Button class="lab-ask" type="submit" kind="primary" size="large" icon={question.icon}>
            {say(question.action)}
          </Button>
        </form>
        <div ref={replies} class="results stack">
          <div class="lab-status">
            {run.running && <Progress progress={run.progress} onCancel={cancel} />}
            <p class="unseen" role="status">
              {!run.running && answered && t("The answer is ready.", "La respuesta está lista.")}
            </p>
            {wasCancelled && (
              <Note>{t("Cancelled before it had an answer.", "Cancelado antes de tener respuesta.")}</Note>
            )}
          </div>
          {answered ? (
            <Reply {...{ question, answered, bench }} isBusy={run.running} onSharpen={sharpen} />
          ) : (
            !run.running && (
              <Card class="lab-waiting">
                <Empty icon={question.icon}>
                  <p>{say(question.pitch)}</p>
                  <p class="small">
                    {t(
                      `Press “${question.action.en}”, and the answer appears here.`,
                      `Pulsa «${question.action.es}» y la respuesta aparecerá aquí.`,
                    )}
                  </p>
                </Empty>
              </Card>
            )
          )}
        </div>
      </div>
    );
  }
  return { ...question, Page };
}
