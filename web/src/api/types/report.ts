// Generated from the Rust types by `LIZA_WRITE_TYPES=1 cargo test --workspace --test serve types`.
import type { Draft } from "./common";

export type Assumed = { values: Array<Guess>, notes: Array<string>,
/**
 * The section of the rules that defines it.
 */
kind: string, id: string, name: string, };

export type Counts = {
/**
 * Every tally, per fight.
 */
tallies: { [key in string]: number },
/**
 * Each tally that has a `per` or is a `share`, divided by that tally or by its side's total, where that is not 0.
 */
ratios: { [key in string]: number }, };

export type Course = {
/**
 * The vital pools' names.
 */
pool: string,
/**
 * How many fights it rests on. Faulted ones are left out.
 */
fights: number,
/**
 * The rounds at whose end it looks, from 0. A fight that is over keeps its last figures.
 */
rounds: Array<number>, sides: Array<Trace>,
/**
 * Summons are left out, here and in their sides.
 */
units: Array<Trace>, };

export type Ending = { id: string, name: string, count: number,
/**
 * The first fight that ended so.
 */
fight: number | null, };

export type Example = { rounds: number,
/**
 * A side's name, or `None` for a draw.
 */
winner: string | null,
/**
 * How many fights went so, and the first of them.
 */
fights: number, fight: number, };

/**
 * Fights worth replaying, by index. A win or a loss is the first side's.
 */
export type Examples = { typical_win: number | null, typical_loss: number | null, typical_draw: number | null, closest: number | null,
/**
 * The share of its vital pools that the closest fight's winner had left.
 */
closest_left: number | null,
/**
 * One for each length and winner that came up, shortest first.
 */
by_length: Array<Example>, };

export type FaultCause = { message: string,
/**
 * `file:line:column`.
 */
place: string | null, count: number,
/**
 * The first fight with this fault; `chain` is that fight's.
 */
fight: number, chain: Array<string>, };

export type Guess = { id: string, name: string,
/**
 * As a script would write it; `None` where the guess is a whole key, such as `hits`.
 */
value: string | null, };

/**
 * Something in a loadout that was never cast, or whose triggers never fired.
 */
export type Idle = { unit: string,
/**
 * The section of the rules that defines it.
 */
kind: string, id: string, name: string, };

export type Length = { rounds: number, fights: number, };

export type Odds = { name: string, wins: number, win_rate: number, low: number, high: number, };

export type OddsQuestion = { scenario: Draft,
/**
 * With `error`, the most that are played.
 */
fights: number, seed: number,
/**
 * Stops once every side's 95% interval is this tight either way.
 */
error?: number, };

export type OriginRow = {
/**
 * The section of the rules that defines it.
 */
kind: string, id: string, name: string,
/**
 * Every tally, per fight.
 */
tallies: { [key in string]: number },
/**
 * Each tally that has a `per` or is a `share`, divided by that tally or by its side's total, where that is not 0.
 */
ratios: { [key in string]: number }, };

export type Report = { scenario: string, name: string, seed: number,
/**
 * Wins, draws and faults together. Every rate and mean leaves the faults out.
 */
fights: number, stopped: Stop, sides: Array<Odds>, draws: number, faults: number, fault_causes: Array<FaultCause>, endings: Array<Ending>, rounds: Rounds, seconds: Seconds,
/**
 * One for each side that comes in waves.
 */
runs: Array<Run>, tallies: Array<TallyColumn>, units: Array<UnitRow>,
/**
 * What belongs to no unit.
 */
field: UnitRow | null,
/**
 * Only after [`Report::weigh_equipment`].
 */
equipment?: Array<Worth>, assumed: Array<Assumed>, unmodelled: Array<Unmodelled>, idle: Array<Idle>, examples: Examples, };

export type Rounds = { mean: number, median: number,
/**
 * Only the lengths that came up, shortest first.
 */
histogram: Array<Length>, };

/**
 * It is cleared when every unit of its last wave has fallen, and a rival has won.
 */
export type Run = {
/**
 * The side that comes in waves.
 */
side: string, clear_rate: number, low: number, high: number,
/**
 * The mean length of the fights that cleared it, if any did. Only a game in real time has seconds.
 */
clear_rounds: number | null, clear_seconds: number | null,
/**
 * How many of its rivals lie fallen at the end, per fight.
 */
fallen: number, waves: Array<Wave>, };

export type Seconds = { mean: number, };

/**
 * Why a batch stopped.
 */
export type Stop = "complete" | "precise" | "faults" | "interrupted";

export type TallyColumn = { id: string, name: string,
/**
 * The tally that it is a ratio to.
 */
per: string | null,
/**
 * Its ratio is to the total of the unit's side.
 */
share: boolean, percent: boolean,
/**
 * Counts what was done to the unit, by whatever ability or status did it.
 */
received: boolean, };

/**
 * A share of the vital pools at each of the rounds: its mean, and its 10th and 90th percentiles.
 */
export type Trace = { name: string,
/**
 * A position among the sides.
 */
side: number, mean: Array<number>, low: Array<number>, high: Array<number>, };

export type UnitRow = { id: string, name: string, side?: string, preset?: string, survival_rate?: number,
/**
 * For a summon, the id of the unit that summons it.
 */
owner?: string,
/**
 * Its abilities, and the equipment and statuses that counted something for it.
 */
abilities: Array<OriginRow>,
/**
 * What no ability or status counted, such as an attack that a clock makes.
 */
other: Counts,
/**
 * The statuses that it bore.
 */
statuses: Array<Uptime>,
/**
 * Every tally, per fight.
 */
tallies: { [key in string]: number },
/**
 * Each tally that has a `per` or is a `share`, divided by that tally or by its side's total, where that is not 0.
 */
ratios: { [key in string]: number }, };

export type Unmodelled = { note: string,
/**
 * The section of the rules that defines it.
 */
kind: string, id: string, name: string, };

export type Uptime = { id: string, name: string,
/**
 * Times per fight.
 */
applied: number,
/**
 * The share of the fights' time.
 */
uptime: number, };

export type Verdict = "better" | "worse" | "noise" | "same";

export type Wave = {
/**
 * Their ids.
 */
units: Array<string>,
/**
 * The share of the fights that got past it.
 */
clear_rate: number, };

/**
 * Each figure is the one with the piece, less the one without.
 */
export type Worth = { unit: string,
/**
 * Fights that faulted without the piece, which are left out.
 */
faults: number, survival_delta: number,
/**
 * Its holder's, per fight.
 */
tally_deltas: { [key in string]: number },
/**
 * The section of the rules that defines it.
 */
kind: string, id: string, name: string, delta: number, low: number, high: number,
/**
 * Fights that only the variant won.
 */
gained: number,
/**
 * Fights that only the baseline won.
 */
lost: number, verdict: Verdict, };
