//! Chooses where a cast stands and aims.

use super::Run;
use super::space::{SEARCH_COST, steps_in};
use crate::program::{Cause, Detail, Memory, cell_of, cell_value, small};
use liza_board::{Anchor, Cast, Cell, Plan, Target};

/// The units that a cast is meant for.
#[derive(Debug, Default)]
pub(super) struct Group {
    members: Vec<Member>,
    /// The members again, as the planner takes them.
    targets: Vec<Target>,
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

    #[inline(always)]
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
        let has_one_key = members.iter().filter_map(|it| it.keys).all(|[_, rest @ ..]| rest == [0.0; 3]);
        let rank = |own: [f64; 4]| match members.iter().filter_map(|other| other.keys) {
            others if has_one_key => others.map(|other| u32::from(other[0] < own[0])).sum(),
            others => others.filter(|other| *other < own).count() as u32,
        };
        let target = |it: &Member| Target { cell: (it.row != caster).then_some(it.cell), rank: it.keys.map(rank) };
        self.targets.clear();
        self.targets.extend(members.iter().map(target));
    }
}

impl Run<'_, '_> {
    /// Leaves the best plans in the planner, and gives how many there are.
    #[inline(always)]
    fn weigh(&mut self, ability: u32, [caster, from, steps, range]: [f64; 4], memory: &Memory) -> usize {
        let (space, from) = (self.space(), cell_of(from).unwrap_or_default());
        let ability = &self.program.scenario.rules.abilities[ability as usize];
        let (free, scratch) = (self.free(Some(from), memory), &mut self.state.scratch);
        scratch.group.rank(small(caster));
        scratch.planner.plan(&Cast {
            grid: space.grid,
            free: &free,
            from,
            forward: space.forward[small(caster)],
            steps: steps_in(steps),
            range: steps_in(range),
            area: ability.area.map(|area| &space.areas[area]),
            prefer: ability.aiming.as_ref().expect("only an ability with a range is aimed").prefer,
            group: &scratch.group.targets,
        });
        self.state.progress.loops += SEARCH_COST + (scratch.planner.effort / 4) as u32;
        scratch.planner.best().len()
    }

    #[inline(never)]
    pub(super) fn plan(&mut self, ability: u32, values: [f64; 4], ties: u32, memory: &Memory) -> Result<f64, Cause> {
        let count @ 1.. = self.weigh(ability, values, memory) else { return Ok(0.0) };
        let drawn = self.roll_position(ties, small(values[0]), count)?;
        let scratch = &mut self.state.scratch;
        let Plan { stand, steps, aim, target } = scratch.planner.best()[drawn];
        scratch.details[Detail::Steps as usize] = steps.into();
        scratch.details[Detail::Stand as usize] = cell_value(stand);
        scratch.details[Detail::Aim as usize] = cell_value(aim);
        Ok(scratch.group.members[target].row as f64)
    }

    /// For a group of one.
    #[inline(never)]
    pub(super) fn can_plan(&mut self, ability: u32, values: [f64; 4], memory: &Memory) -> bool {
        let (space, [_, from, steps, range]) = (self.space(), values);
        let (Some(from), &[target]) = (cell_of(from), &self.state.scratch.group.members[..]) else { return false };
        let area = self.program.scenario.rules.abilities[ability as usize].area;
        if area.is_none_or(|area| space.areas[area].anchor == Anchor::Target) {
            return self.reaches((from, target.cell), (steps_in(steps), steps_in(range)), memory);
        }
        self.weigh(ability, values, memory) > 0
    }
}
