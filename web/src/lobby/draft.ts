// The build that the sheet shows. A run of presses goes to the host as one change, which the rules take or refuse.

import { signal } from "@preact/signals";
import type { CharacterBuild } from "../api/lobby";
import { problemOf } from "../api";
import { ask } from "./connection";
import { known, refusal, sheet } from "./state";

const PAUSE_MS = 200;

const draft = signal<CharacterBuild>();
let timer: number | undefined;

export const build = () => draft.value ?? sheet().build;

export function change(part: Partial<CharacterBuild>) {
  const next = (draft.value = { ...build(), ...part });
  clearTimeout(timer);
  timer = window.setTimeout(() => void submit(next), PAUSE_MS);
}

async function submit(sent: CharacterBuild) {
  try {
    const answer = await ask({ type: "build", build: sent }, "sheet");
    known.value = { ...known.peek(), sheet: answer };
  } catch (thrown) {
    refusal.value = { request: "build", problem: problemOf(thrown) };
  }
  if (draft.peek() === sent) draft.value = undefined;
}

/** Moves an attribute's points or a talent's rank. What comes to 0 is left out. */
export function step(group: "attributes" | "talents", id: string, by: number) {
  const { [id]: before = 0, ...others } = build()[group];
  change({ [group]: before + by > 0 ? { ...others, [id]: before + by } : others });
}
