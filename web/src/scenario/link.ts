// A link holds a whole scenario: its format's version, a point, and its JSON, deflated and in URL-safe base 64.

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { problem, Refusal, type Draft } from "../api";

const VERSION = 1;
const MAX_BYTES = 1 << 20;

export function toLink(scenario: Draft) {
  const packed = deflateSync(strToU8(JSON.stringify(scenario)), { level: 9 });
  return `${VERSION}.${btoa(strFromU8(packed, true)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Only the lab can say whether what this gives is a scenario. */
export function fromLink(link: string) {
  const [version, body = ""] = link.split(".");
  if (Number(version) > VERSION) {
    throw new Refusal(problem({ en: "it was made by a newer Liza", es: "lo creó una versión más reciente de Liza" }));
  }
  try {
    const packed = strToU8(atob(body.replaceAll("-", "+").replaceAll("_", "/")), true);
    return JSON.parse(strFromU8(inflateSync(packed, { out: new Uint8Array(MAX_BYTES) }))) as Draft;
  } catch {
    throw new Refusal(
      problem(
        { en: "it is cut short or damaged", es: "está cortado o dañado" },
        { en: "copy the whole address again", es: "vuelve a copiar la dirección entera" },
      ),
    );
  }
}
