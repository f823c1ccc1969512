// Generated from the Rust types by `LIZA_WRITE_TYPES=1 cargo test --workspace --test serve types`.
import type { Draft, Text } from "./common";

export type Dice = "chance" | "whole" | "uniform" | "weighted";

/**
 * The names of the things that the replay mentions, by id.
 */
export type Glossary = { abilities: { [key in string]: Text },
/**
 * Equipment too.
 */
statuses: { [key in string]: Text }, tallies: { [key in string]: Text }, clocks: { [key in string]: Text },
/**
 * By tally.
 */
marks: { [key in string]: Mark },
/**
 * For rolls and factors: by `routine.id` where the rules have such a word, and otherwise by id.
 */
words: { [key in string]: ReplayWord },
/**
 * The factors' values that are ids, other than units'.
 */
values: { [key in string]: Text }, };

/**
 * How a tally is shown on the blow that counted it.
 */
export type Mark = { name: Text, strong: boolean,
/**
 * `#rrggbb`.
 */
color?: string, };

export type Replay = { format: number, rules: ReplayNamed, scenario: ReplayNamed, seed: number, fight: number,
/**
 * Whether the events include rolls and factors.
 */
explained: boolean, timeline: Timeline, board?: ReplayBoard, sides: Array<ReplaySide>,
/**
 * A side's name.
 */
winner: string | null,
/**
 * `None` after a fault, or while the fight goes on.
 */
ending: ReplayNamed | null, fault: ReplayFault | null, rounds: number, seconds: number, pools: Array<ReplayPool>,
/**
 * The units' meters that are not quiet, in the rules' order.
 */
meters: Array<string>, names: Glossary,
/**
 * For an explained fight, each `let` as the rules write it, by routine and name.
 */
formulas: { [key in string]: { [key in string]: string } },
/**
 * How many events past the limit were left off the end.
 */
omitted: number, events: Array<ReplayEvent>, };

export type ReplayBoard = { shape: ReplayShape, columns: number, rows: number,
/**
 * Whether a fallen unit, other than a summon, still takes up its cell.
 */
fallen_block: boolean, };

export type ReplayEvent = { time: number, round: number, source: string | null,
/**
 * What was running.
 */
origin?: ReplayOrigin, } & ({ "type": "round" } | { "type": "turn", clock: string, } | { "type": "meter", clock: string, progress: number,
/**
 * Seconds to a fill; `None` while it stands still.
 */
every: number | null, } | { "type": "chose", ability: string | null, } | { "type": "cast", target: string | null, } | { "type": "hit", target: string | null, number: number, moment: number, } | { "type": "trigger", unit: string | null, hook: string, } | { "type": "pool", unit: string | null, pool: string, before: number, after: number, asked: number, } | { "type": "resized", unit: string | null, pool: string, value: number, max: number, } | { "type": "applied", unit: string | null, status: string, stacks: number, duration: number | null, clock: string, } | { "type": "removed", unit: string | null, status: string, stacks: number, expired: boolean, } | { "type": "shield", unit: string | null, status: string, amount: number, } | { "type": "tally", tally: string, amount: number,
/**
 * What follows may concern another unit, so this and the tallies just before it are not about that.
 */
closes?: boolean, } | { "type": "death", unit: string | null, } | { "type": "revived", unit: string | null, } | { "type": "entered", unit: string | null, } | { "type": "withdrew", unit: string | null, } | { "type": "summoned", unit: string | null, } | { "type": "placed", unit: string | null, at: [number, number], } | { "type": "walked", unit: string | null, to: [number, number], steps: number, } | { "type": "leapt", unit: string | null, to: [number, number], } | { "type": "pushed", unit: string | null, to: [number, number], } | { "type": "ground", at: [number, number], status: string, stacks: number, } | { "type": "roll", name: string, kind: Dice, odds: Array<number>, result: ReplayValue, } | { "type": "factor", routine: string | null, name: string, value: ReplayValue, });

export type ReplayFault = { message: Text,
/**
 * `file:line:column`.
 */
place: string | null, chain: Array<Text>, };

export type ReplayNamed = { id: string, name: Text, };

export type ReplayOrigin = { "ability": string } | { "status": string };

export type ReplayPool = { id: string, name: Text, vital: boolean, };

export type ReplayQuestion = { scenario: Draft, seed: number, fight: number, explained: boolean, };

export type ReplayShape = "square" | "hex";

export type ReplaySide = { name: string, units: Array<ReplayUnit>, };

export type ReplayUnit = { id: string, name: Text, preset: string | null, benched: boolean,
/**
 * From 1, on a side that comes in waves.
 */
wave?: number,
/**
 * The unit that can summon it.
 */
owner?: string, abilities: Array<string>, equipment: Array<string>, };

export type ReplayValue = boolean | number | string;

export type ReplayWord = { name: Text, description: Text | null, percent: boolean, };

export type Timeline = "turn" | "real";
