//! A script among the names of a built-in game. The first byte chooses the game, and the second the kind of script.

use super::parser::{assert_points_into, snippet};
use super::samples;
use liza_lang::{Checker, Names, Own, OwnKind, Power, Scope, Shape, Type, VariableShape};
use liza_rules::Rules;
use std::sync::{Arc, LazyLock};

/// What each kind of script may do and must give. The one that gives a unit is a selector.
const KINDS: [(Power, Option<Type>); 6] = [
    (Power::Act, Some(Type::Nothing)),
    (Power::Act, None),
    (Power::Roll, Some(Type::Unit)),
    (Power::Roll, Some(Type::Bool)),
    (Power::Read, Some(Type::Number)),
    (Power::Formula, None),
];
const OWNERS: [Option<OwnKind>; 3] = [Some(OwnKind::Ability), Some(OwnKind::Status), None];

/// A game with the names of all its things pooled, so that any of its scripts can stand anywhere.
struct Game {
    rules: Arc<Rules>,
    values: Names<Shape>,
    variables: Names<VariableShape>,
    takes: Names<Type>,
}

static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let library = samples::library();
    library.built_in_names().into_iter().map(|name| Game::of(library.rules(name).unwrap())).collect()
});

impl Game {
    fn of(rules: Arc<Rules>) -> Self {
        let cards = rules.abilities.iter().map(|it| &it.card).chain(rules.statuses.iter().map(|it| &it.card));
        let values = cards.flat_map(|card| &card.values).map(|(name, value)| (name.clone(), value.shape)).collect();
        let variables = rules.words.abilities.values().chain(rules.words.statuses.values()).flatten();
        let variables = variables.map(|(name, shape)| (name.clone(), *shape)).collect();
        let arguments = rules.routines.values().flat_map(|it| &it.takes).map(|it| (it.name.clone(), it.ty));
        let events = rules.words.hooks.values().flatten().map(|it| (format!("event.{}", it.name), it.ty));
        let units = ["target", "unit", "event.source"].map(|name| (name.into(), Type::Unit));
        let takes = arguments.chain(events).chain(units).chain([("hit.number".into(), Type::Number)]).collect();
        Self { rules, values, variables, takes }
    }
}

/// Each script that some kind accepts, as that kind.
pub fn seeds() -> Vec<Vec<u8>> {
    let of_game = |(number, game): (usize, &Game)| {
        samples::scripts(&game.rules.id).into_iter().filter_map(move |script| {
            let as_kind = |kind: usize| [&[number as u8, kind as u8], script.as_bytes()].concat();
            (0..KINDS.len() * OWNERS.len()).map(as_kind).find(|seed| accepts(seed))
        })
    };
    GAMES.iter().enumerate().flat_map(of_game).collect()
}

pub fn accepts(input: &[u8]) -> bool {
    let [game, kind, text @ ..] = input else { return false };
    let Ok(text) = str::from_utf8(text) else { return false };
    let (game, kind) = (&GAMES[usize::from(*game) % GAMES.len()], usize::from(*kind));
    let (power, gives) = KINDS[kind / OWNERS.len() % KINDS.len()];
    let own = OWNERS[kind % OWNERS.len()].map(|kind| Own { kind, values: &game.values, variables: &game.variables });
    // Declaring the hundred that it does not name would take most of the time.
    let named = game.takes.iter().filter(|(name, _)| text.contains(*name));
    let takes: Vec<_> = named.map(|(name, ty)| (name.clone(), *ty)).collect();
    let scope =
        Scope { gives, editable: 0..takes.len(), takes, own, is_test: true, ..Scope::new(power, Type::Nothing) };
    let mut checker = Checker::resume(&game.rules.words, &game.rules.routines);
    let checked = match gives {
        Some(Type::Unit) => checker.selector(snippet(text), &scope),
        _ => checker.script(snippet(text), &scope),
    };
    let Ok(script) = checked.inspect_err(|error| assert_points_into(text, error)) else { return false };
    let uses = &script.uses;
    for (is_used, needs) in [(uses.acts, Power::Act), (uses.rolls, Power::Roll), (uses.reads_fight, Power::Read)] {
        assert!(!is_used || power >= needs, "a script that may {power:?} was let {needs:?}");
    }
    true
}
