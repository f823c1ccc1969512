import type { Screen } from "../shell/screens";
import { lazy } from "../ui";

export const screen: Screen = {
  id: "build",
  name: { en: "Fight", es: "Combate" },
  icon: "swords",
  order: 1,
  Page: lazy(async () => (await import("./Builder")).Builder),
};
