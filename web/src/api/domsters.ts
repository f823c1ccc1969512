import { call, type Calling } from "./transport";
import type * as Types from "./types/domsters";

export type * from "./types/domsters";

const route =
  <Answer, Question = void>(name: string) =>
  (question: Question, calling?: Calling) =>
    call<Answer>(`domsters/${name}`, question, calling);

const upload =
  <Answer, Query extends object | void = void>(name: string) =>
  (bytes: Blob, query: Query) => {
    const given = Object.entries(query ?? {}).filter(([, value]) => value !== undefined);
    return call<Answer>(`domsters/${name}?${new URLSearchParams(given)}`, bytes);
  };

type Card = Types.CreatureCard;
type Which = { fight: string };

export const book = route<Types.Book>("book");
export const portraits = route<string[], Types.Sitter[]>("portraits");
export const status = route<Types.PlayerStatus>("status");
export const collection = route<Types.Shelf, Types.CollectionSearch>("collection");
export const card = route<Card, { id: number }>("card");
export const setTeam = route<Card[], { lead: number; ally?: number }>("team");
export const setPairs = route<null, { pairs: boolean }>("pairs");
export const rename = route<Card, { id: number; name: string }>("rename");
export const teach = route<Card, { id: number; perk: string; replace: boolean }>("teach");
export const release = route<Card, { id: number }>("release");
export const exportAll = route<unknown>("export");
export const importAll = upload<Types.CollectionImported, { file: string; replace: boolean }>("import");

export const explore = route<Types.ExploreFind[], { further: boolean }>("explore");
export const scan = upload<Types.Scanned>("scan");
export const venues = route<Types.VenueBilling[], { kind: Types.VenueKind }>("venues");
export const shop = route<Types.Shop>("shop");
export const buy = route<Types.Purchase, { ware: string; count: number }>("buy");
export const missions = route<Types.Mission[]>("missions");
export const claim = route<Types.MissionClaim[], { mission?: string }>("claim");

export const fusionOdds = route<Types.FusionOdds, Types.FusionOrder>("fusion/odds");
export const preview = route<Types.FusionPreview, Types.FusionOrder>("fusion/preview");
export const fuse = route<Types.FusionPreview, { order: Types.FusionOrder; ticket: string }>("fusion/confirm");

export const challenge = route<Types.FightState, Types.Challenge>("fight/start");
export const fightPage = upload<Types.FightState, { mode?: string }>("fight/page");
export const fightFriend = upload<Types.FightState, { file: string; mode?: string }>("fight/friend");
export const fightState = route<Types.FightState, Which>("fight/state");
export const act = route<Types.FightState, Types.FightMove>("fight/act");
export const hint = route<Types.Hint[], Which>("fight/hint");
export const leave = route<null, Which>("fight/leave");

export const readVenues = route<Types.VenueFile, { kind: Types.VenueKind }>("admin/read");
export const writeVenues = route<Types.VenueFile, Types.VenueEdit>("admin/write");
