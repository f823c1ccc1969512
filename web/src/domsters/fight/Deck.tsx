// The player's buttons. They keep their places and the focus while the bar fills.

import { useEffect, useRef, useState } from "preact/hooks";
import { useAnswer } from "../../api";
import * as api from "../../api/domsters";
import { format, say, t } from "../../language";
import type { Names } from "../../scene/names";
import { clamp } from "../../scene/world";
import { oneOf, stored } from "../../stored";
import { Button, Emblem, Icon, ProblemNote, Toggle } from "../../ui";
import { perkKind, perksOf } from "../Creature";
import { book, nameIn } from "../game";
import { Trinket } from "../trinkets";
import { CAPTURE } from "./throws";

const hinting = stored("domsters.hints.1", false, oneOf(true, false));

/** The last choice: how things stood, and what was used. */
export interface Before {
  view: api.PlayView;
  ability?: string;
}

interface Props {
  state: api.FightState;
  before?: Before;
  /** Whether the bar is full, and the choice awaited. */
  isReady: boolean;
  /** The fight's clock, as far as it has been shown. */
  time: number;
  names: Names;
  cardOf: (unit: string) => api.CreatureCard;
  onPlay: (play: api.FightPlay, ability?: string) => void;
  onSkip: () => void;
}

function movesOf({ is_wild, bag, team, replay }: api.FightState, card: api.CreatureCard) {
  const actives = perksOf(card).filter(({ id }) => !perkKind(id)?.passive);
  const casts = replay.events.flatMap(({ type, origin }) =>
    type === "cast" && origin && "ability" in origin ? origin.ability : [],
  );
  const left = (ware: api.Ware) => ware.owned - casts.filter((id) => id === ware.id).length;
  // Allies carry half of the bag each.
  const idle =
    team.length > 1
      ? t("Not needed now, or its ally carries it", "Ahora no hace falta, o lo lleva su aliado")
      : t("Not needed now", "Ahora no hace falta");
  const item = (ware: api.Ware) => ({
    id: ware.id,
    name: `${say(ware.name)} ×${left(ware)}`,
    art: <Trinket ware={ware} size={26} />,
    unusable: left(ware) ? idle : t("None left", "No quedan"),
  });
  const capture = {
    id: CAPTURE,
    name: t("Capture", "Capturar"),
    art: <Icon name="code" size={26} />,
    unusable: t("Hurt it first", "Hiérela primero"),
  };
  return [
    { id: "attack", name: t("Attack", "Atacar"), art: <Icon name="swords" size={26} />, unusable: "" },
    ...actives.map(({ id }) => ({
      id,
      name: nameIn(book().perks, id),
      art: <Emblem seed={id} size={26} />,
      unusable: t("No use now", "Ahora no sirve"),
    })),
    ...(is_wild ? [capture] : []),
    ...bag.map(item),
  ];
}

/** A perk's own bar, on its way from where it stood at the last choice to where it stands at the next. */
function charge({ state, before, time }: Props, unit: string, perk: string) {
  const filled = ({ units }: api.PlayView) =>
    units.find((it) => it.id === unit)?.cooldowns.find((it) => it.id === perk)?.filled ?? undefined;
  const to = filled(state.view);
  if (to === undefined || !before) return to;
  const from = before.view.turn?.unit === unit && before.ability === perk ? 0 : (filled(before.view) ?? to);
  const passed = state.view.time - before.view.time;
  return from + (to - from) * (passed > 0 ? clamp((time - before.view.time) / passed) : 1);
}

const health = ({ pools: [pool] }: api.PlayUnit) => (pool ? pool.value / pool.max : 1);

export function Deck(props: Props) {
  const { state, before, isReady, names, cardOf, onPlay, onSkip } = props;
  const { fight, step, view } = state;
  const unit = (view.turn ?? before?.view.turn)?.unit ?? view.units[0]!.id;
  const actions = (isReady && view.turn?.actions) || [];
  const [aims, setAims] = useState<Record<number, string>>({});
  const wantsHints = hinting.value && !!view.turn;
  const hints = useAnswer(async (calling) => (wantsHints ? api.hint({ fight }, calling) : []), [step, wantsHints]);
  const odds = (!hints.loading && hints.answer) || [];
  // Noise alone earns no star.
  const isBest = ({ win_rate, low }: api.Hint) =>
    odds.every((it) => it.win_rate <= win_rate) && odds.some((it) => it.high < low);
  const isAimed = (action: api.PlayAction) => actions.some((it) => it !== action && it.ability === action.ability);
  const aimsOn = (side: number) => {
    const open = view.units.filter(
      (unit) => unit.side === side && actions.some((it) => it.target === unit.id && isAimed(it)),
    );
    // Help goes to the ally that is worst off, unless the player says otherwise.
    const usual = side ? open[0] : open.toSorted((one, other) => health(one) - health(other))[0];
    return { open, aim: (open.find((it) => it.id === aims[side]) ?? usual)?.id };
  };
  const choiceOf = (ability: string) => {
    const own = actions.filter((it) => it.ability === ability);
    return own.find((it) => it.target === aimsOn(0).aim || it.target === aimsOn(1).aim) ?? own[0];
  };
  const play = (ability: string | undefined) => {
    const action = ability && choiceOf(ability);
    if (action) onPlay({ action: actions.indexOf(action) }, ability);
  };
  const moves = movesOf(state, cardOf(unit));

  const press = useRef<(key: string) => void>(undefined!);
  press.current = (key) => (key === "s" ? onSkip() : play(moves[Number(key) - 1]?.id));
  useEffect(() => {
    const listen = ({ key, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent) =>
      ctrlKey || metaKey || altKey || repeat || press.current(key.toLowerCase());
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, []);

  const targets = (side: number) => {
    const { open, aim } = aimsOn(side);
    return open.map(({ id }) => (
      <Button
        key={id}
        size="small"
        icon={side ? "target" : "plus"}
        aria-pressed={id === aim}
        onClick={() => setAims({ ...aims, [side]: id })}
      >
        {names.unit(id)}
      </Button>
    ));
  };
  const name = names.unit(unit);
  return (
    <section
      class={isReady ? "card deck ready" : "card deck"}
      data-size={state.team.length}
      aria-label={t("Your moves", "Tus jugadas")}
    >
      <div class="row prompt">
        <b role="status">{isReady ? t(`${name}'s turn!`, `¡Turno de ${name}!`) : t("Waiting…", "Esperando…")}</b>
        {targets(1)}
        {targets(0)}
      </div>
      <div class={hinting.value ? "moves hinted" : "moves"}>
        {moves.map(({ id, name, art, unusable }, place) => {
          const [action, filled] = [choiceOf(id), charge(props, unit, id)];
          const hint = action && odds[actions.indexOf(action)];
          return (
            <button
              key={id}
              type="button"
              class={`move ${id === CAPTURE ? "throw" : ""}`}
              aria-disabled={!action}
              aria-keyshortcuts={place < 9 ? `${place + 1}` : undefined}
              title={action?.description ? say(action.description) : undefined}
              onClick={() => play(id)}
            >
              {art}
              <b>{name}</b>
              <kbd aria-hidden="true">{place < 9 && place + 1}</kbd>
              <small>
                {action
                  ? previews(action, state.team.length > 1 && !action.previews.length && names.unit(action.target))
                  : filled !== undefined && filled < 1
                    ? t("Recharging", "Recargando")
                    : isReady && unusable}
                {hint && (
                  <em class={isBest(hint) ? "good" : undefined}>
                    {isBest(hint) && "★ "}
                    {t("Win", "Victoria")} {format.percent(hint.win_rate, 0)}
                    {hint.endings.map(({ name, rate }) => ` (${say(name)} ${format.percent(rate, 0)})`)}
                  </em>
                )}
              </small>
              {filled !== undefined && <i style={{ width: `${filled * 100}%` }} />}
            </button>
          );
        })}
      </div>
      <div class="row aids">
        <Toggle label={t("Hints", "Pistas")} value={hinting.value} onChange={(it) => hinting.keep(it)} />
        <Button icon="play" disabled={view.is_over} onClick={() => onPlay("auto")}>
          Auto
        </Button>
        <Button icon="next" title={t("Key S", "Tecla S")} onClick={onSkip}>
          {t("Skip the wait", "Saltar espera")}
        </Button>
      </div>
      <ProblemNote problem={hints.problem} />
    </section>
  );
}

function previews({ previews }: api.PlayAction, target: string | false) {
  const figure = ({ name, value, percent }: api.PlayPreview) =>
    `${say(name)}\u00a0${percent ? format.percent(value, 0) : format.number(value, 0)}`;
  return [...(target ? [`→\u00a0${target}`] : []), ...previews.map(figure)].join(" · ");
}
