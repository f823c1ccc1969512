import type { Screen } from "../shell/screens";
import { lazy } from "../ui";

export const screen: Screen = {
  id: "domsters",
  name: { en: "DOMsters", es: "DOMsters" },
  icon: "monster",
  order: 3,
  Page: lazy(async () => (await import("./Domsters")).Domsters),
};
