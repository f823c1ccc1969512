// The last few things that happened, in words.

import { useMemo } from "preact/hooks";
import { language, say, t } from "../../language";
import type { Names } from "../../scene/names";
import { byEvent } from "../../scene/rows";
import { reached, type Show } from "../../scene/show";
import type { Timed } from "./throws";

const LINES = 7;

export function Story({ show, names, throws, at }: { show: Show; names: Names; throws: Timed[]; at: number }) {
  const [told, settled] = [reached(show.lines, at) + 1, throws.filter((it) => it.until <= at)];
  return useMemo(() => {
    const { cells } = byEvent(show, names);
    const from = Math.max(told - LINES, 0);
    const events = show.lines.slice(from, told).flatMap((line, offset) => {
      // What is there from the start, and what is counted at the end, is no news.
      if (line.at === 0 || ("blow" in line && !line.blow.origin && !line.blow.change)) return [];
      const [, , who, what, figure] = cells(from + offset);
      const words = (
        <li key={from + offset}>
          {who} {what} <b>{figure}</b>
        </li>
      );
      return { at: line.at, words };
    });
    const balls = settled.map(({ until, message }) => ({
      at: until,
      words: (
        <li key={`ball ${until}`} class="shakes">
          {say(message)}
        </li>
      ),
    }));
    const lines = [...events, ...balls].toSorted((one, other) => one.at - other.at).slice(-LINES);
    return (
      <section class="card story" role="log" aria-label={t("What has happened", "Lo que ha pasado")}>
        <ol class="plain">
          {lines.length ? lines.map((it) => it.words) : <li>{t("The fight begins!", "¡Empieza el combate!")}</li>}
        </ol>
      </section>
    );
  }, [told, settled.length, language.value]);
}
