import { signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { language } from "../language";
import { problemOf, type Calling, type Following } from "./transport";
import type { Problem, Progress } from "./types/common";

/** Goes up with each save of the rules, after which every answer may differ. */
export const revision = signal(0);

interface RunState<Result, Partial> {
  running: boolean;
  /** The latest, with the latest partial result. It stays after `cancel`. */
  progress?: Progress<Partial>;
  result?: Result;
  problem?: Problem;
}

/** One long run at a time, which ends with the component: `run.start((following) => odds(request, following))`. */
export function useRun<Result, Partial = Result>() {
  const [state, setState] = useState<RunState<Result, Partial>>({ running: false });
  const current = useRef<AbortController | undefined>(undefined);
  useEffect(() => () => current.current?.abort(), []);
  const start = (work: (following: Following<Partial>) => Promise<Result>) => {
    current.current?.abort();
    const { signal } = (current.current = new AbortController());
    const change: typeof setState = (next) => void (signal.aborted || setState(next));
    const onUpdate = (next: Progress<Partial>) =>
      change(({ progress }) => ({
        running: true,
        progress: { ...next, partial: next.partial ?? progress?.partial ?? null },
      }));
    setState({ running: true });
    work({ signal, onUpdate }).then(
      (result) => change({ running: false, result }),
      (thrown) => change({ running: false, problem: problemOf(thrown) }),
    );
  };
  const stop = (keeps: boolean) => () => {
    current.current?.abort();
    setState((old) => ({ ...(keeps && old), running: false }));
  };
  return { ...state, start, cancel: stop(true), reset: stop(false) };
}

/** Asks again whenever the inputs, the language or the rules change. The last answer stays while the next is `loading`. */
export function useAnswer<Answer>(ask: (calling: Calling) => Promise<Answer>, inputs: unknown[]) {
  const key = JSON.stringify([inputs, language.value, revision.value]);
  const [state, setState] = useState<{ key?: string; answer?: Answer; problem?: Problem }>({});
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    ask({ signal }).then(
      (answer) => signal.aborted || setState({ key, answer }),
      (thrown) => signal.aborted || setState({ key, problem: problemOf(thrown) }),
    );
    return () => controller.abort();
  }, [key]);
  return { answer: state.answer, problem: state.problem, loading: state.key !== key };
}
