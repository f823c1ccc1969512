// Generated from the Rust types by `LIZA_WRITE_TYPES=1 cargo test --workspace --test serve types`.
import type { Problem, Text } from "./common";
import type { Replay } from "./replay";

/**
 * Something to use in a fight.
 */
export type BagItem = { id: string, name: Text, description: Text | null,
/**
 * `None` if the shop does not sell it.
 */
coins: number | null, };

/**
 * Results name things by id. Serialised, this is their glossary.
 */
export type Book = {
/**
 * In the order of [`Stats::IDS`].
 */
stat_names: Array<BookName>, types: Array<PageType>,
/**
 * Lowest first.
 */
rarities: Array<BookName>,
/**
 * Without the one that stands for none.
 */
variants: Array<BookName>, classes: Array<BookName>, perks: Array<PerkKind>, items: Array<BagItem>, stones: Array<Stone>, max_level: number, max_iv: number, max_generation: number,
/**
 * How far a wild creature's base stat may be from its type's, as a share of it.
 */
wild_spread: number, };

export type BookName = { id: string, name: Text, };

export type Challenge = { foe: Opponent,
/**
 * Empty for the chosen team.
 */
team: Array<number>, mode?: string, };

export type CollectionFilter = { page_type: string | null, rarity: string | null, generation: number | null,
/**
 * Only those that can be fused with this one.
 */
mate_of: number | null, sort: CollectionSort, };

export type CollectionImported = { creatures: number, coins: number,
/**
 * The name of the file, beside the database, that holds the collection that was replaced.
 */
backup: string | null, };

export type CollectionSearch = { filter: CollectionFilter,
/**
 * Part of a name or of a page's title, or an id such as `#7`.
 */
words: string,
/**
 * From 0. One past the end gives the last.
 */
page: number, };

/**
 * Ids and names go up, and the rest down.
 */
export type CollectionSort = "id" | "name" | "level" | "rarity" | "generation" | "power";

export type CombatMode = "1v1" | "2v2";

/**
 * A creature, with what is worked out from it.
 */
export type CreatureCard = {
/**
 * 0 for one that is not in the collection.
 */
id: number,
/**
 * What it fights with.
 */
stats: CreatureStats,
/**
 * For its next level; `None` at the last.
 */
exp_needed: number | null, synergy: Synergy | null,
/**
 * 0 for the lead, and 1 for its ally.
 */
team: number | null, name: string, page_type: string, rarity: string,
/**
 * `prisma`, `glitch` or `corrupted`.
 */
variant: string | null,
/**
 * 0 for a wild one.
 */
generation: number, level: number,
/**
 * Towards its next level.
 */
exp: number,
/**
 * Before level, IVs, rarity and generation.
 */
base: CreatureStats, ivs: CreatureStats,
/**
 * Those that it was born with.
 */
perks: Array<Perk>,
/**
 * The last slot, which only a Mastery Scroll fills.
 */
taught: Perk | null,
/**
 * The title of the page that it came from.
 */
title: string | null,
/**
 * Picks the details of its portrait.
 */
looks: number, };

export type CreatureGrowth = { card: CreatureCard, exp: number, level_before: number, };

export type CreatureStats = { hp: number, atk: number, def: number, luck: number, speed: number, };

/**
 * A page that exploring has turned up.
 */
export type ExploreFind = {
/**
 * From 1.
 */
number: number, card: CreatureCard, };

export type FightMove = { fight: string,
/**
 * The state's, so that a move that is sent twice is made once.
 */
step: number, play: FightPlay, };

export type FightPlay = { "action": number } | "auto";

export type FightState = { fight: string,
/**
 * How many moves have been made.
 */
step: number, title: Text, is_wild: boolean,
/**
 * The units are these and then `foes`.
 */
team: Array<CreatureCard>, foes: Array<CreatureCard>,
/**
 * The items that were brought to it.
 */
bag: Array<Ware>, view: PlayView,
/**
 * Up to the next choice. Its seed is 0 until the fight is over.
 */
replay: Replay, spoils: Spoils | null,
/**
 * Why a fight that is over has not been counted. Asking for its state tries again.
 */
unsettled: Problem | null, };

export type FightVerdict = "won" | "captured" | "lost" | "drawn";

export type FusionDay = {
/**
 * Since 00:00 UTC.
 */
done: number,
/**
 * How many a day have the normal price.
 */
cheap: number,
/**
 * What the next one's price is multiplied by.
 */
factor: number, };

export type FusionMode = "basic" | "rarity" | "special";

export type FusionOdds = { mode: FusionMode,
/**
 * Before the day's limit.
 */
coins: number, generation: number, types: Array<FusionShare>, rarities: Array<FusionShare>,
/**
 * Empty if the child can have none.
 */
variants: Array<FusionShare>,
/**
 * The perks that it inherits, which are certain.
 */
perks: Array<string>, synergy: Synergy | null,
/**
 * The odds of each perk's rarity.
 */
perk_rarities: Array<FusionShare>,
/**
 * The odds of the rarest of its perks.
 */
best_perk: Array<FusionShare>,
/**
 * Final stats, at the child's level.
 */
lowest: CreatureStats,
/**
 * In the middle of each range, with no upgrade.
 */
typical: CreatureStats, highest: CreatureStats, caution: Text | null, };

export type FusionOrder = { parents: [number, number],
/**
 * An id, with or without its `stone_`, or either name.
 */
stone: string | null, };

export type FusionPreview = {
/**
 * The older first.
 */
parents: [CreatureCard, CreatureCard], stone: string | null, mode: FusionMode, child: CreatureCard, price: number, day: FusionDay, coins: number,
/**
 * Why the stone would be wasted or do harm.
 */
caution: Text | null,
/**
 * Why it cannot be confirmed yet.
 */
obstacle: Text | null,
/**
 * Stands for this child at this price: [`Player::fuse`] takes it.
 */
ticket: string, };

export type FusionShare = { id: string, chance: number, };

/**
 * How often the side wins if this action is taken and policies play the rest.
 */
export type Hint = { win_rate: number, low: number, high: number,
/**
 * The part of `win_rate` that comes by each of the ruleset's own endings, such as a capture, where any does.
 */
endings: Array<HintEnding>, };

export type HintEnding = { id: string, name: Text, rate: number, };

export type Mastery = { level: number,
/**
 * Towards the next level.
 */
points: number,
/**
 * `None` at the last level.
 */
needed: number | null, };

export type Mission = { id: string, name: Text,
/**
 * It starts again at 00:00 UTC.
 */
daily: boolean, progress: number, goal: number, coins: number,
/**
 * The rarity of the stone that it gives.
 */
stone: string | null,
/**
 * The mastery level from which it can be claimed.
 */
mastery: number, is_locked: boolean, is_claimable: boolean, is_claimed: boolean, };

export type MissionClaim = { id: string, name: Text, coins: number, stone: string | null, };

export type Opponent = { "found": number } | { "venue": [VenueKind, string] };

export type PageType = { id: string, name: Text, base: CreatureStats,
/**
 * The perks that its wild creatures tend to have.
 */
favoured: Array<string>, };

export type Perk = { id: string, rarity: string, };

export type PerkKind = { id: string, name: Text, description: Text | null, class: string,
/**
 * How hard it is to come by. A creature's own copy may be of any rarity.
 */
rarity: string, passive: boolean,
/**
 * It heals, steals life or reduces damage.
 */
sustains: boolean,
/**
 * On the same creature. A synergy needs each to list the other.
 */
partners: Array<string>, ally_partners: Array<string>, };

export type PlayAction = { ability: string, name: Text, description: Text | null, target: string, previews: Array<PlayPreview>, };

export type PlayCooldown = { id: string, name: Text,
/**
 * On its own clock.
 */
left: number,
/**
 * From 0 to 1, where the whole wait is a plain number.
 */
filled: number | null, };

export type PlayMeter = { id: string, name: Text,
/**
 * From 0 to 1.
 */
filled: number, };

export type PlayPool = { id: string, name: Text, value: number, max: number, vital: boolean, };

export type PlayPreview = { id: string, name: Text, value: number, percent: boolean, };

export type PlayStatus = { id: string, name: Text, stacks: number,
/**
 * On its own clock.
 */
left: number | null, };

export type PlayTurn = { unit: string,
/**
 * One for each ability and target.
 */
actions: Array<PlayAction>, };

export type PlayUnit = { id: string, name: Text, side: number, is_played: boolean, is_active: boolean, is_summon: boolean, pools: Array<PlayPool>, meters: Array<PlayMeter>, statuses: Array<PlayStatus>,
/**
 * Each ability that has one, ready or not.
 */
cooldowns: Array<PlayCooldown>, };

export type PlayView = { time: number, round: number, units: Array<PlayUnit>,
/**
 * The choice that the fight waits for.
 */
turn: PlayTurn | null, is_over: boolean, };

export type PlayerStatus = { coins: number, mastery: Mastery,
/**
 * The lead, then its ally if it has one.
 */
team: Array<CreatureCard>,
/**
 * Whether the player opts in to 2v2 against friends.
 */
pairs: boolean, creatures: number, bag: Array<Ware>, fusions: FusionDay,
/**
 * The missions that can be claimed.
 */
rewards: Array<Mission>, };

export type Purchase = { ware: Ware, count: number, paid: number,
/**
 * What is left.
 */
coins: number, };

/**
 * A venue's creature.
 */
export type Rival = { name: string, type: string, rarity: string, variant: string | null,
/**
 * `None` to match the challenger's.
 */
level: number | null, generation: number, perks: Array<string>, };

/**
 * Something in the page and what came of it, such as "41 links: +speed".
 */
export type ScanReason = {
/**
 * `page_type`, `level`, `rarity`, `variant` or a stat's id.
 */
about: string, text: Text, };

export type Scanned = { card: CreatureCard, reasons: Array<ScanReason>, warning: Text | null, };

/**
 * One page of the creatures that a search finds.
 */
export type Shelf = { cards: Array<CreatureCard>, found: number, page: number, pages: number, };

export type Shop = { coins: number, mastery: number, wares: Array<Ware>, };

/**
 * What a portrait shows of a creature.
 */
export type Sitter = { page_type: string, rarity: string, variant: string | null, generation: number, looks: number, };

export type Spoils = { verdict: FightVerdict,
/**
 * The prize included.
 */
coins: number,
/**
 * An arena's, a boss's or an event's, once a day.
 */
prize: number, team: Array<CreatureGrowth>, captured: CreatureCard | null, stone: string | null,
/**
 * How many of each item.
 */
used: { [key in string]: number }, mastery_before: Mastery, mastery: Mastery,
/**
 * The missions that can now be claimed.
 */
rewards: Array<Mission>, };

export type Stone = { id: string, name: Text, description: Text | null, coins: number, rarity: string,
/**
 * The only class of perk that is inherited.
 */
only: string | null, sustain_first: boolean,
/**
 * The child's speed is the faster parent's times this.
 */
speed: number | null, synergy: number | null,
/**
 * One parent is enough to pass a variant on.
 */
single_parent: boolean, };

/**
 * How many of a creature's perks are all one another's partners.
 */
export type Synergy = "pair" | "triple";

export type Venue = { id: string, name: Text, description: Text | null,
/**
 * The mastery level that opens it.
 */
mastery: number,
/**
 * The prize for the day's first win.
 */
coins: number,
/**
 * One, or two for 2v2. A boss's second is its escort.
 */
foes: Array<Rival>,
/**
 * An event's first UTC day.
 */
from: string | null,
/**
 * Its last.
 */
until: string | null,
/**
 * As `Monday`. Empty for every day.
 */
weekdays: Array<string>, };

/**
 * A venue, as it stands for a player today.
 */
export type VenueBilling = { kind: VenueKind, venue: Venue, combat_mode: CombatMode, foes: Array<CreatureCard>,
/**
 * Why it cannot be entered now.
 */
obstacle: Text | null,
/**
 * The prize is given once a day.
 */
is_prize_taken: boolean, };

export type VenueContents = { "venues": Array<Venue> } | { "source": string };

export type VenueEdit = { kind: VenueKind,
/**
 * The text that the edit began from.
 */
seen: string, to: VenueContents, };

export type VenueFile = { source: string,
/**
 * Empty if it has a mistake.
 */
venues: Array<Venue>, mistake: Problem | null, };

export type VenueKind = "arena" | "boss" | "event";

export type Ware = {
/**
 * A Scroll's is `scroll_` and its perk's.
 */
id: string, kind: WareKind, name: Text, description: Text | null, rarity: string | null,
/**
 * `None` if it is not sold.
 */
coins: number | null,
/**
 * The mastery level from which it is sold.
 */
mastery: number, owned: number, };

export type WareKind = "item" | "stone" | "scroll";
