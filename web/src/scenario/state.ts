// The one scenario that every screen works on. It lives in the address, and the browser keeps the latest.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { problemOf, revision, type Draft, type Problem } from "../api";
import { changeScenario, getCatalog, inspectScenario, listGames, openExample } from "../api/builder";
import type { Catalog, Game, Inspection } from "../api/builder";
import { language } from "../language";
import { address, setQuery } from "../shell/address";
import { stored } from "../stored";
import { fromLink, toLink } from "./link";

const FIRST_GAME = "sword-x-staff";
const UNDOS = 100;

export interface Current {
  scenario: Draft;
  /** What its game offers, in its mode, with its own cards. */
  catalog: Catalog;
}

/** The save of the rules that `current` has caught up with. */
export const currentRevision = signal(0);

const wanted = signal<Draft>();
const past = signal<Draft[]>([]);
const future = signal<Draft[]>([]);
const latest = stored<string>("scenario.1", "", (kept) => (typeof kept === "string" ? kept : undefined));

/** The link that has been dealt with, whether or not it was sound. */
let known: string | null = null;

export const games = signal<Game[]>([]);
/** A scenario shows only once its catalog has come, so the two always agree. */
export const current = signal<Current>();
/** What the rules make of the scenario. It trails an edit by a moment. */
export const inspection = signal<Inspection>();
export const linkProblem = signal<Problem>();
/** Why a game or a scenario could not be loaded. */
export const loadProblem = signal<Problem>();

function show(scenario: Draft) {
  known = toLink(scenario);
  latest.keep(known);
  batch(() => {
    wanted.value = scenario;
    linkProblem.value = loadProblem.value = undefined;
    setQuery("s", known!);
  });
}

/** Puts another scenario in place of this one, which Undo brings back. */
export function replace(scenario: Draft) {
  const before = wanted.peek();
  if (before && JSON.stringify(before) !== JSON.stringify(scenario)) {
    past.value = [...past.peek(), before].slice(-UNDOS);
    future.value = [];
  }
  show(scenario);
}

/** `change` alters a copy of the scenario in place. */
export function edit(change: (scenario: Draft) => unknown) {
  const copy = structuredClone(wanted.peek());
  if (!copy) return;
  change(copy);
  replace(copy);
}

/** Makes each `PATH=VALUE` change, as `--set` does. It throws the lab's refusal. */
export async function apply(assignments: string[]) {
  const scenario = wanted.peek();
  if (scenario) replace(await changeScenario(scenario, assignments));
}

let turn = 0;

/** Opens a scenario that has to be fetched. Of several at once, the last asked for wins. */
export function load(coming: Promise<Draft>) {
  const mine = ++turn;
  coming.then(
    (scenario) => mine === turn && replace(scenario),
    (thrown) => mine === turn && (loadProblem.value = problemOf(thrown)),
  );
}

function travel(from: typeof past, to: typeof past) {
  const step = () => {
    const [next, now] = [from.peek().at(-1), wanted.peek()];
    if (!next || !now) return;
    from.value = from.peek().slice(0, -1);
    to.value = [...to.peek(), now];
    show(next);
  };
  return { step, isPossible: computed(() => from.value.length > 0) };
}

export const undo = travel(past, future);
export const redo = travel(future, past);

/** A mistake in a unit, an option or a value still opens, since the builder shows it beside its cause. */
async function opened(link: string) {
  const scenario = fromLink(link);
  try {
    return await changeScenario(scenario, []);
  } catch (thrown) {
    if (["side", "options", "set"].includes(problemOf(thrown).path?.[0] ?? "")) return scenario;
    throw thrown;
  }
}

/** Where the player left off, unless the lab was started for another game. */
async function usual() {
  const own = (await offered).find((game) => game.own);
  const isOffered = (link: string) => games.peek().some((it) => it.id === fromLink(link).rules && it.own === !!own);
  const kept = await Promise.resolve(latest.peek())
    .then((link) => (isOffered(link) ? opened(link) : undefined))
    .catch(() => undefined);
  return kept ?? openExample(own?.id ?? FIRST_GAME);
}

async function follow(link: string | null) {
  const mine = ++turn;
  try {
    if (link) {
      const scenario = await opened(link);
      if (mine === turn) replace(scenario);
      return;
    }
  } catch (thrown) {
    linkProblem.value = problemOf(thrown);
  }
  if (wanted.peek()) return;
  const scenario = await usual();
  // A bad link stays in the address, with its problem, until the scenario is changed.
  if (mine !== turn) return;
  if (link) wanted.value = scenario;
  else show(scenario);
}

const report = (thrown: unknown) => void (loadProblem.value = problemOf(thrown));
const offered = listGames().then((all) => (games.value = all));
offered.catch(report);

effect(() => {
  const link = address.value.query.get("s");
  untracked(() => {
    const scenario = wanted.value;
    if (!link && scenario) show(scenario);
    else if (!link || link !== known) follow((known = link)).catch(report);
  });
});

/** Asks the lab again whenever `key` changes, and drops the earlier question. */
function track<Answer>(
  key: () => unknown,
  ask: (scenario: Draft, calling: { signal: AbortSignal }) => Promise<Answer>,
  take: (answer: Answer, key: string) => void,
) {
  const written = computed(() => JSON.stringify(key()));
  effect(() => {
    const [asked, scenario, controller] = [written.value, wanted.peek(), new AbortController()];
    const { signal } = controller;
    if (!scenario) return;
    ask(scenario, { signal }).then(
      (answer) => signal.aborted || take(answer, asked),
      (thrown) => signal.aborted || report(thrown),
    );
    return () => controller.abort();
  });
  return written;
}

const fetched = signal<{ key: string; catalog: Catalog }>();
const catalogKey = track(
  () => {
    const { rules, mode, ability, equipment, status, preset } = wanted.value ?? {};
    return [rules, mode, ability, equipment, status, preset, language.value, revision.value];
  },
  getCatalog,
  (catalog, key) => (fetched.value = { key, catalog }),
);

effect(() => {
  const [scenario, answer] = [wanted.value, fetched.value];
  if (!scenario || answer?.key !== catalogKey.value) return;
  current.value = { scenario, catalog: answer.catalog };
  currentRevision.value = revision.peek();
});

track(
  () => [wanted.value, revision.value],
  inspectScenario,
  (answer) => (inspection.value = answer),
);
