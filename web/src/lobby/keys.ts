import { useEffect, useRef } from "preact/hooks";

const isTyping = (target: EventTarget | null) =>
  target instanceof Element && target.matches('input:not([type="checkbox"]), textarea, select');

/**
 * Hotkeys, by the lower-case character or the key's name. None fires while something is being typed, or under a
 * dialog unless `overDialogs`.
 */
export function useKeys(keys: Record<string, (() => void) | false | undefined>, overDialogs = false) {
  const latest = useRef(keys);
  latest.current = keys;
  useEffect(() => {
    const listen = (event: KeyboardEvent) => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || isTyping(event.target)) return;
      if (!overDialogs && document.querySelector("dialog[open]")) return;
      const press = latest.current[named(event)];
      if (!press) return;
      // Otherwise the character lands in the field that the key opens.
      event.preventDefault();
      press();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, []);
}

/** On some keyboards the apostrophe waits for a letter to accent. */
const named = ({ key, code }: KeyboardEvent) => (key === "Dead" && code === "Quote" ? "'" : key.toLowerCase());
