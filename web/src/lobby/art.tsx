// Scenery. A dungeon's hue comes from its id, so a new one needs no picture.

import { useId } from "preact/hooks";
import { arms } from "../art/heraldry";

/** The colours from which the style sheet lights a dungeon. */
export function lighting(id: string) {
  const { dark, light, metal } = arms(id);
  return { "--rock": dark, "--glow": light, "--gleam": metal };
}

const ARCH = "M112 130V66a48 48 0 0 1 96 0v64z";
const MOUTH = "M126 130V68a34 34 0 0 1 68 0v62z";
const JOINTS =
  "M112 108h14m-14-21h14m-14-21h14m68 0h14m-14 21h14m-14 21h14M118 42l13 9m5-27 7 15m17-21v16m24-10-7 15m25 3-13 9";

/** A doorway in the rock, between two torches. */
export function Gate({ id }: { id: string }) {
  const glow = `gate-${useId()}`;
  return (
    <svg
      class="gate"
      viewBox="0 0 320 130"
      preserveAspectRatio="xMidYMax slice"
      style={lighting(id)}
      aria-hidden="true"
    >
      <radialGradient id={glow} cy="1" r="1">
        <stop stop-color="var(--gleam)" />
        <stop offset="0.4" stop-color="var(--glow)" />
        <stop offset="1" stop-color="var(--rock)" />
      </radialGradient>
      <path d="M0 130V52l22-16 20 12 26-30 24 14L118 6l34 6 26-10 34 22 22-10 30 28 24-12 32 26v74z" fill="#0b0e1866" />
      <path d="M0 130V92l26-14 22 10 30-26 34 6h96l30-8 26 26 28-8 28 18v34z" fill="#0b0e1899" />
      <path d={ARCH} fill="#454b66" />
      <path d={JOINTS} stroke="#141829" stroke-width="1.5" />
      <path d={MOUTH} fill={`url(#${glow})`} stroke="#141829" stroke-width="2" />
      <path d={arms(id).charge} transform="translate(142 62) scale(1.5)" fill="#0b0e18b0" fill-rule="evenodd" />
      <path d="M0 130v-8l60-3 46 4h108l50-5 56 4v8z" fill="#0b0e18" />
      {[88, 232].map((x) => (
        <g key={x} transform={`translate(${x} 84)`}>
          <path d="M-6 0H6L2 8v32h-4V8z" fill="#0b0e18" />
          <Flame scale={0.42} />
        </g>
      ))}
    </svg>
  );
}

function Flame({ scale }: { scale: number }) {
  return (
    <g transform={`scale(${scale})`}>
      <circle cy="-18" r="46" fill="#ffb347" opacity="0.08" />
      <circle cy="-18" r="31" fill="#ffb347" opacity="0.1" />
      <g class="flame">
        <path d="M2-48C4-34 17-29 17-15A17 15 0 0 1-17-15c0-6 3-10 7-14 0 4 2 7 4 8-1-11 1-19 8-27z" fill="#f2703a" />
        <path d="M1-28C3-20 10-17 10-9A10 9 0 0 1-10-9c0-7 8-10 11-19z" fill="#ffd257" />
      </g>
    </g>
  );
}

const STARS =
  "M40 30h.1M120 62h.1M190 22h.1M262 50h.1M338 18h.1M420 44h.1M505 24h.1M580 58h.1M640 16h.1M762 70h.1M785 26h.1M84 96h.1M300 88h.1M540 92h.1";
const PINES = [22, 58, 96, 150, 668, 716, 748, 784];

/** The hills under which parties gather. It fills its box. */
export function Night() {
  return (
    <svg class="night" viewBox="0 0 800 260" preserveAspectRatio="xMidYMax slice" aria-hidden="true">
      <path d={STARS} stroke="#fff" stroke-width="2.2" stroke-linecap="round" opacity="0.7" />
      <path d="M0 260V150l70-42 60 34 90-62 84 66 70-30 76 38 96-70 78 56 66-34 110 60v94z" fill="#1b2145" />
      <path d="M0 260v-72q120-34 250-10t290-4 260 8v78z" fill="#141833" />
      {PINES.map((x, index) => (
        <path
          key={x}
          d="M0-70 14-42H7l14 24h-9L27 6H3v14h-6V6h-24l15-24h-9l14-24h-7z"
          transform={`translate(${x} 200) scale(${1 + (index % 3) * 0.22})`}
          fill="#0d1024"
        />
      ))}
      <path d="M0 260v-42q400-34 800 0v42z" fill="#0d1024" />
    </svg>
  );
}

export function Campfire() {
  return (
    <svg class="campfire" viewBox="-50 -68 100 88" aria-hidden="true">
      <path d="m-24 10 46-12M24 10-22-2" stroke="#6b4226" stroke-width="8" stroke-linecap="round" />
      <Flame scale={1} />
    </svg>
  );
}
