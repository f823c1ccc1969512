import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Problem } from "../api";
import type { CreatureCard } from "../api/domsters";
import { t } from "../language";
import { Button, Dialog, Icon, ProblemNote } from "../ui";
import { role } from "./Creature";
import { Picture } from "./Picture";

interface Props {
  size: 1 | 2;
  /** Who is seated when it opens. */
  first: CreatureCard[];
  problem: Problem | undefined;
  onPick: (team: number[]) => void;
  onClose: () => void;
  /** The creatures to choose among, each with an id of its own. */
  children: (chosen: number[], toggle: (card: CreatureCard) => void) => ComponentChildren;
}

export function TeamPicker({ size, first, problem, onPick, onClose, children }: Props) {
  const [team, setTeam] = useState(first);
  const ids = team.map((it) => it.id);
  const toggle = (card: CreatureCard) =>
    setTeam(ids.includes(card.id) ? team.filter((it) => it.id !== card.id) : [...team.slice(0, size - 1), card]);
  const seat = (place: number) => {
    const card = team[place];
    return card ? (
      <Button class="seat" label={`${t("Remove", "Quitar a")} ${card.name}`} onClick={() => toggle(card)}>
        <Picture of={card} />
        <span>{card.name}</span>
        <Icon name="close" size={14} />
      </Button>
    ) : (
      <span class="seat muted">{role(place)}</span>
    );
  };
  const footer = (
    <>
      <ProblemNote problem={problem} />
      {seat(0)}
      {size > 1 && seat(1)}
      <Button kind="primary" icon="swords" disabled={team.length < size} onClick={() => onPick(ids)}>
        {t("Fight", "Combatir")}
      </Button>
    </>
  );
  const title =
    size > 1 ? t("Choose two for 2v2", "Elige dos para el 2v2") : t("Choose one for 1v1", "Elige una para el 1v1");
  return (
    <Dialog wide title={title} onClose={onClose} footer={footer}>
      {children(ids, toggle)}
    </Dialog>
  );
}
