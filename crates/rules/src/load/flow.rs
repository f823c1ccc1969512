//! What frames a fight: the game's own section, tallies, endings, policies and what is legal.

use super::about::{about, built_in, taken, things};
use super::{Scripts, named, unit};
use crate::tree::Node;
use crate::{About, Fallback, Feed, Game, Loaded, Policy, Requirement, SlotGroup, Tally};
use liza_lang::ir::Script;
use liza_lang::{Diagnostic, Power, Scope, Type, Vocabulary, text};

pub(crate) const MAX_SLOTS: usize = 64;

const GAME_KEYS: [&str; 14] = [
    "mode",
    "tags",
    "round",
    "limit",
    "timeline",
    "between_waves",
    "ties",
    "policy",
    "abilities",
    "setup",
    "start",
    "knockout",
    "at_limit",
    "end",
];

pub(super) fn game(root: &Node, id: &str, policies: &[Policy], scripts: &mut Scripts) -> Loaded<Game> {
    let (node, words) = (root.need("game")?, scripts.words);
    let about = about(id, node, &GAME_KEYS)?;
    let named_round = node.need("round")?;
    let round = unit::clock_named(named_round, words)?;
    if !(words.clocks[round].is_counter && words.clocks[round].on_field) {
        let message = text!(
            "the round must be a counter of the field: a clock with `of = \"field\"` and no `every`",
            "la ronda debe ser un contador del campo: un reloj con `of = \"field\"` y sin `every`"
        );
        return Err(Diagnostic::at(named_round.span, message));
    }
    let policy = |it| named(it, crate::Kind::Policy.noun(), policies.iter().map(|policy| &policy.about.id));
    let ability = |it| named(it, crate::Kind::Ability.noun(), words.abilities.keys());
    let action = Scope::action();
    Ok(Game {
        about,
        round,
        limit: scripts.optional(node, "limit", &Scope::new(Power::Read, Type::Number))?,
        real_time: node.read("timeline", |it| it.choice(&[("turn", false), ("real", true)]))?.unwrap_or(false),
        between_waves: scripts.optional(node, "between_waves", &Scope::new(Power::Read, Type::Number))?,
        ties_by_lot: node.read("ties", |it| it.choice(&[("lot", true), ("listed", false)]))?.unwrap_or(true),
        policy: node.read("policy", policy)?.unwrap_or(0),
        abilities: node.list("abilities").iter().map(ability).collect::<Loaded<_>>()?,
        setup: scripts.optional(node, "setup", &action)?,
        start: scripts.optional(node, "start", &action)?,
        knockout: scripts.optional(node, "knockout", &action)?,
        at_limit: scripts.optional(node, "at_limit", &action)?,
        end: scripts.optional(node, "end", &action)?,
    })
}

pub(super) fn tallies(root: &Node, words: &mut Vocabulary) -> Loaded<Vec<Tally>> {
    let own = |id, name| Tally {
        about: built_in(id, name),
        feed: None,
        per: None,
        share: false,
        percent: false,
        mark: None,
        strong: false,
        color: None,
        untold: true,
        quiet: true,
    };
    let mut tallies = vec![
        own("casts", text!("Casts", "Usos")),
        own("triggers", text!("Triggers", "Activaciones")),
        own("applied", text!("Applied", "Aplicado")),
        own("uptime", text!("Uptime", "Tiempo activo")),
    ];
    words.tallies = tallies.iter().map(|tally| tally.about.id.clone()).collect();
    let declared = things(root, "tally")?;
    if let Some((id, node)) = declared.iter().find(|(id, _)| !words.tallies.insert(id.to_string())) {
        return Err(taken(id, node));
    }
    for (id, node) in declared {
        let keys: &[&str] =
            &["per", "share", "percent", "quiet", "mark", "strong", "color", "pool", "counts", "credit"];
        if node.flag("share")?
            && let Some(per) = node.given("per")
        {
            let message = text!(
                "a tally cannot have both `per` and `share`",
                "un recuento no puede tener a la vez `per` y `share`"
            );
            return Err(Diagnostic::at(per.key, message));
        }
        tallies.push(Tally {
            about: about(id, node, if node.given("pool").is_some() { keys } else { &keys[..8] })?,
            feed: node.read("pool", |pool| feed(node, pool, words))?,
            per: node.read("per", |per| named(per, crate::Kind::Tally.noun(), words.tallies.iter()))?,
            share: node.flag("share")?,
            percent: node.flag("percent")? || node.flag("share")?,
            color: node.read("color", color)?,
            mark: node.read("mark", Node::text)?,
            strong: node.flag("strong")?,
            untold: node.flag("quiet")?,
            quiet: node.flag("quiet")?,
        });
    }
    for base in tallies.iter().filter_map(|tally| tally.per).collect::<Vec<_>>() {
        tallies[base].quiet = false;
    }
    Ok(tallies)
}

fn color(node: &Node) -> Loaded<String> {
    let color = node.string()?;
    match color.strip_prefix('#') {
        Some(digits) if digits.len() == 6 && digits.bytes().all(|it| it.is_ascii_hexdigit()) => Ok(color.into()),
        _ => Err(Diagnostic::at(
            node.span,
            text!("write a colour as in `#ff8800`", "escribe el color como en `#ff8800`"),
        )),
    }
}

fn feed(node: &Node, pool: &Node, words: &Vocabulary) -> Loaded<Feed> {
    let counts = [
        ("lost", (false, false)),
        ("gained", (true, false)),
        ("excess_lost", (false, true)),
        ("excess_gained", (true, true)),
    ];
    let (gains, excess) = node.need("counts")?.choice(&counts)?;
    let credits_target = node.read("credit", |it| it.choice(&[("source", false), ("target", true)]))?.unwrap_or(false);
    Ok(Feed { pool: unit::pool_named(pool.string()?, pool.span, words)?, gains, excess, credits_target })
}

pub(super) fn endings(root: &Node, words: &mut Vocabulary) -> Loaded<Vec<About>> {
    let mut endings = vec![
        built_in("knockout", text!("knockout", "fuera de combate")),
        built_in("limit", text!("round limit", "límite de rondas")),
    ];
    for (id, node) in things(root, "ending")? {
        let ending = about(id, node, &[])?;
        match endings.iter_mut().find(|known| known.id == id) {
            Some(renamed) => *renamed = ending,
            None => endings.push(ending),
        }
    }
    words.endings = endings.iter().map(|ending| ending.id.clone()).collect();
    Ok(endings)
}

pub(super) fn policies(root: &Node, scripts: &mut Scripts) -> Loaded<Vec<Policy>> {
    let own =
        |id, name, otherwise| Policy { about: built_in(id, name), preferences: Vec::new(), score: None, otherwise };
    let mut policies = vec![
        own("first", text!("First ready", "La primera disponible"), Fallback::First),
        own("random", text!("Random", "Al azar"), Fallback::Random),
        own("pass", text!("Pass", "Pasar"), Fallback::Pass),
    ];
    let scope = Scope::new(Power::Roll, Type::Bool);
    for (id, node) in things(root, "policy")? {
        if policies.iter().any(|policy| policy.about.id == id) {
            return Err(taken(id, node));
        }
        let fallbacks = [("first", Fallback::First), ("random", Fallback::Random), ("pass", Fallback::Pass)];
        let policy = Policy {
            about: about(id, node, &["prefer", "highest", "otherwise"])?,
            preferences: node.list("prefer").iter().map(|it| scripts.check(it, &scope)).collect::<Loaded<_>>()?,
            score: scripts.optional(node, "highest", &Scope::new(Power::Roll, Type::Number))?,
            otherwise: node.read("otherwise", |it| it.choice(&fallbacks))?.unwrap_or(Fallback::First),
        };
        keeps_choices_hidden(policy.preferences.iter().chain(&policy.score))?;
        policies.push(policy);
    }
    Ok(policies)
}

/// Units that decide together must not see each other's choice.
pub(super) fn keeps_choices_hidden<'a>(deciding: impl IntoIterator<Item = &'a Script>) -> Loaded<()> {
    let message = || {
        text!("`choice` cannot be read while units decide", "`choice` no se puede leer mientras las unidades deciden")
    };
    deciding
        .into_iter()
        .find(|script| script.uses.reads_choice)
        .map_or(Ok(()), |script| Err(Diagnostic::at(script.body.span, message())))
}

pub(super) fn slots(root: &Node, scripts: &mut Scripts) -> Loaded<Vec<SlotGroup>> {
    let words = scripts.words;
    let group = |(id, node): (&str, &Node)| {
        let about = about(id, node, &["holds", "count", "fixed", "values", "legal"])?;
        let holds_abilities = node.need("holds")?.choice(&[("abilities", true), ("equipment", false)])?;
        let (ty, shared) =
            if holds_abilities { (Type::Ability, &words.ability_values) } else { (Type::Status, &words.status_values) };
        let single = shared.iter().filter(|(_, shape)| !shape.list).map(|(name, _)| name);
        let what = || text!("shared value (see `[defaults]`)", "el valor común (mira `[defaults]`)");
        let value = |it: &Node| named(it, what(), single.clone()).and(it.string().map(String::from));
        Ok(SlotGroup {
            about,
            holds_abilities,
            count: node.need("count")?.whole(0..=MAX_SLOTS)?,
            fixed: node.flag("fixed")?,
            values: node.list("values").iter().map(value).collect::<Loaded<_>>()?,
            legal: node.list("legal").iter().map(|it| requirement(it, Some(ty), scripts)).collect::<Loaded<_>>()?,
        })
    };
    things(root, "slots")?.into_iter().map(group).collect()
}

/// `item` is the type of what a slot holds, for a condition on slots.
pub(super) fn requirement(node: &Node, item: Option<Type>, scripts: &mut Scripts) -> Loaded<Requirement> {
    node.allow(&["if", "reason", "of"][..if item.is_some() { 2 } else { 3 }])?;
    let scope = item.into_iter().fold(Scope::new(Power::Read, Type::Bool), |scope, ty| scope.with("item", ty));
    Ok(Requirement {
        holds: scripts.check(node.need("if")?, &scope)?,
        reason: node.need("reason")?.text()?,
        per_unit: node.read("of", |of| of.choice(&[("unit", true), ("field", false)]))?.unwrap_or(false),
    })
}
