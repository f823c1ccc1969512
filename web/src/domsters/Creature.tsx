// The ways in which a creature is shown.

import "./creature.css";
import type { ComponentChildren } from "preact";
import type { CreatureCard, CreatureStats, Perk, Synergy } from "../api/domsters";
import { format, say, t } from "../language";
import { Bar, Icon } from "../ui";
import { book, level, nameIn, player } from "./game";
import { Picture } from "./Picture";

interface Of {
  card: CreatureCard;
  children?: ComponentChildren;
}

/** The attributes from which the style sheet takes its colours. */
export const colours = (card: CreatureCard) => ({ "data-type": card.page_type, "data-rarity": card.rarity });

export const role = (place: number) => (place === 0 ? t("Lead", "Líder") : t("Ally", "Aliado"));

export const Rarity = ({ id }: { id: string }) => (
  <span class="badge rarity" data-rarity={id}>
    {nameIn(book().rarities, id)}
  </span>
);

export const SynergyBadge = ({ synergy }: { synergy: Synergy | null }) =>
  synergy && (
    <span class="badge synergy">
      <Icon name="sparkle" size={12} />
      {synergy === "pair" ? t("Synergy", "Sinergia activa") : t("Triple synergy", "Sinergia triple")}
    </span>
  );

export function Badges({ card, children }: Of) {
  return (
    <span class="badges">
      <Rarity id={card.rarity} />
      <span class="badge">Gen {card.generation}</span>
      {card.variant && (
        <span class="badge variant" data-variant={card.variant}>
          {nameIn(book().variants, card.variant)}
        </span>
      )}
      {children}
    </span>
  );
}

export const Kind = ({ card }: Of) => (
  <span class="kind">
    {level(card.level)} · {nameIn(book().types, card.page_type)}
  </span>
);

/** A small card to press. */
export function Tile({ card, onPick, chosen, tag }: Of & { onPick: () => void; chosen?: boolean; tag?: string }) {
  return (
    <button type="button" class="beast" {...colours(card)} aria-pressed={chosen} onClick={onPick}>
      <span class="den">
        <Picture of={card} />
        {card.id > 0 && <small>#{card.id}</small>}
      </span>
      <b>{card.name}</b>
      <Kind card={card} />
      <Badges card={card} />
      {tag && <em>{tag}</em>}
    </button>
  );
}

/** A creature in the browser window that it came from. */
export function Window({ card }: Of) {
  return (
    <div class="window" {...colours(card)}>
      <p>
        <i />
        <span title={card.title ?? undefined}>{card.title ?? card.name}</span>
      </p>
      <div class="den">
        <Picture of={card} />
      </div>
    </div>
  );
}

export function Heading({ card, children }: Of) {
  return (
    <div class="heading" {...colours(card)}>
      <h3>{card.name}</h3>
      <Kind card={card} />
      <Badges card={card}>
        <SynergyBadge synergy={card.synergy} />
        {children}
      </Badges>
    </div>
  );
}

export const statsOf = () => book().stat_names.map(({ id, name }) => [id as keyof CreatureStats, say(name)] as const);

/** Bars on one scale with those of the player's team, and of the creatures that it is shown `among`. */
export function Stats({ card, ivs, among = [] }: Of & { ivs?: boolean; among?: CreatureCard[] }) {
  const best = Math.max(...[card, ...among, ...player().team].flatMap((it) => Object.values(it.stats)));
  return (
    <dl class="measures" {...colours(card)}>
      {statsOf().map(([id, name]) => (
        <div key={id}>
          <dt>{name}</dt>
          <dd>
            <b>{format.number(card.stats[id])}</b>
            <span aria-hidden="true">
              <i style={{ width: `${(card.stats[id] / best) * 100}%` }} />
            </span>
            {ivs && <small>{`IV ${card.ivs[id]}/${book().max_iv}`}</small>}
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function Experience({ card: { exp, exp_needed: needed } }: Of) {
  const words = needed ? `${format.number(exp)} / ${format.number(needed)} EXP` : t("Top level", "Nivel máximo");
  return (
    <div class="experience">
      <Bar label="EXP" value={needed ? exp / needed : 1} thickness={6} color="var(--series-5)" />
      <span class="small muted">{words}</span>
    </div>
  );
}

export const perksOf = (card: CreatureCard) => [...card.perks, ...(card.taught ? [card.taught] : [])];

export const perkKind = (id: string) => book().perks.find((it) => it.id === id);

export function Perks({ card }: Of) {
  const line = ({ id, rarity }: Perk) => {
    const kind = perkKind(id);
    const notes = [
      nameIn(book().rarities, rarity),
      kind && nameIn(book().classes, kind.class),
      kind?.passive && t("Passive", "Pasivo"),
      card.taught?.id === id && t("From a Scroll", "De un pergamino"),
    ];
    return (
      <li key={id} data-rarity={rarity}>
        <b>{nameIn(book().perks, id)}</b> <small>{notes.filter(Boolean).join(" · ")}</small>
        {kind?.description && <p class="small muted">{say(kind.description)}</p>}
      </li>
    );
  };
  const perks = perksOf(card);
  if (!perks.length) return <p class="muted">{t("No perks", "Sin perks")}</p>;
  return <ul class="perks plain">{perks.map(line)}</ul>;
}

/** All that there is to know of it. `children` go under its name. */
export function Profile({ card, children }: Of) {
  return (
    <div class="profile">
      <div class="stack tight">
        <Window card={card} />
        <Heading card={card} />
        {children}
      </div>
      <div class="stack">
        <Stats card={card} ivs />
        <Perks card={card} />
      </div>
    </div>
  );
}
