export type Text = { en: string, es: string };
export type Place = { file: string, line: number, before: string, after: string };
export type Problem = { message: Text, help: Text | null, place: Place | null, path: Array<string> | null };
export type Progress<P> = { done: number, total: number, partial: P | null };
export type Update<P, R> = { progress: Progress<P> } | { result: R } | { problem: Problem };
export type Draft = { rules: string };
