import { useContext, useMemo } from "preact/hooks";
import type { ReplayBoard } from "../api/types/replay";
import { arms } from "../art/heraldry";
import { t } from "../language";
import { sideColor } from "../ui";
import { isAimed, JOLT, type Frame } from "./frame";
import { centre, outline, view } from "./geometry";
import { MOVE } from "./pace";
import { CastName, Face, Floats, Gauges, jolt, Staged, Tile } from "./parts";
import { isStill } from "./player";
import { clamp, type Cell } from "./world";

const between = ([x, y]: Cell, [toX, toY]: Cell, share: number): Cell => [x + (toX - x) * share, y + (toY - y) * share];

export function Board({ board, frame }: { board: ReplayBoard; frame: Frame }) {
  const { names } = useContext(Staged);
  const { cells, left, top, width, height } = useMemo(() => view(board, names.replay), [names]);
  const [even, odd] = useMemo(() => {
    const shade = (wanted: number) => cells.filter(([x, y]) => (board.shape === "hex" ? y : x + y) % 2 === wanted);
    return [0, 1].map((wanted) => shade(wanted).reduce((path, cell) => path + outline(board, cell), ""));
  }, [cells]);
  const spot = (id: string | null) => {
    const pose = id === null ? undefined : frame.poses.get(id);
    if (!pose?.fighter.cell) return undefined;
    const [to, { move }] = [centre(board, pose.fighter.cell), pose];
    if (!move || isStill()) return to;
    const share = clamp((frame.at - move.at) / MOVE);
    const [x, y] = between(centre(board, move.from), to, share * (2 - share));
    return [x, y - (move.isLeap ? Math.sin(Math.PI * share) : 0)] as Cell;
  };
  const place = ([x, y]: Cell) => ({ left: `${((x - left) / width) * 100}%`, top: `${((y - top) / height) * 100}%` });
  const tokens = [...names.units.values()].flatMap((unit) => {
    const [pose, at] = [frame.poses.get(unit.id), spot(unit.id)];
    return pose && at ? { unit, pose, at } : [];
  });
  const where = tokens
    .filter(({ pose }) => pose.fighter.standing === "active")
    .map(({ unit, pose }) => `${names.unit(unit.id)} ${pose.fighter.cell?.join(", ")}`);
  return (
    <div
      class="field-board"
      role="img"
      aria-label={`${t("Board", "Tablero")}: ${where.join("; ")}`}
      style={{ "--across": width, "--down": height }}
    >
      <svg viewBox={`${left} ${top} ${width} ${height}`}>
        <path class="cells" d={even} />
        <path class="cells odd" d={odd} />
        {frame.world.ground.map(({ at, status }) => (
          <path
            key={`${status} ${at.join()}`}
            class="patch"
            d={outline(board, at)}
            style={{ color: arms(status).light }}
          >
            <title>{names.status(status)}</title>
          </path>
        ))}
        {frame.blows.map((blow) => {
          const [from, to, age] = [spot(blow.source), spot(blow.target), (frame.at - blow.at) / JOLT / 1.5];
          if (!from || !to || age >= 1 || !isAimed(blow)) return null;
          const tail = between(from, to, isStill() ? 0 : age * age);
          const color = blow.change > 0 ? "var(--good)" : sideColor(names.units.get(blow.source)?.side ?? 0);
          const d = `M${tail.join(" ")}L${to.join(" ")}`;
          return <path key={blow.index} class={blow.origin ? "bolt cast" : "bolt"} d={d} style={{ color }} />;
        })}
      </svg>
      {frame.world.ground.map(({ at, status }) => (
        <div key={`${status} ${at.join()}`} class="token patch" style={place(centre(board, at))}>
          <Tile id={status} size="34%" />
        </div>
      ))}
      {tokens.map(({ unit, pose, at }) => {
        const { standing } = pose.fighter;
        if (standing !== "active" && (unit.owner || !board.fallen_block) && !pose.floats.length) return null;
        const aim = spot(pose.strikes?.target ?? null) ?? at;
        const reach = (0.22 * jolt(pose.strikes, frame.at)) / (Math.hypot(aim[0] - at[0], aim[1] - at[1]) || 1);
        return (
          <div
            key={unit.id}
            class={`token ${standing} ${pose.isActing ? "acting" : ""} ${unit.owner ? "summon" : ""}`}
            title={names.unit(unit.id)}
            style={{
              ...place(between(at, aim, reach)),
              "--side": sideColor(unit.side),
              "--flinch": jolt(pose.struck, frame.at),
            }}
          >
            <Face unit={unit} />
            {standing === "active" && <Gauges unit={unit} pose={pose} frame={frame} />}
          </div>
        );
      })}
      {tokens.map(({ unit, pose, at }) => (
        <div key={unit.id} class="token over" style={{ ...place(at), "--side": sideColor(unit.side) }}>
          {pose.fighter.standing === "active" && !pose.cast && <span class="tag">{names.unit(unit.id)}</span>}
          <Floats pose={pose} frame={frame} />
          <CastName cast={pose.cast} />
        </div>
      ))}
    </div>
  );
}
