//! A replay as a table, with one row for each cast.

use super::replay::{Story, level, seconds};
use crate::command::page::{Page, Tone, Words};
use liza_lab::replay::{Event, Kind, Timeline, UnitId};
use liza_lang::text;
use std::collections::BTreeMap;

/// A cast, or what a status did to vital pools in one instant.
struct Row<'a> {
    first: &'a Event,
    hits: u32,
    lost: f64,
    gained: f64,
    /// What each side had of its vital pools after the row's last change.
    left: Vec<f64>,
}

pub(in crate::command) fn casts(page: &mut Page, story: &Story) {
    let replay = story.replay;
    let titles = [
        text!("Time", "Tiempo"),
        text!("Round", "Ronda"),
        text!("Unit", "Unidad"),
        text!("Action", "Acción"),
        text!("Hits", "Golpes"),
        text!("Damage", "Daño"),
        text!("Healing", "Curación"),
    ];
    let vitals = Words::join(replay.pools.iter().filter(|pool| pool.vital).map(|pool| &pool.name), "+");
    let sides =
        replay.sides.iter().enumerate().map(|(index, side)| Tone::Side(index).of(vitals.clone() + " " + &side.name));
    let titles = titles.into_iter().map(|title| Tone::Faint.of(title)).chain(sides).collect();
    let figure = |number: f64, tone: Tone| if number == 0.0 { Words::default() } else { tone.of(level(number)) };
    let cells = |row: Row| {
        let Row { first, .. } = row;
        let cells = [
            seconds(first.time),
            first.round.to_string().into(),
            story.unit(&first.source),
            first.origin.as_ref().map(|origin| story.origin(origin)).unwrap_or_default().into(),
            figure(row.hits.into(), Tone::Plain),
            figure(row.lost, Tone::Bad),
            figure(row.gained, Tone::Good),
        ];
        cells.into_iter().chain(row.left.into_iter().map(|left| level(left).into())).collect()
    };
    let mut rows: Vec<Vec<Words>> = [titles].into_iter().chain(rows(story).into_iter().map(cells)).collect();
    let mut layout = String::from("rrlwrr");
    if page.column_widths(&rows).iter().sum::<usize>() > page.width() {
        // A narrow page does without the hits, and without the measure of time that this game's players do not use.
        for column in [4, usize::from(replay.timeline == Timeline::Real)] {
            rows.iter_mut().for_each(|row| drop(row.remove(column)));
            layout.remove(column);
        }
    }
    page.table(&layout, rows);
}

fn rows<'a>(story: &Story<'a>) -> Vec<Row<'a>> {
    let mut levels: BTreeMap<(&UnitId, &String), f64> = BTreeMap::new();
    let (mut rows, mut since_cast) = (Vec::<Row>::new(), 0);
    let left = |levels: &BTreeMap<(&UnitId, &String), f64>| {
        let of = |side: &liza_lab::replay::Side| {
            let is_theirs = |unit: &UnitId| side.units.iter().any(|it| Some(&it.id) == unit.as_ref());
            levels.iter().filter(|((unit, _), _)| is_theirs(unit)).map(|(_, level)| level).sum()
        };
        story.replay.sides.iter().map(of).collect()
    };
    for event in &story.replay.events {
        let (hits, change) = match &event.kind {
            Kind::Resized { unit, pool, value, .. } if story.is_vital(pool) => {
                levels.insert((unit, pool), *value);
                continue;
            }
            Kind::Pool { unit, pool, before, after, .. } if story.is_vital(pool) => {
                levels.insert((unit, pool), *after);
                (0, after - before)
            }
            Kind::Hit { .. } => (1, 0.0),
            Kind::Cast { .. } => {
                since_cast = rows.len();
                (0, 0.0)
            }
            _ => continue,
        };
        if rows.last().is_some_and(|row| row.first.time != event.time) {
            since_cast = rows.len();
        }
        let is_same = |row: &Row| (&row.first.source, &row.first.origin) == (&event.source, &event.origin);
        let at = rows[since_cast..].iter().position(is_same).map_or(rows.len(), |at| since_cast + at);
        if at == rows.len() {
            rows.push(Row { first: event, hits: 0, lost: 0.0, gained: 0.0, left: Vec::new() });
        }
        let row = &mut rows[at];
        (row.hits, row.lost, row.gained) = (row.hits + hits, row.lost - change.min(0.0), row.gained + change.max(0.0));
        // The rows below are reactions to this one's hits, so they end where it does.
        let now: Vec<f64> = left(&levels);
        rows[at..].iter_mut().for_each(|row| row.left.clone_from(&now));
    }
    rows
}
