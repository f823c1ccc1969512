//! Ready-made sides, such as a dungeon, and the waves in which a side's units enter.

use crate::load::about;
use crate::scenario::side_letter;
use crate::tree::Node;
use crate::{About, Error, Loaded, MAX_UNITS, Rules, Scenario, Sheet, Side, Unit};
use liza_lang::{Diagnostic, text};

#[derive(Debug)]
pub struct Lineup {
    pub about: About,
    /// Their ids may repeat, until they join a scenario.
    pub units: Vec<Unit>,
}

impl Lineup {
    pub(crate) fn read(id: &str, node: &Node, rules: &Rules) -> Loaded<Self> {
        let (about, common) = (about(id, node, &["waves", "stats"])?, Sheet::read(node, rules)?);
        let (waves, mut units) = (node.need("waves")?, Vec::new());
        let empty = |it: &Node| {
            Diagnostic::at(it.span, text!("a wave needs at least one unit", "una oleada necesita al menos una unidad"))
        };
        for (number, wave) in (1..).zip(waves.items()) {
            if wave.items().is_empty() {
                return Err(empty(wave));
            }
            for member in wave.items() {
                let mut unit = read_member(member, rules)?;
                unit.sheet.stats = common.stats.clone().into_iter().chain(unit.sheet.stats).collect();
                unit.set_wave(number);
                units.push(unit);
            }
        }
        match units.len() {
            0 => Err(empty(waves)),
            1..MAX_UNITS => Ok(Self { about, units }),
            _ => Err(Diagnostic::at(
                waves.key,
                text!(
                    "these waves leave no room for an opponent: a fight has a limit of {MAX_UNITS} units",
                    "estas oleadas no dejan sitio a ningún rival: un combate tiene un límite de {MAX_UNITS} unidades"
                ),
            )),
        }
    }
}

/// A preset's name, or a unit as in a scenario.
fn read_member(node: &Node, rules: &Rules) -> Loaded<Unit> {
    let mut unit = if node.is_table() {
        node.allow(&[&Sheet::KEYS[..], &["name", "preset", "at"]].concat())?;
        Unit::read("unit", node, rules)?
    } else {
        let preset = rules.find(crate::Kind::Preset, node.string()?, Some(node.span))?;
        Unit { preset: Some(preset), ..Unit::default() }
    };
    unit.id = unit.preset.map_or(unit.id, |preset| rules.presets[preset].about.id.clone());
    Ok(Unit { span: Some(node.span), ..unit })
}

impl Unit {
    /// Past the first, it waits on the bench.
    pub(crate) fn set_wave(&mut self, wave: usize) {
        self.wave = Some(wave);
        self.benched |= wave > 1;
    }
}

impl Scenario {
    /// Adds a side that holds the lineup's units.
    pub fn add_lineup(&mut self, lineup: usize) -> Result<(), Error> {
        self.sides.push(Side { name: side_letter(self.sides.len()), units: Vec::new() });
        self.enlist(self.sides.len() - 1, lineup).map_err(|error| self.rules.sources.error(error))
    }

    /// Units of one preset are numbered from the second on.
    pub(crate) fn enlist(&mut self, side: usize, lineup: usize) -> Loaded<()> {
        let rules = self.rules.clone();
        for unit in &rules.lineups[lineup].units {
            let (id, number) = self.unused_id(&unit.id);
            let numbered = || text!("{name} {number}", "{name} {number}", name = unit.display_name(&rules));
            let name = unit.name.clone().or_else(|| (number > 1).then(numbered));
            self.add_unit(side, Unit { id, name, ..unit.clone() })?;
        }
        Ok(())
    }

    /// The side's waves in order, each as positions in [`Scenario::units`]. Summons are in none.
    pub fn waves(&self, side: usize) -> Vec<Vec<usize>> {
        let mut waves = std::collections::BTreeMap::<_, Vec<_>>::new();
        for (index, (of, unit)) in self.units().enumerate() {
            if of == side && unit.summoner.is_none() {
                waves.entry(unit.wave.unwrap_or(1)).or_default().push(index);
            }
        }
        waves.into_values().collect()
    }
}
