// A DOMsters export stays in the browser. The host sees only the creatures on show, and says whether they are legal.

import { problem, Refusal } from "../../api";
import type { ChallengePick } from "../../api/lobby";

export type Creature = Extract<ChallengePick, { creature: unknown }>["creature"];

interface Kept {
  id: number;
  creature: Creature;
}

const FORMAT = 1;
const MAX_BYTES = 128 << 20;

const isKept = (it: Partial<Kept> | null) => typeof it?.creature?.name === "string";

/** Its creatures: the team first, and then by level. */
export async function readExport(file: File): Promise<Creature[]> {
  const refuse = (en: string, es: string) =>
    new Refusal(
      problem(
        { en: `“${file.name}” ${en}`, es: `«${file.name}» ${es}` },
        { en: "`liza domsters export mine.json` writes one", es: "`liza domsters export mia.json` escribe una" },
      ),
    );
  if (file.size > MAX_BYTES)
    throw refuse("is over the limit of 128 MiB for an export", "supera el límite de 128 MiB de una partida exportada");
  const read = (await new Response(file).json().catch(() => null)) as {
    format?: number;
    player?: { lead?: number; ally?: number };
    creatures?: Kept[];
  } | null;
  if (!Array.isArray(read?.creatures) || !read.creatures.every(isKept)) {
    throw refuse("is not a DOMsters export in UTF-8 JSON", "no es una partida exportada de DOMsters en JSON UTF-8");
  }
  if (read.format !== FORMAT) {
    throw refuse("is in a format that this host does not know", "tiene un formato que este anfitrión no conoce");
  }
  const rank = ({ id }: Kept) => [read.player?.ally, read.player?.lead].indexOf(id);
  return read.creatures
    .toSorted((one, other) => rank(other) - rank(one) || other.creature.level - one.creature.level)
    .map(({ creature }) => creature);
}
