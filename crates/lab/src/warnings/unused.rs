//! What the rules define and nothing can use. One use, in any mode, is enough.

use super::{Finding, Subject, address, scripts, silent_trigger, start_of_file, subject, trigger_subject, value_node};
use liza_lang::ir::{Expr, ExprKind, Place, ValueRef};
use liza_lang::{Builtin, EngineHook, Member, Span, Type, id_index, text};
use liza_rules::{Concern, Holder, Rules, Scenario, Sheet};
use rustc_hash::FxHashSet;
use std::sync::Arc;

pub(super) fn find(variants: &[&Arc<Rules>], scenarios: &[Scenario]) -> Vec<Finding> {
    let mut trial = Trial::default();
    for rules in variants {
        let uses = Uses::of(rules);
        trial.cards(rules, &uses);
        trial.triggers(rules, &uses);
        trial.settings(rules, &uses);
        trial.values(rules, &uses);
    }
    for scenario in scenarios {
        let mut named: Vec<Holder> = scenario.units().flat_map(|(_, unit)| held(&unit.sheet)).collect();
        let tweaks = scenario.tweaks.values();
        named.extend(tweaks.flat_map(|value| value.items.iter().filter_map(|item| card_of(value.shape.ty, *item))));
        trial.cleared.extend(named.into_iter().map(|holder| charge(holder, &scenario.rules)));
    }
    let Trial { mut suspects, cleared } = trial;
    suspects.retain(|it| !cleared.contains(&(it.concern, it.subject.clone())));
    suspects
}

/// What the scripts of one mode use.
#[derive(Default)]
struct Uses<'a> {
    /// The abilities and statuses that something other than themselves may cast or apply.
    named: FxHashSet<Holder>,
    stats: FxHashSet<usize>,
    options: FxHashSet<usize>,
    values: FxHashSet<(Holder, usize)>,
    shared: FxHashSet<(Type, &'a str)>,
    raised: FxHashSet<usize>,
    called: indexmap::IndexSet<usize>,
}

impl<'a> Uses<'a> {
    fn of(rules: &'a Rules) -> Self {
        let mut uses = Self::default();
        scripts::entries(rules).into_iter().for_each(|(owner, script)| uses.note(&script.body, owner));
        let mut read = 0;
        while let Some(&routine) = uses.called.get_index(read) {
            uses.note(&rules.routines[routine].script.body, None);
            read += 1;
        }
        // A routine that no script calls raises nothing, but `eval` or a program may still have it read.
        let raised = std::mem::take(&mut uses.raised);
        let uncalled: Vec<_> = (0..rules.routines.len()).filter(|routine| !uses.called.contains(routine)).collect();
        uncalled.into_iter().for_each(|routine| uses.note(&rules.routines[routine].script.body, None));
        uses.raised = raised;
        uses.note_data(rules);
        uses
    }

    fn note(&mut self, expr: &'a Expr, owner: Option<Holder>) {
        use Builtin::{AbilityIs, Cooldown, HasStatus, Ready, Remaining, Remove, SetCooldown, Stacks, StatusIs};
        let mut only_asks = false;
        match &expr.kind {
            ExprKind::Constant(id) => self.named.extend(card_of(expr.ty, *id).filter(|card| Some(*card) != owner)),
            ExprKind::Read(Place::Member(_, Member::Stat(stat))) => _ = self.stats.insert(*stat),
            ExprKind::Value(ValueRef::Own(value), _) => self.values.extend(owner.map(|owner| (owner, *value))),
            ExprKind::Value(ValueRef::Rule(rule, value), _) => _ = self.values.insert((Holder::Rule(*rule), *value)),
            ExprKind::Value(ValueRef::Option(option), _) => _ = self.options.insert(*option),
            ExprKind::Value(ValueRef::Shared(of, name), _) => _ = self.shared.insert((of.ty, name)),
            ExprKind::Raise(hook, _) => _ = self.raised.insert(*hook),
            ExprKind::Call(routine, _) => _ = self.called.insert(*routine),
            ExprKind::Compare(..)
            | ExprKind::Builtin(
                HasStatus | Stacks | Remaining | Remove | StatusIs | AbilityIs | Ready | Cooldown | SetCooldown,
                _,
            ) => only_asks = true,
            _ => {}
        }
        scripts::parts(expr, &mut |part| {
            if !(only_asks && matches!(part.kind, ExprKind::Constant(_))) {
                self.note(part, owner);
            }
        });
    }

    /// The ids that loadouts, values, variables and tables hold.
    fn note_data(&mut self, rules: &Rules) {
        self.named.extend(rules.game.abilities.iter().map(|ability| Holder::Ability(*ability)));
        self.named.extend(rules.presets.iter().flat_map(|preset| held(&preset.sheet)));
        self.named.extend(rules.lineups.iter().flat_map(|lineup| &lineup.units).flat_map(|unit| held(&unit.sheet)));
        for value in holders(rules).flat_map(|holder| rules.card(holder).values.values()) {
            self.named.extend(value.items.iter().filter_map(|item| card_of(value.shape.ty, *item)));
        }
        let own = rules.abilities.iter().map(|it| &it.variables).chain(rules.statuses.iter().map(|it| &it.variables));
        self.named.extend(own.flatten().chain(&rules.variables).filter_map(|it| card_of(it.ty, it.initial)));
        for (table, shape) in rules.tables.iter().zip(rules.words.tables.values()) {
            if matches!(shape.gives, Type::Ability | Type::Status) {
                let ids = table.cells.iter().chain([&table.default]).flatten();
                self.named.extend(ids.filter_map(|id| card_of(shape.gives, *id)));
            }
        }
    }
}

fn card_of(ty: Type, id: f64) -> Option<Holder> {
    match ty {
        Type::Ability => id_index(id).map(Holder::Ability),
        Type::Status => id_index(id).map(Holder::Status),
        _ => None,
    }
}

fn type_of(holder: Holder) -> Type {
    match holder {
        Holder::Ability(_) => Type::Ability,
        Holder::Status(_) => Type::Status,
        Holder::Rule(_) => Type::Nothing,
    }
}

fn held(sheet: &Sheet) -> impl Iterator<Item = Holder> {
    sheet.abilities.iter().flatten().map(|slot| Holder::Ability(slot.holds))
}

fn holders(rules: &Rules) -> impl Iterator<Item = Holder> + use<> {
    let abilities = (0..rules.abilities.len()).map(Holder::Ability);
    abilities.chain((0..rules.statuses.len()).map(Holder::Status)).chain((0..rules.rules.len()).map(Holder::Rule))
}

fn charge(holder: Holder, rules: &Rules) -> (Concern, Subject) {
    let concern = if type_of(holder) == Type::Ability { Concern::NeverCast } else { Concern::NeverApplied };
    (concern, subject(&address(holder, rules)))
}

#[derive(Default)]
struct Trial {
    suspects: Vec<Finding>,
    cleared: FxHashSet<(Concern, Subject)>,
}

impl Trial {
    fn cards(&mut self, rules: &Arc<Rules>, uses: &Uses) {
        // A scenario may put any id in a stat or an option, and a player any card in its slots.
        let stats = rules.stats.iter().filter(|stat| stat.formula.is_none()).map(|stat| &stat.setting);
        let open: FxHashSet<Type> = stats.chain(&rules.options).map(|setting| setting.ty).collect();
        for holder in holders(rules).filter(|holder| matches!(address(*holder, rules)[0], "ability" | "status")) {
            let (card, (concern, subject)) = (rules.card(holder), charge(holder, rules));
            let is_on_offer = open.contains(&type_of(holder)) || card.slot.is_some_and(|it| !rules.slots[it].fixed);
            // What a patch leaves idle in the rules beneath it is not its author's to tidy.
            let is_inherited = || start_of_file(card.about.span, rules).file.split('/').next() != Some(&rules.id);
            if is_on_offer || uses.named.contains(&holder) || is_inherited() {
                self.cleared.insert((concern, subject));
                continue;
            }
            let id = &card.about.id;
            let words = match concern {
                Concern::NeverCast => (
                    text!(
                        "`{id}` is never cast: no unit has it, and no script casts it",
                        "`{id}` nunca se usa: ninguna unidad la tiene y ningún script la lanza"
                    ),
                    text!("add it to a preset's `abilities`", "añádela a las `abilities` de una plantilla"),
                ),
                _ => (
                    text!("nothing applies the status `{id}`", "nada aplica el estado `{id}`"),
                    text!(
                        "have a script call `apply(target, {id})`",
                        "haz que un script llame a `apply(target, {id})`"
                    ),
                ),
            };
            self.suspects.push(Finding::new(concern, subject, rules, card.about.span, words));
        }
    }

    fn triggers(&mut self, rules: &Arc<Rules>, uses: &Uses) {
        let listening = rules.statuses.iter().enumerate();
        for (status, hook) in listening.flat_map(|(index, it)| it.triggers.iter().map(move |it| (index, it.hook))) {
            let subject = trigger_subject(status, hook, rules);
            let (why, help) = match &subject[2] {
                _ if hook == EngineHook::Moved as usize && rules.board.is_none() => (
                    text!("never fires: the game has no board", "nunca salta: el juego no tiene tablero"),
                    text!("only on a `[board]` do units move", "las unidades solo se mueven en un `[board]`"),
                ),
                name if hook >= EngineHook::COUNT && !uses.raised.contains(&hook) => (
                    text!(
                        "never fires: no script that runs raises that hook",
                        "nunca salta: ningún script que se ejecute lanza ese gancho"
                    ),
                    text!("write `raise {name}(...)` where it happens", "escribe `raise {name}(...)` donde ocurra"),
                ),
                _ => {
                    self.cleared.insert((Concern::NeverFires, subject));
                    continue;
                }
            };
            self.suspects.push(silent_trigger(status, hook, rules, why, help));
        }
    }

    fn settings(&mut self, rules: &Arc<Rules>, uses: &Uses) {
        // The engine reads a pool's maximum, and a formula may be there only to be shown on sheets.
        let stats = rules.stats.iter().enumerate().map(|(index, stat)| {
            let is_shown = stat.formula.is_some() && !stat.hidden;
            ("stat", stat.about(), is_shown || index < rules.pools.len() || uses.stats.contains(&index))
        });
        let options = rules.options.iter().enumerate();
        let options = options.map(|(index, option)| ("option", &option.about, uses.options.contains(&index)));
        for (section, about, is_read) in stats.chain(options) {
            let (id, subject) = (&about.id, subject(&[section, &about.id]));
            if is_read || about.unmodelled.is_some() {
                self.cleared.insert((Concern::Unread, subject));
                continue;
            }
            let (what, read) = match section {
                "stat" => (text!("the stat", "el atributo"), "source"),
                _ => (text!("the option", "la opción"), "option"),
            };
            let message = text!(
                "no script reads {what} `{id}`, so it changes nothing",
                "ningún script lee {what} `{id}`, así que no cambia nada",
                what = what
            );
            let help = text!("a script would read it as `{read}.{id}`", "en un script se leería como `{read}.{id}`");
            self.suspects.push(Finding::new(Concern::Unread, subject, rules, about.span, (message, help)));
        }
    }

    /// A value that several things inherit is judged once, and is read if any of them reads it.
    fn values(&mut self, rules: &Arc<Rules>, uses: &Uses) {
        let (mut given, mut settled) = (Vec::new(), FxHashSet::default());
        for holder in holders(rules) {
            let (card, ty) = (rules.card(holder), type_of(holder));
            for (index, name) in card.values.keys().enumerate() {
                // One that is not under `values` is a key such as `cooldown`, which the engine reads.
                let Some(node) = value_node(holder, name, rules) else { continue };
                let is_shared = match ty {
                    Type::Ability => rules.words.ability_values.contains_key(name),
                    Type::Status => rules.words.status_values.contains_key(name),
                    _ => false,
                };
                let origin = if is_shared { Origin::Defaults(ty, name) } else { Origin::Line(node.key) };
                let is_read = uses.values.contains(&(holder, index)) || uses.shared.contains(&(ty, name));
                if is_read || (card.about.unmodelled.is_some() && !is_shared) {
                    settled.insert(origin);
                }
                given.push((holder, name, origin, node.key));
            }
        }
        let mut told = FxHashSet::default();
        for (holder, name, origin, span) in given {
            let [section, id] = address(holder, rules);
            let (subject, read) = match origin {
                Origin::Defaults(Type::Ability, _) => (subject(&["defaults", section, name]), "ability."),
                Origin::Defaults(..) => (subject(&["defaults", section, name]), ""),
                Origin::Line(_) => (subject(&[section, id, name]), ""),
            };
            if settled.contains(&origin) {
                self.cleared.insert((Concern::Unread, subject));
            } else if told.insert(origin) {
                let message = text!(
                    "no script reads the value `{name}` of `{id}`, so it changes nothing",
                    "ningún script lee el valor `{name}` de `{id}`, así que no cambia nada"
                );
                let read = if section == "rule" { format!("{id}.{name}") } else { format!("{read}{name}") };
                let help = text!("a script would read it as `{read}`", "en un script se leería como `{read}`");
                self.suspects.push(Finding::new(Concern::Unread, subject, rules, span, (message, help)));
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Origin<'a> {
    Defaults(Type, &'a str),
    Line(Span),
}
