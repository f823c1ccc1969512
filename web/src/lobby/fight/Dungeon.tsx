import { useMemo } from "preact/hooks";
import { format, say, t } from "../../language";
import type { Member } from "../../scene/names";
import { percent, type Portraits } from "../../scene/parts";
import { currentWave, sum } from "../../scene/world";
import { Icon } from "../../ui";
import { lighting } from "../art";
import { Avatar } from "../parts";
import { isMe, playerOf } from "../state";
import { Field, useFrame } from "./Field";
import type { LiveFight } from "./live";

export function Dungeon({ live }: { live: LiveFight }) {
  const frame = useFrame(live);
  const { replay, seats } = live.start;
  const monsters = [...live.names.units.values()].filter(({ id }) => !seats.some(({ unit }) => unit === id));
  const { number: now, count: last, units } = currentWave(monsters, frame.world);
  const isCleared = units.every(({ id }) => frame.world.units.get(id)?.standing !== "active");

  const portraits = useMemo<Portraits>(
    () => (unit) =>
      seats.some((seat) => seat.unit === unit.id) ? <Avatar name={unit.name.en} size="100%" /> : undefined,
    [seats],
  );
  // Each monster has its own. A hero's is the rules' preview of an attack on it.
  const threatOf = (id: string, foe = "") => live.panelOf(id)?.previews[foe]?.threat ?? 0;
  const extras = ({ id }: Member, foe?: string) => {
    const seat = seats.find(({ unit }) => unit === id);
    if (!seat) return null;
    const threats = seats.map(({ unit }) => threatOf(unit, foe));
    const share = threatOf(id, foe) / (sum(threats) || 1);
    const isAway = !playerOf(seat.player)?.is_online;
    return (
      <>
        {isMe(seat.player) ? (
          <em class="tag own">{t("You", "Tú")}</em>
        ) : (
          isAway && <em class="tag">{t("Away", "Fuera")}</em>
        )}
        {seats.length > 1 && (
          <p class={`threat ${!share ? "none" : threatOf(id, foe) === Math.max(...threats) ? "most" : ""}`}>
            {t("Threat", "Amenaza")}
            <i style={{ "--share": percent(share) }} />
            <b>{format.percent(share, 0)}</b>
          </p>
        )}
      </>
    );
  };
  return (
    <div class="fight delve stack tight" style={lighting(replay.scenario.id)}>
      <Field {...{ live, frame, portraits, extras }} title={say(replay.scenario.name)}>
        <div class="row progress">
          <ol class="plain" aria-hidden="true">
            {Array.from({ length: last }, (_, index) => {
              const isDone = index + 1 < now || (index + 1 === now && isCleared);
              return (
                <li key={index} class={isDone ? "done" : index + 1 === now ? "now" : undefined}>
                  <Icon name={isDone ? "check" : index + 1 === last ? "skull" : "swords"} size={14} />
                </li>
              );
            })}
          </ol>
          <span class="small muted" role="status">
            {t(`Encounter ${now} of ${last}`, `Encuentro ${now} de ${last}`)}
          </span>
        </div>
      </Field>
    </div>
  );
}
