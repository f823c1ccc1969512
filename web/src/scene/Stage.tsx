// The fighters, the board and the verdict, for one frame.

import "./stage.css";
import { useContext } from "preact/hooks";
import { format, say, t } from "../language";
import { Prose, sentence, sideColor } from "../ui";
import { Board } from "./Board";
import type { Frame } from "./frame";
import { seconds, type Member, type Names } from "./names";
import { CastName, Face, Flash, Floats, Gauges, jolt, Staged, Statuses, type Posed } from "./parts";
import { currentWave } from "./world";

export function Stage({ frame }: { frame: Frame }) {
  const { names, clock = seconds } = useContext(Staged);
  const { board, sides, timeline } = names.replay;
  const members = [...names.units.values()];
  const isDuel = !board && members.length === 2;
  const posed = (unit: Member) => {
    const pose = frame.poses.get(unit.id);
    return pose && pose.fighter.standing !== "unsummoned" && <Card key={unit.id} {...{ unit, pose, frame }} />;
  };
  const onStage = (side: number) => {
    const own = members.filter((unit) => unit.side === side);
    const { number, count, units } = currentWave(own, frame.world);
    const caption = t(`Wave ${number} of ${count}`, `Oleada ${number} de ${count}`);
    return [
      count > 1 && (
        <p key={number} class="wave">
          {caption}
        </p>
      ),
      ...units.map(posed),
    ];
  };
  const field = frame.world.units.get(null)?.statuses;
  const round = frame.round ? t(`Round ${frame.round}`, `Ronda ${frame.round}`) : t("Start", "Inicio");
  const layout = board ? "on-board" : isDuel ? "duel" : "teams";
  return (
    <div class={`stage ${layout}`}>
      <div class="stage-head">
        <p class="stage-clock">{timeline === "real" ? clock(frame.time) : round}</p>
        {field && <Statuses statuses={field} />}
      </div>
      {board && <Board board={board} frame={frame} />}
      {sides.map((_, side) => (
        <div
          key={side}
          class={`stage-side ${side % 2 ? "far" : "near"}`}
          role="group"
          aria-label={names.side(side)}
          style={{ "--side": sideColor(side) }}
        >
          {onStage(side)}
        </div>
      ))}
      <div class="verdict" role="status">
        {frame.isOver && <Verdict names={names} />}
      </div>
    </div>
  );
}

function Card(posed: Posed) {
  const { unit, pose, frame } = posed;
  const { names, extras } = useContext(Staged);
  const { standing, statuses } = pose.fighter;
  const hasToken = !!names.replay.board;
  const state = { fallen: t("Fallen", "Fuera de combate"), benched: t("On the bench", "En el banquillo") };
  return (
    <div
      class={`fighter ${standing} ${pose.isActing ? "acting" : ""} ${unit.owner ? "summon" : ""} ${unit.wave ? "waved" : ""}`}
    >
      <div
        class="body"
        style={hasToken ? {} : { "--lunge": jolt(pose.strikes, frame.at), "--flinch": jolt(pose.struck, frame.at) }}
      >
        <Face unit={unit} />
        {!hasToken && <Flash pose={pose} frame={frame} />}
        {!hasToken && <Floats pose={pose} frame={frame} />}
        {!hasToken && <CastName cast={pose.cast} />}
      </div>
      <div class="sheet">
        <p class="name">
          <b>{names.unit(unit.id)}</b>
          {(standing === "fallen" || standing === "benched") && <span class="unseen"> {state[standing]}</span>}
        </p>
        <Gauges {...posed} figures />
        <Statuses statuses={standing === "fallen" ? new Map() : statuses} />
        {extras?.(unit)}
      </div>
    </div>
  );
}

function Verdict({ names }: { names: Names }) {
  const { sides, winner, ending, fault, rounds } = names.replay;
  const side = sides.findIndex(({ name }) => name === winner);
  const name = names.side(side);
  const length = t(
    `${format.number(rounds)} round${rounds === 1 ? "" : "s"}`,
    `${format.number(rounds)} ronda${rounds === 1 ? "" : "s"}`,
  );
  return (
    <div style={{ "--side": fault ? "var(--bad)" : side < 0 ? "var(--muted)" : sideColor(side) }}>
      <b>{fault ? t("Fault", "Fallo") : side < 0 ? t("A draw", "Empate") : t(`${name} wins`, `Gana ${name}`)}</b>
      <span>{fault ? <Prose words={fault.message} /> : ending && `${sentence(say(ending.name))} · ${length}`}</span>
      {fault?.place && <code>{fault.place}</code>}
    </div>
  );
}
