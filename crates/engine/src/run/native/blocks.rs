//! Cuts jobs into straight runs of ops, and orders those by how often they ran.

use crate::link::op::{Action, Body};
use std::ops::Range;

pub(super) struct Block {
    pub job: usize,
    pub ops: Range<usize>,
    pub is_entry: bool,
    /// The block that its last op may jump to.
    pub taken: Option<usize>,
    /// Whether it may go on with the block of the next number.
    pub falls: bool,
    pub is_cold: bool,
}

pub(super) struct Blocks {
    pub blocks: Vec<Block>,
    pub order: Vec<usize>,
}

impl Blocks {
    pub fn of(bodies: &[Body]) -> Self {
        let mut blocks: Vec<Block> = Vec::new();
        for (job, body) in bodies.iter().enumerate() {
            let (first, mut labels, mut start) = (blocks.len(), vec![0; body.labels], 0);
            for (at, op) in body.ops.iter().enumerate() {
                let falls = !matches!(op.action, Action::Jump(_) | Action::Loop(_) | Action::Enter(_) | Action::Stop);
                let is_last = body.ops.get(at + 1).is_none_or(|next| matches!(next.action, Action::Label(_)));
                if let Action::Label(label) = op.action {
                    labels[label.0 as usize] = blocks.len();
                }
                if !falls || is_last || op.target().is_some() {
                    let (ops, taken) = (start..at + 1, op.target().map(|label| label.0 as usize));
                    let falls = falls && at + 1 < body.ops.len();
                    blocks.push(Block { job, ops, is_entry: start == 0, taken, falls, is_cold: false });
                    start = at + 1;
                }
            }
            blocks[first..].iter_mut().flat_map(|block| &mut block.taken).for_each(|to| *to = labels[*to]);
        }
        Self { order: (0..blocks.len()).collect(), blocks }
    }

    /// The counter of how often a block ran. The next counts how often its branch was not taken.
    pub fn counter(block: usize) -> usize {
        2 * block
    }

    /// Each block is followed by its commonest successor, if that has no place yet. What never ran comes last.
    pub fn reorder(&mut self, count: impl Fn(usize) -> u64) {
        for (index, block) in self.blocks.iter_mut().enumerate() {
            block.is_cold = count(Self::counter(index)) == 0;
        }
        let (blocks, mut is_placed) = (&self.blocks, vec![false; self.blocks.len()]);
        self.order.clear();
        for start in 0..blocks.len() {
            let mut next = Some(start).filter(|start| !is_placed[*start] && !blocks[*start].is_cold);
            while let Some(index) = next {
                is_placed[index] = true;
                self.order.push(index);
                let (block, ran) = (&blocks[index], count(Self::counter(index)));
                let fell = match (block.falls, block.taken) {
                    (true, Some(_)) => count(Self::counter(index) + 1),
                    (falls, _) => ran * u64::from(falls),
                };
                let ways = [(ran.saturating_sub(fell), block.taken), (fell, Some(index + 1))];
                // A rare way in must leave a block to the common one.
                let is_open =
                    |times: u64, to: usize| times > 0 && !is_placed[to] && times * 4 > count(Self::counter(to));
                let open =
                    ways.into_iter().filter_map(|(times, to)| Some((times, to.filter(|to| is_open(times, *to))?)));
                next = open.max_by_key(|(times, _)| *times).map(|(_, to)| to);
            }
        }
        self.order.extend((0..blocks.len()).filter(|index| !is_placed[*index]));
    }
}
