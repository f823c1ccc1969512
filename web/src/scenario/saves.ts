// Follows the saves of a `--rules` folder. It asks twice a second, since a request held open in each tab would use up
// the few connections that a browser allows.

import { batch, computed, effect, signal } from "@preact/signals";
import { problemOf, revision, type Draft, type Problem } from "../api";
import { getSaves, listExamples, listGames, openExample } from "../api/builder";
import { t } from "../language";
import { toast } from "../ui";
import { current, games, loadProblem, replace } from "./state";

const PACE_MS = 500;

/** The mistake in the latest save. Meanwhile the lab keeps the rules from before it. */
export const saveProblem = signal<Problem>();

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** The game's own scenario that has the name of the one on show, as its file last gave it. */
let origin: Promise<{ id: string; scenario: Draft } | undefined> | undefined;

const shown = computed(() => {
  const { rules, name } = current.value?.scenario ?? {};
  return games.value.some((game) => game.own && game.id === rules) && name ? JSON.stringify([rules, name]) : undefined;
});

async function originOf({ rules, name }: Draft) {
  const named = typeof name === "string" ? { en: name, es: name } : name;
  const example = (await listExamples(rules)).find((it) => same(it.name, named));
  return example && { id: example.id, scenario: await openExample(rules, example.id) };
}

effect(() => {
  origin = shown.value ? originOf(current.peek()!.scenario).catch(() => undefined) : undefined;
});

/** A scenario that the page has not changed follows its file. */
async function reopened() {
  const [before, scenario] = [await origin, current.peek()?.scenario];
  if (!before || !same(before.scenario, scenario)) return undefined;
  const after = await openExample(before.scenario.rules, before.id);
  if (current.peek()?.scenario !== scenario) return undefined;
  origin = Promise.resolve({ ...before, scenario: after });
  return after;
}

async function takeUp() {
  const offered = await listGames();
  const { scenario, problem } = await reopened().then(
    (scenario) => ({ scenario, problem: undefined }),
    (thrown) => ({ scenario: undefined, problem: problemOf(thrown) }),
  );
  batch(() => {
    games.value = offered;
    if (scenario) replace(scenario);
    loadProblem.value = problem;
    revision.value++;
  });
  if (!problem) toast(t("The rules were saved, and are in use", "Las reglas guardadas ya están en uso"));
}

let known: number | undefined;

async function look() {
  const saves = await getSaves();
  if (!same(saves.problem ?? undefined, saveProblem.peek())) saveProblem.value = saves.problem ?? undefined;
  if (known !== undefined && known !== saves.revision) await takeUp();
  known = saves.revision;
}

async function follow() {
  for (;;) {
    // A lab that has stopped is told of by whatever the person asks next.
    if (!document.hidden) await look().catch(() => undefined);
    await new Promise((resolve) => setTimeout(resolve, PACE_MS));
  }
}

const hasFolder = computed(() => games.value.some((game) => game.own));
effect(() => void (hasFolder.value && follow()));
