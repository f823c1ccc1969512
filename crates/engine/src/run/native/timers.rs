//! How machine code keeps timers.
//!
//! Those that start a job are the leaves of a tree in which each node holds the lesser key of its two children. The
//! root is due next, and a change climbs to it without a branch to mispredict.

use crate::program::{Phase, Program, Timer};
use crate::run::agenda::MICROSECONDS;

/// A key is a time, a phase, a lot and a timer's number.
pub(super) const TIME_SHIFT: u32 = 28;
const PHASE_SHIFT: u32 = 26;
pub(super) const LOT_SHIFT: u32 = 19;
/// About 19 hours. A fight that gets there is left to the interpreter.
pub(super) const HORIZON: u64 = u64::MAX >> TIME_SHIFT;

/// A timer's end is a time, or one of these. It is later than now just if some of the timer is left.
pub(super) const OFF: i32 = -1;
pub(super) const HELD_AT_ITS_END: i32 = -2;
pub(super) const HELD: i64 = i64::MAX;

pub(super) fn key(time: u64, phase: Phase) -> u64 {
    time.min(HORIZON) << TIME_SHIFT | (phase as u64) << PHASE_SHIFT
}

/// Timers and meters are numbered from 1, and 0 stands for any that is not used.
#[derive(Debug)]
pub(super) struct Timers {
    /// By number. Those with a job come first, in the order in which they go when due together.
    pub all: Vec<Timer>,
    pub last_with_job: usize,
    /// By slot.
    pub numbers: Vec<usize>,
    pub meters: Vec<usize>,
    /// By a meter's number.
    pub followers: Vec<Vec<usize>>,
    pub leaves: usize,
    /// The words at which these start: the tree, each timer's end, each meter's pace, and the fills of held timers.
    pub tree: usize,
    pub ends: usize,
    pub paces: usize,
    pub held: usize,
    /// All but the last of them, as a fight begins.
    pub fresh: Vec<f64>,
}

impl Timers {
    pub fn new(program: &Program, is_wanted: impl Fn(usize) -> bool, end: &mut usize) -> Self {
        let timers = &program.tables.timers;
        let mut slots: Vec<usize> =
            (0..timers.len()).filter(|slot| timers[*slot].is_used && is_wanted(*slot)).collect();
        slots.sort_by_key(|slot| (timers[*slot].job.is_none(), timers[*slot].rank));
        let (mut numbers, mut meters) = (vec![0; timers.len()], vec![0; timers.len()]);
        let (mut followers, mut paces) = (vec![Vec::new()], vec![f64::INFINITY]);
        for (number, &slot) in (1..).zip(&slots) {
            let meter = timers[slot].meter as usize;
            if meters[meter] == 0 {
                meters[meter] = followers.len();
                followers.push(Vec::new());
                // The meter of seconds comes first.
                paces.push(if meter < program.rows { MICROSECONDS } else { f64::INFINITY });
            }
            numbers[slot] = number;
            followers[meters[meter]].push(number);
        }
        let all: Vec<Timer> = [timers[0]].into_iter().chain(slots.iter().map(|slot| timers[*slot])).collect();
        let last_with_job = all.iter().rposition(|timer| timer.job.is_some()).unwrap_or(0);
        let leaves = (last_with_job + 1).next_power_of_two();
        let mut fresh = vec![f64::from_bits(u64::MAX); 2 * leaves + all.len()];
        let (tree, ends, first_pace) = (*end, *end + 2 * leaves, *end + fresh.len());
        fresh.extend(paces);
        let held = tree + fresh.len();
        *end = held + all.len();
        Self { all, last_with_job, numbers, meters, followers, leaves, tree, ends, paces: first_pace, held, fresh }
    }
}
