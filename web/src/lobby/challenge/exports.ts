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
  const unreadable = ({ message }: Error) => {
    throw refuse(`is not JSON in UTF-8: ${message}`, `no es JSON en UTF-8: ${message}`);
  };
  const read = (await new Response(file).json().catch(unreadable)) as {
    format?: number;
    player?: { lead?: number; ally?: number };
    creatures?: Kept[];
  } | null;
  if (!Array.isArray(read?.creatures) || !read.creatures.every(isKept)) {
    throw refuse(
      "is not a DOMsters export: it needs `creatures`, each with a `name`",
      "no es una partida de DOMsters: necesita `creatures`, cada una con su `name`",
    );
  }
  if (read.format !== FORMAT) {
    throw refuse(
      `needs a \`format\` of ${FORMAT} for this host`,
      `necesita un \`format\` de ${FORMAT} para este anfitrión`,
    );
  }
  const rank = ({ id }: Kept) => [read.player?.ally, read.player?.lead].indexOf(id);
  return read.creatures
    .toSorted((one, other) => rank(other) - rank(one) || other.creature.level - one.creature.level)
    .map(({ creature }) => creature);
}
