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

function movesOf({ is_wild, bag, replay }: api.FightState, card: api.CreatureCard) {
  const actives = perksOf(card).filter(({ id }) => !perkKind(id)?.passive);
  const casts = replay.events.flatMap(({ type, origin }) =>
    type === "cast" && origin && "ability" in origin ? origin.ability : [],
  );
  const item = (ware: api.Ware) => ({
    id: ware.id,
    name: `${say(ware.name)} ×${ware.owned - casts.filter((id) => id === ware.id).length}`,
    art: <Trinket ware={ware} size={26} />,
    unusable: t("Not needed, or none left", "No hace falta, o no quedan"),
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

export function Deck(props: Props) {
  const { state, before, isReady, names, cardOf, onPlay, onSkip } = props;
  const { fight, step, view } = state;
  const unit = (view.turn ?? before?.view.turn)?.unit ?? view.units[0]!.id;
  const actions = (isReady && view.turn?.actions) || [];
  const [aims, setAims] = useState<Record<number, string>>({});
  const wantsHints = hinting.value && !!view.turn;
  const hints = useAnswer(async (calling) => (wantsHints ? api.hint({ fight }, calling) : []), [step, wantsHints]);
  const rates = hints.loading ? [] : (hints.answer ?? []).map((it) => it.win_rate);
  const choiceOf = (ability: string) => {
    const own = actions.filter((it) => it.ability === ability);
    return own.find((it) => Object.values(aims).includes(it.target)) ?? own[0];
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
    const choosable = actions.filter((it) => actions.some((other) => other !== it && other.ability === it.ability));
    const open = view.units.filter(({ id, side: own }) => own === side && choosable.some((it) => it.target === id));
    const aim = open.find((it) => it.id === aims[side]) ?? open[0];
    return open.map(({ id }) => (
      <Button
        key={id}
        size="small"
        icon="target"
        aria-pressed={id === aim?.id}
        onClick={() => setAims({ ...aims, [side]: id })}
      >
        {names.unit(id)}
      </Button>
    ));
  };
  const name = names.unit(unit);
  return (
    <section class={isReady ? "card deck ready" : "card deck"} aria-label={t("Your moves", "Tus jugadas")}>
      <div class="row prompt">
        <b class="grow" role="status">
          {isReady ? t(`${name}'s turn!`, `¡Turno de ${name}!`) : t("Waiting…", "Esperando…")}
        </b>
        {targets(1)}
        {targets(0)}
      </div>
      <div class="moves">
        {moves.map(({ id, name, art, unusable }, place) => {
          const [action, filled] = [choiceOf(id), charge(props, unit, id)];
          const rate = action && rates[actions.indexOf(action)];
          const isBest = rate === Math.max(...rates) && rate > Math.min(...rates);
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
                  ? previews(action, state.team.length > 1 && names.unit(action.target))
                  : filled !== undefined && filled < 1
                    ? t("Recharging", "Recargando")
                    : isReady && unusable}
                {rate !== undefined && (
                  <em class={isBest ? "good" : undefined}>
                    {isBest && "★ "}
                    {t("Win", "Victoria")} {format.percent(rate, 0)}
                  </em>
                )}
              </small>
              {filled !== undefined && <i style={{ width: `${filled * 100}%` }} />}
            </button>
          );
        })}
      </div>
      <div class="row">
        <Toggle class="grow" label={t("Hints", "Pistas")} value={hinting.value} onChange={hinting.keep} />
        <Button icon="play" disabled={view.is_over} onClick={() => onPlay("auto")}>
          {t("Auto", "Automático")}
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
