import { call, stream, type Calling, type Following } from "./transport";
import type { Replay, ReplayQuestion } from "./types/replay";
import type { Course, OddsQuestion, Report } from "./types/report";

export const odds = (question: OddsQuestion, following?: Following<Report>) =>
  stream<Report>("odds", question, following);

export const replay = (question: ReplayQuestion, calling?: Calling) => call<Replay>("replay", question, calling);

/** The vital pools round by round, over the first few hundred of the fights. */
export const course = (question: OddsQuestion, calling?: Calling) => call<Course>("course", question, calling);

export const openReplay = (file: File, calling?: Calling) =>
  call<Replay>(`replay/read?${new URLSearchParams({ file: file.name })}`, file, calling);
