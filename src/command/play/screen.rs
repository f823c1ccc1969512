//! How the fight stands, and what can be done.

use crate::command::numbers::{amount, percent, trimmed};
use crate::command::page::{Page, Tone, Words, gauge};
use liza_lab::play::{Borne, Cooldown, Hint, Preview, Standing, Turn, View};
use liza_lang::text;

const POOL_WIDTH: usize = 16;
const METER_WIDTH: usize = 8;

fn name(unit: &Standing, view: &View) -> Words {
    let is_shared = view.units.iter().any(|other| other.name == unit.name && other.id != unit.id);
    Tone::Side(unit.side)
        .of(Words::from(&unit.name) + if is_shared { format!(" ({})", unit.id) } else { String::new() })
}

fn name_of(id: &str, view: &View) -> Words {
    view.units.iter().find(|unit| unit.id == id).map_or(text!("Field", "Campo").into(), |unit| name(unit, view))
}

pub(super) fn standings(page: &mut Page, view: &View) {
    let row = |unit: &Standing| {
        let is_deciding = view.turn.as_ref().is_some_and(|turn| turn.unit == unit.id);
        let (vital, lesser): (Vec<_>, Vec<_>) = unit.pools.iter().partition(|pool| pool.vital);
        let level =
            |pool: &liza_lab::play::Level| Words::from(amount(pool.value)) + "/" + amount(pool.max) + " " + &pool.name;
        let health = |pool: &&liza_lab::play::Level| {
            let share = pool.value / pool.max;
            let tone = [(0.25, Tone::Bad), (0.5, Tone::Caution)].into_iter().find(|(below, _)| share < *below);
            gauge(share, POOL_WIDTH, tone.map_or(Tone::Good, |(_, tone)| tone))
        };
        let meters = unit.meters.iter().filter(|_| unit.is_active);
        let notes = lesser.into_iter().map(level).chain(unit.statuses.iter().map(status));
        vec![
            Words::from(if is_deciding { "▶ " } else { "  " }) + name(unit, view),
            Words::join(vital.iter().map(health), " "),
            Words::join(vital.iter().copied().map(level), ", "),
            Words::join(meters.map(|meter| gauge(meter.filled, METER_WIDTH, Tone::Side(unit.side))), " "),
            if unit.is_active { Words::join(notes, ", ") } else { Tone::Faint.of(text!("out", "fuera")) },
        ]
    };
    page.gap();
    page.table("llrlw", view.units.iter().filter(|unit| unit.is_active || !unit.is_summon).map(row));
    page.gap();
}

fn status(borne: &Borne) -> Words {
    let stacks = if borne.stacks == 1.0 { Words::default() } else { Words::from(" ×") + amount(borne.stacks) };
    let left = borne.left.map(|left| Tone::Faint.of(Words::from(" (") + trimmed(left, 1) + ")"));
    Tone::Caution.of(&borne.name) + stacks + left.unwrap_or_default()
}

/// The time bars on one line, to redraw while they fill.
pub(super) fn bars(view: &View) -> Words {
    let bars = |unit: &Standing| {
        let meter = unit.meters.first().filter(|_| unit.is_active)?;
        Some(name(unit, view) + " " + gauge(meter.filled, 2 * METER_WIDTH, Tone::Side(unit.side)))
    };
    Words::from("  ") + Words::join(view.units.iter().filter_map(bars), "  ")
}

/// `hints` are shown if there are any, and so are descriptions if it `explains`.
pub(super) fn menu(page: &mut Page, view: &View, turn: &Turn, hints: &[Hint], explains: bool) {
    let best = hints.iter().map(|hint| hint.win_rate).fold(0.0, f64::max);
    let has_targets = |ability: &str| turn.actions.iter().filter(|other| other.ability == ability).count() > 1;
    let mut rows = Vec::new();
    for (at, action) in turn.actions.iter().enumerate() {
        let aim = has_targets(&action.ability).then(|| Words::from(" → ") + name_of(&action.target, view));
        let hint = hints.get(at).map(|hint| {
            let tone = if hint.win_rate == best && best > 0.0 { Tone::Good } else { Tone::Plain };
            let how = hint.endings.iter().map(|ending| {
                text!(", {rate} by {it}", ", {rate} por {it}", rate = percent(ending.rate, 0), it = ending.name)
            });
            tone.of(text!("wins {rate}", "gana {rate}", rate = percent(hint.win_rate, 0))) + Words::join(how, "")
        });
        let description = action.description.as_ref().filter(|_| explains).map(|text| Tone::Faint.of(text));
        let previews = action.previews.iter().map(preview).chain(description);
        let mut row = vec![Tone::Strong.of((at + 1).to_string()), Words::from(&action.name) + aim.unwrap_or_default()];
        row.extend(hint.into_iter().chain([Words::join(previews, ", ")]));
        rows.push(row);
    }
    let cooling = view.units.iter().filter(|unit| unit.id == turn.unit).flat_map(|unit| &unit.cooldowns);
    for cooldown in cooling.filter(|cooldown| cooldown.left > 0.0) {
        let mut row = vec![Words::default(), Tone::Faint.of(&cooldown.name)];
        row.extend(hints.first().map(|_| Words::default()).into_iter().chain([charge(cooldown)]));
        rows.push(row);
    }
    page.table(if hints.is_empty() { "rlw" } else { "rllw" }, rows);
    if let Some(margin) = hints.iter().map(|hint| (hint.high - hint.low) / 2.0).reduce(f64::max) {
        let note = text!(
            "Chances of winning if the policies play on from there, within {margin} either way.",
            "Probabilidad de ganar si las tácticas siguen desde ahí, con un margen de {margin}.",
            margin = percent(margin, 1)
        );
        page.paragraph(1, 0, Tone::Faint.of(note));
    }
}

fn preview(preview: &Preview) -> Words {
    Words::from(&preview.name) + " " + if preview.percent { percent(preview.value, 0) } else { amount(preview.value) }
}

fn charge(cooldown: &Cooldown) -> Words {
    let bar = cooldown.filled.map(|filled| gauge(filled, METER_WIDTH, Tone::Faint) + " ").unwrap_or_default();
    bar + Tone::Faint.of(text!("ready in {left}", "lista en {left}", left = trimmed(cooldown.left, 1)))
}
