//! Services: written out where they are short and common, and otherwise asked of the host.

use super::Writer;
use super::comparing::Flags;
use super::values::{ADD, COMPARE, element, wide, word};
use crate::link::op::{Op, Value, ZERO};
use crate::program::{Address, Call, EXHAUSTED, Lane, Query, Ranking, Service};
use crate::run::native::assembler::Condition;
use crate::run::native::frame::*;
use crate::run::native::host::{Help, Order};
use iced_x86::Register::{EAX, ECX, EDX, RAX, RCX, RDX, XMM0};
use std::ops::Range;

impl Writer<'_> {
    pub(super) fn service(&mut self, service: Service, op: &Op) {
        let (map, value) = (&self.plan.map, |at: usize| op.arguments.get(at).copied().unwrap_or(ZERO));
        let row = value(0);
        match service {
            Service::Finite if self.is_whole(row) => {}
            Service::Finite => {
                let value = self.real_register(row, XMM0);
                self.need_finite(value);
            }
            Service::Fail(_) => self.asm.jump(self.marks.give_up),
            Service::Roll { kind, stream } if let Some(base) = map.dice.base(stream, row) => self.roll(op, kind, base),
            Service::Tally { slot } => self.tally(slot, row, value(1)),
            Service::Queue { job, lane } if lane != Lane::Clock => self.queue(op, job as usize, lane),
            Service::Decide => self.decide(row),
            Service::NextRound => put!(self, Inc_rm64, word(ROUNDS)),
            Service::Time => {
                put!(self, Mov_r64_rm64, RAX, word(NOW));
                self.give_seconds(op.to);
            }
            Service::StartTimer { timer } | Service::StopTimer { timer }
                if let Some(base) = map.cooldowns.base(timer, row) =>
            {
                self.start_cooldown(base, row, value(1));
            }
            Service::TimerLeft { timer } => match map.cooldowns.base(timer, row) {
                Some(base) => self.cooldown_left(op, base),
                None => self.timer_left(op, timer),
            },
            Service::StartTimer { timer } => self.start_timer(timer, row, value(1)),
            Service::StopTimer { timer } => self.stop_timer(timer, row),
            Service::Pace { meter } => self.pace(meter, row, value(1)),
            Service::End { ending } => self.end(row, ending),
            Service::Winner | Service::Ending => self.verdict(op, service == Service::Winner),
            Service::CloseUptimes => self.ask_for_row(op, Help::CloseUptimes, 0),
            Service::Uptime { slot, on } => {
                self.ask_for_row(op, if on { Help::StartUptime } else { Help::StopUptime }, slot);
            }
            Service::Space(Query::Gather) => put!(self, Mov_rm32_imm32, word(GROUP_SIZE), 0),
            Service::Space(Query::Consider) => {
                let values = (0..MEMBER).map(value);
                self.append(values, GROUP_SIZE, GROUP..GROUP + GROUP_WORDS, MEMBER);
            }
            Service::Space(Query::Detail(detail)) => self.give(op.to, word(DETAILS + detail as usize), false),
            Service::Space(Query::Plan { ability, ties }) => self.ask_about(op, Help::Plan, [ability, ties]),
            Service::Space(Query::Covers { area }) => self.ask_about(op, Help::Covers, [area as u32, 0]),
            Service::DrawLots { stream } => self.ask_about(op, Help::DrawLots, [stream, 0]),
            Service::Space(_) => self.serve(op, service, Help::Answer),
            Service::Distance => self.distance(op),
            Service::Open { selector } => {
                (0..2).for_each(|at| put!(self, Mov_rm32_imm32, word(PILE_SIZES + 2 * selector + at), 0));
            }
            Service::Offer { selector } => {
                let (values, items) = (op.arguments.iter().copied(), PILE_ITEMS + selector * PILE_WORDS);
                self.append(values, PILE_SIZES + 2 * selector, items..items + PILE_WORDS, CANDIDATE);
            }
            Service::Next { selector, ranking: Ranking::Listed, .. } => self.take_listed(op, selector),
            Service::Next { selector, ranking, stream } => self.take_ranked(op, selector, ranking, stream),
            _ => self.serve(op, service, Help::Serve),
        }
    }

    /// Calls the host, keeping every temporary.
    pub(super) fn ask(&mut self, help: Help) {
        let (homes, spills) = (&self.plan.homes[self.job], self.plan.map.spills);
        let is_whole = |register| register < RAX;
        for (register, slot) in homes.endangered(self.at) {
            self.convert((word(spills + slot).into(), is_whole(register)), (register.into(), is_whole(register)));
        }
        self.asm.call(self.marks.help[help as usize]);
        for (register, slot) in homes.endangered(self.at) {
            self.convert((register.into(), is_whole(register)), (word(spills + slot).into(), is_whole(register)));
        }
    }

    /// For an op that takes a row and gives nothing.
    fn ask_for_row(&mut self, op: &Op, help: Help, first: u32) {
        let row = self.row(op.arguments[0], self.plan.program.rows, ECX);
        self.move_whole(ECX.into(), row.into());
        put!(self, Mov_r32_imm32, EDX, first as i32);
        self.ask(help);
    }

    /// Gives the address of the first.
    fn hand_over_arguments(&mut self, op: &Op) -> usize {
        let scratch = self.plan.program.memory.len();
        for (index, value) in op.arguments.iter().enumerate() {
            self.store(word(CELLS + scratch + index), false, *value);
        }
        scratch
    }

    fn ask_about(&mut self, op: &Op, help: Help, [first, second]: [u32; 2]) {
        self.hand_over_arguments(op);
        put!(self, Mov_r32_imm32, EDX, first as i32);
        put!(self, Mov_r32_imm32, ECX, second as i32);
        self.ask(help);
        self.give(op.to, XMM0, false);
    }

    fn serve(&mut self, op: &Op, service: Service, help: Help) {
        let scratch = self.hand_over_arguments(op);
        let arguments = (scratch..).take(op.arguments.len()).map(|at| at as Address).collect();
        put!(self, Mov_r32_imm32, EDX, self.requests.calls.len() as i32);
        self.requests.calls.push(Call { service, to: scratch as Address, arguments });
        self.move_whole(ECX.into(), self.chain());
        self.ask(help);
        self.give(op.to, XMM0, false);
    }

    fn distance(&mut self, op: &Op) {
        let (from, to, lengths) = self.plan.program.distances.as_sums();
        let cells = from.len();
        let tables = self.distances.unwrap_or_else(|| {
            let bytes = lengths.as_chunks().0.iter().copied().map(u64::from_le_bytes);
            [
                self.table(from.iter().map(|it| *it as u64)),
                self.table(to.iter().map(|it| *it as u64)),
                self.table(bytes),
            ]
        });
        self.distances = Some(tables);
        let (from, to) =
            (self.slot(tables[0], op.arguments[0], cells, ECX), self.slot(tables[1], op.arguments[1], cells, EDX));
        put!(self, Mov_r32_rm32, EAX, from);
        self.on_wholes(ADD, EAX, to);
        put!(self, Movzx_r32_rm8, EAX, element(tables[2], RAX, 1));
        self.give(op.to, EAX, true);
    }

    /// Adds an entry of `width` words to a list, whose size in words is at `size`.
    fn append(&mut self, values: impl Iterator<Item = Value>, size: usize, room: Range<usize>, width: usize) {
        put!(self, Mov_r32_rm32, EDX, word(size));
        self.on_wholes(COMPARE, EDX, room.len() as i32);
        self.give_up_if(!Condition::BELOW);
        for (at, value) in room.zip(values).take(width) {
            self.store(element(at, RDX, 8), false, value);
        }
        self.on_wholes(ADD, EDX, width as i32);
        put!(self, Mov_rm32_r32, word(size), EDX);
    }

    fn take_listed(&mut self, op: &Op, selector: usize) {
        let (size, taken) = (word(PILE_SIZES + 2 * selector), word(PILE_SIZES + 2 * selector + 1));
        let (exhausted, past) = (self.number(EXHAUSTED), self.asm.label());
        self.move_real(XMM0, exhausted);
        put!(self, Mov_r32_rm32, ECX, taken);
        self.on_wholes(COMPARE, ECX, size);
        self.asm.jump_if(!Condition::BELOW, past);
        self.move_real(XMM0, element(PILE_ITEMS + selector * PILE_WORDS, RCX, 8).into());
        put!(self, Lea_r32_m, ECX, super::values::pointed(wide(ECX), CANDIDATE));
        put!(self, Mov_rm32_r32, taken, ECX);
        self.asm.place(past);
        self.lend_flags(op, EXHAUSTED, Flags::If(Condition::BELOW));
        self.give(op.to, XMM0, false);
    }

    fn take_ranked(&mut self, op: &Op, selector: usize, ranking: Ranking, stream: u32) {
        let earlier =
            self.body().ops[..self.at].iter().rev().filter_map(|op| Some((op.service()?, op.arguments.len())));
        let mut own = earlier.take_while(|(service, _)| *service != Service::Open { selector });
        let keys = own.find(|(service, _)| *service == Service::Offer { selector }).map_or(0, |(_, count)| count - 1);
        let row = self.row(op.arguments[0], self.plan.program.rows, ECX);
        self.move_whole(ECX.into(), row.into());
        put!(self, Mov_r32_imm32, EDX, self.requests.orders.len() as i32);
        let is_asked_again = self.body().loops().iter().any(|turn| turn.contains(&self.at));
        self.requests.orders.push(Order { selector, ranking, stream, keys: keys.min(CANDIDATE - 1), is_asked_again });
        self.ask(Help::Rank);
        let exhausted = self.number(EXHAUSTED);
        put!(self, VEX_Vucomisd_xmm_xmmm64, XMM0, exhausted);
        self.lend_flags(op, EXHAUSTED, Flags::If(!Condition::EQUAL));
        self.give(op.to, XMM0, false);
    }
}
