import { inspection } from "../scenario";
import type { Seat } from "./edits";

/** The scenario's problem, if its cause lies under these keys. */
export function problemUnder(...keys: (string | number)[]) {
  const problem = inspection.value?.problem;
  return problem && keys.every((key, depth) => problem.path?.[depth] === String(key)) ? problem : undefined;
}

export const problemOfUnit = ({ side, index }: Pick<Seat, "side" | "index">, ...keys: (string | number)[]) =>
  problemUnder("side", side, "unit", index, ...keys);
