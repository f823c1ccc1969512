//! What code asks of the running fight.

use super::Run;
use super::agenda::in_seconds;
use crate::link::item_at;
use crate::program::{Call, Cause, Lane, Memory, Service, small};
use liza_lang::ir::RollKind;
use liza_rules::Holder;
use smallvec::SmallVec;

impl Run<'_, '_> {
    #[inline(always)]
    pub(super) fn serve(&mut self, call: &Call, memory: &mut Memory) -> Result<(), Cause> {
        let (program, state) = (self.program, &mut *self.state);
        let value = |at: usize| memory[usize::from(call.arguments[at])];
        let values = |from: usize| call.arguments[from..].iter().map(|address| memory[usize::from(*address)]);
        let (row, lot) = (|| small(value(0)), |row: usize| small(memory[program.watched.lot + row]));
        let result = match call.service {
            Service::Roll { kind: kind @ (RollKind::Whole | RollKind::Uniform), stream } => {
                self.roll(kind, stream, row(), &[value(1), value(2)])?
            }
            Service::Space(ref query) => self.answer(query, call, memory)?,
            Service::InChain(trigger) => f64::from(state.chains.has(trigger, row())),
            Service::Time => in_seconds(state.agenda.now),
            Service::TimerLeft { timer } => state.agenda.left(program, timer as usize + row()),
            Service::Next { selector, ranking, stream } => self.take_next(selector, ranking, (stream, row()))?,
            Service::Open { selector } => {
                state.piles.open(selector);
                return Ok(());
            }
            Service::Offer { selector } => return state.piles.offer(selector, value(0), values(1)),
            Service::Link(trigger) => return state.chains.add(trigger, row()),
            Service::Decide => {
                if program.entries.policies[row()].is_some() {
                    state.players.ask(row());
                    state.progress.is_unsettled = true;
                }
                return Ok(());
            }
            Service::NextRound => {
                state.progress.rounds += 1;
                return Ok(());
            }
            Service::StartTimer { timer } => {
                state.agenda.start(program, timer as usize + row(), value(1), lot(row()));
                return Ok(());
            }
            _ => self.serve_seldom(call, memory)?,
        };
        memory[usize::from(call.to)] = result;
        Ok(())
    }

    /// Kept out of the interpreter's loop, which is faster for being small.
    #[inline(never)]
    fn serve_seldom(&mut self, call: &Call, memory: &mut Memory) -> Result<f64, Cause> {
        let (program, state) = (self.program, &mut *self.state);
        let now = state.agenda.now;
        let value = |at: usize| memory[usize::from(call.arguments[at])];
        let values = |from: usize| call.arguments[from..].iter().map(|address| memory[usize::from(*address)]);
        let (row, lot) = (|| small(value(0)), |row: usize| small(memory[program.watched.lot + row]));
        match call.service {
            Service::Fail(cause) => return Err(cause),
            Service::Lookup { table } => {
                return program.scenario.rules.tables[table]
                    .get(values(0))
                    .ok_or(Cause::NoEntry { table: table as u32 });
            }
            Service::Item { list } => {
                let list = &program.tables.lists[list];
                return item_at(list, value(0)).ok_or(Cause::NoItem { items: list.len() as u32 });
            }
            Service::Roll { kind, stream } => {
                return self.roll(kind, stream, row(), &values(1).collect::<SmallVec<[_; 16]>>());
            }
            Service::Rounds => return Ok(state.progress.earlier_rounds + f64::from(state.progress.rounds)),
            Service::Winner => return Ok(state.progress.verdict.filter(|it| it.0 > 0).map_or(-1.0, |it| it.0 as f64)),
            Service::Ending => return Ok(state.progress.verdict.map_or(-1.0, |(_, ending)| ending as f64)),
            Service::Tallied { tally, origin } => return Ok(self.tallied(row(), tally, origin)),

            Service::DrawLots { stream } => self.draw_lots(stream, memory)?,
            Service::Queue { job, lane: Lane::Clock } => {
                state.agenda.delay((value(0), lot(small(value(1)))), job, state.chains.hand_on(), values(2))?;
            }
            Service::Queue { job, .. } => {
                let death = state.queues.keep(job, state.chains.hand_on(), values(0));
                state.queues.deaths.push_back(death);
                state.progress.is_unsettled = true;
            }
            Service::StopTimer { timer } => state.agenda.stop(program, timer as usize + row()),
            Service::Pace { meter } => {
                // A unit that has left the fight no longer has a choice to make.
                state.progress.is_unsettled |= program.interactive;
                if !state.players.defers_pace(meter as usize + row(), value(1)) {
                    self.pace(meter as usize + row(), value(1), memory);
                }
            }
            Service::End { ending } => {
                state.progress.verdict.get_or_insert((row(), ending));
                state.progress.is_unsettled = true;
            }
            Service::Uptime { slot, on: true } => state.uptimes.start(slot, row() as u32, now),
            Service::Uptime { slot, .. } => state.uptimes.stop(slot, row() as u32, now, &mut state.tallies),
            Service::CloseUptimes => state.uptimes.close(row() as u32, now, &mut state.tallies),
            Service::Log { note } => self.log(note, row(), &values(1).collect::<SmallVec<[_; 4]>>()),
            Service::Give => state.given.extend(values(0)),
            service => unreachable!("{service:?} has an instruction of its own, or is served at once"),
        }
        Ok(0.0)
    }

    #[inline(always)]
    pub(super) fn pace(&mut self, meter: usize, seconds: f64, memory: &Memory) {
        let program = self.program;
        if self.state.agenda.pace(program, meter, seconds, |row| small(memory[program.watched.lot + row])) {
            self.log_meter(meter);
        }
    }

    /// Each draw picks, among the units that are left, the one who goes next.
    #[inline]
    pub(super) fn draw_lots(&mut self, stream: u32, memory: &mut Memory) -> Result<(), Cause> {
        let field = self.program.field();
        let mut left = u64::MAX.unbounded_shr(65 - field as u32);
        for lot in 1..field {
            let drawn = (0..self.roll_position(stream, field, field - lot)?).fold(left, |rest, _| rest & (rest - 1));
            left ^= 1 << drawn.trailing_zeros();
            memory[self.program.watched.lot + 1 + drawn.trailing_zeros() as usize] = f64::from(lot as u32);
        }
        Ok(())
    }

    fn tallied(&mut self, row: usize, tally: usize, origin: Option<Holder>) -> f64 {
        let (program, state) = (self.program, &mut *self.state);
        state.uptimes.flush(state.agenda.now, &mut state.tallies);
        let sums = program.tables.tallies.iter().enumerate();
        let wanted = sums.filter(|(_, it)| it.0 == tally && (origin.is_none() || it.1 == origin));
        wanted.fold(0.0, |sum, (index, _)| sum + state.tallies.get(index * program.rows + row))
    }
}
