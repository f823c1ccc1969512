//! What machine code calls. Each function wraps a service of the interpreter's.

use super::frame::*;
use super::timers;
use crate::Until;
use crate::program::{Call, Cause, EXHAUSTED, Lane, Memory, Phase, Program, Query, Ranking, Service, cell_of, small};
use crate::run::schedule::Bounds;
use crate::run::state::{MAX_JOBS, MAX_JOBS_AT_ONCE, MAX_LOOPS, State};
use crate::run::{Run, dice};
use liza_lang::ir::RollKind;
use liza_lang::math::{Binary, Unary};

/// Jobs and turns of loops both burn fuel, and each instant has this much. That gives up sooner than any backstop.
pub(super) const FULL_TANK: u32 = MAX_JOBS_AT_ONCE;

pub(super) struct Host<'a> {
    run: Run<'a, 'a>,
    requests: &'a Requests,
}

/// What code asks of the host by number.
#[derive(Debug, Default)]
pub(super) struct Requests {
    pub calls: Vec<Call>,
    pub orders: Vec<Order>,
}

/// How to rank a pile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Order {
    pub selector: usize,
    pub ranking: Ranking,
    pub stream: u32,
    pub keys: usize,
    /// If not, the best need not be taken out.
    pub is_asked_again: bool,
}

#[repr(C)]
pub(super) struct Reply {
    value: f64,
    has_failed: u64,
}

impl Reply {
    const DONE: Self = Self { value: 0.0, has_failed: 0 };
}

impl From<Option<f64>> for Reply {
    fn from(value: Option<f64>) -> Self {
        Self { value: value.unwrap_or_default(), has_failed: value.is_none().into() }
    }
}

/// Takes `edx`, `ecx`, `xmm0`, `xmm1` and `xmm2`, and gives `xmm0`.
type Function = extern "sysv64" fn(&mut Host, &mut Front, u32, u32, f64, f64, f64) -> Reply;

macro_rules! functions {
    ($($(#[$note:meta])* $name:ident($host:pat, $front:pat, $a:pat, $b:pat, [$x:pat, $y:pat, $z:pat]) $body:block)*) => {
        #[derive(Clone, Copy)]
        pub(super) enum Help { $($(#[$note])* $name,)* }

        pub(super) const FUNCTIONS: &[Function] = &[$({
            #[allow(non_snake_case)]
            extern "sysv64" fn $name($host: &mut Host, $front: &mut Front, $a: u32, $b: u32, $x: f64, $y: f64, $z: f64)
                -> Reply $body
            $name
        },)*];
    };
}

functions! {
    /// Any service, as one of `calls`, within a chain.
    Serve(host, front, call, chain, [_, _, _]) { host.serve(&host.requests.calls[call as usize], chain, front).into() }
    /// A question about the board, as one of `calls`.
    Answer(host, front, call, _, [_, _, _]) { host.answer(&host.requests.calls[call as usize], front).into() }
    /// Takes an ability and the stream for ties; the group and the query's arguments are on the desk.
    Plan(host, front, ability, ties, [_, _, _]) { host.plan(ability, ties, front).into() }
    Covers(host, front, area, _, [_, _, _]) { Some(host.run.space().covers(area as usize, host.asked(front)).into()).into() }
    DrawLots(host, front, stream, _, [_, _, _]) { host.run.draw_lots(stream, cells(front)).ok().map(|()| 0.0).into() }
    /// The best candidate of a pile, by one of `orders`.
    Rank(host, front, order, row, [_, _, _]) { host.rank(host.requests.orders[order as usize], row as usize, front).into() }
    /// Leaves the next delayed job on the desk.
    TakeDelayed(host, front, _, _, [_, _, _]) { host.take_delayed(front).into() }
    StartUptime(host, front, slot, row, [_, _, _]) {
        host.run.state.uptimes.start(slot, row, front[NOW].to_bits());
        Reply::DONE
    }
    StopUptime(host, front, slot, row, [_, _, _]) {
        let (state, now) = (&mut *host.run.state, front[NOW].to_bits());
        state.uptimes.stop(slot, row, now, &mut state.tallies);
        Reply::DONE
    }
    CloseUptimes(host, front, _, row, [_, _, _]) {
        let state = &mut *host.run.state;
        state.uptimes.close(row, front[NOW].to_bits(), &mut state.tallies);
        Reply::DONE
    }
    /// A whole roll between bounds that may have fractions.
    Between(_, _, _, _, [draw, low, high]) { dice::result(RollKind::Whole, &[low, high], draw).into() }
    Exp(_, _, _, _, [x, _, _]) { Unary::Exp.apply(x).into() }
    Ln(_, _, _, _, [x, _, _]) { Unary::Ln.apply(x).into() }
    Power(_, _, _, _, [x, y, _]) { Binary::Power.apply(x, y).into() }
}

fn cells(front: &mut Front) -> &mut Memory {
    front[CELLS..].first_chunk_mut().expect("the front holds the cells")
}

/// How many words are in a pile, and all of its room.
fn pile(front: &mut Front, selector: usize) -> (&mut f64, &mut [[f64; CANDIDATE]]) {
    let (sizes, items) = front.split_at_mut(PILE_ITEMS);
    (&mut sizes[PILE_SIZES + 2 * selector], items[selector * PILE_WORDS..][..PILE_WORDS].as_chunks_mut().0)
}

fn candidates_in(size: f64) -> usize {
    size.to_bits() as u32 as usize / CANDIDATE
}

fn size_of_pile(candidates: usize) -> f64 {
    f64::from_bits((candidates * CANDIDATE) as u64)
}

impl<'a> Host<'a> {
    pub fn new(program: &'a Program, state: &'a mut State, requests: &'a Requests) -> Self {
        let run = Run { program, state, luck: None, shows_rolls: false, bounds: Bounds::until(Until::End) };
        Self { run, requests }
    }

    /// Searches and rankings count as turns of loops.
    fn has_loops_left(&self) -> bool {
        self.run.state.progress.loops <= MAX_LOOPS - MAX_JOBS
    }

    fn serve(&mut self, call: &Call, chain: u32, front: &mut Front) -> Option<f64> {
        self.run.move_clock(front[NOW].to_bits());
        self.run.state.chains.enter(chain);
        self.run.serve(call, cells(front)).ok().filter(|()| self.has_loops_left())?;
        match call.service {
            Service::Queue { lane: Lane::Clock, .. } => self.show_soonest(front),
            Service::Link(_) => front[NEXT_CHAIN] = f64::from_bits(self.run.state.chains.hand_on().into()),
            _ => {}
        }
        Some(cells(front)[usize::from(call.to)])
    }

    /// The arguments of a query.
    #[inline(always)]
    fn asked(&self, front: &Front) -> [f64; 4] {
        *front[CELLS + self.run.program.memory.len()..].first_chunk().expect("there is room for arguments")
    }

    #[inline(always)]
    fn gather(&mut self, front: &Front) -> Option<()> {
        let (group, size) = (&mut self.run.state.scratch.group, front[GROUP_SIZE].to_bits() as u32 as usize);
        group.clear();
        for &[unit, cell, may_aim, ref keys @ ..] in front[GROUP..][..size].as_chunks::<MEMBER>().0 {
            group.add(small(unit), cell_of(cell).unwrap_or_default(), may_aim != 0.0, keys.iter().copied()).ok()?;
        }
        Some(())
    }

    fn plan(&mut self, ability: u32, ties: u32, front: &mut Front) -> Option<f64> {
        self.gather(front)?;
        let target = self.run.plan(ability, self.asked(front), ties, cells(front)).ok()?;
        front[DETAILS..GROUP_SIZE].copy_from_slice(&self.run.state.scratch.details);
        self.has_loops_left().then_some(target)
    }

    fn answer(&mut self, call: &Call, front: &mut Front) -> Option<f64> {
        let Service::Space(query) = &call.service else { return None };
        if let Query::CanPlan { .. } = query {
            self.gather(front)?;
        }
        if let Query::Around { selector } | Query::Covered { selector, .. } = *query {
            self.run.state.piles.open(selector);
        }
        let answer = self.run.answer(query, call, cells(front)).ok().filter(|_| self.has_loops_left())?;
        front[DETAILS..GROUP_SIZE].copy_from_slice(&self.run.state.scratch.details);
        match *query {
            Query::Around { selector } | Query::Covered { selector, .. } => {
                let (size, room) = pile(front, selector);
                let mut count = candidates_in(*size);
                for candidate in self.run.state.piles.drain(selector) {
                    *room.get_mut(count)? = candidate;
                    count += 1;
                }
                *size = size_of_pile(count);
            }
            _ => {}
        }
        Some(answer)
    }

    #[inline(always)]
    fn rank(&mut self, order: Order, row: usize, front: &mut Front) -> Option<f64> {
        let Order { selector, ranking, stream, keys, is_asked_again } = order;
        let (size, room) = pile(front, selector);
        let candidates = &mut room[..candidates_in(*size)];
        let chosen: Result<_, Cause> = self.run.rank(candidates, keys, ranking, (stream, row));
        let Some(position) = chosen.ok().filter(|_| self.has_loops_left())? else { return Some(EXHAUSTED) };
        let [item, ..] = candidates[position];
        if is_asked_again {
            candidates.copy_within(position + 1.., position);
            *size = size_of_pile(candidates.len() - 1);
        }
        Some(item)
    }

    fn show_soonest(&self, front: &mut Front) {
        let key = self.run.state.agenda.soonest().map_or(u64::MAX, |entry| timers::key(entry.time(), Phase::Delayed));
        front[SOONEST_DELAYED] = f64::from_bits(key);
    }

    fn take_delayed(&mut self, front: &mut Front) -> Option<f64> {
        let (job, chain) = self.run.take_due(&mut front[DUE + NODE..])?;
        front[DUE_TIME] = f64::from_bits(self.run.state.agenda.now);
        front[DUE + 1] = f64::from_bits(u64::from(job) | u64::from(chain) << 32);
        self.show_soonest(front);
        Some(0.0)
    }
}
