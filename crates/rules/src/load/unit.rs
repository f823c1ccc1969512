//! What a unit is made of: stats, pools, variables and clocks.

use super::about::{about, built_in, named_entries, taken, things};
use super::{Scripts, value};
use crate::tree::Node;
use crate::{Clock, Loaded, Meter, Pool, Setting, Stat, Status, Variable};
use liza_lang::ir::{Mention, Script};
use liza_lang::{Builtin, ClockShape, Diagnostic, Member, Power, Scope, Span, Type, Vocabulary, text};

const STAT_KEYS: [&str; 3] = ["formula", "finish", "hidden"];

pub(super) struct Members<'a> {
    /// The pools' maximums first, then the other stats.
    stats: Vec<(Setting, &'a Node)>,
    pools: usize,
    variables: Vec<Variable>,
}

impl<'a> Members<'a> {
    pub fn declare(root: &'a Node, words: &mut Vocabulary) -> Loaded<Self> {
        let mut stats = Vec::new();
        for (id, node) in things(root, "pool")? {
            add_member(id, node, Member::Pool(stats.len()), Type::Number, words)?;
            add_member(&format!("max_{id}"), node, Member::Stat(stats.len()), Type::Number, words)?;
            stats.push((value::setting(id, node, &[&STAT_KEYS[..], &["vital", "start"]].concat(), words)?, node));
        }
        let pools = stats.len();
        for (id, node) in named_entries(root, "stat")? {
            let setting = value::setting(id, node, &STAT_KEYS, words)?;
            add_member(id, node, Member::Stat(stats.len()), setting.ty, words)?;
            stats.push((setting, node));
        }
        let variables = value::variables(root, "variable", true, words)?;
        for (index, Variable { id, ty, per_target, .. }) in variables.iter().enumerate() {
            let member = if *per_target { Member::PerTarget(index) } else { Member::Variable(index) };
            add_member(id, root.need("variable")?.need(id)?, member, *ty, words)?;
        }
        words.clocks.insert("seconds".into(), ClockShape { is_counter: false, on_field: true });
        for (id, node) in things(root, "clock")? {
            let on_field = node.read("of", |of| of.choice(&[("unit", false), ("field", true)]))?.unwrap_or(false);
            let (index, is_counter) = (words.clocks.len(), node.given("every").is_none());
            add_member(
                id,
                node,
                if is_counter { Member::Count(index) } else { Member::Progress(index) },
                Type::Number,
                words,
            )?;
            if words.clocks.insert(id.into(), ClockShape { is_counter, on_field }).is_some() {
                return Err(taken(id, node));
            }
        }
        Ok(Self { stats, pools, variables })
    }

    pub fn finish(self, scripts: &mut Scripts) -> Loaded<(Vec<Stat>, Vec<Pool>, Vec<Variable>)> {
        let starting = Scope::new(Power::Read, Type::Number).with("unit", Type::Unit);
        let pool = |(max, (_, node)): (usize, &(_, &Node))| {
            Ok(Pool { max, vital: node.flag("vital")?, start: scripts.optional(node, "start", &starting)? })
        };
        let pools = self.stats[..self.pools].iter().enumerate().map(pool).collect::<Loaded<_>>()?;
        let stat = |(setting, node): (Setting, &Node)| {
            crate::grouping::check_written(&setting, node.get("default").unwrap_or(node), scripts.sources)?;
            let scope = Scope::new(Power::Formula, setting.ty).with("unit", Type::Unit);
            let formula = scripts.optional(node, "formula", &scope)?;
            let finish = scripts.optional(node, "finish", &scope.with("value", setting.ty))?;
            Ok(Stat { setting, formula, finish, hidden: node.flag("hidden")? })
        };
        Ok((self.stats.into_iter().map(stat).collect::<Loaded<_>>()?, pools, self.variables))
    }
}

fn add_member(id: &str, node: &Node, member: Member, ty: Type, words: &mut Vocabulary) -> Loaded<()> {
    let is_taken =
        Builtin::takes_member(id) || matches!(id, "preset" | "policy" | "equip" | "abilities" | "equipment" | "at");
    if is_taken {
        return Err(taken(id, node));
    }
    match words.members.insert(id.into(), (member, ty)) {
        Some(_) => Err(taken(id, node).help(text!(
            "a stat, a pool, a variable and a clock cannot share an id: keep one `{id}`",
            "un atributo, una reserva, una variable y un reloj no pueden compartir id: deja un solo `{id}`"
        ))),
        None => Ok(()),
    }
}

pub(super) fn clocks(root: &Node, scripts: &mut Scripts) -> Loaded<Vec<Clock>> {
    let formula = |gives| Scope::new(Power::Formula, gives).with("unit", Type::Unit);
    let second = Meter {
        every: scripts.implied("1", root.span, &formula(Type::Number))?,
        runs_while: None,
        full: None,
        quiet: true,
    };
    let mut clocks =
        vec![Clock { about: built_in("seconds", text!("seconds", "segundos")), on_field: true, meter: Some(second) }];
    for (id, node) in things(root, "clock")? {
        let meter = node.read("every", |every| {
            Ok(Meter {
                every: scripts.check(every, &formula(Type::Number))?,
                runs_while: scripts.optional(node, "while", &formula(Type::Bool))?,
                full: scripts.optional(node, "do", &Scope::action().with("unit", Type::Unit))?,
                quiet: node.flag("quiet")?,
            })
        })?;
        let keys: &[&str] = if meter.is_some() { &["of", "every", "while", "do", "quiet"] } else { &["of", "every"] };
        clocks.push(Clock { about: about(id, node, keys)?, on_field: scripts.words.clocks[id].on_field, meter });
    }
    Ok(clocks)
}

pub(super) fn clock_named(node: &Node, words: &Vocabulary) -> Loaded<usize> {
    super::named(node, text!("clock", "el reloj"), words.clocks.keys())
}

pub(super) fn pool_named(name: &str, span: Span, words: &Vocabulary) -> Loaded<usize> {
    if let Some((Member::Pool(pool), _)) = words.members.get(name) {
        return Ok(*pool);
    }
    let pools = words.members.iter().filter(|(_, (member, _))| matches!(member, Member::Pool(_)));
    Err(Diagnostic::unknown(span, &text!("pool", "la reserva"), name, pools.map(|(name, _)| name.as_str())))
}

/// A pool's name stands for its maximum.
pub(super) fn number_stat_named(name: &str, span: Span, words: &Vocabulary) -> Loaded<usize> {
    if let Some((Member::Stat(stat) | Member::Pool(stat), Type::Number)) = words.members.get(name) {
        return Ok(*stat);
    }
    let stats = words.members.iter().filter(|(_, it)| matches!(it, (Member::Stat(_), Type::Number)));
    Err(Diagnostic::unknown(
        span,
        &text!("numeric stat", "el atributo numérico"),
        name,
        stats.map(|(name, _)| name.as_str()),
    ))
}

/// Orders the stats so that each comes after those that its formulas and modifiers read.
pub(super) fn stat_order(stats: &[Stat], statuses: &[Status]) -> Loaded<Vec<usize>> {
    let own = stats
        .iter()
        .enumerate()
        .flat_map(|(index, stat)| stat.formula.iter().chain(&stat.finish).map(move |it| (index, it)));
    let modifiers =
        statuses.iter().flat_map(|status| &status.modifiers).map(|modifier| (modifier.stat, &modifier.amount));
    let mut needs: Vec<Vec<(usize, &Script)>> = vec![Vec::new(); stats.len()];
    for (stat, script) in own.chain(modifiers) {
        let read = script
            .uses
            .mentions
            .iter()
            .filter_map(|mention| if let Mention::Stat(read) = mention { Some((*read, script)) } else { None });
        needs[stat].extend(read);
    }
    let (mut order, mut placed) = (Vec::new(), vec![false; stats.len()]);
    while let Some(mut stuck) = placed.iter().position(|placed| !placed) {
        let before = order.len();
        for stat in stuck..stats.len() {
            if !placed[stat] && needs[stat].iter().all(|(read, _)| placed[*read]) {
                placed[stat] = true;
                order.push(stat);
            }
        }
        if order.len() == before {
            // Following unplaced stats for long enough must end inside the circle.
            let mut span = stats[stuck].about().span;
            for _ in 0..stats.len() {
                if let Some((read, script)) = needs[stuck].iter().find(|(read, _)| !placed[*read]) {
                    (stuck, span) = (*read, script.body.span);
                }
            }
            let id = &stats[stuck].about().id;
            let message = text!(
                "the stat `{id}` ends up depending on itself",
                "el atributo `{id}` acaba dependiendo de sí mismo"
            );
            let help = text!(
                "to scale a stat by itself, use `percent` or `multiply`",
                "para escalar un atributo, usa `percent` o `multiply`"
            );
            return Err(Diagnostic::at(span, message).help(help));
        }
    }
    Ok(order)
}
