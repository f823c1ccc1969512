import { useComputed } from "@preact/signals";
import { useContext } from "preact/hooks";
import { t } from "../language";
import { Face, Staged } from "./parts";
import type { Player } from "./player";
import { reached } from "./show";

const [BEHIND, AHEAD] = [2, 30];

/** Who acts when, with the turn being played near the left. */
export function Strip({ player }: { player: Player }) {
  const { names } = useContext(Staged);
  const { show } = player;
  const now = useComputed(() => reached(show.turns, player.at.value)).value;
  const first = Math.max(now - BEHIND - 1, 0);
  const label = show.replay.timeline === "turn" ? t("Turn order", "Orden de turnos") : t("Casts", "Lanzamientos");
  if (!show.turns.length) return null;
  return (
    <div class="strip">
      <p class="eyebrow">{label}</p>
      <ol class="plain" aria-label={label}>
        {show.turns.slice(first, now + AHEAD).map((turn, offset) => {
          const [index, unit] = [first + offset, names.units.get(turn.source)];
          const opens = show.replay.timeline === "turn" && show.turns[index - 1]?.round !== turn.round;
          const name = [names.unit(turn.source), names.origin(turn.origin)].filter(Boolean).join(": ");
          return (
            <li
              key={index}
              class={index < now ? "past" : undefined}
              aria-current={index === now}
              data-round={opens ? turn.round : undefined}
              title={name}
              style={{ "--place": index - Math.max(now - BEHIND, 0) }}
              onClick={() => player.seek(turn.at)}
            >
              {unit && <Face unit={unit} />}
              <span class="unseen">{name}</span>
            </li>
          );
        })}
      </ol>
    </div>
  );
}
