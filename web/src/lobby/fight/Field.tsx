// What a dungeon and a challenge share: the stage on which targets are picked, and the skills under it.

import "./fight.css";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { LiveOrder } from "../../api/lobby";
import { format, t } from "../../language";
import type { Frame } from "../../scene/frame";
import type { Member } from "../../scene/names";
import { Staged, type Portraits } from "../../scene/parts";
import { isStill } from "../../scene/player";
import { Stage } from "../../scene/Stage";
import { vitals } from "../../scene/world";
import { Button, Dialog, Icon, Toggle } from "../../ui";
import { send } from "../connection";
import { useKeys } from "../keys";
import { useNow } from "../parts";
import { fight, isMe } from "../state";
import type { LiveFight } from "./live";
import { Outcome } from "./Outcome";
import { Skills } from "./Skills";

/** The stage now. With less motion, or once it stands still, it is drawn less often. */
export function useFrame(live: LiveFight) {
  const isSettled = !live.isGoing && live.frameAt(performance.now()).at > live.show.length;
  return live.frameAt(useNow(isSettled ? 60_000 : isStill() ? 200 : undefined));
}

interface Props {
  live: LiveFight;
  frame: Frame;
  title: string;
  /** Beside the title. */
  children?: ComponentChildren;
  portraits: Portraits;
  /** For a fighter's card, given the enemy that the player aims at. */
  extras?: (unit: Member, foe?: string) => ComponentChildren;
}

export function Field({ live, frame, title, children, portraits, extras }: Props) {
  const { names, ended } = live;
  const seats = live.start.seats.filter(({ player }) => isMe(player));
  const panels = seats.flatMap(({ unit }) => live.panelOf(unit) ?? []);
  const ownSide = names.units.get(seats[0]?.unit ?? null)?.side;
  const [friend, setFriend] = useState<string>();
  const order = (order: LiveOrder) => seats.forEach(({ unit }) => send({ type: "order", unit, order }));
  useEffect(() => scrollTo(0, 0), [!ended.value]);

  const standingOf = (id: string) => frame.poses.get(id)?.fighter.standing;
  const members = [...names.units.values()];
  const foes = members.filter(({ id, side }) => side !== ownSide && standingOf(id) === "active").map(({ id }) => id);
  const friends = members.filter(({ side }) => side === ownSide).map(({ id }) => id);
  const foe = foes.find((id) => panels.some(({ target }) => target === id)) ?? foes[0];
  const aim = (target: string | undefined) => target && !ended.value && order({ do: "aim", target });
  const cycle = (by: number) => () => aim(foes.at((foes.indexOf(foe ?? "") + by) % foes.length));
  useKeys({ q: cycle(-1), e: cycle(1), f: () => setFriend(friends[friends.indexOf(friend ?? "") + 1]) });

  const health = (id: string) => {
    const { value, max } = vitals(names.replay, [frame.world.units.get(id)]);
    return value / (max || 1);
  };
  // Help goes to the ally that is worst off, unless the player says otherwise.
  const choose = (targets: string[]) =>
    targets.find((id) => id === foe) ??
    targets.find((id) => id === friend) ??
    targets.toSorted((one, other) => health(one) - health(other))[0];

  const picker = ({ id, side }: Member) => {
    const isFriend = side === ownSide;
    if (ended.value || (isFriend ? friends.length < 2 : !foes.includes(id))) return null;
    const name = names.unit(id);
    return (
      <button
        type="button"
        class={isFriend ? "aim friend" : "aim"}
        aria-label={isFriend ? t(`Help ${name}`, `Ayudar a ${name}`) : t(`Target ${name}`, `Apuntar a ${name}`)}
        aria-pressed={id === (isFriend ? friend : foe)}
        onClick={() => (isFriend ? setFriend(id === friend ? undefined : id) : aim(id))}
      >
        <Icon name={isFriend ? "plus" : "target"} size={16} />
      </button>
    );
  };
  // Of two creatures, the one that has waited longer has the buttons.
  const asked = panels
    .filter(({ turn }) => turn)
    .toSorted((one, other) => one.deadline! - other.deadline!)
    .map(({ unit }) => unit);
  const seat =
    seats.find(({ unit }) => unit === asked[0]) ?? seats.find(({ unit }) => standingOf(unit) === "active") ?? seats[0];
  return (
    <>
      <div class="row heading">
        <h2>{title}</h2>
        <div class="grow">{children}</div>
        {!ended.value && <Leave isDungeon={live.kind === "dungeon"} />}
      </div>
      {ended.value && <Outcome live={live} ended={ended.value} />}
      <Staged.Provider
        value={{
          names,
          portraits,
          ready: asked,
          clock: format.clock,
          extras: (unit) => [extras?.(unit, foe), picker(unit)],
        }}
      >
        <Stage frame={frame} />
      </Staged.Provider>
      {!ended.value && (
        <section class="card commands" aria-label={t("Your skills", "Tus habilidades")}>
          {seat && <Skills {...{ live, seat, frame, choose }} />}
          <div class="row ends">
            <p class="keys small muted">
              {members.length > 2 && (
                <span>
                  <kbd>Q</kbd> <kbd>E</kbd> {t("target", "objetivo")}
                </span>
              )}
              {friends.length > 1 && (
                <span>
                  <kbd>F</kbd> {t("ally to help", "aliado al que ayudar")}
                </span>
              )}
            </p>
            <Toggle
              class="small"
              label={t("Play for me", "Juega por mí")}
              value={panels.some((it) => it.is_auto)}
              onChange={(on) => order({ do: "auto", on })}
            />
          </div>
        </section>
      )}
    </>
  );
}

function Leave({ isDungeon }: { isDungeon: boolean }) {
  const [isAsking, setAsking] = useState(false);
  const leave = () => {
    send({ type: "leave_fight" });
    fight.value = undefined;
  };
  const words = t("Leave the fight", "Abandonar el combate");
  const footer = (
    <>
      <Button autofocus onClick={() => setAsking(false)}>
        {t("Stay", "Quedarme")}
      </Button>
      <Button kind="danger" icon="door" onClick={leave}>
        {t("Leave", "Abandonar")}
      </Button>
    </>
  );
  return (
    <>
      <Button kind="quiet" icon="door" label={words} onClick={() => setAsking(true)} />
      {isAsking && (
        <Dialog title={words} onClose={() => setAsking(false)} footer={footer}>
          {isDungeon
            ? t("You cannot come back to it, and you get no reward.", "No podrás volver a él ni tendrás recompensa.")
            : t("You cannot come back to it.", "No podrás volver a él.")}
        </Dialog>
      )}
    </>
  );
}
