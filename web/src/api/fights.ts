import { call, stream, type Calling, type Following } from "./transport";
import type { Replay, ReplayQuestion } from "./types/replay";
import type { OddsQuestion, Report } from "./types/report";

export const odds = (question: OddsQuestion, following?: Following<Report>) =>
  stream<Report>("odds", question, following);

export const replay = (question: ReplayQuestion, calling?: Calling) => call<Replay>("replay", question, calling);
