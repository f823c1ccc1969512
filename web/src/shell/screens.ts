import type { ComponentType } from "preact";
import type { Words } from "../language";
import type { IconName } from "../ui";

/** A folder of `src` becomes a screen by exporting one of these as `screen` from its `screen.ts`. */
export interface Screen {
  /** The first part of its address. */
  id: string;
  name: Words;
  icon: IconName;
  /** Its place in the navigation. The first screen is the home page. */
  order: number;
  /** Made with `lazy`. It renders the page's one `h1`. */
  Page: ComponentType;
}

const found = import.meta.glob<Screen>("../*/screen.ts", { eager: true, import: "screen" });

/** Whether `liza host` served the page. It has none of the lab's routes, so its guests get the lobby alone. */
export const isHosted = location.pathname === "/lobby";

export const screens = Object.values(found)
  .filter(({ id }) => !isHosted || id === "lobby")
  .sort((one, other) => one.order - other.order);
