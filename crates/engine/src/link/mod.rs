//! Compiles a scenario and its rules into a [`Program`].
//!
//! Everything but scheduling, dice and tallies is written out as code here, with procedures and `before` triggers
//! inlined. Linking starts by assuming that nothing ever changes, lowers every job that can run, and repeats with what
//! those jobs turned out to do until a pass learns nothing new. What still holds then has been folded away.

mod aiming;
mod apply;
mod assemble;
mod board;
mod builtin;
mod casts;
mod clocks;
mod encode;
mod expression;
mod flow;
mod ground;
mod groups;
mod jobs;
mod known;
mod life;
mod live;
mod memory;
mod moves;
pub(crate) mod op;
mod policy;
mod pools;
mod record;
pub(crate) mod registers;
mod roster;
mod script;
mod select;
mod setup;
mod shortcuts;
mod stats;
mod statuses;
mod summons;
mod tabulate;
mod tidy;
mod triggers;
mod values;
mod waves;

pub(crate) use assemble::Layout;
pub(crate) use casts::caster_state;
pub(crate) use values::item_at;

use crate::Linking;
use crate::program::{Entries, Program, Site, Tables};
use flow::Draft;
use indexmap::IndexSet;
use jobs::{JobKey, Task};
use known::{Known, Set};
use liza_lang::ir::Mention;
use liza_lang::{Diagnostic, Text, text};
use liza_rules::{Error, Holder, Rules, SECONDS, Scenario};
use memory::Columns;
use op::Body;
use roster::Roster;
use rustc_hash::FxHashMap;
use script::{Actor, Frame, Inlined};
use std::collections::{BTreeMap, BTreeSet};

const MAX_WORK: usize = 2_000_000;

/// How much of a fight is linked, besides the probes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extent {
    Nothing,
    /// The setup, as far as it takes to refuse a scenario.
    Requirements,
    Whole,
}

pub(crate) fn link(scenario: &Scenario, linking: &Linking, extent: Extent) -> Result<Program, Error> {
    let located = |diagnostic| scenario.rules.sources.error(diagnostic);
    let mut linker = Linker::new(scenario, linking, extent);
    linker.roster.cells = scenario.starting_cells()?;
    loop {
        let bodies = linker.lower_all().map_err(located)?;
        if !linker.learnt {
            return linker.assemble(bodies).map_err(located);
        }
    }
}

struct Linker<'a> {
    scenario: &'a Scenario,
    rules: &'a Rules,
    linking: &'a Linking,
    plain: bool,
    extent: Extent,
    roster: Roster<'a>,
    columns: Columns,
    facts: Facts<'a>,
    /// Whether this pass has added to the facts or to what a column may hold.
    learnt: bool,
    pass: Pass<'a>,
    failure: Option<Diagnostic>,

    draft: Draft,
    site: Site,
    actor: Actor,
    frame: Option<Frame<'a>>,
    /// What the code being written is inside of, outermost first.
    inlined: Vec<Inlined>,
    depth: Depth,
    stage: Stage,
    /// The start of the setup is played here, once, and its writes go straight into the first memory of every fight.
    rehearsing: bool,
}

/// What may happen in some fight. It only ever grows.
#[derive(Default)]
struct Facts<'a> {
    /// Who may bear each copy of each status.
    bearers: BTreeMap<(usize, usize), Set>,
    /// Statuses that may be given a duration.
    timed: BTreeSet<usize>,
    /// Who may have each ability on cooldown.
    cooling: BTreeMap<usize, Set>,
    /// Whose rolls of each name and origin may be uncertain.
    rolling: FxHashMap<(&'a str, Option<Holder>), Set>,
    /// Triggers that may queue a job.
    spawning: BTreeSet<(usize, usize)>,
    /// The abilities and statuses that a value may stand for.
    named: BTreeSet<Mention>,
    /// What each table may give.
    entries: FxHashMap<usize, Known>,
    arguments: FxHashMap<JobKey<'a>, Vec<Known>>,
}

/// What one pass builds.
#[derive(Default)]
struct Pass<'a> {
    jobs: IndexSet<JobKey<'a>, rustc_hash::FxBuildHasher>,
    entries: Entries,
    tables: Tables,
    streams: IndexSet<(&'a str, Option<Holder>)>,
    timers: IndexSet<clocks::Timed>,
    involved: BTreeSet<Mention>,
    /// The position of each named list among the program's lists.
    lists: FxHashMap<*const [f64], usize>,
    /// For each stat, the rows whose value a script may read.
    stats_read: BTreeMap<usize, Set>,
    work: usize,
}

#[derive(Clone, Copy, Default)]
struct Depth {
    expressions: usize,
    selectors: usize,
    /// How many times unrolling has already multiplied the code being written.
    copies: usize,
    /// Formulas and policies, whose `let`s are not logged.
    quiet: usize,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Stage {
    /// There are no pools yet.
    Dressing,
    /// Full pools stay full, and no meter runs.
    SettingUp,
    Running,
}

impl<'a> Linker<'a> {
    fn new(scenario: &'a Scenario, linking: &'a Linking, extent: Extent) -> Self {
        let roster = Roster::of(scenario);
        Self {
            scenario,
            rules: &scenario.rules,
            linking,
            plain: linking.plain,
            extent,
            actor: Actor::unit(roster.field.into()),
            roster,
            columns: Columns::default(),
            facts: Facts::default(),
            learnt: false,
            pass: Pass::default(),
            failure: None,
            draft: Draft::default(),
            site: Site { span: scenario.rules.game.about.span, nest: None },
            frame: None,
            inlined: Vec::new(),
            depth: Depth::default(),
            stage: Stage::Running,
            rehearsing: false,
        }
    }

    fn lower_all(&mut self) -> Result<Vec<Body>, Diagnostic> {
        (self.pass, self.learnt) = (Pass::default(), false);
        self.pass.entries.policies = vec![None; self.roster.rows];
        self.pass.entries.menus = vec![None; self.roster.rows];
        self.columns.rewind();
        self.timer(clocks::Timed::Meter(SECONDS));
        self.name_starting_values();
        self.expect_summons();
        if self.extent != Extent::Nothing {
            // The setup comes first, since its rehearsal gives the other jobs their starting values.
            self.pass.entries.setup = Some(self.entry(Task::Setup));
        }
        if self.extent == Extent::Whole {
            self.pass.entries.knockout = Some(self.entry(Task::Knockout));
            self.pass.entries.end = self.rules.game.end.as_ref().map(|_| self.entry(Task::End));
        }
        self.pass.entries.probes = (0..self.linking.probes.len()).map(|probe| self.entry(Task::Probe(probe))).collect();
        let mut bodies = Vec::new();
        while let Some(key) = self.pass.jobs.get_index(bodies.len()).cloned() {
            bodies.push(self.lower(&key));
            self.failure.take().map_or(Ok(()), Err)?;
        }
        Ok(bodies)
    }

    fn spend(&mut self) {
        self.pass.work += 1;
        if self.pass.work > MAX_WORK {
            self.refuse(text!(
                "the scripts of this scenario, inlined, pass the limit of {MAX_WORK} operations",
                "los scripts de este escenario, expandidos, superan el límite de {MAX_WORK} operaciones"
            ));
        }
    }

    /// Lowering unwinds quickly after this, since all code counts as unreachable.
    fn refuse(&mut self, message: Text) {
        self.failure.get_or_insert(Diagnostic::at(self.site.span, message));
    }

    fn stop_rehearsing(&mut self) {
        self.rehearsing = false;
    }
}

/// Adds rows to a fact, and says whether any was new.
fn widen(fact: &mut Set, rows: Set) -> bool {
    let before = std::mem::replace(fact, *fact | rows);
    before != *fact
}
