//! Random boards, checked against `hexx`, `pathfinding` and searches that try everything.

use fastrand::Rng;
use hexx::{Hex, HexOrientation, OffsetHexMode};
use liza_board::*;
use pathfinding::prelude::dijkstra_all;
use std::cmp::Reverse;
use std::collections::BTreeMap;

struct Board {
    grid: Grid,
    free: Cells,
    from: Cell,
    dice: Rng,
}

fn boards(count: u64) -> impl Iterator<Item = Board> {
    (0..count).map(|seed| {
        let mut dice = Rng::with_seed(seed);
        let most = if seed % 16 == 0 { MAX_SIDE as u8 } else { 9 };
        let mut side = || if dice.u8(..4) == 0 { most } else { dice.u8(1..=most) };
        let (columns, rows) = (side(), side());
        let grid = Grid { tiling: if dice.bool() { Tiling::Hex } else { Tiling::Square }, columns, rows };
        let crowd = dice.u8(..7);
        let free = grid.cells().filter(|_| dice.u8(..10) >= crowd).collect();
        let mut board = Board { grid, free, from: Cell::default(), dice };
        board.from = board.any();
        board.free.insert(board.from);
        board
    })
}

fn hex(cell: Cell) -> Hex {
    Hex::from_offset_coordinates([cell.x.into(), cell.y.into()], OffsetHexMode::Odd, HexOrientation::Pointy)
}

/// Where a cell's centre is drawn.
fn centre(grid: Grid, cell: Cell) -> (f64, f64) {
    let (x, y) = (f64::from(cell.x), f64::from(cell.y));
    if grid.tiling == Tiling::Hex { (x + y % 2.0 / 2.0, y * 0.75_f64.sqrt()) } else { (x, y) }
}

impl Board {
    fn any(&mut self) -> Cell {
        Cell { x: self.dice.u8(..self.grid.columns), y: self.dice.u8(..self.grid.rows) }
    }

    fn distance(&self, a: Cell, b: Cell) -> u32 {
        match self.grid.tiling {
            Tiling::Square => u32::from(a.x.abs_diff(b.x) + a.y.abs_diff(b.y)),
            Tiling::Hex => hex(a).unsigned_distance_to(hex(b)),
        }
    }

    /// The length of the shortest walk to each cell that there is one to.
    fn walks(&self, from: Cell) -> BTreeMap<Cell, u32> {
        let steps = |cell: &Cell| {
            let (cell, x, y) = (*cell, i32::from(cell.x), i32::from(cell.y));
            let block = (0..9).filter_map(move |at| self.grid.cell(x + at % 3 - 1, y + at / 3 - 1));
            block.filter(move |next| self.distance(cell, *next) == 1 && self.free.contains(*next)).map(|next| (next, 1))
        };
        dijkstra_all(&from, steps).into_iter().map(|(cell, (_, steps))| (cell, steps)).chain([(from, 0)]).collect()
    }

    fn area(&mut self) -> Area {
        let dice = &mut self.dice;
        let figure = match dice.u8(..5) {
            0 => Figure::Line(dice.i32(1..5)),
            1 => Figure::Cone(dice.i32(1..4)),
            2 => Figure::Listed((0..4).map(|_| (dice.i32(-2..3), dice.i32(-2..3))).collect()),
            3 if self.grid.tiling == Tiling::Square => Figure::Block { across: 3, deep: 1 + 2 * dice.i32(0..2) },
            _ => Figure::Radius(dice.i32(0..3)),
        };
        Area::new(self.grid.tiling, &figure, [Anchor::Target, Anchor::Caster, Anchor::Cell][dice.usize(..3)])
    }
}

#[test]
fn distances_and_discs_agree_with_the_reference() {
    for mut board in boards(400) {
        let (grid, from, radius) = (board.grid, board.from, board.dice.u32(..12));
        for cell in grid.cells() {
            assert_eq!(grid.distance(from, cell), board.distance(from, cell));
            assert_eq!(grid.distance(grid.mirror(from), grid.mirror(cell)), board.distance(from, cell));
            assert_eq!(grid.shift(from, grid.offset(from, cell)), Some(cell));
        }
        let disc: Vec<Cell> = grid.cells().filter(|cell| board.distance(from, *cell) <= radius).collect();
        assert_eq!(Cells::around(grid, from, radius).iter().collect::<Vec<_>>(), disc);
        assert_eq!(Cells::around(grid, from, u32::MAX), Cells::all(grid));
    }
}

#[test]
fn a_cell_faces_the_nearest_direction_and_its_mirror_faces_the_mirrored_one() {
    for Board { grid, from, .. } in boards(400) {
        let count = grid.tiling.steps().len();
        for cell in grid.cells().filter(|cell| *cell != from) {
            let (direction, a, b) = (grid.facing(from, cell).unwrap(), centre(grid, from), centre(grid, cell));
            let turns = (b.1 - a.1).atan2(b.0 - a.0) / std::f64::consts::TAU * count as f64 - direction as f64;
            let off = turns.rem_euclid(count as f64);
            assert!(off.min(count as f64 - off) < 0.5 + 1e-9, "{grid:?} {from} {cell}");
            let ahead = |from, cell| grid.shift(from, grid.tiling.steps()[grid.facing(from, cell).unwrap()]);
            assert_eq!(ahead(grid.mirror(from), grid.mirror(cell)), ahead(from, cell).map(|it| grid.mirror(it)));
        }
    }
}

#[test]
fn a_walk_follows_a_shortest_way_to_as_near_as_it_can_get() {
    let (mut walker, mut blocked) = (Walker::default(), 0);
    for mut board in boards(3000) {
        let (goal, steps, range) = (board.any(), board.dice.u32(..7), board.dice.u32(..3));
        let (from, walks) = (board.from, board.walks(board.from));
        let nearest = walks.keys().map(|cell| board.distance(*cell, goal)).min().unwrap().max(range);
        blocked += usize::from(nearest > range);
        let left = |walks: &BTreeMap<Cell, u32>| {
            walks.iter().filter(|(cell, _)| board.distance(**cell, goal) <= nearest).map(|it| *it.1).min().unwrap()
        };
        let mut dice = board.dice.clone();
        let walked = walker.walk(board.grid, &board.free, (from, goal), (steps, range), |count| dice.usize(..count));
        assert_eq!(walked.steps, steps.min(left(&walks)));
        assert_eq!(walks[&walked.to], walked.steps);
        assert_eq!(left(&board.walks(walked.to)), left(&walks) - walked.steps);
        let reaches = nearest == range && left(&walks) <= steps;
        assert_eq!(board.grid.reaches(&board.free, (from, goal), (steps, range)), reaches);
    }
    assert!(blocked > 300, "too few boards had no way through: {blocked}");
}

#[test]
fn mirrored_boards_offer_the_mirrored_steps_and_landings() {
    for mut board in boards(1000) {
        let (grid, from, goal) = (board.grid, board.from, board.any());
        let choices = |see: &dyn Fn(Cell) -> Cell| {
            let (free, ends): (Cells, _) = (board.free.iter().map(see).collect(), (see(from), see(goal)));
            let step = |pick| Walker::default().walk(grid, &free, ends, (1, 1), |count| pick % count).to;
            let landing = |pick| grid.landing(&free, ends, |count| pick % count).unwrap();
            let slide = |steps| see(grid.slide(&free, ends.0, ends.1, steps).to);
            let steps: Cells = (0..6).map(step).map(see).collect();
            (steps, (0..40).map(landing).map(see).collect::<Cells>(), slide(3), slide(-3))
        };
        assert_eq!(choices(&|cell| cell), choices(&|cell| grid.mirror(cell)));
    }
}

#[test]
fn a_landing_is_the_nearest_free_cell_on_the_near_side() {
    for mut board in boards(1000) {
        let (from, goal) = (board.from, board.any());
        let merit = |cell| (board.distance(cell, goal), board.distance(cell, from));
        let landing = board.grid.landing(&board.free, (from, goal), |count| count - 1).unwrap();
        assert!(board.free.contains(landing));
        assert_eq!(Some(merit(landing)), board.free.iter().map(merit).min());
        assert_eq!(board.grid.landing(&Cells::NONE, (from, goal), |_| 0), None);
    }
}

#[test]
fn a_slide_stops_at_an_edge_a_unit_or_its_puller() {
    let grid = Grid { tiling: Tiling::Square, columns: 8, rows: 3 };
    let (at, mut free) = (|x, y| Cell { x, y }, Cells::all(grid));
    assert_eq!(grid.slide(&free, at(4, 1), at(2, 1), 9), Move { to: at(7, 1), steps: 3 });
    assert_eq!(grid.slide(&free, at(4, 1), at(2, 0), -9), Move { to: at(2, 1), steps: 2 });
    free.remove(at(6, 1));
    assert_eq!(grid.slide(&free, at(4, 1), at(2, 1), 9), Move { to: at(5, 1), steps: 1 });
}

#[test]
fn areas_have_their_stated_shapes_and_turn_with_the_aim() {
    let draw = |tiling, figure, aim: (u8, u8)| {
        let (grid, area) = (Grid { tiling, columns: 5, rows: 5 }, Area::new(tiling, &figure, Anchor::Caster));
        let lie = area.lie(grid, Cell { x: 2, y: 2 }, Cell { x: aim.0, y: aim.1 }, 1);
        assert!(grid.cells().all(|cell| area.cells(grid, lie).contains(cell) == area.covers(grid, lie, cell)));
        let marks: Vec<char> = grid.cells().map(|cell| if area.covers(grid, lie, cell) { '#' } else { '.' }).collect();
        marks.chunks(5).map(String::from_iter).collect::<Vec<_>>().join(" ")
    };
    use Tiling::{Hex, Square};
    assert_eq!(draw(Square, Figure::Radius(1), (0, 0)), "..... ..#.. .###. ..#.. .....");
    assert_eq!(draw(Square, Figure::Cone(2), (3, 0)), ".###. ..#.. ..... ..... .....");
    assert_eq!(draw(Square, Figure::Line(2), (0, 1)), "..... ..... ##... ..... .....");
    assert_eq!(draw(Square, Figure::Line(2), (2, 2)), "..... ..... ..... ..#.. ..#..");
    assert_eq!(draw(Square, Figure::Block { across: 3, deep: 1 }, (4, 2)), "..... ..#.. ..#.. ..#.. .....");
    assert_eq!(draw(Square, Figure::Listed(vec![(2, 1)]), (2, 0)), "...#. ..... ..... ..... .....");
    assert_eq!(draw(Hex, Figure::Radius(1), (0, 0)), "..... .##.. .###. .##.. .....");
    assert_eq!(draw(Hex, Figure::Line(2), (3, 4)), "..... ..... ..... ..#.. ...#.");
    assert_eq!(draw(Hex, Figure::Cone(2), (4, 2)), "...#. ..##. ...## ..##. ...#.");
}

#[test]
fn the_planner_finds_exactly_the_plans_that_trying_everything_finds() {
    use Priority::*;
    let (mut planner, mut planned) = (Planner::default(), 0);
    for mut board in boards(3000).filter(|board| board.grid.columns < 10 && board.grid.rows < 10) {
        let area = board.dice.u8(..5).checked_sub(1).map(|_| board.area());
        let taken: Vec<Cell> = board.grid.cells().filter(|cell| !board.free.contains(*cell)).collect();
        let dice = &mut board.dice;
        let mut cells: Vec<_> = dice.choose_multiple(taken, 5).into_iter().map(Some).collect();
        cells.extend((dice.u8(..4) == 0).then_some(None));
        let group: Vec<_> = cells.into_iter().map(|cell| Target { cell, rank: dice.u32(..4).checked_sub(1) }).collect();
        let mut stated = vec![MostTargets, ShortestWalk, BestTarget, MostDistance];
        dice.shuffle(&mut stated);
        stated.truncate(dice.usize(..5));
        let (grid, steps, range, prefer) = (board.grid, dice.u32(..5), dice.u32(..4), Preference::new(&stated));

        let mut all = Vec::new();
        for (stand, steps) in board.walks(board.from).into_iter().filter(|(_, walk)| *walk <= steps) {
            for aim in grid.cells().filter(|aim| board.distance(stand, *aim) <= range) {
                let covered =
                    area.as_ref().map_or(Cells::from_iter([aim]), |it| it.cells(grid, it.lie(grid, stand, aim, 1)));
                let caught = group.iter().filter(|unit| covered.contains(unit.cell.unwrap_or(stand))).count();
                for (target, unit) in group.iter().enumerate() {
                    let cell = unit.cell.unwrap_or(stand);
                    let is_legal = match area.as_ref().map_or(Anchor::Target, |area| area.anchor) {
                        Anchor::Target => aim == cell,
                        Anchor::Caster => aim == cell && covered.contains(cell),
                        Anchor::Cell => covered.contains(cell),
                    };
                    let Some(rank) = unit.rank.filter(|_| is_legal) else { continue };
                    let cost = |priority: &Priority| match priority {
                        MostTargets => -(caught as i64),
                        ShortestWalk => steps.into(),
                        BestTarget => rank.into(),
                        MostDistance => -i64::from(board.distance(stand, cell)),
                    };
                    let costs: Vec<i64> =
                        stated.iter().chain(&[MostTargets, ShortestWalk, BestTarget]).map(cost).collect();
                    all.push((Reverse(costs), Plan { stand, steps, aim, target }));
                }
            }
        }
        let best = all.iter().map(|(merit, _)| merit).max();
        let mut expected: Vec<Plan> = all.iter().filter(|(merit, _)| Some(merit) == best).map(|it| it.1).collect();
        let (free, from, area, group) = (&board.free, board.from, area.as_ref(), &group[..]);
        let mut found =
            planner.plan(&Cast { grid, free, from, forward: 1, steps, range, area, prefer, group }).to_vec();
        expected.sort();
        found.sort();
        assert_eq!(found, expected, "{grid:?} from {from}, {stated:?}, {group:?}");
        planned += usize::from(!found.is_empty());
    }
    assert!(planned > 1000, "too few boards had a plan: {planned}");
}

#[test]
fn sides_line_up_from_the_middle_of_the_front_and_mirror_each_other() {
    let grid = Grid { tiling: Tiling::Hex, columns: 7, rows: 8 };
    let first: Vec<_> = grid.line_up(&grid.halves(), 0).iter().map(|cell| (cell.x, cell.y)).take(8).collect();
    assert_eq!(first, [(3, 3), (2, 3), (4, 3), (1, 3), (5, 3), (0, 3), (6, 3), (3, 2)]);
    for Board { grid, from, .. } in boards(200).filter(|board| board.grid.rows > 1) {
        let zones = grid.halves();
        let mirrored: Vec<Cell> = grid.line_up(&zones, 0).into_iter().map(|cell| grid.mirror(cell)).collect();
        assert_eq!(grid.line_up(&zones, 1), mirrored);
        assert!(mirrored.iter().all(|cell| zones[1].contains(*cell) && !zones[0].contains(*cell)));
        let ahead = |cell, side| grid.shift(cell, grid.tiling.steps()[grid.forward(&zones, side)]);
        assert_eq!(ahead(grid.mirror(from), 1), ahead(from, 0).map(|cell| grid.mirror(cell)));
        assert!(ahead(from, 0).is_none_or(|cell| cell.y == from.y + 1));
    }
}
