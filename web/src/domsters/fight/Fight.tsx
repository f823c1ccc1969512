// A fight. The lab plays up to the next choice, and the scene's stage shows the way there.

import "./fight.css";
import { useEffect, useMemo, useState } from "preact/hooks";
import { useAnswer } from "../../api";
import * as api from "../../api/domsters";
import { say, t } from "../../language";
import { frameAt, type Frame } from "../../scene/frame";
import { Names } from "../../scene/names";
import { Staged, type Portraits } from "../../scene/parts";
import { usePlayer, type Player } from "../../scene/player";
import { Show } from "../../scene/show";
import { Stage } from "../../scene/Stage";
import { go } from "../../shell/address";
import { Button, Icon, Loading, ProblemNote } from "../../ui";
import { Badges, colours, Kind } from "../Creature";
import { link, refresh, useTask } from "../game";
import { Picture } from "../Picture";
import { Deck, type Before } from "./Deck";
import { Spoils } from "./Spoils";
import { pace, unfinished } from "./start";
import { Story } from "./Story";
import { Ball, ballAt, timed, withThrows, type Timed } from "./throws";

/** Seconds for which the last blow is left alone before the spoils. */
const AFTERMATH = 0.8;

export function Fight({ id }: { id: string }) {
  const { answer, problem } = useAnswer((calling) => api.fightState({ fight: id }, calling), []);
  useEffect(() => void (problem && unfinished.peek() === id && (unfinished.value = undefined)), [problem]);
  if (answer) return <Bout first={answer} />;
  if (!problem) return <Loading />;
  return (
    <ProblemNote problem={problem}>
      <a href={link("explore")}>{t("Find another", "Buscar otro")}</a>
    </ProblemNote>
  );
}

/** In real time the show is slowed while bars fill, until the fight's clock runs as the viewer's does. */
function rate({ show, at }: Player) {
  const slope = (show.timeAt(at.peek() + 0.001) - show.timeAt(at.peek())) / 0.001;
  return pace.peek() === "real" ? 1 / Math.max(slope, 1) : 1;
}

/** Without what lingers after a blow, which would hang in the air while the show is slowed. */
const calm = (frame: Frame): Frame => ({
  ...frame,
  poses: new Map(
    [...frame.poses].map(([id, { fighter, isActing }]) => [id, { fighter, isActing, had: 0, floats: [] }]),
  ),
});

function Bout({ first }: { first: api.FightState }) {
  const [{ state, before }, setTurn] = useState<{ state: api.FightState; before?: Before }>({ state: first });
  const task = useTask();
  const show = useMemo(() => new Show(withThrows(first.replay).replay), []);
  const player: Player = usePlayer(show, () => rate(player));
  const { names, throws } = useMemo(() => {
    const { replay, throws } = withThrows(state.replay);
    // The playhead rests past the last event, and what comes next must not have begun there.
    show.extend(replay, player.at.peek() && player.at.peek() + 0.01);
    return { names: new Names(replay), throws: timed(show, throws) };
  }, [state]);
  const skip = () => player.seek(Math.max(show.last + (state.view.is_over ? AFTERMATH : 0), player.at.peek()));
  useEffect(() => (first.step ? skip() : undefined), []);
  useEffect(() => player.run(), [state]);
  useEffect(() => void (unfinished.value = state.spoils ? undefined : state.fight), [state]);
  // Coins and levels change only once the fight has been seen to end, or is left.
  useEffect(() => () => void refresh(), []);

  const frame = frameAt(show, player.at.value);
  const { fight, step, view } = state;
  const isReady = frame.at >= show.last && !!view.turn && !task.busy;
  const isOver = view.is_over && frame.at >= show.last + AFTERMATH;
  const ball = ballAt(throws, frame.at);
  const cards = [...state.team, ...state.foes];
  const cardOf = (id: string) => cards[view.units.findIndex((unit) => unit.id === id)]!;
  const portraits = useMemo<Portraits>(
    () => (unit) => (
      <Figure card={cardOf(unit.id)} throws={state.foes.includes(cardOf(unit.id)) ? throws : []} player={player} />
    ),
    [throws],
  );
  const reread = async () => setTurn({ state: await api.fightState({ fight }) });
  const act = (play: api.FightPlay, ability?: string) =>
    task.ask(async () => {
      try {
        setTurn({ state: await api.act({ fight, step, play }), before: { view, ability } });
      } catch (thrown) {
        // Another tab may have played this turn.
        await reread();
        throw thrown;
      }
    });
  const flee = async () => {
    await api.leave({ fight });
    unfinished.value = undefined;
    go(state.is_wild ? "domsters/explore" : "domsters/arenas");
  };
  return (
    <div class="bout stack" {...colours(state.foes[0]!)}>
      <div class="billing">
        <div class="row grow">
          <h2>{say(state.title)}</h2>
          {state.foes.length === 1 && [<Kind card={state.foes[0]!} />, <Badges card={state.foes[0]!} />]}
        </div>
        {view.is_over ? (
          <a class="button quiet" href={link()}>
            <Icon name="monster" />
            {t("Home", "Inicio")}
          </a>
        ) : (
          <Button kind="quiet" icon="left" onClick={() => task.ask(flee)}>
            {t("Flee", "Huir")}
          </Button>
        )}
      </div>
      <div class="ring">
        <Staged.Provider
          value={{ names, portraits, ready: frame.at >= show.last && view.turn ? [view.turn.unit] : [] }}
        >
          <Stage frame={{ ...(rate(player) < 1 ? calm(frame) : frame), isOver: false }} />
        </Staged.Provider>
        {ball && frame.at >= ball.until && (
          <p class="call-out" aria-hidden="true">
            {say(ball.message)}
          </p>
        )}
      </div>
      <ProblemNote problem={task.problem} />
      <div class="below">
        {isOver ? (
          <Spoils state={state} onRetry={() => task.ask(reread)} />
        ) : (
          <Deck {...{ state, before, isReady, names, cardOf }} time={frame.time} onPlay={act} onSkip={skip} />
        )}
        <Story {...{ show, names, throws }} at={frame.at} />
      </div>
    </div>
  );
}

/** A fighter's portrait, or the ball that holds it. */
function Figure({ card, throws, player }: { card: api.CreatureCard; throws: Timed[]; player: Player }) {
  const at = player.at.value;
  const thrown = ballAt(throws, at);
  return (
    <span class="figurine">
      <Picture of={card} />
      {thrown && <Ball thrown={thrown} at={at} />}
    </span>
  );
}
