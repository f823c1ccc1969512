//! What frames a replay: who fights, and how it ends.

use crate::command::numbers::{count, rounds, trimmed};
use crate::command::page::{Page, Tone, Words};
use liza_lab::Replay;
use liza_lab::replay::{Origin, UnitId};
use liza_lang::{Names, Text, text};
use std::collections::BTreeMap;

/// A replay with its names at hand.
pub(in crate::command) struct Story<'a> {
    pub replay: &'a Replay,
    units: BTreeMap<&'a str, Words>,
}

/// `body` lays out the events.
pub(in crate::command) fn replay(page: &mut Page, replay: &Replay, body: fn(&mut Page, &Story)) {
    line_up(page, replay);
    body(page, &Story::new(replay));
    page.gap();
    if replay.omitted > 0 {
        let more = count(replay.omitted);
        page.line(Tone::Faint.of(text!(
            "({more} more events are left out)",
            "(se omiten {more} sucesos más)",
            more = more
        )));
    }
    ending(page, replay);
}

pub(in crate::command) fn line_up(page: &mut Page, replay: &Replay) {
    let story = Story::new(replay);
    let (fight, seed) = (replay.fight, replay.seed);
    let which = text!("  fight {fight}, seed {seed}", "  combate {fight}, semilla {seed}");
    page.paragraph(0, 1, Tone::Strong.of(&replay.scenario.name) + Tone::Faint.of(which));
    let units = replay.sides.iter().flat_map(|side| side.units.iter().map(move |unit| (side, unit)));
    page.table(
        "llw",
        units.map(|(side, unit)| {
            let abilities = unit.abilities.iter().map(|id| named(&replay.names.abilities, id));
            let equipment = unit.equipment.iter().map(|id| named(&replay.names.statuses, id));
            let loadout = Words::join(abilities.chain(equipment), ", ");
            let wave = unit.wave.map(|wave| Tone::Faint.of(text!(", wave {wave}", ", oleada {wave}")));
            vec![
                Words::from(&side.name) + wave.unwrap_or_default(),
                story.unit(&Some(unit.id.clone())),
                Tone::Faint.of(loadout),
            ]
        }),
    );
    page.gap();
}

pub(in crate::command) fn ending(page: &mut Page, replay: &Replay) {
    if let Some(fault) = &replay.fault {
        page.paragraph(0, 1, Tone::Bad.of(text!("Fault: ", "Fallo: ")) + &fault.message);
        let trail = super::fault_trail(fault.place.as_ref(), fault.chain.iter().map(Words::from).collect());
        trail.for_each(|line| page.paragraph(1, 1, line));
    } else if let Some(ending) = &replay.ending {
        let result = match &replay.winner {
            Some(side) => text!("{side} wins", "Gana {side}"),
            None => text!("A draw", "Empate"),
        };
        let how = text!(
            " after {rounds} ({how})",
            " tras {rounds} ({how})",
            rounds = rounds(replay.rounds),
            how = ending.name
        );
        page.paragraph(0, 1, Tone::Strong.of(result) + how);
    }
}

pub(super) fn named(names: &Names<Text>, id: &String) -> Text {
    names.get(id).cloned().unwrap_or_else(|| Text::same(id))
}

pub(super) fn seconds(time: f64) -> Words {
    Words::from(crate::command::numbers::fixed(time, if time < 1000.0 { 2 } else { 1 })) + "s"
}

/// An amount of a pool: whole if it is large, and otherwise with the decimals that it has.
pub(super) fn level(amount: f64) -> Text {
    trimmed(amount, if amount.abs() < 1000.0 { 2 } else { 0 })
}

impl<'a> Story<'a> {
    pub(super) fn new(replay: &'a Replay) -> Self {
        let mut units = BTreeMap::new();
        for (index, side) in replay.sides.iter().enumerate() {
            for unit in &side.units {
                let is_shared = replay.units().filter(|other| other.name == unit.name).count() > 1;
                let name = Words::from(&unit.name) + if is_shared { format!(" ({})", unit.id) } else { String::new() };
                units.insert(unit.id.as_str(), Tone::Side(index).of(name));
            }
        }
        Self { replay, units }
    }

    pub(super) fn unit(&self, id: &UnitId) -> Words {
        id.as_deref().and_then(|id| self.units.get(id)).cloned().unwrap_or_else(|| text!("Field", "Campo").into())
    }

    pub(super) fn origin(&self, origin: &Origin) -> Text {
        match origin {
            Origin::Ability(id) => named(&self.replay.names.abilities, id),
            Origin::Status(id) => named(&self.replay.names.statuses, id),
        }
    }

    pub(super) fn is_vital(&self, pool: &str) -> bool {
        self.pool(pool).is_some_and(|pool| pool.vital)
    }

    pub(super) fn pool(&self, id: &str) -> Option<&liza_lab::replay::Pool> {
        self.replay.pools.iter().find(|pool| pool.id == id)
    }
}
