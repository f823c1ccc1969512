//! Spells deeds as the values, modifiers, triggers and scripts of one ability, item or status.

use super::document::{Ids, both_languages, list, number, set_dotted, table};
use crate::effect::{Amount, Deed, Effect, Lasts, Number, Order, Scale, Stat, When, Who};
use liza_lang::text;
use toml_edit::{InlineTable, Table, Value};

/// What holds a thing's deeds.
#[derive(Clone, Copy, PartialEq)]
pub enum Holder {
    /// A champion's ability or its passive, with the champion's AD at one star.
    Champion {
        base_ad: f64,
    },
    Item,
    Trait,
}

/// Writes one thing, and the statuses that it applies.
pub struct Writer<'a> {
    id: &'a str,
    name: &'a str,
    holder: Holder,
    status_ids: &'a mut Ids,
    values: Vec<(String, Number)>,
    assumed: Vec<String>,
    statuses: Vec<(String, Table)>,
}

impl<'a> Writer<'a> {
    pub fn new(id: &'a str, name: &'a str, holder: Holder, status_ids: &'a mut Ids) -> Self {
        Self { id, name, holder, status_ids, values: Vec::new(), assumed: Vec::new(), statuses: Vec::new() }
    }

    /// Fills in an ability, and gives the statuses that it needs.
    pub fn ability(mut self, thing: &mut Table, deeds: &[Deed]) -> Vec<(String, Table)> {
        let those = |wanted: fn(&When) -> bool| deeds.iter().filter(|it| wanted(&it.when)).cloned().collect::<Vec<_>>();
        let mut lines = self.lines(&those(|when| *when == When::Cast), "target");
        let empowered = those(|when| matches!(when, When::EmpoweredAttack { .. }));
        if let Some(When::EmpoweredAttack { seconds, .. }) = empowered.first().map(|deed| &deed.when) {
            let (id, duration) = (self.status_for("attacks", &empowered), self.duration(seconds.as_ref(), "empowered"));
            lines.push(format!("apply(source, status.{id}{duration})"));
        }
        let mut lingering = those(|when| matches!(when, When::Lingering(_)));
        if let Some(When::Lingering(seconds)) = lingering.first().map(|deed| deed.when.clone()) {
            lingering.iter_mut().for_each(|deed| deed.when = When::Every(Number::plain(1.0)));
            let (id, duration) = (self.status_for("pulse", &lingering), self.duration(Some(&seconds), "pulse"));
            lines.push(format!("apply(source, status.{id}{duration})"));
        }
        let passive = those(|when| !matches!(when, When::Cast | When::EmpoweredAttack { .. } | When::Lingering(_)));
        if !passive.is_empty() {
            set_dotted(thing, "values", "passive", format!("status.{}", self.status_for("passive", &passive)));
        }
        self.write_values(thing);
        if !lines.is_empty() {
            thing["cast"] = format!("{}\n", lines.join("\n")).into();
        }
        self.statuses
    }

    /// Fills in an item or a status, and gives the statuses that it needs.
    pub fn status(mut self, thing: &mut Table, deeds: &[Deed]) -> Vec<(String, Table)> {
        let mut modifiers: Vec<(Stat, String)> = Vec::new();
        let mut triggers: Vec<(&str, &str, InlineTable)> = Vec::new();
        let mut ticks = Vec::new();
        for group in deeds.chunk_by(|a, b| a.when == b.when) {
            match &group[0].when {
                When::Always => group.iter().for_each(|deed| self.standing(deed, &mut modifiers, &mut triggers)),
                When::Every(seconds) => ticks.push((self.value("interval", seconds), self.lines(group, "source.prey"))),
                when => triggers.push(self.trigger(when, group)),
            }
        }
        self.write_values(thing);
        if deeds.iter().any(|deed| matches!(deed.when, When::Struck(Some(_)))) {
            set_dotted(thing, "variables", "ready_at", 0);
        }
        for (stat, amount) in modifiers {
            set_dotted(thing, stat.layer, stat.id, amount);
        }
        for (moment, hook, _) in &triggers {
            let same = triggers.iter().filter(|it| it.0 == *moment && it.1 == *hook).map(|it| it.2.clone());
            match &same.collect::<Vec<_>>()[..] {
                [one] => set_dotted(thing, moment, hook, one.clone()),
                all => set_dotted(thing, moment, hook, list(all.iter().cloned())),
            }
        }
        if let Some((period, _)) = ticks.first() {
            thing["period"] = period.into();
            thing["tick"] =
                ticks.iter().flat_map(|(_, lines)| lines).map(|line| format!("{line}\n")).collect::<String>().into();
        }
        self.statuses
    }

    fn status_for(&mut self, what: &str, deeds: &[Deed]) -> String {
        let id = self.status_ids.claim(&format!("{}_{what}", self.id), "status");
        let mut status = table([("name", self.name.into())]);
        let more = Writer::new(&id, self.name, self.holder, self.status_ids).status(&mut status, deeds);
        self.statuses.extend(std::iter::once((id.clone(), status)).chain(more));
        id
    }

    fn standing(
        &mut self,
        deed: &Deed,
        modifiers: &mut Vec<(Stat, String)>,
        triggers: &mut Vec<(&str, &str, InlineTable)>,
    ) {
        match &deed.effect {
            Effect::Boost { stat, amount: (amount, scale), .. } => {
                let mut term = self.value(short_name(*stat), amount).replace("source.", "bearer.");
                if *scale == Scale::Ap && stat.id != "ap" {
                    term += " * bearer.ap / 100";
                }
                match modifiers.iter_mut().find(|(same, _)| same == stat) {
                    Some((_, sum)) => *sum += &format!(" + {term}"),
                    None => modifiers.push((*stat, term)),
                }
            }
            Effect::Slay { bonus, above } => {
                let test = format!("event.target.max_hp > {}", self.value("giant_hp", above));
                // Bonuses to damage add up, and `event.amount` already has the others.
                let bonus = self.value("bonus_to_giants", bonus);
                let script = format!("event.amount *= 1 + {bonus} / (1 + bearer.damage_amp)");
                triggers.push(("before", "damage", InlineTable::from_iter([("if", test), ("do", script)])));
            }
            _ => unreachable!("reading keeps no other effect that is always on"),
        }
    }

    fn trigger(&mut self, when: &When, deeds: &[Deed]) -> (&'static str, &'static str, InlineTable) {
        let mut trigger = InlineTable::new();
        let mut set = |key, value: Value| drop(trigger.insert(key, value));
        let (hook, target) = match when {
            When::Attack { every, .. } | When::EmpoweredAttack { every, .. } => {
                every.iter().for_each(|every| set("every", self.value("nth_attack", every).into()));
                ("attack", "event.target")
            }
            When::Damage(condition) => {
                set("if", (*condition).into());
                ("damage", "event.target")
            }
            When::LowHealth(share) => {
                set("if", format!("bearer.hp <= {} * bearer.max_hp", self.value("threshold", share)).into());
                set("limit", 1.into());
                ("hurt", "source.prey")
            }
            When::AfterCast { every } => {
                every.iter().for_each(|every| set("every", self.value("nth_cast", every).into()));
                ("cast", "event.target")
            }
            When::Struck(rest) => {
                let is_ready = if rest.is_some() { " and time >= ready_at" } else { "" };
                set("if", format!("event.cause == by_attack{is_ready}").into());
                ("hurt", "event.source")
            }
            When::Death => {
                set("limit", 1.into());
                ("death", "event.source")
            }
            _ => ("start", "pick(e in enemies lowest distance(source, e))"),
        };
        match when {
            When::Attack { chance: Some(odds), .. } => {
                set("if", format!("chance(proc, clamp({}, 0, 1))", self.value("odds", odds)).into());
            }
            When::Attack { only_if: Some(condition), .. } => set("if", (*condition).into()),
            _ => {}
        }
        let mut lines = self.lines(deeds, target);
        if let When::Struck(Some(rest)) = when {
            lines.push(format!("ready_at = time + {}", self.value("rest_seconds", rest)));
        }
        set("do", lines.join("; ").into());
        ("on", hook, trigger)
    }

    fn lines(&mut self, deeds: &[Deed], target: &str) -> Vec<String> {
        let line = |group: &[Deed]| {
            let (selector, unit) = self.selector(&group[0].who, target);
            let mut line = group.iter().map(|deed| self.call(deed, unit)).collect::<Vec<_>>().join("; ");
            if let Some(selector) = selector {
                line = format!("for u in {selector} {{ {line} }}");
            }
            match &group[0].times {
                Some(times) => format!("for i in 1..{} {{ {line} }}", self.value("times", times)),
                None => line,
            }
        };
        deeds.chunk_by(|a, b| a.who == b.who && a.times == b.times).map(line).collect()
    }

    /// The group to loop over, if there is one, and what to call each unit.
    fn selector<'t>(&mut self, who: &Who, target: &'t str) -> (Option<String>, &'t str) {
        let group = match who {
            Who::Owner => return (None, "source"),
            Who::Target => return (None, target),
            Who::RandomEnemy => "enemies take 1".into(),
            Who::AnotherEnemy => format!("enemies where u != {target} lowest distance({target}, u) take 1"),
            Who::AllEnemies => "enemies".into(),
            Who::Around { the_target, radius } => {
                let (centre, radius) =
                    (if *the_target { target } else { "source" }, self.or_assumed("radius", radius, 1.0));
                format!("enemies where distance({centre}, u) <= {radius}")
            }
            Who::Area(area) => format!("enemies where u == {target} or inside(u, {area}, {target})"),
            Who::Several(count, order) => format!("enemies{} take {}", ordered(*order), self.value("targets", count)),
            Who::WeakestAllies(count) => {
                let count = count.as_ref().map_or("1".into(), |count| self.value("friends", count));
                format!("allies lowest u.hp / u.max_hp take {count}")
            }
            Who::AllAllies => "allies".into(),
            Who::NearAllies { radius, same_row } => {
                let row = if *same_row { " and u.at.y == source.at.y" } else { "" };
                format!("allies where distance(source, u) <= {}{row}", self.or_assumed("ally_radius", radius, 2.0))
            }
        };
        (Some(group), "u")
    }

    fn call(&mut self, deed: &Deed, unit: &str) -> String {
        match &deed.effect {
            Effect::Damage { amount, kind } => {
                let procedure = if matches!(self.holder, Holder::Champion { .. }) { "blast" } else { "deal" };
                format!("{procedure}({unit}, {}, {kind})", self.sum("damage", amount, unit))
            }
            Effect::Shield { amount, seconds } => {
                let amount = self.sum("shielding", amount, unit);
                format!("shield({unit}, {amount}, {})", self.or_assumed("shield_seconds", seconds, 4.0))
            }
            Effect::Heal(amount) => format!("heal({unit}, {})", self.sum("healing", amount, unit)),
            Effect::Mana(amount) => {
                format!("gain_mana({unit}, {})", self.sum("mana_gain", &vec![amount.clone()], unit))
            }
            Effect::Revive(hp) => format!("revive({unit}, {})", self.value("revived_hp", hp)),
            Effect::Dash => format!("dash({unit})"),
            Effect::Timed { procedure, seconds } => {
                format!("{procedure}({unit}, {})", self.value(&format!("{procedure}_seconds"), seconds))
            }
            Effect::Weaken { procedure, share, seconds } => {
                let share = self.value(&format!("{procedure}_share"), share);
                let usual = if matches!(deed.when, When::Every(_)) { 1.0 } else { 4.0 };
                format!(
                    "{procedure}({unit}, {share}, {})",
                    self.or_assumed(&format!("{procedure}_seconds"), seconds, usual)
                )
            }
            Effect::Boost { stat, amount, lasts } => {
                let name = short_name(*stat);
                let amount = self.sum(name, &vec![amount.clone()], unit);
                let seconds = if let Lasts::Seconds(seconds) = lasts { Some(seconds) } else { None };
                let (id, duration) = (self.boost(*stat, lasts), self.duration(seconds, name));
                format!("apply({unit}, status.{id}, amount: {amount}{duration})")
            }
            Effect::Slay { .. } => unreachable!("reading keeps this only where it is always on"),
        }
    }

    /// A status that carries one bonus.
    fn boost(&mut self, stat: Stat, lasts: &Lasts) -> String {
        let id = self.status_ids.claim(&format!("{}_{}", self.id, short_name(stat)), "status");
        let mut status = table([("name", self.name.into())]);
        match lasts {
            Lasts::Stacking(Some(most)) => status["max_stacks"] = number(most.first().round()).into(),
            Lasts::Stacking(None) => status["stacking"] = "stack".into(),
            Lasts::Fight if matches!(stat.id, "bonus_hp" | "hp_amp") => status["stacking"] = "keep".into(),
            _ => {}
        }
        set_dotted(&mut status, "variables", "amount", 0);
        let amount = if matches!(lasts, Lasts::Stacking(_)) { "amount * stacks" } else { "amount" };
        set_dotted(&mut status, stat.layer, stat.id, amount);
        // New maximum HP comes filled.
        match stat.id {
            "bonus_hp" => status["applied"] = "bearer.hp += amount".into(),
            "hp_amp" => status["applied"] = "bearer.hp += bearer.max_hp * amount / (1 + bearer.hp_amp)".into(),
            _ => {}
        }
        self.statuses.push((id.clone(), status));
        id
    }

    fn duration(&mut self, seconds: Option<&Number>, of: &str) -> String {
        seconds.map_or(String::new(), |it| format!(", duration: {}", self.value(&format!("{of}_seconds"), it)))
    }

    fn sum(&mut self, name: &str, amount: &Amount, unit: &str) -> String {
        let holder = self.holder;
        let term = |(number, scale): &(Number, Scale)| {
            let mut share = |what, of: String| format!("{} * {of}", self.value(&format!("{name}_{what}"), number));
            match (scale, holder) {
                (Scale::Ad, _) => share("ad_ratio", "source.ad".into()),
                (Scale::OwnHp, _) => share("hp_share", "source.max_hp".into()),
                (Scale::OwnMana, _) => share("mana_share", "source.max_mana".into()),
                (Scale::TheirHp, _) => share("hp_share", format!("{unit}.max_hp")),
                (Scale::TheirCurrentHp, _) => share("hp_share", format!("{unit}.hp")),
                (Scale::TheirMissingHp, _) => share("hp_share", format!("({unit}.max_hp - {unit}.hp)")),
                (Scale::Ap, _) => format!("by_ap({})", self.value(name, number)),
                (Scale::AdGrowth, Holder::Champion { base_ad }) if base_ad > 0.0 => {
                    let (amount, base_ad) = (self.value(name, number), self.value("base_ad", &Number::plain(base_ad)));
                    format!("{amount} * source.ad / ({base_ad} * stars.ad ^ (source.star - 1))")
                }
                (Scale::Flat | Scale::AdGrowth, _) => self.value(name, number),
            }
        };
        amount.iter().map(term).collect::<Vec<_>>().join(" + ")
    }

    /// Names a number, and gives the expression that reads it.
    fn value(&mut self, wanted: &str, number: &Number) -> String {
        let mut number = number.clone();
        if number.values.iter().all(|value| *value == number.values[0]) {
            number.values.truncate(1);
        }
        let index = match (number.values.len(), self.holder) {
            (1, _) => "",
            (_, Holder::Trait) => "[tier]",
            _ => "[source.star]",
        };
        let mut names = std::iter::once(wanted.to_string()).chain((2..).map(|count| format!("{wanted}_{count}")));
        let fits = |name: &String| self.values.iter().all(|(taken, other)| taken != name || *other == number);
        let name = names.find(fits).expect("the numbers never run out");
        if self.values.iter().all(|(taken, _)| *taken != name) {
            self.values.push((name.clone(), number));
        }
        name + index
    }

    /// `usual` stands in where the file gives no figure.
    fn or_assumed(&mut self, name: &str, given: &Option<Number>, usual: f64) -> String {
        let read = self.value(name, given.as_ref().unwrap_or(&Number::plain(usual)));
        if given.is_none() && !self.assumed.contains(&read) {
            self.assumed.push(read.clone());
        }
        read
    }

    fn write_values(&self, thing: &mut Table) {
        for (name, Number { variable, values }) in &self.values {
            let mut value = if let [one] = values[..] { number(one) } else { list(values.iter().copied().map(number)) };
            if let Some(variable) = variable.as_ref().filter(|it| pattern!(r"\A[0-9A-Za-z_{}]+\z").is_match(it)) {
                value.decor_mut().set_suffix(format!("  # {variable}"));
            }
            set_dotted(thing, "values", name, value);
        }
        if !self.assumed.is_empty() {
            thing["assumed"] = list(self.assumed.iter().map(|name| guess(name))).into();
        }
    }
}

/// A guessed value in words, where a report would have only its id to show.
fn guess(name: &str) -> toml_edit::Value {
    both_languages(match name.trim_end_matches(|c: char| c == '_' || c.is_ascii_digit()) {
        "ally_radius" => text!("how near an ally must be", "lo cerca que debe estar un aliado"),
        "shield_seconds" => text!("how long its shield lasts", "cuánto dura su escudo"),
        other if other.ends_with("_seconds") => {
            text!("how long it weakens an enemy", "cuánto tiempo debilita al enemigo")
        }
        _ => return name.into(),
    })
}

/// The end of a selector of `u`.
pub fn ordered(order: Order) -> &'static str {
    match order {
        Order::Nearest => " lowest distance(source, u)",
        Order::Farthest => " highest distance(source, u)",
        Order::Weakest => " lowest u.hp",
        Order::Random => "",
    }
}

fn short_name(stat: Stat) -> &'static str {
    stat.id.trim_start_matches("bonus_")
}
