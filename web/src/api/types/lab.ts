// Generated from the Rust types by `LIZA_WRITE_TYPES=1 cargo test --workspace --test serve types`.
import type { Assumed, Stop, Unmodelled, Verdict } from "./report";

/**
 * A step at which the win rate moves far more than at the steps on either side.
 */
export type Breakpoint = { axis: number, from: number, to: number,
/**
 * The position in `points` of the one after the jump.
 */
point: number, delta: number, low: number, high: number,
/**
 * Fights that only the variant won.
 */
gained: number,
/**
 * Fights that only the baseline won.
 */
lost: number, verdict: Verdict, };

/**
 * A loadout, and how it fared.
 */
export type Build = {
/**
 * The share of its vital pools that its side ends with, less the opponents'.
 */
margin: number,
/**
 * Whether these fights had no part in choosing it.
 */
fresh: boolean,
/**
 * Over the baseline. An interrupted search may have none.
 */
gain: Difference | null,
/**
 * Whether fresh dice cannot tell it from the best.
 */
tied: boolean,
/**
 * Whether its changes altered none of the fights that it played.
 */
idle: boolean, changes: Array<SlotChange>, abilities: Array<Held>, equip: Array<Held>,
/**
 * Each `PATH=VALUE` that, in this order, puts it on the unit.
 */
set: Array<string>, fights: number, wins: number, draws: number, faults: number, win_rate: number, low: number, high: number, mean_rounds: number, };

export type Compare = {
/**
 * Each is a variant.
 */
scenarios: Array<string>,
/**
 * Each `PATH=VALUE` is applied to all of `scenarios`.
 */
set: Array<string>,
/**
 * Each is a variant of the baseline: `PATH=VALUE`, or several with `;` between them.
 */
with: Array<string>,
/**
 * Whose wins count: its name, its place from 1, or one of its units. Without it, the first.
 */
side?: string, against: Array<string>,
/**
 * Of each variant; with `error`, the most.
 */
fights?: number, seed?: number,
/**
 * Stops once every difference's interval is this tight either way.
 */
error?: number, };

export type Compared = { name: string,
/**
 * Its own.
 */
rate: Rate, delta: number, low: number, high: number,
/**
 * Fights that only the variant won.
 */
gained: number,
/**
 * Fights that only the baseline won.
 */
lost: number, verdict: Verdict, };

export type Comparison = { baseline: Rate,
/**
 * The scenarios and then the changes, in the order given.
 */
variants: Array<Compared>, scenario: string, name: string, seed: number,
/**
 * The side whose wins are counted.
 */
side: string,
/**
 * The name of its unit, where it has only one, and the same in every variant.
 */
side_unit: string | null,
/**
 * The field, if there is one.
 */
against: Array<string>,
/**
 * Of all the variants together.
 */
fights: number, stopped: Stop, faults: number,
/**
 * The first few.
 */
fault_causes: Array<VariantFault>, unmodelled: Array<Unmodelled>, };

/**
 * A variant's win rate less its baseline's, with the 95% interval.
 */
export type Difference = { delta: number, low: number, high: number,
/**
 * Fights that only the variant won.
 */
gained: number,
/**
 * Fights that only the baseline won.
 */
lost: number, verdict: Verdict, };

export type Duels = { rules: string, name: string, mode: string | null,
/**
 * The strongest first.
 */
presets: Array<Standing>,
/**
 * How the first side fared, whoever stood there.
 */
first_side: Share | null, left_out: Array<LeftOut>, seed: number, fights: number, stopped: Stop,
/**
 * No rate counts them.
 */
faults: number,
/**
 * The first few, each at a different place.
 */
fault_causes: Array<MatchupFault>, unmodelled: Array<Unmodelled>, };

export type Finding = "found" | "jumps" | "always_below" | "always_above" | "unfinished";

/**
 * What one slot holds.
 */
export type Held = { id: string, name: string,
/**
 * The name of its slot group, if it has one.
 */
group: string | null,
/**
 * The slot's own, such as a rank.
 */
values: Record<string, boolean | number | string>, };

export type LeftOut = { id: string, name: string, reason: string, };

export type MatchupFault = { matchup: string, message: string,
/**
 * `file:line:column`.
 */
place: string | null, count: number,
/**
 * The first fight with this fault; `chain` is that fight's.
 */
fight: number, chain: Array<string>, };

export type Matrix = {
/**
 * Presets or tags. With none, every preset that is not a summon.
 */
presets: Array<string>, without: Array<string>,
/**
 * `PATH=VALUE`, where a unit goes by its preset's id, and `*` is all of them.
 */
set: Array<string>,
/**
 * Of each pair, half from each side.
 */
fights: number | null, seed: number | null, };

/**
 * Which loadout wins most?
 */
export type Optimize = {
/**
 * Needed unless the first side has only one.
 */
unit?: string,
/**
 * The most changes to make. With 1, every single change is ranked.
 */
swaps?: number,
/**
 * What must stay: `abilities`, `equip`, a slot group, one slot such as `equip.2`, or a thing by its name.
 */
lock: Array<string>,
/**
 * Lists, as people type them, of all that may be put in a slot besides what is there. `None` is everything.
 */
own?: Array<string>, against: Array<string>,
/**
 * The most loadouts to play.
 */
candidates?: number,
/**
 * For each finalist. The search's fights grow in step.
 */
fights?: number, seed?: number, };

export type Optimum = { unit: string, unit_name: string, method: SearchMethod,
/**
 * Whether the order of its abilities can matter.
 */
ordered: boolean,
/**
 * Those that were played, the baseline too.
 */
loadouts: number,
/**
 * What playing each of the loadouts as long as a finalist would have taken.
 */
fights_in_full: number,
/**
 * The baseline itself, if nothing did better.
 */
best: Build,
/**
 * What the unit has.
 */
baseline: Build,
/**
 * The best few besides the baseline.
 */
finalists: Array<Build>,
/**
 * With one swap, every single change: the finalists, and then the rest.
 */
swaps: Array<Build>, unusable: Array<Unusable>, scenario: string, name: string, seed: number,
/**
 * The side whose wins are counted.
 */
side: string,
/**
 * The name of its unit, where it has only one, and the same in every variant.
 */
side_unit: string | null,
/**
 * The field, if there is one.
 */
against: Array<string>,
/**
 * Of all the variants together.
 */
fights: number, stopped: Stop, faults: number,
/**
 * The first few.
 */
fault_causes: Array<VariantFault>, unmodelled: Array<Unmodelled>, };

export type Parameter = { path: string,
/**
 * For people.
 */
name: string, from: number, to: number,
/**
 * `None` where it may take any value.
 */
step: number | null,
/**
 * Shown as a percentage.
 */
percent: boolean,
/**
 * The scenario's own value, for a stat or an option.
 */
current: number | null, };

/**
 * A win rate with its 95% interval. It leaves the faults out.
 */
export type Rate = { fights: number, wins: number, draws: number, faults: number, win_rate: number, low: number, high: number, mean_rounds: number, };

export type Rival = {
/**
 * As a question's `against` names it.
 */
id: string, name: string,
/**
 * The names of its second side's units.
 */
units: Array<string>, };

export type SearchMethod = "listed" | "local";

/**
 * Each matchup weighs the same, and a draw is half a win.
 */
export type Share = {
/**
 * Those that finished.
 */
fights: number, draws: number, win_rate: number, low: number, high: number, };

/**
 * With the same thing removed and added, it has only moved.
 */
export type SlotChange = { removed: Held | null, added: Held | null,
/**
 * Where the added ability goes in its group, from 1, if that matters and is not simply the removed one's place.
 */
position: number | null, };

export type Solution = { parameter: Parameter, target: number, finding: Finding,
/**
 * Of the values from `low` to `high` that were tried, the one nearest the target; or where a jump is.
 */
value: number | null, low: number | null, high: number | null,
/**
 * The target may be met beyond an end of the range too.
 */
open_ended: boolean,
/**
 * The target is also met outside `low` to `high`.
 */
elsewhere: boolean,
/**
 * The fights never read the parameter, so every value gives the same.
 */
unread: boolean,
/**
 * What `value` gives, or without one, the nearest that the range comes.
 */
nearest: Tried | null,
/**
 * The win rate of `nearest` against each of the field.
 */
opponents: Array<Rate>,
/**
 * Every value tried, lowest first.
 */
points: Array<Tried>, scenario: string, name: string, seed: number,
/**
 * The side whose wins are counted.
 */
side: string,
/**
 * The name of its unit, where it has only one, and the same in every variant.
 */
side_unit: string | null,
/**
 * The field, if there is one.
 */
against: Array<string>,
/**
 * Of all the variants together.
 */
fights: number, stopped: Stop, faults: number,
/**
 * The first few.
 */
fault_causes: Array<VariantFault>, unmodelled: Array<Unmodelled>, };

export type Solve = {
/**
 * `PATH=FROM..TO`, with `:STEP` if only such values may be tried.
 */
vary: string,
/**
 * The side's win rate, as a fraction.
 */
target: number,
/**
 * Whose wins count: its name, its place from 1, or one of its units. Without it, the first.
 */
side?: string, against: Array<string>,
/**
 * The most for any one value.
 */
fights?: number, seed?: number,
/**
 * Plays enough to tell the target from a win rate this far off.
 */
error?: number, };

export type Standing = {
/**
 * Against all the others. `None` if it finished no fight.
 */
overall: Share | null,
/**
 * The opponents that it clearly beats.
 */
beats: number, loses_to: number,
/**
 * It clearly beats every other.
 */
dominates: boolean,
/**
 * It clearly loses to every other.
 */
dominated: boolean,
/**
 * Against each of `presets`, in their order. `None` for itself, and for a pair that was not played.
 */
against: Array<Share | null>, id: string, name: string,
/**
 * Part of it, or of its loadout, is not simulated.
 */
approximate: boolean, };

export type Survey = {
/**
 * The ids of the stats that its fights read.
 */
stats: Array<string>,
/**
 * Those that take part, each as `kind.id`.
 */
cards: Array<string>,
/**
 * The ids of the slot groups that are not a player's choice.
 */
fixed: Array<string>,
/**
 * The game's scenarios whose second side could stand in for this one's.
 */
rivals: Array<Rival>, assumed: Array<Assumed>, unmodelled: Array<Unmodelled>, };

export type Sweep = {
/**
 * One or two of `PATH=FROM..TO:STEP`. Without a step, a round one is chosen.
 */
vary: Array<string>,
/**
 * Whose wins count: its name, its place from 1, or one of its units. Without it, the first.
 */
side?: string, against: Array<string>,
/**
 * For each point.
 */
fights?: number, seed?: number, };

export type Swept = { axes: Array<SweptAxis>,
/**
 * With two axes, the second runs fastest.
 */
points: Array<SweptPoint>, breakpoints: Array<Breakpoint>, scenario: string, name: string, seed: number,
/**
 * The side whose wins are counted.
 */
side: string,
/**
 * The name of its unit, where it has only one, and the same in every variant.
 */
side_unit: string | null,
/**
 * The field, if there is one.
 */
against: Array<string>,
/**
 * Of all the variants together.
 */
fights: number, stopped: Stop, faults: number,
/**
 * The first few.
 */
fault_causes: Array<VariantFault>, unmodelled: Array<Unmodelled>, };

export type SweptAxis = { values: Array<number>, path: string,
/**
 * For people.
 */
name: string, from: number, to: number,
/**
 * `None` where it may take any value.
 */
step: number | null,
/**
 * Shown as a percentage.
 */
percent: boolean,
/**
 * The scenario's own value, for a stat or an option.
 */
current: number | null, };

export type SweptPoint = {
/**
 * One for each axis.
 */
values: Array<number>,
/**
 * For each axis, the difference from the point before on it.
 */
changes: Array<Difference | null>, fights: number, wins: number, draws: number, faults: number, win_rate: number, low: number, high: number, mean_rounds: number, };

export type Tried = { value: number, fights: number, wins: number, draws: number, faults: number, win_rate: number, low: number, high: number, mean_rounds: number, };

/**
 * Something owned that the rules refused wherever it was tried.
 */
export type Unusable = { reason: string, id: string, name: string,
/**
 * The name of its slot group, if it has one.
 */
group: string | null,
/**
 * The slot's own, such as a rank.
 */
values: Record<string, boolean | number | string>, };

/**
 * A stat whose step the rules do not allow.
 */
export type Unweighed = { stat: string, name: string, reason: string, };

/**
 * A variant's earliest fault, with the count of all its faults.
 */
export type VariantFault = {
/**
 * 0 for the scenario that was asked about, and from 1 for those that the question names.
 */
source: number,
/**
 * Each is `PATH=VALUE`.
 */
changes: Array<string>, message: string,
/**
 * `file:line:column`.
 */
place: string | null, count: number,
/**
 * The first fight with this fault; `chain` is that fight's.
 */
fight: number, chain: Array<string>, };

export type Weigh = { unit: string,
/**
 * Only these. Without any, every number on the unit's sheet.
 */
stats: Array<string>,
/**
 * Each is `STAT=AMOUNT`, or an amount for all. `5%` is a share of the stat, or points of a percentage.
 */
steps: Array<string>, against: Array<string>,
/**
 * For each stat; with `error`, the most.
 */
fights?: number, seed?: number,
/**
 * Stops once every weight's interval is this tight either way.
 */
error?: number, };

export type Weight = { stat: string, name: string,
/**
 * Shown as a percentage.
 */
percent: boolean,
/**
 * On the unit's sheet.
 */
value: number,
/**
 * Downwards for a stat that is at its maximum.
 */
step: number,
/**
 * Nothing says how large this stat comes, so the step is only one that shows, and is no match for the others.
 */
step_is_guessed: boolean,
/**
 * With the step.
 */
rate: Rate, delta: number, low: number, high: number,
/**
 * Fights that only the variant won.
 */
gained: number,
/**
 * Fights that only the baseline won.
 */
lost: number, verdict: Verdict, };

export type Weights = { unit: string, unit_name: string,
/**
 * Of the unit's side, as every difference is.
 */
baseline: Rate,
/**
 * The greatest gain first.
 */
weights: Array<Weight>, skipped: Array<Unweighed>, scenario: string, name: string, seed: number,
/**
 * The side whose wins are counted.
 */
side: string,
/**
 * The name of its unit, where it has only one, and the same in every variant.
 */
side_unit: string | null,
/**
 * The field, if there is one.
 */
against: Array<string>,
/**
 * Of all the variants together.
 */
fights: number, stopped: Stop, faults: number,
/**
 * The first few.
 */
fault_causes: Array<VariantFault>, unmodelled: Array<Unmodelled>, };
