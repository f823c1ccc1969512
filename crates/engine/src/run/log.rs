//! Turns what the code reports into events.

use super::Run;
use super::agenda::in_seconds;
use crate::program::{Note, cell_of, small};
use crate::{Event, EventKind, MAX_EVENTS};
use liza_lang::id_index;
use liza_rules::Holder;

impl Run<'_, '_> {
    pub(super) fn record(&mut self, source: usize, origin: Option<Holder>, kind: EventKind) {
        if self.state.events.len() == MAX_EVENTS {
            self.state.progress.omitted += 1;
            return;
        }
        let (time, round) = (in_seconds(self.state.agenda.now), self.state.progress.rounds);
        self.state.events.push(Event { time, round, source: self.program.who(source), origin, kind });
    }

    pub(super) fn log_meter(&mut self, slot: usize) {
        let (program, agenda, row) = (self.program, &self.state.agenda, slot % self.program.rows);
        if let Some(&(_, clock)) = program.tables.logged_meters.iter().find(|(first, _)| first + row == slot) {
            let every = Some(agenda.seconds_per_fill(slot)).filter(|every| every.is_finite());
            self.record(row, None, EventKind::Meter { clock, progress: 1.0 - agenda.left(program, slot), every });
        }
    }

    pub(super) fn log(&mut self, note: usize, source: usize, values: &[f64]) {
        let (origin, note) = &self.program.tables.notes[note];
        // Adding 0 gives a negative zero the same bits as the other.
        let (value, unit) = (|at: usize| values[at] + 0.0, || self.program.who(small(values[0])));
        let (rules, cell) = (&self.program.scenario.rules, |at: usize| cell_of(values[at]).unwrap_or_default());
        let kind = match *note {
            Note::Applied { status } | Note::Removed { status, .. }
                if rules.statuses[status].ground && rules.board.is_some() =>
            {
                EventKind::Ground { at: cell(0), status, stacks: value(1) }
            }
            Note::Round => EventKind::Round,
            Note::Turn { clock } => EventKind::Turn { clock },
            Note::Meter { timer } => return self.log_meter(timer as usize + small(values[0])),
            Note::Chose => EventKind::Chose { ability: id_index(value(0)) },
            Note::Cast => EventKind::Cast { target: unit() },
            Note::Hit => EventKind::Hit { target: unit(), number: value(1) as u32, moment: value(2) },
            Note::Trigger { hook } => EventKind::Trigger { bearer: unit(), hook },
            Note::Pool { pool } => {
                EventKind::Pool { unit: unit(), pool, before: value(1), after: value(2), asked: value(3) }
            }
            Note::Resized { pool } => EventKind::Resized { unit: unit(), pool, value: value(1), max: value(2) },
            Note::Applied { status } => {
                let duration = Some(value(2)).filter(|left| left.is_finite());
                EventKind::Applied { unit: unit(), status, stacks: value(1), duration }
            }
            Note::Removed { status, expired } => EventKind::Removed { unit: unit(), status, stacks: value(1), expired },
            Note::Shield { status } => EventKind::Shield { unit: unit(), status, amount: value(1) },
            Note::Tally { tally } => EventKind::Tally { tally, amount: value(0) },
            Note::Death => EventKind::Death { unit: unit() },
            Note::Revived => EventKind::Revived { unit: unit() },
            Note::Entered => EventKind::Entered { unit: unit() },
            Note::Withdrew => EventKind::Withdrew { unit: unit() },
            Note::Summoned => EventKind::Summoned { unit: unit() },
            Note::Placed => EventKind::Placed { unit: unit(), at: cell(1) },
            Note::Walked => EventKind::Walked { unit: unit(), to: cell(1), steps: value(2) as u32 },
            Note::Leapt => EventKind::Leapt { unit: unit(), to: cell(1) },
            Note::Pushed => EventKind::Pushed { unit: unit(), to: cell(1) },
            Note::Factor { routine, ref name, ty } => {
                EventKind::Factor { routine, name: name.clone(), ty, value: value(0) }
            }
        };
        self.record(source, *origin, kind);
    }
}
