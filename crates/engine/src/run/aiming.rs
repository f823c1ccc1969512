//! Chooses where a cast stands and aims.

use super::Run;
use super::space::{SEARCH_COST, steps_in};
use crate::program::{Cause, Detail, Memory, cell_of, cell_value, small};
use liza_board::{Anchor, Cast, Cell, Plan, Preference, Target};
use liza_rules::Ability;

/// The units that a cast is meant for.
#[derive(Debug, Default)]
pub(super) struct Group {
    members: Vec<Member>,
    /// The members again, as the planner takes them.
    targets: Vec<Target>,
    best: Vec<Plan>,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    row: usize,
    cell: Cell,
    /// Lowest is best; `None` if it may not be the target.
    keys: Option<[f64; 4]>,
}

impl Group {
    pub fn clear(&mut self) {
        self.members.clear();
    }

    pub fn add(
        &mut self,
        row: usize,
        cell: Cell,
        may_aim: bool,
        given: impl Iterator<Item = f64>,
    ) -> Result<(), Cause> {
        let mut keys = [0.0; 4];
        keys.iter_mut().zip(given).for_each(|(key, value)| *key = value);
        self.members.push(Member { row, cell, keys: may_aim.then_some(keys) });
        if keys.iter().any(|key| key.is_nan()) { Err(Cause::NotFinite) } else { Ok(()) }
    }

    fn rank(&mut self, caster: usize) {
        let members = &self.members;
        let rank =
            |keys: [f64; 4]| members.iter().filter(|other| other.keys.is_some_and(|other| other < keys)).count() as u32;
        let target = |it: &Member| Target { cell: (it.row != caster).then_some(it.cell), rank: it.keys.map(rank) };
        self.targets.clear();
        self.targets.extend(members.iter().map(target));
    }
}

impl Run<'_, '_> {
    /// Leaves the best plans in the group.
    fn weigh(&mut self, ability: &Ability, [caster, from, steps, range]: [f64; 4], memory: &Memory) {
        let (space, from) = (self.space(), cell_of(from).unwrap_or_default());
        let (free, scratch) = (self.free(Some(from), memory), &mut self.state.scratch);
        let cast = Cast {
            grid: space.grid,
            free: &free,
            from,
            forward: space.forward[small(caster)],
            steps: steps_in(steps),
            range: steps_in(range),
            area: ability.area.map(|area| &space.areas[area]),
            prefer: ability.aiming.as_ref().map_or_else(|| Preference::new(&[]), |aiming| aiming.prefer),
            group: &scratch.group.targets,
        };
        scratch.group.best.clear();
        scratch.group.best.extend(scratch.planner.plan(&cast));
        self.state.progress.loops += SEARCH_COST + (scratch.planner.effort / 4) as u32;
    }

    pub(super) fn plan(
        &mut self,
        ability: &Ability,
        values: [f64; 4],
        ties: u32,
        memory: &Memory,
    ) -> Result<f64, Cause> {
        let caster = small(values[0]);
        self.state.scratch.group.rank(caster);
        self.weigh(ability, values, memory);
        if self.state.scratch.group.best.is_empty() {
            return Ok(0.0);
        }
        let drawn = self.roll_position(ties, caster, self.state.scratch.group.best.len())?;
        let scratch = &mut self.state.scratch;
        let Plan { stand, steps, aim, target } = scratch.group.best[drawn];
        scratch.details[Detail::Steps as usize] = steps.into();
        scratch.details[Detail::Stand as usize] = cell_value(stand);
        scratch.details[Detail::Aim as usize] = cell_value(aim);
        Ok(scratch.group.members[target].row as f64)
    }

    /// For a group of one.
    pub(super) fn can_plan(&mut self, ability: &Ability, values: [f64; 4], memory: &Memory) -> bool {
        let (space, [caster, from, steps, range]) = (self.space(), values);
        let (Some(from), &[target]) = (cell_of(from), &self.state.scratch.group.members[..]) else { return false };
        if ability.area.is_none_or(|area| space.areas[area].anchor == Anchor::Target) {
            self.state.progress.loops += SEARCH_COST;
            let free = self.free(Some(from), memory);
            return space.grid.reaches(&free, (from, target.cell), (steps_in(steps), steps_in(range)));
        }
        self.state.scratch.group.rank(small(caster));
        self.weigh(ability, values, memory);
        !self.state.scratch.group.best.is_empty()
    }
}
