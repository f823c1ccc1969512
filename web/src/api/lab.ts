import { call, stream, type Calling, type Following } from "./transport";
import type { Draft } from "./types/common";
import type * as Lab from "./types/lab";

export type * from "./types/lab";
export type { Verdict } from "./types/report";

export const getSurvey = (scenario: Draft, calling?: Calling) => call<Lab.Survey>("lab/survey", { scenario }, calling);

const asking =
  <Question, Answer>(route: string) =>
  (scenario: Draft, question: Partial<Question>, following?: Following<null>) =>
    stream<Answer, null>(`lab/${route}`, { scenario, question }, following);

export const askCompare = asking<Lab.Compare, Lab.Comparison>("compare");
export const askWeights = asking<Lab.Weigh, Lab.Weights>("weights");
export const askSweep = asking<Lab.Sweep, Lab.Swept>("sweep");
export const askSolve = asking<Lab.Solve, Lab.Solution>("solve");
export const askOptimize = asking<Lab.Optimize, Lab.Optimum>("optimize");
export const askMatrix = asking<Lab.Matrix, Lab.Duels>("matrix");
