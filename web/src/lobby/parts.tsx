// Small pieces that the hall's parts share.

import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { CharacterFigure, CharacterWeapon } from "../api/lobby";
import { format, say, t } from "../language";
import { Bar, Emblem, Portrait, ProblemNote } from "../ui";
import { refusal, sheet } from "./state";

export const level = (value: number) => t(`Level ${value}`, `Nivel ${value}`);

/** A player's arms come from the name, so everyone sees the same. */
export const Avatar = ({ name, size }: { name: string; size: number | string }) => <Portrait seed={name} size={size} />;

/** The host's reason for refusing the last request. The chat shows its own. */
export const Refused = () => (
  <ProblemNote problem={refusal.value?.request === "chat" ? null : refusal.value?.problem} />
);

export function Experience() {
  const { exp, exp_needed: needed } = sheet();
  return (
    <div class="exp">
      <Bar label="EXP" value={needed ? exp / needed : 1} thickness={6} />
      <small>{needed ? `${format.number(exp)} / ${format.number(needed)} EXP` : t("Top level", "Nivel máximo")}</small>
    </div>
  );
}

export const figure = ({ value, percent }: CharacterFigure) =>
  typeof value !== "number" ? say(value) : percent ? format.percent(value) : format.number(value);

export function Weapon({ weapon, children }: { weapon: CharacterWeapon; children?: ComponentChildren }) {
  const { id, name, scaled_to: scaled, figures } = weapon;
  const ends = figures.filter((it) => it.id === "low" || it.id === "high");
  const facts = figures
    .filter((it) => !ends.includes(it))
    .map((it) => (typeof it.value === "number" ? `${say(it.name)} ${figure(it)}` : figure(it)));
  if (ends.length) facts.push(`${t("Base damage", "Daño base")} ${ends.map(figure).join("–\u2060")}`);
  const scaling = scaled ? [t(`Scaled to level ${scaled}`, `Escalada al nivel ${scaled}`)] : [];
  return (
    <li class="item">
      <Emblem seed={id} size={40} />
      <div class="grow">
        <b>{say(name)}</b> <small class="muted">{level(weapon.level)}</small>
        <p class="small muted">{[...facts, ...scaling].join(" · ")}</p>
      </div>
      {children}
    </li>
  );
}

/** Lines that scroll to each new one, unless the reader has gone back. */
export function Log(props: { label: string; newest: unknown; children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(true);
  useLayoutEffect(
    () => void (isFollowing.current && box.current?.scrollTo(0, box.current.scrollHeight)),
    [props.newest],
  );
  const note = ({ currentTarget: it }: { currentTarget: HTMLElement }) =>
    (isFollowing.current = it.scrollHeight - it.scrollTop - it.clientHeight < 40);
  return (
    <div ref={box} class="lines" role="log" aria-label={props.label} tabIndex={0} onScroll={note}>
      {props.children}
    </div>
  );
}

/** `performance.now`, afresh at each frame or after every `pause` milliseconds. */
export function useNow(pause?: number) {
  const [turn, setTurn] = useState(0);
  useEffect(() => {
    const next = () => setTurn(turn + 1);
    const id = pause ? window.setTimeout(next, pause) : requestAnimationFrame(next);
    return () => (pause ? clearTimeout(id) : cancelAnimationFrame(id));
  }, [turn, pause]);
  return performance.now();
}
