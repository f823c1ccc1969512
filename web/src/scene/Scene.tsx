// A recorded fight: the turn order, the stage, the controls, the log and a blow's formula.

import "./scene.css";
import { useComputed, useSignal } from "@preact/signals";
import { useContext, useEffect, useMemo, useRef } from "preact/hooks";
import type { Replay } from "../api/types/replay";
import { format, t } from "../language";
import { Note, Toggle } from "../ui";
import type { Blow } from "./blows";
import { Controls, press } from "./Controls";
import { Formula } from "./Formula";
import { frameAt } from "./frame";
import { Log } from "./Log";
import { Names } from "./names";
import { Staged, type Portraits } from "./parts";
import { isStill, usePlayer, type Player } from "./player";
import { byAction, byEvent } from "./rows";
import { reached, Show } from "./show";
import { Stage } from "./Stage";
import { Strip } from "./Strip";

/** What the viewer picked, which holds while the playhead stays at `at`. */
interface Choice {
  at: number;
  blow?: Blow;
  row?: number;
}

/** Takes the focus, so that its keys work at once. */
export function Scene({ replay, portraits }: { replay: Replay; portraits?: Portraits }) {
  const show = useMemo(() => new Show(replay), [replay]);
  // The key gives each fight computed signals of its own.
  const key = useMemo(() => Symbol(), [replay]);
  return <Theatre key={key} show={show} portraits={portraits} />;
}

function Theatre({ show, portraits }: { show: Show; portraits?: Portraits }) {
  const player = usePlayer(show);
  const screen = useRef<HTMLDivElement>(null);
  useEffect(() => {
    screen.current?.focus({ preventScroll: true });
    if (!isStill()) player.run();
  }, []);
  const picked = useSignal<Choice>();
  const choice = useComputed(() => (picked.value?.at === player.at.value ? picked.value : undefined));
  const choose = ({ at, ...rest }: Choice) => {
    player.stopAt(show.settled(at));
    picked.value = { ...rest, at: player.at.peek() };
  };
  const staging = useMemo(
    () => ({ names: new Names(show.replay), portraits, onBlow: (blow: Blow) => choose({ at: blow.at, blow }) }),
    [portraits],
  );
  const { omitted } = show.replay;
  return (
    <Staged.Provider value={staging}>
      <div class="scene" onKeyDown={(event) => press(player, event)}>
        <Strip player={player} />
        <div ref={screen} tabIndex={0} role="group" aria-label={t("Stage", "Escena")} class="screen">
          <Picture player={player} />
        </div>
        <Controls player={player} />
        <Record player={player} choice={choice.value} onChoose={choose} />
        {omitted > 0 && (
          <Note tone="warn">
            {t(
              `The last ${format.number(omitted)} events are past the limit of a replay, and are not shown.`,
              `Los últimos ${format.number(omitted)} sucesos superan el límite de una repetición y no se muestran.`,
            )}
          </Note>
        )}
      </div>
    </Staged.Provider>
  );
}

/** Apart, so that nothing else is drawn again at every frame. */
const Picture = ({ player }: { player: Player }) => <Stage frame={frameAt(player.show, player.at.value)} />;

function Record({ player, choice, onChoose }: { player: Player; choice?: Choice; onChoose: (to: Choice) => void }) {
  const { names } = useContext(Staged);
  const { show } = player;
  const isWhole = useSignal(false);
  const row = useComputed(() => reached(isWhole.value ? show.lines : show.actions, player.at.value)).value;
  const at = useComputed(() => show.cueAt(player.at.value).at).value;
  const sheet = isWhole.value ? byEvent(show, names) : byAction(show, names, { row, at });
  const latest = useComputed(() =>
    player.playing.value ? undefined : show.blows[reached(show.blows, player.at.value)],
  );
  const blow = choice ? choice.blow : latest.value;
  const action = blow && show.actions.findLast(({ blows }) => blows.includes(blow));
  const ofBlow = () =>
    isWhole.value ? show.lines.findIndex((it) => "blow" in it && it.blow === blow) : show.actions.indexOf(action!);
  return (
    <div class="record">
      <div class="row ends">
        <Toggle
          label={t("Every event", "Todos los sucesos")}
          value={isWhole.value}
          onChange={(value) => {
            isWhole.value = value;
            if (choice) onChoose({ at: choice.blow?.at ?? choice.at, blow: choice.blow });
          }}
        />
        <p class="small muted keys">
          <kbd>{t("Space", "Espacio")}</kbd> {t("pause", "pausa")} <kbd>←</kbd>
          <kbd>→</kbd> {t("step", "paso")} <kbd>+</kbd>
          <kbd>-</kbd> {t("speed", "velocidad")}
        </p>
      </div>
      <Log
        sheet={sheet}
        now={choice?.row ?? (choice?.blow ? ofBlow() : row)}
        onPick={(row) => onChoose({ ...sheet.pick(row), row })}
      />
      <section class="formula" aria-label={t("Formula", "Fórmula")} tabIndex={0}>
        <Formula
          names={names}
          blow={blow}
          others={action?.blows ?? []}
          onPick={(blow) => onChoose({ at: blow.at, blow })}
        />
      </section>
    </div>
  );
}
