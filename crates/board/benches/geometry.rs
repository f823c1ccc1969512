//! What one step and one plan cost, over a few hundred random line-ups.

use divan::Bencher;
use liza_board::*;

fn main() {
    divan::main();
}

/// Each is the free cells and the units, of which the first half are one side's.
fn line_ups(grid: Grid, zones: [Zone; 2], each: usize) -> Vec<(Cells, Vec<Cell>)> {
    let mut dice = fastrand::Rng::with_seed(1);
    let line_up = |_| {
        let side = |side| dice.choose_multiple(grid.line_up(&zones, side), each);
        let units: Vec<Cell> = (0..2).flat_map(side).collect();
        (grid.cells().filter(|cell| !units[1..].contains(cell)).collect(), units)
    };
    (0..256).map(line_up).collect()
}

#[divan::bench(sample_size = 256)]
fn a_step_among_fourteen_on_hexes(bencher: Bencher) {
    let (grid, mut walker) = (Grid { tiling: Tiling::Hex, columns: 7, rows: 8 }, Walker::default());
    let all = line_ups(grid, grid.halves(), 7);
    let mut all = all.iter().cycle();
    bencher
        .bench_local(|| all.next().map(|(free, units)| walker.walk(grid, free, (units[0], units[7]), (1, 1), |_| 0)));
}

#[divan::bench(sample_size = 256, args = ["single", "radius", "aimed block", "cone"])]
fn a_plan_among_eight_on_squares(bencher: Bencher, shape: &str) {
    let (grid, mut planner) = (Grid { tiling: Tiling::Square, columns: 21, rows: 20 }, Planner::default());
    let zone = |y| Zone { first: Cell { x: 8, y }, last: Cell { x: 12, y: y + 3 } };
    let (area, range) = match shape {
        "single" => (None, 1),
        "radius" => (Some((Figure::Radius(2), Anchor::Target)), 5),
        "aimed block" => (Some((Figure::Block { across: 3, deep: 3 }, Anchor::Cell)), 5),
        _ => (Some((Figure::Cone(3), Anchor::Caster)), 5),
    };
    let area = area.map(|(figure, anchor)| Area::new(grid.tiling, &figure, anchor));
    let (all, prefer) = (line_ups(grid, [zone(6), zone(10)], 4), Preference::new(&[]));
    let mut all = all.iter().cycle();
    bencher.bench_local(|| {
        let (free, units) = all.next()?;
        let group = [0, 1, 2, 3].map(|rank| Target { cell: Some(units[4 + rank as usize]), rank: Some(rank) });
        let (from, area) = (units[0], area.as_ref());
        Some(planner.plan(&Cast { grid, free, from, forward: 1, steps: 4, range, area, prefer, group: &group }).len())
    });
}
