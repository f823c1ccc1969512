// Coins, and the pictures of what a bag holds.

import type { Ware } from "../api/domsters";
import { format, t } from "../language";

export function Coins({ count }: { count: number }) {
  return (
    <span class="coins">
      <svg width="1.15em" height="1.15em" viewBox="0 0 20 20" aria-hidden="true">
        <circle cx="10" cy="10" r="9" fill="#f6c750" stroke="#94640c" stroke-width="1.5" />
        <path d="m8 6.5-3.2 3.5L8 13.5m4-7 3.2 3.5-3.2 3.5" fill="none" stroke="#94640c" stroke-width="1.7" />
      </svg>
      {format.number(count)}
      <span class="unseen"> {t("coins", "monedas")}</span>
    </span>
  );
}

/** An outline to fill, and a gleam over it. */
const SHAPES = {
  item: ["M19 5h10v5h-1v8a13.5 13.5 0 1 1-8 0v-8h-1z", "M14 30a10 10 0 0 1 5-8M20 10h8"],
  stone: ["M14 8h20l9 12-19 23L5 20z", "M5 20h38M18 20l6 23 6-23-6-12z"],
  scroll: ["M13 6h24a5 5 0 0 1 5 5v4h-6v22a5 5 0 0 1-5 5H11a5 5 0 0 1-5-5v-4h7z", "M19 15h11m-11 7h11m-11 7h7"],
};

export function Trinket({ ware, size = 44 }: { ware: Pick<Ware, "id" | "kind">; size?: number }) {
  const [outline, gleam] = SHAPES[ware.kind];
  return (
    <svg class="trinket" data-ware={ware.id} width={size} height={size} viewBox="0 0 48 48" aria-hidden="true">
      <path d={outline} fill="currentColor" />
      <path d={gleam} fill="none" stroke="#fffb" stroke-width="2" />
      <path d={outline} fill="none" stroke="#1d2030" stroke-width="2" />
    </svg>
  );
}
