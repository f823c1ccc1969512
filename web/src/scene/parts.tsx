// The pieces of a fighter, shared by its card and its token on a board.

import { createContext, type ComponentChildren } from "preact";
import { useContext, useMemo } from "preact/hooks";
import type { ReplayUnit } from "../api/types/replay";
import { format, say, t } from "../language";
import { Emblem, Portrait, sideColor } from "../ui";
import type { Blow } from "./blows";
import { JOLT, type Frame, type Pose } from "./frame";
import { originId, short, type Member, type Names } from "./names";
import { isStill } from "./player";
import { LINGER, type Action } from "./show";
import { clamp, filled, sum, vitals } from "./world";

/** A picture that fills its box, or `undefined` for the unit's coat of arms. */
export type Portraits = (unit: ReplayUnit) => ComponentChildren;

export interface Staging {
  names: Names;
  portraits?: Portraits;
  /** The units whose choice is awaited: their turn bars stay full. */
  ready?: readonly string[];
  onBlow?: (blow: Blow) => void;
  /** What a live fight adds to a fighter's card, such as the button that aims at it. */
  extras?: (unit: Member) => ComponentChildren;
  /** How a real-time clock reads, if not in seconds. */
  clock?: (time: number) => string;
}

export const Staged = createContext<Staging>(undefined!);

export interface Posed {
  unit: Member;
  pose: Pose;
  frame: Frame;
}

export const percent = (share: number) => `${(clamp(share) * 100).toFixed(2)}%`;

/** Out and back, from 0 to 1 and to 0, in the moment after a blow. */
export const jolt = (blow: Blow | undefined, at: number) =>
  blow && !isStill() ? Math.sin(Math.PI * Math.sqrt(clamp((at - blow.at) / JOLT))) : 0;

export function Face({ unit }: { unit: Member }) {
  const { portraits } = useContext(Staged);
  return useMemo(
    () => (
      <span class="face" style={{ "--side": sideColor(unit.side) }}>
        {portraits?.(unit) ?? <Portrait seed={unit.preset ?? unit.id} side={unit.side} size="100%" />}
      </span>
    ),
    [unit, portraits],
  );
}

export const Tile = ({ id, size }: { id: string; size: number | string }) =>
  useMemo(() => <Emblem seed={id} size={size} />, [id, size]);

function Gauge(props: { kind: string; label: string; share: number; text: string; children?: ComponentChildren }) {
  return (
    <div
      class={`gauge ${props.kind}`}
      role="meter"
      title={props.label}
      aria-label={props.label}
      aria-valuenow={Math.round(clamp(props.share) * 100)}
      aria-valuetext={props.text}
    >
      {props.children ?? <i style={{ width: percent(props.share) }} />}
    </div>
  );
}

/** The vital bar with its shield, the lesser pools, and the time bars. */
export function Gauges({ unit, pose, frame, figures }: Posed & { figures?: boolean }) {
  const { names, ready } = useContext(Staged);
  const { replay } = names;
  const { fighter } = pose;
  const [{ value, max }, shield] = [vitals(replay, [fighter]), sum(fighter.shields.values())];
  const whole = Math.max(max, value + shield) || 1;
  const text = `${short(value)} / ${short(max)}`;
  const lesser = replay.pools.flatMap(({ id, name, vital }) => {
    const level = fighter.pools.get(id);
    return !vital && level?.max && fighter.standing !== "fallen" ? { id, name: say(name), ...level } : [];
  });
  const meters = replay.meters.flatMap((id, index) => {
    const meter = fighter.meters.get(id);
    const isFull = index === 0 && (pose.isActing || ready?.includes(unit.id));
    const share = !meter || fighter.standing === "fallen" ? 0 : isFull ? 1 : filled(meter, frame.time);
    return meter ? { id, share, kind: `time ${index ? "minor" : ""} ${meter.every || isFull ? "" : "held"}` } : [];
  });
  return (
    <div class="gauges">
      {max > 0 && (
        <Gauge kind="vital" label={names.vital()} share={value / max} text={text}>
          <i class="trail" style={{ width: percent(Math.max(pose.had, value) / whole) }} />
          <i style={{ width: percent(value / whole) }} />
          {shield > 0 && <i class="shield" style={{ left: percent(value / whole), width: percent(shield / whole) }} />}
        </Gauge>
      )}
      {lesser.map(({ id, name, value, max }) => (
        <Gauge key={id} kind="lesser" label={name} share={value / max} text={`${short(value)} / ${short(max)}`} />
      ))}
      {meters.map(({ id, share, kind }) => (
        <Gauge key={id} kind={kind} label={names.clock(id)} share={share} text={format.percent(share, 0)} />
      ))}
      {figures && max > 0 && (
        <p class="levels">
          <span>
            <b>{short(value)}</b> / {short(max)} {names.vital()}
          </span>
          {shield > 0 && (
            <span class="shielded">
              {t("Shield", "Escudo")} {short(shield)}
            </span>
          )}
          {lesser.map(({ id, name, value }) => (
            <span key={id} class="lesser">
              {name} {short(value)}
            </span>
          ))}
        </p>
      )}
    </div>
  );
}

export function Statuses({ statuses }: { statuses: ReadonlyMap<string, number> }) {
  const { names } = useContext(Staged);
  return (
    <ul class="statuses plain">
      {[...statuses].map(([id, stacks]) => (
        <li key={id} title={names.status(id)}>
          <Tile id={id} size={16} />
          <span>{names.status(id)}</span>
          {stacks !== 1 && <b>×{short(stacks)}</b>}
        </li>
      ))}
    </ul>
  );
}

export function CastName({ cast }: { cast: Action | undefined }) {
  const { names } = useContext(Staged);
  if (!cast?.origin) return null;
  return (
    <span class="cast-name" key={cast.at}>
      <Tile id={originId(cast.origin)} size="1.5em" />
      {names.origin(cast.origin)}
    </span>
  );
}

export function toneOf({ change, absorbed, shielded }: Blow) {
  return change < 0 ? "hurt" : change > 0 ? "healed" : absorbed || shielded ? "shielded" : "marked";
}

/** What a blow came to, with its sign. What a shield took whole is in brackets. */
export function figureOf({ change, absorbed, shielded }: Blow, spell = short) {
  if (change || shielded) return (change < 0 ? "−" : "+") + spell(Math.abs(change || shielded));
  return absorbed ? `(${spell(absorbed)})` : "";
}

/** A burst over whoever has just taken a blow that has a colour. */
export function Flash({ pose: { floats }, frame }: Omit<Posed, "unit">) {
  const { names } = useContext(Staged);
  const blow = floats.findLast(({ marks }) => names.color(marks));
  const age = blow ? (frame.at - blow.at) / (2 * JOLT) : 1;
  if (!blow || age >= 1) return null;
  const scale = isStill() ? 1 : 0.6 + 0.8 * Math.sqrt(age);
  return <i class="flash" style={{ "--tint": names.color(blow.marks), scale, opacity: clamp(2 - 2 * age) }} />;
}

/** How much larger a strong blow's number is. */
const STRONG = 1.25;

/** The log tells the same to a screen reader, and is the keyboard's way to a blow. */
export function Floats({ pose: { floats }, frame }: Omit<Posed, "unit">) {
  const { names, onBlow } = useContext(Staged);
  let ceiling = -Infinity;
  // From the newest up, each clear of the last. Heights are of their middles, in ems.
  const placed = floats.toReversed().map((blow) => {
    const age = (frame.at - blow.at) / LINGER;
    const [isStrong, scale] = [blow.marks.some(names.isStrong), isStill() ? 1 : 1 + 0.4 * clamp(1 - age * 8)];
    const half = ((isStrong ? STRONG : 1) * scale) / 2 + 0.06;
    const height = Math.max(isStill() ? 0 : 1.6 * Math.sqrt(age), ceiling + half);
    ceiling = height + half;
    return { blow, age, height, isStrong, scale };
  });
  return (
    <div class="floats" aria-hidden="true">
      {placed.map(({ blow, age, height, isStrong, scale }) => (
        <div
          key={blow.index}
          class={`float ${toneOf(blow)} ${isStrong ? "strong" : ""} ${onBlow ? "live" : ""}`}
          style={{
            translate: `-50% calc(${-height}em - 50%)`,
            opacity: clamp((1 - age) * 4),
            "--tint": names.color(blow.marks),
          }}
          onPointerDown={() => onBlow?.(blow)}
        >
          <b style={{ scale, fontSize: isStrong ? `${STRONG}em` : undefined }}>{figureOf(blow)}</b>
          {blow.marks.length > 0 && <small>{blow.marks.map((mark) => names.mark(mark)).join(" · ")}</small>}
        </div>
      ))}
    </div>
  );
}
