//! Jobs: what is queued, and how each kind is lowered. A job is written once for each set of known arguments.

use super::flow::{Draft, Spot};
use super::known::Known;
use super::memory::{Key, StatusCopy};
use super::op::{Body, Value, ZERO};
use super::script::{Actor, Borne, Inlined, Local, Own};
use super::{Depth, Linker, Stage};
use crate::program::{FALLEN, JobId, Lane, MAX_CAPTURES, Service, Site, TriggerId};
use by_address::ByAddress;
use liza_lang::ir::{Expr, ExprKind, Script, When};
use liza_lang::math::Compare;
use liza_lang::{Type, text};
use liza_rules::Holder;
use smallvec::SmallVec;

/// Each comment lists the arguments.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Task<'a> {
    Setup,
    /// Raises `start`.
    Start,
    /// Runs `game.start`.
    Begin,
    Knockout,
    Wave {
        side: usize,
        wave: usize,
    },
    End,
    Probe(usize),
    /// unit
    Meter(usize),
    /// bearer
    Tick(StatusCopy),
    /// bearer
    Expire(StatusCopy),
    /// bearer, the event's values
    Trigger(StatusCopy, usize),
    /// unit
    Policy,
    /// unit
    Menu,
    /// unit
    Perform,
    /// caster, the target if it is aimed, the variables in `with`
    Cast {
        ability: usize,
        is_aimed: bool,
        with: Vec<usize>,
    },
    /// caster, target, number, whether it is the last, moment
    Hit(usize),
    /// caster, target
    Finish(usize),
    /// unit, killer
    Death {
        ability: Option<usize>,
        origin: Option<Holder>,
    },
    /// unit
    Bury,
    /// source, the caster or bearer, the last stacks, the captures
    Block(Block<'a>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Block<'a> {
    queue: ByAddress<&'a Expr>,
    script: ByAddress<&'a Script>,
    routine: Option<usize>,
    ability: Option<usize>,
    origin: Option<Holder>,
    owner: Owner,
}

/// An [`Own`] without its values.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Owner {
    Nothing,
    Cast(usize),
    Status { what: StatusCopy, has_ended: bool },
}

#[derive(Clone, Copy)]
pub(super) enum Argument {
    Unit(Value),
    /// One of few values, so a constant is worth a job of its own.
    Id(Value),
    Number(Value),
}

impl Argument {
    pub fn of(ty: Type, value: Value) -> Self {
        match ty {
            Type::Unit => Self::Unit(value),
            Type::Number => Self::Number(value),
            _ => Self::Id(value),
        }
    }

    fn value(self) -> Value {
        let (Self::Unit(value) | Self::Id(value) | Self::Number(value)) = self;
        value
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct JobKey<'a> {
    task: Task<'a>,
    /// The bits of each argument that is built in; the others are passed.
    fixed: SmallVec<[Option<u64>; 4]>,
    /// It runs only once deaths are settled and the fight is known to go on.
    is_settled: bool,
}

impl JobKey<'_> {
    pub fn is_block_of(&self, status: StatusCopy) -> bool {
        matches!(self.task, Task::Block(Block { owner: Owner::Status { what, .. }, .. }) if what == status)
    }
}

/// How many arguments with two possible units may each double a job.
const MAX_SPLITS: usize = 2;

impl<'a> Linker<'a> {
    pub(super) fn entry(&mut self, task: Task<'a>) -> JobId {
        self.job(task, false, &[]).0
    }

    /// A job that the scheduler starts, passing the row.
    pub(super) fn job_for(&mut self, task: Task<'a>, row: usize) -> JobId {
        self.job(task, true, &[Argument::Unit(row.into())]).0
    }

    /// The job, and the arguments that it must be passed.
    fn job(&mut self, task: Task<'a>, is_settled: bool, arguments: &[Argument]) -> (JobId, Vec<Value>) {
        let (mut fixed, mut passed) = (SmallVec::new(), Vec::new());
        for argument in arguments {
            let value = self.simplest(argument.value());
            let is_fixed = matches!((argument, self.plain), (Argument::Id(_), _) | (Argument::Unit(_), false));
            let constant = value.constant().filter(|_| is_fixed);
            fixed.push(constant.map(f64::to_bits));
            passed.extend(constant.is_none().then_some(value));
        }
        let key = JobKey { task, fixed, is_settled };
        let known: Vec<_> = passed.iter().map(|it| if self.plain { Known::Any } else { self.known(*it) }).collect();
        match self.facts.arguments.get_mut(&key) {
            Some(earlier) => {
                for (earlier, known) in earlier.iter_mut().zip(known) {
                    self.learnt |= std::mem::replace(earlier, earlier.or(known)) != *earlier;
                }
            }
            None => drop(self.facts.arguments.insert(key.clone(), known)),
        }
        (self.pass.jobs.insert_full(key).0 as JobId, passed)
    }

    pub(super) fn queue(&mut self, lane: Lane, task: Task<'a>, arguments: &[Argument]) {
        self.queue_split(lane, &[], &task, arguments, MAX_SPLITS);
    }

    pub(super) fn queue_after(&mut self, seconds: Value, task: Task<'a>, arguments: &[Argument]) {
        self.queue_split(Lane::Clock, &[seconds, self.actor.source], &task, arguments, MAX_SPLITS);
    }

    fn queue_split(&mut self, lane: Lane, timing: &[Value], task: &Task<'a>, arguments: &[Argument], splits: usize) {
        if self.is_unreachable() {
            return;
        }
        let is_either = |it: &&Argument| matches!(it, Argument::Unit(unit) if self.rows_of(*unit).len() == 2);
        if let Some(unit) = arguments.iter().find(is_either).filter(|_| splits > 0 && !self.plain).map(|it| it.value())
        {
            let rows = self.rows_of(unit).iter();
            return self.switch(unit, rows, |this, _| this.queue_split(lane, timing, task, arguments, splits - 1));
        }
        let (job, passed) = self.job(task.clone(), matches!(lane, Lane::Step | Lane::Clock), arguments);
        for inlined in self.inlined.clone() {
            if let Inlined::Trigger { status, index, bearer } = inlined {
                self.learnt |= self.facts.spawning.insert((status, index));
                self.call(Service::Link(TriggerId { status: status as u32, index: index as u32 }), &[bearer]);
            }
        }
        self.call(Service::Queue { job, lane }, &[timing, &passed].concat());
    }

    pub(super) fn queue_block(&mut self, queue: &'a Expr, when: &'a When, captures: &[usize]) {
        if captures.len() > MAX_CAPTURES {
            return self.refuse(text!(
                "this queued block keeps more than the limit of {MAX_CAPTURES} values",
                "este bloque en cola guarda más del límite de {MAX_CAPTURES} valores"
            ));
        }
        let seconds = if let When::After(seconds) = when { self.value(seconds) } else { ZERO };
        let (script, routine) = (self.frame().script, self.frame().routine);
        let Actor { source, ability, origin, own } = self.actor;
        let (owner, unit, stacks) = match own {
            Own::Cast { ability, caster } if routine.is_none() => (Owner::Cast(ability), caster, None),
            Own::Status(Borne { what, bearer, last_stacks }) if routine.is_none() => {
                (Owner::Status { what, has_ended: last_stacks.is_some() }, bearer, last_stacks)
            }
            _ => (Owner::Nothing, ZERO, None),
        };
        let mut arguments =
            vec![Argument::Unit(source), Argument::Unit(unit), stacks.map_or(Argument::Id(ZERO), Argument::Number)];
        arguments.extend(captures.iter().map(|local| Argument::of(script.locals[*local].ty, self.local(*local))));
        let task =
            Task::Block(Block { queue: ByAddress(queue), script: ByAddress(script), routine, ability, origin, owner });
        match when {
            When::Later => self.queue(Lane::Reaction, task, &arguments),
            When::Then => self.queue(Lane::Step, task, &arguments),
            When::After(_) => {
                let seconds = self.finite(seconds);
                self.queue_after(seconds, task, &arguments);
            }
        }
    }

    fn run_block(&mut self, block: &Block<'a>, values: &[Value]) {
        let Block { queue: ByAddress(queue), script: ByAddress(script), routine, ability, origin, owner } = *block;
        let (ExprKind::Queue { captures, body, .. }, &[source, unit, stacks, ref captured @ ..]) =
            (&queue.kind, values)
        else {
            unreachable!("`queue_block` made this job")
        };
        let own = match owner {
            Owner::Nothing => Own::Nothing,
            Owner::Cast(ability) => Own::Cast { ability, caster: unit },
            Owner::Status { what, has_ended } => {
                Own::Status(Borne { what, bearer: unit, last_stacks: has_ended.then_some(stacks) })
            }
        };
        let mut locals = vec![Local::Value(ZERO); script.locals.len()];
        captures.iter().zip(captured).for_each(|(local, value)| locals[*local] = Local::Value(*value));
        self.site.span = queue.span;
        self.acting(Actor { source, ability, origin, own }, |this| this.run_part(script, routine, locals, body));
    }

    pub(super) fn lower(&mut self, key: &JobKey<'a>) -> Body {
        self.draft = Draft::new(self.facts.arguments[key].clone());
        self.site = Site { span: self.rules.game.about.span, nest: None };
        self.actor = Actor::unit(self.roster.field.into());
        (self.depth, self.stage) = (Depth { copies: 1, ..Depth::default() }, Stage::Running);
        let mut passed = (0..).map(Value::Temp);
        let value =
            |fixed: &Option<u64>| fixed.map(|bits| Value::Const(f64::from_bits(bits))).or_else(|| passed.next());
        let values: Vec<Value> = key.fixed.iter().filter_map(value).collect();
        if key.is_settled {
            self.assume_sides_stand();
        }
        self.lower_task(&key.task, &values);
        self.stop();
        std::mem::take(&mut self.draft).finish(key.is_settled)
    }

    /// Between two sides, the fight would be over if a side's only unit had fallen.
    fn assume_sides_stand(&mut self) {
        for side in (1..=2).filter(|_| self.scenario.sides.len() == 2) {
            if let Some(row) = self.roster.mainstays(side).only()
                && let Known::Const(state) = self.ever(Key::State, row).given(|state| state != FALLEN)
            {
                let column = self.column(Key::State);
                self.hold(Spot::Cell { column, row: row.into() }, state.into());
            }
        }
    }

    fn lower_task(&mut self, task: &Task<'a>, values: &[Value]) {
        let game = &self.rules.game;
        let first = values.first().copied().unwrap_or(ZERO);
        match *task {
            Task::Setup => self.set_up(),
            Task::Start => self.raise_start(),
            Task::Begin => self.run_if_any(&game.start, &[]),
            Task::Knockout => self.check_knockout(),
            Task::Wave { side, wave } => self.bring_wave(side, wave),
            Task::End => self.run_if_any(&game.end, &[]),
            Task::Probe(probe) => {
                let others: Vec<Value> = self.roster.units.iter().skip(1).map(Value::from).collect();
                // With no units, the first row is the field's.
                let value = self.acting(Actor::unit(1.into()), |this| this.run(&this.linking.probes[probe], &others));
                self.call(Service::Give, &[value]);
            }
            Task::Meter(clock) => self.fill_meter(first, clock),
            Task::Tick(what) => self.if_borne(what, first, Self::tick_on_meter),
            Task::Expire(what) => self.if_borne(what, first, |this, borne| this.end_status(borne, true)),
            Task::Trigger(what, index) => {
                self.react(Borne { what, bearer: first, last_stacks: None }, index, &values[1..])
            }
            Task::Policy => self.for_its_row(first, Self::follow_policy),
            Task::Menu => self.for_its_row(first, Self::list_choices),
            Task::Perform => self.perform(first),
            Task::Cast { ability, is_aimed, ref with } => {
                let (target, given) = values[1..].split_at(usize::from(is_aimed));
                let with: Vec<_> = with.iter().copied().zip(given.iter().copied()).collect();
                self.cast_from_script(ability, first, target.first().copied(), &with);
            }
            Task::Hit(ability) => self.land_hit(ability, values),
            Task::Finish(ability) => self.finish_cast(ability, first, values[1]),
            Task::Death { ability, origin } => {
                self.acting(Actor { source: values[1], ability, origin, own: Own::Nothing }, |this| this.die(first));
            }
            Task::Bury => self.block(|this, out| {
                this.need_state(first, FALLEN, out);
                this.bury(first);
            }),
            Task::Block(ref block) => self.run_block(block, values),
        }
    }

    fn for_its_row(&mut self, unit: Value, body: fn(&mut Self, usize)) {
        self.when(unit, Compare::Unequal, ZERO, |this| {
            this.switch(unit, (this.rows_of(unit) & this.roster.units).iter(), body);
        });
    }
}
