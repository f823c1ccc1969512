// The answer to "Best build".

import type { Catalog } from "../../api/builder";
import type { Build, Held, Optimum, SlotChange } from "../../api/lab";
import { format, t } from "../../language";
import { cardOf, spell } from "../../scenario";
import { Badge, Emblem, sentence } from "../../ui";
import { GainBars, GainFigure, gainTitle, Listing, RateFigure, Reasons, Section, Verdict } from "../answers";
import { Apply } from "../Apply";
import { deltaCells, rateCells, withInterval } from "../csv";
import type { Answered } from "../question";
import { changedNoFight, interval, isMeasured, percent, points } from "../words";

const MOST_SHOWN = 12;

type Props = Answered<unknown, Optimum>;

const cardIn = ({ id }: Held, catalog: Catalog) => cardOf(id, "abilities", catalog) ?? cardOf(id, "equip", catalog);
const nameOf = (held: Held, catalog: Catalog) => cardIn(held, catalog)?.name ?? held.name;
const isSame = (one: Held | null, other: Held | null) => JSON.stringify(one) === JSON.stringify(other);

function valuesOf(held: Held, catalog: Catalog) {
  const told = ([id, value]: [string, Held["values"][string]]) => {
    const setting = cardIn(held, catalog)?.values.find((it) => it.id === id) ?? { id, name: id };
    return `${setting.name} ${spell(value, setting, catalog)}`;
  };
  return Object.entries(held.values).map(told).join(", ");
}

function changeWords({ removed, added, position }: SlotChange, catalog: Catalog) {
  const [old, next] = [removed, added].map((held) => held && nameOf(held, catalog));
  const place = position === null ? "" : t(` in slot ${position}`, ` en el hueco ${position}`);
  if (!next) return t(`Remove ${old}`, `Quita ${old}`);
  if (!old) return t(`Add ${next}${place}`, `Añade ${next}${place}`);
  return isSame(removed, added) ? t(`Put ${next}${place}`, `Pon ${next}${place}`) : `${old} → ${next}${place}`;
}

const changesOf = ({ changes }: Build, catalog: Catalog) =>
  changes.length > 0 ? changes.map((it) => changeWords(it, catalog)) : [t("As it is", "Como está")];

const contenders = ({ swaps, finalists }: Optimum) => (swaps.length > 0 ? swaps : finalists).filter(isMeasured);

/** The headline, and then the detail. */
function verdict({ best, baseline, loadouts }: Optimum): [string, string] {
  const [{ gain }, now, old] = [best, percent(best.win_rate), percent(baseline.win_rate)];
  const keep = t(`Keep what you have, which wins ${old}.`, `Deja lo que llevas, que gana el ${old}.`);
  if (loadouts === 1) return [keep, t("There is no other build to try.", "No hay otra combinación que probar.")];
  if (best.changes.length === 0 || !gain)
    return [keep, t("Nothing that was tried is clearly better.", "Nada de lo probado es claramente mejor.")];
  if (gain.verdict === "better") {
    const [by, within] = [points(gain.delta), interval(gain, points)];
    return [
      t(`The best build wins ${now}, up from ${old}.`, `La mejor combinación gana el ${now}, frente al ${old}.`),
      t(
        `That is ${by} points (95% interval: ${within}), measured on fresh dice.`,
        `Son ${by} puntos (intervalo del 95 %: ${within}), medidos con dados nuevos.`,
      ),
    ];
  }
  return [
    t(
      `A tie: this build wins ${now}, and yours ${old}.`,
      `Empate: esta combinación gana el ${now}, y la tuya el ${old}.`,
    ),
    changedNoFight(gain)
      ? t("This one ends its fights better off.", "Esta acaba los combates en mejor estado.")
      : t("The difference is within the noise.", "La diferencia queda dentro del ruido."),
  ];
}

function Loadout({ build, catalog }: { build: Build; catalog: Catalog }) {
  const tile = (held: Held) => {
    const change = build.changes.find(({ added }) => isSame(added, held));
    const news = change && (isSame(change.removed, held) ? t("moved", "cambia de sitio") : t("new", "novedad"));
    return (
      <li class={change ? "lab-named new" : "lab-named"}>
        <Emblem seed={held.id} size={34} />
        <span class="grow">
          {nameOf(held, catalog)}
          <small class="muted">{valuesOf(held, catalog)}</small>
          <small class="good">{news}</small>
        </span>
      </li>
    );
  };
  const group = ({ id, name, list }: Catalog["groups"][number]) => {
    const slots = build[list].filter((held) => cardOf(held.id, list, catalog)?.group === id);
    return (
      slots.length > 0 && (
        <div class="stack tight">
          <p class="eyebrow">{sentence(name)}</p>
          <ul class="plain lab-loadout">{slots.map(tile)}</ul>
        </div>
      )
    );
  };
  return <>{catalog.groups.map(group)}</>;
}

export function OptimumView({ bench: { catalog }, answer }: Props) {
  const { best, baseline, method } = answer;
  const [headline, detail] = verdict(answer);
  const [builds, count] = [contenders(answer), format.number(answer.loadouts)];
  const isSwaps = answer.swaps.length > 0;
  const label = (build: Build, index: number) =>
    isSwaps
      ? `${index + 1}. ${changesOf(build, catalog).join("; ")}`
      : t(`Build ${index + 1}`, `Combinación ${index + 1}`);
  const isBest = (build: Build) => build.set.join() === best.set.join();
  const bars = builds
    .flatMap((build, index) => (build.gain && build.fresh ? { name: label(build, index), gain: build.gain } : []))
    .slice(0, MOST_SHOWN);
  const row = (build: Build, index: number) => ({
    name: (
      <>
        {label(build, index)}{" "}
        {isBest(build) ? (
          <Badge tone="good">{t("best", "la mejor")}</Badge>
        ) : (
          build.tied && <Badge>{t("tied", "empata")}</Badge>
        )}
        {!isSwaps && <small class="muted">{changesOf(build, catalog).join(" · ")}</small>}
        {!build.fresh && (
          <small class="muted">
            {t(
              `dropped early (fights: ${format.number(build.fights)})`,
              `descartada pronto (combates: ${format.number(build.fights)})`,
            )}
          </small>
        )}
      </>
    ),
    figures: [<RateFigure rate={build} />, build.gain && <GainFigure gain={build.gain} />],
    action: <Apply set={build.set} name={label(build, index)} />,
    isMarked: isBest(build),
  });
  const title = isSwaps ? t("Every single swap", "Todos los cambios sueltos") : t("Finalists", "Finalistas");
  return (
    <>
      <Verdict
        tone={best.gain?.verdict === "better" ? "good" : undefined}
        headline={headline}
        action={
          <Apply set={best.set} name={answer.unit_name} words={t("Apply this build", "Aplicar esta combinación")} />
        }
      >
        <p>{detail}</p>
        {builds.some((it) => it.tied && !isBest(it)) && (
          <p>
            {t(
              "Those marked “tied” below are within the noise of it.",
              "Las marcadas con «empata» quedan dentro del ruido respecto a ella.",
            )}
          </p>
        )}
      </Verdict>
      <Loadout build={best} catalog={catalog} />
      {best.changes.length > 0 && (
        <Section title={t("What to change", "Qué cambiar")}>
          <ul class="lab-changes">
            {changesOf(best, catalog).map((words) => (
              <li>{words}</li>
            ))}
          </ul>
        </Section>
      )}
      {bars.length > 0 && <GainBars axis={title} names={bars.map((it) => it.name)} gains={bars.map((it) => it.gain)} />}
      {builds.length > 0 && (
        <Listing
          shown={MOST_SHOWN}
          label={title}
          titles={[title, t("Wins", "Gana"), gainTitle()]}
          rows={[
            { name: t("As it is", "Como está"), figures: [<RateFigure rate={baseline} />, ""] },
            ...builds.map(row),
          ]}
        />
      )}
      <Reasons
        title={t("Owned, but refused by the rules", "Lo tienes, pero las reglas lo rechazan")}
        items={answer.unusable}
      />
      <p class="small muted">
        {method === "listed"
          ? t(
              `Every build that is allowed was raced: ${count} in all.`,
              `Compitieron todas las combinaciones permitidas: ${count} en total.`,
            )
          : t(
              `${count} builds were tried. There are too many to try them all, so a better one may exist: a thorough search looks further.`,
              `Se probaron ${count} combinaciones. Son demasiadas para probarlas todas, así que puede haber otra mejor: una búsqueda a fondo llega más lejos.`,
            )}
      </p>
    </>
  );
}

export const bestCards = ({ bench: { catalog }, answer: { best } }: Props) =>
  [...best.abilities, ...best.equip].flatMap((held) => cardIn(held, catalog) ?? []);

export function optimumRows({ bench: { catalog }, answer }: Props) {
  const names = (slots: Held[]) => slots.map((held) => held.id).join(", ");
  return [
    ["changes", "abilities", "equip", ...withInterval("win_rate"), ...withInterval("delta"), "fights", "fresh", "tied"],
    ...[...contenders(answer), answer.baseline].map((it) => [
      ...[changesOf(it, catalog).join("; "), names(it.abilities), names(it.equip)],
      ...[...rateCells(it), ...deltaCells(it.gain), it.fights, Number(it.fresh), Number(it.tied)],
    ]),
  ];
}
