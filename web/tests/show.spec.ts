// The scene's model, which needs no browser.

import { expect, test } from "@playwright/test";
import { readFileSync } from "node:fs";
import type { Replay, ReplayEvent } from "../src/api/types/replay";
import type { Report } from "../src/api/types/report";
import { bin } from "../src/charts/bins";
import { frameAt } from "../src/scene/frame";
import { centre, view } from "../src/scene/geometry";
import { Show } from "../src/scene/show";
import { filled, vitals } from "../src/scene/world";
import { test as lab } from "./lab";

const words = { en: "", es: "" };
const jab = { source: "red", origin: { ability: "jab" } };
const ward = { source: "blue", origin: { status: "ward" } };

/** Red and blue have 100 HP each. An event is at second 1 unless it says otherwise. */
function duel(events: Partial<ReplayEvent>[], rest: Partial<Replay> = {}) {
  const ids = ["red", "blue"];
  const filling = ids.map((unit) => ({ type: "resized", time: 0, round: 0, unit, pool: "hp", value: 100, max: 100 }));
  return {
    timeline: "turn",
    sides: ids.map((id) => ({ name: id, units: [{ id, name: words }] })),
    pools: [{ id: "hp", name: words, vital: true }],
    meters: [] as string[],
    ending: null,
    fault: null,
    events: [...filling, ...events].map((event) => ({ time: 1, round: 1, source: null, ...event })),
    ...rest,
  } as Replay;
}

const cast = { ...jab, type: "cast", target: "blue" } as const;
const hit = (number: number, moment: number) => ({ ...jab, type: "hit", target: "blue", number, moment }) as const;
const loss = (before: number, after: number) =>
  ({ ...jab, type: "pool", unit: "blue", pool: "hp", before, after, asked: after - before }) as const;
const shield = (amount: number) => ({ ...ward, type: "shield", unit: "blue", status: "ward", amount }) as const;
const hp = (show: Show, at: number) => vitals(show.replay, [frameAt(show, at).world.units.get("blue")]).value;

test("a turn's hits land at their moments, and steps go from one to the next and back", () => {
  const show = new Show(duel([cast, hit(1, 0.3), loss(100, 90), hit(2, 0.4), loss(90, 70), hit(3, 1.48), loss(70, 5)]));
  const start = show.casts[0]!.at;
  expect([0.29, 0.31, 0.41, 1.47, 1.49].map((moment) => hp(show, start + moment))).toEqual([100, 90, 70, 70, 5]);
  expect(show.actions.map(({ hits, blows }) => [hits, blows.length])).toEqual([[3, 3]]);
  let at = 0;
  const steps = ([1, 1, 1, 1, -1, -1] as const).map((direction) => hp(show, (at = show.step(at, direction))));
  expect(steps).toEqual([100, 90, 70, 5, 70, 90]);
});

test("in real time the show keeps the fight's clock", () => {
  const show = new Show(duel([loss(100, 90), { ...loss(90, 80), time: 7.5 }], { timeline: "real" }));
  expect(show.blows[1]!.at - show.blows[0]!.at).toBeCloseTo(6.5);
  expect(show.timeAt(show.blows[0]!.at + 2)).toBeCloseTo(3);
});

test("a time bar bends, stands still and starts again", () => {
  const meter = (time: number, progress: number, every: number | null) =>
    ({ type: "meter", source: "red", clock: "bar", time, progress, every }) as const;
  const turn = { type: "turn", source: "red", clock: "bar", time: 12 } as const;
  const events = [meter(0, 0, 10), meter(2, 0.2, null), meter(8, 0.2, 5), turn, { ...cast, time: 14 }];
  const show = new Show(duel(events, { timeline: "real", meters: ["bar"] }));
  const bar = (time: number) => {
    const frame = frameAt(show, show.turns[0]!.at - 12 + time);
    return filled(frame.world.units.get("red")!.meters.get("bar")!, frame.time).toFixed(2);
  };
  expect([1, 5, 10, 13].map(bar)).toEqual(["0.10", "0.20", "0.60", "0.20"]);
});

test("a blow gathers its rolls, its marks and what a shield took, and an expiry absorbs nothing", () => {
  const roll = { ...jab, type: "roll", name: "crit" } as const;
  const mark = (tally: string) => ({ ...jab, type: "tally", tally, amount: 1 }) as const;
  const absorbs = { ...ward, type: "trigger", unit: "blue", hook: "absorb" } as const;
  const expires = { ...ward, type: "removed", unit: "blue", status: "ward", stacks: 0 } as const;
  const { blows } = new Show(
    duel([
      ...[shield(30), cast],
      ...[hit(1, 0), roll, absorbs, shield(10)],
      ...[hit(2, 1), roll, mark("crits"), absorbs, shield(0), loss(100, 70)],
      ...[hit(3, 2), roll, roll, mark("misses")],
      ...[shield(5), absorbs, expires, shield(0)].map((event) => ({ ...event, time: 2 })),
    ]),
  );
  const marks = (blow: (typeof blows)[0]) => blow.marks.map(({ tally }) => tally).join();
  expect(
    blows.map((it) => [it.source, it.target, it.change, it.absorbed, it.shielded, marks(it), it.details.length]),
  ).toEqual([
    ["blue", "blue", 0, 0, 30, "", 0],
    ["red", "blue", 0, 20, 0, "", 1],
    ["red", "blue", -30, 10, 0, "crits", 1],
    ["red", "blue", 0, 0, 0, "misses", 2],
    ["blue", "blue", 0, 0, 5, "", 0],
  ]);
});

test("events that arrive later leave the past alone, and wait for the playhead", () => {
  const events = [cast, hit(1, 0.5), loss(100, 90)];
  const show = new Show(duel(events), false);
  const before = frameAt(show, show.last);
  show.extend(duel([...events, ...[cast, hit(1, 0.5), loss(90, 80)].map((it) => ({ ...it, time: 9 }))]), 60);
  expect(frameAt(show, before.at)).toEqual(before);
  expect([hp(show, 60.4), hp(show, 60.6)]).toEqual([90, 80]);
});

for (const scenario of ["gen5/reference", "sword-x-staff/team", "tft/boards"]) {
  lab(`the show of ${scenario} adds up to what the lab counts`, ({ liza }) => {
    const file = lab.info().outputPath("fight.json");
    liza("replay", scenario, "--explain", "--save", file);
    const show = new Show(JSON.parse(readFileSync(file, "utf8")) as Replay);
    const { units } = JSON.parse(liza("sim", scenario, "-n", "1", "--json")) as Report;
    for (const { id, tallies, survival_rate } of units) {
      const own = show.blows.filter(({ source }) => source === id);
      expect(own.reduce((sum, { change }) => sum - Math.min(change, 0), 0)).toBeCloseTo(tallies.damage!, 2);
      expect(own.flatMap(({ marks }) => marks).filter(({ tally }) => tally === "crits")).toHaveLength(tallies.crits!);
      expect(frameAt(show, show.length).poses.get(id)!.fighter.standing === "active").toBe(survival_rate === 1);
    }
    for (const list of [show.cues, show.lines, show.blows, show.actions]) {
      const moments = list.map(({ at }) => at);
      expect(moments).toEqual(moments.toSorted((one, other) => one - other));
    }
  });
}

test("hexagons touch their six neighbours, and a large board is cut down to the fight", () => {
  const board = { shape: "hex", columns: 21, rows: 20, fallen_block: false } as const;
  const [x, y] = centre(board, [3, 1]);
  for (const cell of [
    [2, 1],
    [4, 1],
    [3, 0],
    [4, 0],
    [3, 2],
    [4, 2],
  ] as const) {
    expect(Math.hypot(centre(board, cell)[0] - x, centre(board, cell)[1] - y)).toBeCloseTo(1);
  }
  const { cells } = view(
    board,
    duel([
      { type: "placed", at: [20, 2] },
      { type: "walked", to: [18, 12] },
    ]),
  );
  expect([cells[0], cells.at(-1)]).toEqual([
    [13, 1],
    [20, 13],
  ]);
});

test("a histogram's bins leave no gap and lose no sample", () => {
  const bins = bin(
    [3, 4, 12].map((value) => ({ value, count: 1, series: 0 })),
    4,
  );
  expect(bins.map(({ from, to, samples }) => [from, to, samples.length])).toEqual([
    [3, 5, 2],
    [6, 8, 0],
    [9, 11, 0],
    [12, 12, 1],
  ]);
});
