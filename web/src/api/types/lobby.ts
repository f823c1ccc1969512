// Generated from the Rust types by `LIZA_WRITE_TYPES=1 cargo test --workspace --test serve types`.
import type { Text } from "./common";
import type { Book, CreatureCard, CreatureStats, Perk, PlayTurn } from "./domsters";
import type { Glossary, Replay, ReplayEvent, ReplayFault, ReplayNamed } from "./replay";

export type ChallengePick = { starter: string, level?: number, } | { creature: Creature, };

export type CharacterAttribute = { id: string, name: Text, description: Text | null, };

/**
 * All that a player chooses.
 */
export type CharacterBuild = {
/**
 * The points spent on each.
 */
attributes: { [key in string]: number },
/**
 * A position among the sheet's weapons.
 */
weapon: number,
/**
 * The rank of each mastery, and 1 for each charged attack and skill. What is left out has 0.
 */
talents: { [key in string]: number }, };

export type CharacterDungeon = { id: string, name: Text, description: Text | null, encounters: number,
/**
 * Why this character may not enter.
 */
obstacle: Text | null, };

export type CharacterFigure = { id: string, name: Text, value: CharacterValue, percent: boolean, };

export type CharacterPoints = { left: number, total: number, };

export type CharacterSheet = { level: number,
/**
 * Towards the next level.
 */
exp: number,
/**
 * `None` at the last.
 */
exp_needed: number | null, has_done_quest: boolean, attribute_points: CharacterPoints, skill_points: CharacterPoints,
/**
 * How many skills can be taken along.
 */
skill_slots: number, build: CharacterBuild, attributes: Array<CharacterAttribute>,
/**
 * What it fights with.
 */
stats: Array<CharacterFigure>,
/**
 * Those that it owns.
 */
weapons: Array<CharacterWeapon>, talents: Array<CharacterTalent>, dungeons: Array<CharacterDungeon>, };

export type CharacterTalent = { id: string, kind: TalentKind, name: Text, description: Text | null,
/**
 * Needed to take it.
 */
level: number, max_rank: number,
/**
 * Skill points for each rank.
 */
cost: number, };

export type CharacterValue = number | Text;

export type CharacterWeapon = { id: string, name: Text, description: Text | null,
/**
 * Needed to wield it.
 */
level: number,
/**
 * The level that it is scaled to, or 0.
 */
scaled_to: number,
/**
 * Its type, element and base damage.
 */
figures: Array<CharacterFigure>, };

export type Creature = { name: string, page_type: string, rarity: string,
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

export type DungeonReward = { exp: number, level_before: number, level: number, weapons: Array<CharacterWeapon>,
/**
 * This run completed the Guardian's quest.
 */
quest: boolean, };

export type FightFrame = { fight: number,
/**
 * Seconds on the fight's clock.
 */
time: number,
/**
 * How many of those pass in a real second.
 */
rate: number,
/**
 * Those since the last frame.
 */
events: Array<ReplayEvent>,
/**
 * Replaces the replay's, when the events mention something new.
 */
names: Glossary | null,
/**
 * Of the player's own side.
 */
panels: Array<LivePanel>, };

export type FightKind = "dungeon" | "challenge";

/**
 * A unit that a person plays.
 */
export type FightSeat = { unit: string, player: number,
/**
 * The plain attack first.
 */
skills: Array<LiveSkill>, };

export type GoodbyeReason = "version" | "name" | "token" | "password" | "host_key" | "full" | "banned" | "kicked" | "shut_down" | "replaced" | "left" | "flood" | "malformed" | "silent" | "failed";

export type LiveOrder = { "do": "use", ability: string, target?: string, } | { "do": "aim", target: string, } | { "do": "cancel" } | { "do": "auto", on: boolean, };

/**
 * A played unit, as its own side sees it.
 */
export type LivePanel = { unit: string,
/**
 * Whether its policy plays it.
 */
is_auto: boolean, target: string | null,
/**
 * The ability that it will use next.
 */
queued: string | null,
/**
 * How many of its orders have been accepted.
 */
orders: number,
/**
 * In the order of its skills.
 */
skills: Array<LiveReadiness>,
/**
 * Of the plain attack, by target and then by id.
 */
previews: { [key in string]: { [key in string]: number } },
/**
 * The decision that is open.
 */
turn: PlayTurn | null,
/**
 * When that is made without the player, on the fight's clock.
 */
deadline: number | null, };

export type LiveReadiness = { id: string,
/**
 * Of its cooldown, on its own clock.
 */
left: number,
/**
 * None while it cannot be used.
 */
targets: Array<string>, };

/**
 * What does not change about an ability.
 */
export type LiveSkill = { id: string, name: Text, description: Text | null,
/**
 * The whole wait, where it is a plain number.
 */
cooldown: number | null, };

/**
 * The fight that a player is in, or that is being made ready.
 */
export type LobbyActivity = { kind: FightKind, name: Text, };

export type LobbyChallenge = { from: number, to: number, size: number,
/**
 * Those who have picked a team.
 */
ready: Array<number>, };

export type LobbyHello = { version: number, name: string,
/**
 * From 32 to 128 random characters that the client makes and keeps. Its character is saved under them.
 */
token: string, password?: string,
/**
 * From the link that `liza host` prints for the host.
 */
host_key?: string, };

export type LobbyInvitation = { party: number, from: number, };

export type LobbyLimits = { players: number, party: number,
/**
 * In characters.
 */
name: number, chat: number,
/**
 * Creatures in one `appraise`.
 */
appraised: number, };

export type LobbyParty = { id: number, leader: number,
/**
 * The leader too, in the order of joining.
 */
members: Array<number>, invited: Array<number>, };

export type LobbyPlayer = { id: number, name: string, is_host: boolean,
/**
 * A player who has dropped keeps a place in a party or a fight.
 */
is_online: boolean,
/**
 * By the player who is told.
 */
is_muted: boolean, level: number, weapon: Text | null, party: number | null, activity: LobbyActivity | null, };

export type LobbyReport = { "type": "welcome", version: number, id: number, is_host: boolean, limits: LobbyLimits, } | { "type": "goodbye", reason: GoodbyeReason, message: Text, } | { "type": "refused", request: string | null, message: Text, help: Text | null, } | { "type": "lobby" } & LobbyRoster | { "type": "chat", from: number, name: string, text: string, } | { "type": "notice", message: Text, } | { "type": "console", lines: Array<Text>, } | { "type": "sheet" } & CharacterSheet | { "type": "fight", fight: number, kind: FightKind, seats: Array<FightSeat>,
/**
 * In a challenge, each unit's creature, in the replay's order.
 */
creatures: Array<PortrayedCreature>, replay: Replay, } | { "type": "frame" } & FightFrame | { "type": "ended", fight: number,
/**
 * A side's name.
 */
winner: string | null, has_won: boolean, ending: ReplayNamed | null, fault: ReplayFault | null, seconds: number, seed: number, reward: DungeonReward | null, } | { "type": "replay", name: string, json: string, } | { "type": "creatures", book: Book, creatures: Array<PortrayedCreature>, };

export type LobbyRequest = { "type": "hello" } & LobbyHello | { "type": "leave" } | { "type": "chat", text: string, } | { "type": "mute", player: number, on: boolean, } | { "type": "console", line: string, } | { "type": "invite", player: number, } | { "type": "answer_invitation", party: number, accept: boolean, } | { "type": "leave_party" } | { "type": "dismiss", player: number, } | { "type": "promote", player: number, } | { "type": "build", build: CharacterBuild, } | { "type": "start", dungeon: string, } | { "type": "order", unit: string, order: LiveOrder, } | { "type": "leave_fight" } | { "type": "save_replay" } | { "type": "challenge", player: number, size: number, } | { "type": "pick", team: Array<ChallengePick>, } | { "type": "decline_challenge" } | { "type": "starters", level?: number, } | { "type": "appraise", creatures: Array<Creature>, };

/**
 * The lobby as one player sees it.
 */
export type LobbyRoster = {
/**
 * Only the host stays in a lobby that is not.
 */
is_open: boolean,
/**
 * Chat is off.
 */
is_streaming: boolean,
/**
 * Seconds from this message.
 */
shutdown: number | null, players: Array<LobbyPlayer>, parties: Array<LobbyParty>,
/**
 * To this player.
 */
invitations: Array<LobbyInvitation>,
/**
 * From or to this player.
 */
challenge: LobbyChallenge | null, };

export type PortrayedCreature = { card: CreatureCard,
/**
 * SVG.
 */
portrait: string,
/**
 * What `pick` calls it, if the host lends it.
 */
starter: string | null, };

export type TalentKind = "mastery" | "charged" | "skill";
