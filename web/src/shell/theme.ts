import { computed, effect, signal } from "@preact/signals";
import { oneOf, stored } from "../stored";

const system = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(system.matches);
system.addEventListener("change", () => (systemIsDark.value = system.matches));

const chosen = stored<"light" | "dark" | null>("theme.1", null, oneOf("light", "dark"));

/** A canvas that reads the tokens reads this too, to be drawn again when they change. */
export const theme = computed(() => chosen.value ?? (systemIsDark.value ? "dark" : "light"));

export const switchTheme = () => chosen.keep(theme.value === "dark" ? "light" : "dark");

effect(() => void (document.documentElement.dataset.theme = theme.value));
