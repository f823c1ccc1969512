import type { Screen } from "../shell/screens";
import { lazy } from "../ui";

export const screen: Screen = {
  id: "lobby",
  name: { en: "Lobby", es: "Sala" },
  icon: "people",
  order: 4,
  Page: lazy(async () => (await import("./Lobby")).Lobby),
};
