// The last few things that happened, in words.

import { useMemo } from "preact/hooks";
import { language, say, t } from "../../language";
import type { Blow } from "../../scene/blows";
import { figureOf, toneOf } from "../../scene/parts";
import type { Names } from "../../scene/names";
import { byEvent } from "../../scene/rows";
import { reached, type Show } from "../../scene/show";
import type { Timed } from "./throws";

const LINES = 7;

/** The line before has said which move it was. */
function outcome(blow: Blow, names: Names) {
  const { origin, target, source, marks, change } = blow;
  const notes = [origin && "status" in origin && names.origin(origin), ...marks.map((it) => names.mark(it))];
  return (
    <>
      {change !== 0 && (
        <>
          {names.unit(target ?? source)}{" "}
          <b class={toneOf(blow)}>
            {figureOf(blow)} {names.vital()}
          </b>{" "}
        </>
      )}
      <i>{notes.filter(Boolean).join(" · ")}</i>
    </>
  );
}

export function Story({ show, names, throws, at }: { show: Show; names: Names; throws: Timed[]; at: number }) {
  const [told, settled] = [reached(show.lines, at) + 1, throws.filter((it) => it.until <= at)];
  return useMemo(() => {
    const { cells } = byEvent(show, names);
    const from = Math.max(told - LINES, 0);
    const events = show.lines.slice(from, told).flatMap((line, offset) => {
      // What is there from the start, and what is counted at the end, is no news.
      if (line.at === 0 || ("blow" in line && !line.blow.origin && !line.blow.change)) return [];
      const [, , who, what] = cells(from + offset);
      const words = <li key={from + offset}>{"blow" in line ? outcome(line.blow, names) : [who, " ", what]}</li>;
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
