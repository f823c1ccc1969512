import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Card, Setting } from "../api/builder";
import { t } from "../language";
import { spell, valueOf, valuePath, type Current } from "../scenario";
import { Badge, Emblem, Prose } from "../ui";
import { ownCard } from "./edits";
import { Caveats, Figures, matches, Offer, Offers, Search } from "./Picker";

const MOST_FIGURES = 6;

/** A value that is the same on this share of the cards that have it, if they are more than a few, says little. */
const COMMON = 0.6;
const FEW = 6;

export const cardMatches = (search: string, card: Card) =>
  matches(search, card.name, card.id, card.description, ...card.tags);

interface Props extends Current {
  card: Card;
  /** The cards that it is listed with. */
  peers: Card[];
  onPick: () => void;
  chosen?: boolean;
  refusal?: string;
  action?: ComponentChildren;
}

type Offered = Pick<Props, "onPick" | "chosen" | "refusal" | "action">;

/** Cards to choose from, under a search box. */
export function CardOffers({ offer, ...shared }: Current & { peers: Card[]; offer: (card: Card) => Offered }) {
  const [search, setSearch] = useState("");
  const found = shared.peers.filter((card) => cardMatches(search, card));
  return (
    <>
      <Search value={search} onChange={setSearch} />
      <Offers>
        {found.map((card) => (
          <CardOffer key={card.id} card={card} {...shared} {...offer(card)} />
        ))}
      </Offers>
    </>
  );
}

export function CardOffer({ scenario, catalog, card, peers, ...rest }: Props) {
  const isChanged = (value: Setting) => scenario.set?.[valuePath(card, value.id)] !== undefined;
  const isCommon = ({ id, value }: Setting) => {
    const others = peers.flatMap((peer) => peer.values.filter((it) => it.id === id));
    return (
      others.length > FEW && others.filter((it) => String(it.value) === String(value)).length > others.length * COMMON
    );
  };
  const telling = card.values.filter((value) => isChanged(value) || (value.value && !isCommon(value)));
  // Numbers say the most, and a card's own come after those that it inherits.
  const weight = (value: Setting) => (isChanged(value) ? 2 : Number(typeof value.value === "number"));
  const figures = telling
    .toReversed()
    .toSorted((one, other) => weight(other) - weight(one))
    .slice(0, MOST_FIGURES)
    .map((value) => ({
      name: value.name,
      value: spell(valueOf(card, value, scenario), value, catalog),
      changed: isChanged(value),
    }));
  return (
    <Offer {...rest} name={card.name} art={<Emblem seed={card.id} size={36} />}>
      {ownCard(scenario, card) && (
        <p>
          <Badge tone="accent">{t("Your card", "Carta propia")}</Badge>
        </p>
      )}
      {card.description && (
        <p>
          <Prose words={card.description} />
        </p>
      )}
      <Figures figures={figures} />
      <Caveats entry={card} />
    </Offer>
  );
}
