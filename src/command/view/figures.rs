//! A simulation's figures for a spreadsheet: one to a row, so that they can be filtered and pivoted.

use super::report::share;
use super::{equipment, units};
use crate::command::document::{Cell, Scale, Table};
use liza_lab::Report;
use liza_lab::report::{Counts, UnitRow};

pub(super) fn figures(report: &Report) -> Table {
    let mut table = Table::untitled(["section", "side", "unit", "id", "name", "measure", "value"]);
    let mut add = |keys: [&str; 6], value: Cell| table.row(keys.map(Cell::text).into_iter().chain([value]));
    for (measure, count) in [("fights", report.fights), ("draws", report.draws), ("faults", report.faults)] {
        add(["batch", "", "", &report.scenario, &report.name, measure], Cell::count(count));
    }
    add(["batch", "", "", &report.scenario, &report.name, "mean_rounds"], Cell::number(report.rounds.mean));
    for side in &report.sides {
        let rate = Cell::estimate(Scale::Rate, side.win_rate, side.low, side.high);
        add(
            ["odds", &side.name, "", "", "", "win_rate"],
            if report.fights > report.faults { rate } else { Cell::empty() },
        );
    }
    for run in &report.runs {
        add(
            ["run", &run.side, "", "", "", "clear_rate"],
            Cell::estimate(Scale::Rate, run.clear_rate, run.low, run.high),
        );
        let means =
            [("clear_rounds", run.clear_rounds), ("clear_seconds", run.clear_seconds), ("fallen", Some(run.fallen))];
        for (measure, mean) in means {
            mean.into_iter().for_each(|mean| add(["run", &run.side, "", "", "", measure], Cell::number(mean)));
        }
        for (number, wave) in (1..).map(|number: u32| number.to_string()).zip(&run.waves) {
            add(["wave", &run.side, "", &number, &number, "clear_rate"], Cell::rate(wave.clear_rate));
        }
    }
    for ending in report.endings.iter().filter(|ending| ending.count > 0) {
        add(["ending", "", "", &ending.id, &ending.name, "share"], Cell::rate(share(ending.count, report)));
    }
    for length in &report.rounds.histogram {
        let rounds = length.rounds.to_string();
        add(["rounds", "", "", &rounds, &rounds, "fights"], Cell::count(length.fights));
    }
    for row in report.units.iter().chain(&report.field) {
        let (side, owner) = (row.side.as_deref().unwrap_or_default(), row.id.as_str());
        unit(row, report, &mut |[section, id, name, measure], value| {
            add([section, side, owner, id, name, measure], value)
        });
    }
    table
}

fn unit(unit: &UnitRow, report: &Report, add: &mut impl FnMut([&str; 4], Cell)) {
    if let Some(rate) = unit.survival_rate {
        add(["unit", &unit.id, &unit.name, "survival_rate"], Cell::rate(rate));
    }
    let origins =
        unit.abilities.iter().map(|row| (row.thing.kind, row.thing.id.as_str(), row.thing.name.as_str(), &row.counts));
    let all: [(&str, &str, &str, &Counts); 2] =
        [("unit", &unit.id, &unit.name, &unit.counts), ("other", "", "", &unit.other)];
    for (section, id, name, counts) in all.into_iter().chain(origins) {
        for column in report.tallies.iter().filter(|column| units::counted(counts, column)) {
            add([section, id, name, &column.id], Cell::number(units::figure(counts, column)));
        }
    }
    for status in &unit.statuses {
        add(["uptime", &status.id, &status.name, "share"], Cell::rate(status.uptime));
        add(["uptime", &status.id, &status.name, "applied"], Cell::number(status.applied));
    }
    for worth in report.equipment.iter().flatten().filter(|worth| worth.unit == unit.id) {
        add(["worth", &worth.thing.id, &worth.thing.name, "delta"], equipment::wins(worth));
    }
}
