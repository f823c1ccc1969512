import type { Screen } from "../shell/screens";
import { lazy } from "../ui";

export const screen: Screen = {
  id: "lab",
  name: { en: "Lab", es: "Laboratorio" },
  icon: "flask",
  order: 2,
  Page: lazy(async () => (await import("./Lab")).Lab),
};
