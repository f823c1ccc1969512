import { signal } from "@preact/signals";
import { leave, type FightState } from "../../api/domsters";
import { go } from "../../shell/address";
import { oneOf, stored } from "../../stored";

export const pace = stored("domsters.pace.1", "brisk", oneOf("brisk", "real", "classic"));

/** The fight that this page can go back to. */
export const unfinished = signal<string>();

/** Starts a fight in the chosen mode, in place of any that was left half played. */
export async function begin(start: (mode: string | undefined) => Promise<FightState>) {
  const [earlier, state] = [unfinished.peek(), await start(pace.peek() === "classic" ? "classic" : undefined)];
  if (earlier) await leave({ fight: earlier });
  unfinished.value = state.fight;
  go(`domsters/fight/${state.fight}`);
}
