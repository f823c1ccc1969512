// How one blow was worked out: its rolls, and each named step beside what the rules write for it.

import type { ReplayValue } from "../api/types/replay";
import { format, t } from "../language";
import { Badge, Empty } from "../ui";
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
  return (
    <div class={isRoll ? "roll" : undefined}>
      <dt>
        <code>{detail.name}</code>
        {how && (isRoll ? <small>{how}</small> : <code class="written"> = {how}</code>)}
      </dt>
      <dd>{spell(isRoll ? detail.result : detail.value)}</dd>
    </div>
  );
}

function spell(value: ReplayValue) {
  if (typeof value === "boolean") return value ? t("yes", "sí") : t("no", "no");
  return typeof value === "number" ? format.number(value, Math.abs(value) < 100 ? 4 : 1) : value;
}

function odds({ kind, odds }: EventOf<"roll">) {
  const [first = "", second = ""] = odds.map(spell);
  if (kind === "chance")
    return `${t("rolled at", "tirada al")} ${format.percent(odds[0] ?? 0, Math.round((odds[0] ?? 0) * 1e4) % 100 ? 2 : 0)}`;
  if (kind === "weighted") return `${t("rolled at", "tirada a")} ${odds.map(spell).join(" : ")}`;
  return t(`rolled from ${first} to ${second}`, `tirada de ${first} a ${second}`);
}
