// What every page of the game shares: the glossary, the player, and a way to change something.

import { signal } from "@preact/signals";
import { useRef, useState } from "preact/hooks";
import { problemOf, useAnswer, type Calling, type Problem } from "../api";
import * as api from "../api/domsters";
import { say, t, type Words } from "../language";
import { href } from "../shell/address";

/** A lobby has the glossary, and no player. */
export const glossary = signal<api.Book>();
export const loaded = signal<api.PlayerStatus>();
export const trouble = signal<Problem>();

/** The pages are shown only once these have come. */
export const book = () => glossary.value!;
export const player = () => loaded.value!;

const revision = signal(0);
let asked = 0;

/** Reads the player again, and has every list read again too. */
export async function refresh() {
  const turn = ++asked;
  revision.value = turn;
  try {
    const [book, player] = await Promise.all([glossary.peek() ?? api.book(), api.status()]);
    if (turn === asked) [glossary.value, loaded.value, trouble.value] = [book, player, undefined];
  } catch (thrown) {
    if (turn === asked) trouble.value = problemOf(thrown);
  }
}

/** An answer that is asked for again whenever the collection may have changed. */
export const useFresh = <Answer>(ask: (calling: Calling) => Promise<Answer>, inputs: unknown[] = []) =>
  useAnswer(ask, [revision.value, inputs]);

/** One request at a time, with its refusal. Its button is not disabled meanwhile, which would drop the focus. */
export function useTask() {
  const [state, setState] = useState<{ busy?: boolean; problem?: Problem }>({});
  const isBusy = useRef(false);
  const run = async (work: () => Promise<unknown>) => {
    if (isBusy.current) return;
    isBusy.current = true;
    setState({ busy: true });
    const problem = await work().then(() => undefined, problemOf);
    isBusy.current = false;
    setState({ problem });
  };
  return {
    ...state,
    ask: (work: () => Promise<unknown>) => void run(work),
    /** For work that changes the collection. A refusal may mean that it has been changed elsewhere. */
    change: (work: () => Promise<unknown>) => void run(() => work().finally(refresh)),
  };
}

export type Named = { id: string; name: Words };

export const nameIn = (all: readonly Named[], id: string) => say(all.find((it) => it.id === id)?.name ?? id);

/** For a `Select`, after the choice of nothing if that has a name. */
export const optionsOf = (all: readonly Named[], nothing?: string) => [
  ...(nothing ? [{ id: "", name: nothing }] : []),
  ...all.map(({ id, name }) => ({ id, name: say(name) })),
];

export const link = (page = "") => href(page ? `domsters/${page}` : "domsters");

export const level = (value: number) => t(`Lv ${value}`, `Nv. ${value}`);
export const mastery = (value: number) => t(`Mastery ${value}`, `Maestría ${value}`);

export const kinds = () =>
  [
    { id: "arena", name: t("Arenas", "Arenas"), icon: "shield" },
    { id: "boss", name: t("Bosses", "Jefes"), icon: "monster" },
    { id: "event", name: t("Events", "Eventos"), icon: "sparkle" },
  ] as const;
