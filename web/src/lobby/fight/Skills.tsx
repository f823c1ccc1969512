// One unit's buttons. They keep their places and the focus, whatever can be used.

import { useState } from "preact/hooks";
import type { FightSeat, LiveSkill } from "../../api/lobby";
import { format, say, t } from "../../language";
import type { Frame } from "../../scene/frame";
import { percent, Tile } from "../../scene/parts";
import { send } from "../connection";
import { useKeys } from "../keys";
import { sheet } from "../state";
import type { LiveFight } from "./live";

interface Props {
  live: LiveFight;
  seat: FightSeat;
  frame: Frame;
  /** Which of a skill's possible targets the player means. */
  choose: (targets: string[]) => string | undefined;
}

export function Skills({ live, seat: { unit, skills: all }, frame, choose }: Props) {
  const isDungeon = live.kind === "dungeon";
  const isCharged = (id: string) => isDungeon && sheet().talents.some((it) => it.id === id && it.kind === "charged");
  // A challenge has no bag and no capture, and a charged attack needs its weapon. It comes last, to move no key.
  const skills = all
    .filter(({ id }) => (isDungeon && !isCharged(id)) || live.offered.has(id))
    .toSorted((one, other) => +isCharged(one.id) - +isCharged(other.id));
  const panel = live.panelOf(unit);
  // A finger cannot hover, so a skill is described here rather than in a tooltip.
  const [shown, setShown] = useState<LiveSkill>();
  const readinessOf = (id: string) => panel?.skills.find((it) => it.id === id);
  const isOpen = !panel?.is_auto && (isDungeon || panel?.turn);
  const targetOf = (id: string) => (!isOpen ? undefined : choose(readinessOf(id)?.targets ?? []));
  const use = (ability: string) => {
    const target = targetOf(ability);
    if (panel?.queued === ability) send({ type: "order", unit, order: { do: "cancel" } });
    else if (target) send({ type: "order", unit, order: { do: "use", ability, target } });
  };
  const keyOf = (place: number) => (place < 9 ? String(place + 1) : undefined);
  useKeys(Object.fromEntries(skills.map(({ id }, place) => [keyOf(place) ?? "", () => use(id)])));

  const button = (skill: LiveSkill, place: number) => {
    const { id, name, description, cooldown } = skill;
    const [left, target] = [readinessOf(id)?.left ?? 0, targetOf(id)];
    const previews = panel?.turn?.actions.find((it) => it.ability === id && it.target === target)?.previews ?? [];
    return (
      <button
        key={id}
        type="button"
        class={isCharged(id) ? "skill charged" : "skill"}
        aria-description={description ? say(description) : undefined}
        aria-label={say(name)}
        aria-disabled={!target}
        aria-pressed={panel?.queued === id}
        aria-keyshortcuts={keyOf(place)}
        onClick={() => use(id)}
        onPointerEnter={() => setShown(skill)}
        onFocus={() => setShown(skill)}
      >
        <span class="tile" style={{ "--left": percent(left > 0 ? left / (cooldown ?? left) : 0) }}>
          <Tile id={id} size="100%" />
          {left > 0 && <b>{format.number(Math.ceil(left), 0)}</b>}
        </span>
        {keyOf(place) && <kbd>{keyOf(place)}</kbd>}
        <span>{say(name)}</span>
        <small>
          {previews
            .map(
              (it) => `${say(it.name)}\u00a0${it.percent ? format.percent(it.value, 0) : format.number(it.value, 0)}`,
            )
            .join("\n")}
        </small>
      </button>
    );
  };
  const about =
    shown?.description && skills.includes(shown)
      ? say(shown.description)
      : isDungeon &&
        t(
          "You keep attacking. A skill replaces your next swing.",
          "Atacas sin parar. Una habilidad sustituye a tu próximo golpe.",
        );
  const status = prompt(live, unit, frame);
  return (
    <div class={panel?.turn ? "hand asked" : "hand"} role="group" aria-label={live.names.unit(unit)}>
      <p class="small">
        {panel?.deadline != null && <b role="timer">{Math.max(Math.ceil(panel.deadline - frame.time), 0)} s</b>}
        <b role="status">{status}</b> {(panel?.turn || !status) && <span>{about}</span>}
      </p>
      <div class="skills">{skills.map(button)}</div>
    </div>
  );
}

function prompt(live: LiveFight, unit: string, frame: Frame) {
  const [name, panel] = [live.names.unit(unit), live.panelOf(unit)];
  if (frame.world.units.get(unit)?.standing === "fallen") return t(`${name} has fallen`, `${name} ha caído`);
  if (panel?.is_auto) return t(`${name} fights without orders`, `${name} lucha sin órdenes`);
  if (panel?.turn) return t(`${name}'s turn!`, `¡Turno de ${name}!`);
  return live.kind === "challenge" ? t(`${name} is getting ready…`, `${name} se prepara…`) : "";
}
