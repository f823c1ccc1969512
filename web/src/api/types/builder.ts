// Generated from the Rust types by `LIZA_WRITE_TYPES=1 cargo test --workspace --test serve types`.
import type { DraftSlot, DraftUnit, Given, Problem, Text } from "./common";

export type Card = { kind: "ability" | "equipment" | "status" | "rule", group: string | null, tags: Array<string>, values: Array<Setting>, id: string, name: string, description: string | null,
/**
 * The author's guesses, in words.
 */
assumed: Array<string>, unmodelled: string | null, };

export type Catalog = { game: Entry, modes: Array<Entry>, mode: string | null, board: Ground | null, options: Array<Setting>,
/**
 * Without the hidden ones.
 */
stats: Array<Setting>,
/**
 * The ids of the stats that are pools' maximums.
 */
pools: Array<string>, groups: Array<Group>, cards: Array<Card>, presets: Array<Preset>, lineups: Array<Lineup>, policies: Array<Entry>,
/**
 * Of a unit that names none.
 */
policy: string,
/**
 * What a value that is an id may be, by its `choices`.
 */
choices: { [key in string]: Array<Choice> }, };

export type Choice = { id: string, name: string, };

export type Entry = { id: string, name: string, description: string | null,
/**
 * The author's guesses, in words.
 */
assumed: Array<string>, unmodelled: string | null, };

/**
 * One of a game's own scenarios.
 */
export type Example = { id: string, name: Text, };

export type Game = {
/**
 * What a scenario gives as `rules`.
 */
id: string, name: Text,
/**
 * Whether it is a folder that the server was started with.
 */
own: boolean, };

export type Ground = { shape: "square" | "hex", columns: number, rows: number,
/**
 * Where each side starts: two corners, both included.
 */
zones: Array<[[number, number], [number, number]]>, };

export type Group = { list: "abilities" | "equip",
/**
 * `None` where the game has no slots of this kind, and a unit takes any number.
 */
count: number | null,
/**
 * Part of what a unit is, and not its player's choice.
 */
fixed: boolean,
/**
 * The values that each slot may set.
 */
values: Array<string>, id: string, name: string, description: string | null,
/**
 * The author's guesses, in words.
 */
assumed: Array<string>, unmodelled: string | null, };

export type Inspection = { title: Text | null,
/**
 * Why it cannot be fought, if it cannot.
 */
problem: Problem | null,
/**
 * Each unit's, by its id: with formulas and equipment, before the fight's first script.
 */
stats: { [key in string]: { [key in string]: Given } },
/**
 * Where each unit starts, by its id.
 */
cells: { [key in string]: [number, number] }, };

export type Lineup = { units: Array<DraftUnit>, id: string, name: string, description: string | null,
/**
 * The author's guesses, in words.
 */
assumed: Array<string>, unmodelled: string | null, };

export type Preset = { stats: { [key in string]: Given }, abilities: Array<DraftSlot>, equip: Array<DraftSlot>, tags: Array<string>, policy: string | null, id: string, name: string, description: string | null,
/**
 * The author's guesses, in words.
 */
assumed: Array<string>, unmodelled: string | null, };

/**
 * What has become of the folders since the lab was started.
 */
export type Saves = {
/**
 * How many saves have loaded.
 */
revision: number,
/**
 * The mistake in the latest save. While there is one, the lab keeps the rules from before it.
 */
problem: Problem | null, };

/**
 * An option, a stat or one of a card's values.
 */
export type Setting = { id: string, name: string,
/**
 * What the rules give. A stat that a formula gives has none.
 */
value?: Given, description?: string, choices?: string, min?: number, max?: number, whole?: boolean, percent?: boolean, assumed?: boolean, };

export type Written = { file: string, toml: string, };
