import "../../domsters/creature.css";
import "../../domsters/fight/fight.css";
import { useMemo } from "preact/hooks";
import { colours } from "../../domsters/Creature";
import { imageOf } from "../../domsters/Picture";
import { t } from "../../language";
import type { Portraits } from "../../scene/parts";
import { Field, useFrame } from "../fight/Field";
import type { LiveFight } from "../fight/live";
import { nameOf } from "../state";

export function Duel({ live }: { live: LiveFight }) {
  const { creatures, seats } = live.start;
  const portraits = useMemo<Portraits>(() => {
    const units = [...live.names.units.keys()];
    return ({ id }) => {
      const drawing = creatures[units.indexOf(id)]?.portrait;
      return drawing && <img src={imageOf(drawing)} alt="" draggable={false} />;
    };
  }, [live]);
  // Either may leave the lobby meanwhile.
  const [one, other] = useMemo(() => [...new Set(seats.map(({ player }) => nameOf(player)))], [live]);
  return (
    <div class="domsters">
      <div class="fight bout stack tight" {...colours(creatures.at(-1)!.card)}>
        <Field
          live={live}
          frame={useFrame(live)}
          portraits={portraits}
          title={t(`${one} vs ${other}`, `${one} contra ${other}`)}
        />
      </div>
    </div>
  );
}
