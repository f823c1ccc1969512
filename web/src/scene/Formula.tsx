// How one blow was worked out: its rolls, and each named step beside what the rules write for it.

import type { ReplayValue } from "../api/types/replay";
import { format, say, t } from "../language";
import { Badge, Empty, sentence } from "../ui";
import type { Blow, Detail, EventOf } from "./blows";
import { amount, type Names } from "./names";
import { figureOf, toneOf } from "./parts";
import { title } from "./rows";

interface Props {
  names: Names;
  blow: Blow | undefined;
  /** The blows of the same action. */
  others: readonly Blow[];
  onPick: (blow: Blow) => void;
}

export function Formula({ names, blow, others, onPick }: Props) {
  if (!blow) {
    return (
      <Empty icon="target">
        {t(
          "Click a hit on the stage or a row of the log to see how it was worked out.",
          "Pulsa un golpe en la escena o una fila del registro para ver cómo se calculó.",
        )}
      </Empty>
    );
  }
  const excess = Math.abs(blow.asked - blow.change);
  return (
    <>
      <div aria-live="polite">
        <p class="eyebrow">{names.unit(blow.source)}</p>
        <p class="row ends">
          <b>{title(blow, names)}</b>
          <b class={`total ${toneOf(blow)}`}>{figureOf(blow, amount)}</b>
        </p>
        <p class="row">
          {blow.marks.map((mark) => (
            <Badge tone="accent">{names.mark(mark)}</Badge>
          ))}
          {blow.absorbed > 0 && <Badge>{`${t("A shield took", "Un escudo absorbió")} ${amount(blow.absorbed)}`}</Badge>}
          {amount(excess) !== "0" && <Badge>{`${t("Excess", "Sobrante")} ${amount(excess)}`}</Badge>}
        </p>
      </div>
      {others.length > 1 && (
        <div class="siblings" role="group" aria-label={t("Hits of this action", "Golpes de esta acción")}>
          {others.map((other) => (
            <button type="button" class={toneOf(other)} aria-pressed={other === blow} onClick={() => onPick(other)}>
              {figureOf(other) || other.marks.map((mark) => names.mark(mark)).join(" · ") || "0"}
            </button>
          ))}
        </div>
      )}
      {blow.details.length ? (
        <dl class="factors">{blow.details.map((detail) => step(detail, blow, names))}</dl>
      ) : (
        <p class="small muted">
          {names.replay.explained
            ? t("The rules name no steps for this.", "Las reglas no nombran ningún paso para esto.")
            : t(
                "This replay was saved without its rolls and factors.",
                "Esta repetición se guardó sin sus tiradas ni sus factores.",
              )}
        </p>
      )}
    </>
  );
}

function step(detail: Detail, { details }: Blow, names: Names) {
  const isRoll = detail.type === "roll";
  // A name that comes again has been given another value since its `let`.
  const isFirst = details.find(({ type, name }) => type === detail.type && name === detail.name) === detail;
  const how = isRoll ? odds(detail) : isFirst && names.replay.formulas[detail.routine ?? ""]?.[detail.name];
  const { words } = names.replay.names;
  const word = (isRoll ? undefined : words[`${detail.routine}.${detail.name}`]) ?? words[detail.name];
  const written = how && !isRoll && ` = ${how}`;
  return (
    <div class={isRoll ? "roll" : undefined}>
      <dt>
        {word ? sentence(say(word.name)) : <code>{detail.name}</code>}
        {isRoll && <small>{how}</small>}
        {word ? (
          <div class="small muted">
            <code>
              {detail.name}
              {written}
            </code>
          </div>
        ) : (
          written && <code class="written">{written}</code>
        )}
      </dt>
      <dd>{isRoll ? spell(detail.result) : figure(detail.value, word?.percent, names)}</dd>
    </div>
  );
}

function figure(value: ReplayValue, isShare: boolean | undefined, names: Names) {
  if (typeof value === "number" && isShare) return share(value);
  if (typeof value !== "string") return spell(value);
  const name = names.replay.names.values[value];
  return name ? say(name) : names.units.has(value) ? names.unit(value) : value;
}

const share = (value: number) => format.percent(value, Math.round(value * 1e4) % 100 ? 2 : 0);

function spell(value: ReplayValue) {
  if (typeof value === "boolean") return value ? t("yes", "sí") : t("no", "no");
  return typeof value === "number" ? format.number(value, Math.abs(value) < 100 ? 4 : 1) : value;
}

function odds({ kind, odds }: EventOf<"roll">) {
  const [first = "", second = ""] = odds.map(spell);
  if (kind === "chance") return t(`${share(odds[0] ?? 0)} chance`, `${share(odds[0] ?? 0)} de probabilidad`);
  if (kind === "weighted") return `${t("rolled at", "tirada a")} ${odds.map(spell).join(" : ")}`;
  return t(`rolled from ${first} to ${second}`, `tirada de ${first} a ${second}`);
}
