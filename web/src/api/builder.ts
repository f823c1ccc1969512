import { call, problem, Refusal, type Calling } from "./transport";
import type { Catalog, Example, Game, Inspection, Saves, Written } from "./types/builder";
import type { Draft, Text } from "./types/common";

export type * from "./types/builder";

const MAX_FILE_BYTES = 1 << 20;

export const listGames = (calling?: Calling) => call<Game[]>("games", {}, calling);

export const getSaves = () => call<Saves>("saves");

export const getCatalog = (scenario: Draft, calling?: Calling) => call<Catalog>("catalog", { scenario }, calling);

export const listExamples = (rules: string, calling?: Calling) => call<Example[]>("scenario/list", { rules }, calling);

/** Without a name, the game's usual one. */
export const openExample = (rules: string, name?: string) => call<Draft>("scenario/open", { rules, name });

export async function readScenario(content: Blob, file: string, game: string) {
  // A browser that is still sending does not hear the lab's own refusal.
  if (content.size > MAX_FILE_BYTES) {
    throw new Refusal(
      problem({ en: `\`${file}\` is larger than the limit of 1 MiB`, es: `\`${file}\` supera el límite de 1 MiB` }),
    );
  }
  return call<Draft>(`scenario/read?${new URLSearchParams({ file, game })}`, content);
}

export const writeScenario = (scenario: Draft, calling?: Calling) =>
  call<Written>("scenario/write", { scenario }, calling);

/** The scenario after each `PATH=VALUE`, as with `--set`. */
export const changeScenario = (scenario: Draft, set: string[]) => call<Draft>("scenario/change", { scenario, set });

export const inspectScenario = (scenario: Draft, calling?: Calling) =>
  call<Inspection>("scenario/inspect", { scenario }, calling);

/** Why each of these cards may not go in the slot, for those that may not. */
export const getRefusals = (scenario: Draft, slot: string, cards: string[], calling?: Calling) =>
  call<Record<string, Text>>("scenario/refusals", { scenario, slot, cards }, calling);
