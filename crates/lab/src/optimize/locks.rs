//! What a player will not part with.

use super::space::Space;
use liza_lang::{Diagnostic, text};
use liza_rules::{Error, Kind, find, fold};

impl Space<'_> {
    /// The groups that a word such as `equip` or `charms` stands for.
    pub fn groups_named(&self, name: &str) -> Option<Vec<usize>> {
        let all = || self.groups.iter().enumerate();
        let kind = match fold(name).as_str() {
            "abilities" | "habilidades" => Kind::Ability,
            "equip" | "equipment" | "equipo" => Kind::Equipment,
            _ => {
                let wanted = self.rules().find(Kind::Slots, name, None).ok()?;
                let (group, _) = all().find(|(_, it)| it.declared.is_some_and(|(index, _)| index == wanted))?;
                return Some(vec![group]);
            }
        };
        Some(all().filter(|(_, group)| group.kind == kind).map(|(group, _)| group).collect())
    }

    /// A list of slots, one slot of it counted from 1, or something that the unit has.
    pub fn lock(&mut self, typed: &str) -> Result<(), Error> {
        let lock = typed.strip_prefix(&format!("unit.{}.", self.unit().id)).unwrap_or(typed);
        if let Some(groups) = self.groups_named(lock) {
            groups.into_iter().for_each(|group| self.groups[group].is_locked = true);
            return Ok(());
        }
        match lock.rsplit_once('.').and_then(|(list, number)| Some((self.groups_named(list)?, number))) {
            Some((groups, number)) => self.lock_slot(&groups, number, typed),
            None => self.lock_item(lock),
        }
    }

    fn lock_slot(&mut self, groups: &[usize], number: &str, typed: &str) -> Result<(), Error> {
        let worn: Vec<usize> = self.worn.iter().copied().filter(|it| groups.contains(&self.items[*it].group)).collect();
        // Among several groups, an empty slot belongs to none in particular.
        let slots = if let [group] = groups { self.groups[*group].most } else { worn.len() };
        let Some(position) = number.parse().ok().filter(|it| (1..=slots).contains(it)).map(|it: usize| it - 1) else {
            let id = &self.unit().id;
            return Err(Error::new(text!(
                "cannot lock `{typed}`: `{id}` has {slots} such slot(s), counted from 1",
                "no se puede fijar `{typed}`: `{id}` tiene {slots} hueco(s) de esos, contados desde 1"
            )));
        };
        let Some(&item) = worn.get(position) else {
            self.groups[groups[0]].shut.insert(position);
            return Ok(());
        };
        let group = self.items[item].group;
        let within = worn[..position].iter().filter(|it| self.items[**it].group == group).count();
        let group = &mut self.groups[group];
        if group.is_ordered {
            group.pinned.insert(within, item);
        }
        group.kept.insert(within, item);
        Ok(())
    }

    fn lock_item(&mut self, name: &str) -> Result<(), Error> {
        let (rules, id) = (self.rules(), &self.unit().id);
        let worn = self.worn.iter().map(|item| (self.holder(*item), &self.card(*item).about));
        let mut worn: Vec<_> = worn.collect();
        worn.sort_by_key(|(holder, _)| *holder);
        worn.dedup_by_key(|(holder, _)| *holder);
        if let Ok(holder) = find(worn.iter().copied(), name, &text!("slot", "el hueco"), None) {
            for group in 0..self.groups.len() {
                let slots = self.worn_in(group).into_iter().enumerate();
                let slots: Vec<_> = slots.filter(|(_, item)| self.holder(*item) == holder).collect();
                self.groups[group].kept.extend(slots);
            }
            return Ok(());
        }
        let refusal = if [Kind::Ability, Kind::Equipment].iter().any(|kind| rules.find(*kind, name, None).is_ok()) {
            let message = text!(
                "cannot lock `{name}`, which `{id}` does not have",
                "no se puede fijar `{name}`, porque `{id}` no lo lleva"
            );
            Diagnostic::nowhere(message).help(text!("put it in a slot first", "ponlo antes en un hueco"))
        } else {
            let lists = ["abilities", "equip"].into_iter().chain(rules.slots.iter().map(|it| it.about.id.as_str()));
            let known = lists.chain(worn.iter().map(|(_, about)| about.id.as_str()));
            let stem = name.split('.').next().unwrap_or(name);
            Diagnostic::unknown(Default::default(), &text!("slot", "el hueco"), stem, known)
        };
        Err(refusal.into())
    }
}
