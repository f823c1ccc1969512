import { useId } from "preact/hooks";
import { arms } from "../art/heraldry";
import { icons, type IconName } from "../art/icons";

export const sideColor = (side: number) => `var(--side-${side % 4})`;

export function Icon({ name, size = 18 }: { name: IconName; size?: number }) {
  return (
    <svg width={size} height={size} viewBox="0 0 24 24" aria-hidden="true">
      <path
        d={icons[name]}
        fill="none"
        stroke="currentColor"
        stroke-width="1.9"
        stroke-linecap="round"
        stroke-linejoin="round"
      />
    </svg>
  );
}

interface Art {
  /** A preset's or a card's id. The same seed always gives the same picture. */
  seed: string;
  size?: number | string;
}

const SHIELD = "M5 3.5Q24 0 43 3.5V24c0 11-8 18-19 22.5C13 42 5 35 5 24z";
const TILE = "M12 1h24q11 0 11 11v24q0 11-11 11H12Q1 47 1 36V12Q1 1 12 1z";

/** A unit's coat of arms, edged with its side's colour. */
export function Portrait({ seed, side, size = 48 }: Art & { side?: number }) {
  const edge = side === undefined ? "var(--gold)" : sideColor(side);
  return <Arms seed={seed} size={size} outline={SHIELD} edge={edge} place="translate(12 9.5)" />;
}

/** An ability's, a status's or a piece of equipment's tile. */
export function Emblem({ seed, size = 32 }: Art) {
  return <Arms seed={seed} size={size} outline={TILE} edge="none" place="translate(9 9) scale(1.25)" />;
}

function Arms({ seed, size, outline, edge, place }: Art & { outline: string; edge: string; place: string }) {
  const { charge, division, dark, light, metal } = arms(seed);
  const clip = `arms-${useId()}`;
  return (
    <svg width={size} height={size} viewBox="0 0 48 48" aria-hidden="true">
      <clipPath id={clip}>
        <path d={outline} />
      </clipPath>
      <path d={outline} fill={dark} />
      <path d={division} fill={light} clip-path={`url(#${clip})`} />
      <path d={charge} transform={`translate(0 1.2) ${place}`} fill="#0005" fill-rule="evenodd" />
      <path d={charge} transform={place} fill={metal} fill-rule="evenodd" />
      <path d={outline} fill="none" stroke={edge} stroke-width="2.6" stroke-linejoin="round" />
    </svg>
  );
}
