// The only code that knows where the lab is. Another transport, such as a WASM worker, needs only these two functions.

import { language, type Words } from "../language";
import type { Problem, Progress, Update } from "./types/common";

/** The lab's refusal, as it is thrown. */
export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message.en);
  }
}

export const problem = (message: Words, help?: Words): Problem => ({
  message,
  help: help ?? null,
  place: null,
  path: null,
});

export const problemOf = (thrown: unknown): Problem =>
  thrown instanceof Refusal ? thrown.problem : problem({ en: String(thrown), es: String(thrown) });

const unreachable = () =>
  new Refusal(
    problem(
      { en: "Liza does not answer", es: "Liza no responde" },
      { en: "is `liza serve` still running?", es: "¿sigue en marcha `liza serve`?" },
    ),
  );

export interface Calling {
  /** Aborting it stops the work in the lab too. */
  signal?: AbortSignal;
}

export interface Following<Partial> extends Calling {
  onUpdate?: (progress: Progress<Partial>) => void;
}

async function reaching<T>(signal: AbortSignal | undefined, work: Promise<T>) {
  try {
    return await work;
  } catch (cause) {
    throw signal?.aborted ? cause : unreachable();
  }
}

async function post(route: string, body: unknown, signal?: AbortSignal) {
  const isFile = body instanceof Blob;
  const headers = {
    "Content-Type": isFile ? "application/octet-stream" : "application/json",
    "Accept-Language": language.peek(),
  };
  const request = { method: "POST", headers, body: isFile ? body : JSON.stringify(body), signal };
  const response = await reaching(signal, fetch(`/api/${route}`, request));
  if (!response.ok) throw new Refusal((await reaching(signal, response.json())) as Problem);
  return response;
}

/** Asks one question, of JSON or of a file's bytes. Names in the answer are in the current language. */
export async function call<Answer>(route: string, body: unknown = {}, { signal }: Calling = {}) {
  return (await reaching(signal, (await post(route, body, signal)).json())) as Answer;
}

/** Follows a long run to its result. */
export async function stream<Result, Partial = Result>(
  route: string,
  body: unknown,
  following: Following<Partial> = {},
) {
  const { signal, onUpdate } = following;
  const reader = (await post(route, body, signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (reader) {
    const { done, value } = await reaching(signal, reader.read());
    if (done) break;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      const update = JSON.parse(line) as Update<Partial, Result>;
      if ("result" in update) return update.result;
      if ("problem" in update) throw new Refusal(update.problem);
      onUpdate?.(update.progress);
    }
  }
  throw unreachable();
}
