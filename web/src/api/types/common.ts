// Generated from the Rust types by `LIZA_WRITE_TYPES=1 cargo test --workspace --test serve types`.

export type Draft = { rules: string, mode?: string,
/**
 * Without one, it is named after who fights.
 */
name?: Words, description?: Words, options?: { [key in string]: Given },
/**
 * By path, as in `ability.ember.power`.
 */
set?: { [key in string]: Given }, ability?: OwnCards, equipment?: OwnCards, status?: OwnCards, preset?: OwnCards, side: Array<DraftSide>, };

export type DraftSide = { name: string, unit: Array<DraftUnit>, };

export type DraftSlot = string | { id: string; [value: string]: Given };

/**
 * What is left out comes from the preset.
 */
export type DraftUnit = { id: string, name?: Words, preset?: string, bench?: boolean, wave?: number, at?: [number, number], stats?: { [key in string]: Given }, abilities?: Array<DraftSlot>, equip?: Array<DraftSlot>, tags?: Array<string>, policy?: string, };

/**
 * A value as a scenario gives it.
 */
export type Given = boolean | number | string | Array<number>;

/**
 * By id, in the rules format.
 */
export type OwnCards = Record<string, unknown>;

/**
 * A line of a file, cut where the cause begins.
 */
export type Place = { file: string, line: number, before: string, after: string, };

export type Problem = { message: Text, help: Text | null, place: Place | null,
/**
 * The keys that lead to the cause in the scenario that was sent, such as `side`, `0`, `unit`, `1`.
 */
path: Array<string> | null, };

export type Progress<P> = { done: number,
/**
 * It may change as the run learns how much is needed.
 */
total: number, partial: P | null, };

/**
 * A name or a message, in English and in Spanish.
 */
export type Text = { en: string, es: string, };

/**
 * One line of a run's answer. The last is a result or a problem.
 */
export type Update<P, R> = { "progress": Progress<P> } | { "result": R } | { "problem": Problem };

export type Words = string | Text;
