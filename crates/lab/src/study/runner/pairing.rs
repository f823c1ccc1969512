//! Sets variants' fights side by side. How a fight ended is kept only until the pairs that need it are counted.

use crate::study::Paired;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    /// Faulted, or not played.
    Unfinished,
    Lost,
    Drawn,
    Won,
}

pub(super) struct Pairing<'a> {
    /// For each variant, its fights of the span against one opponent after another.
    pub marks: Vec<Vec<Mark>>,
    /// For each pair.
    pub counts: Vec<Paired>,
    pairs: &'a [(usize, usize)],
    /// For each variant, the pairs in which it is the later one.
    completes: Vec<Vec<usize>>,
    /// For each variant, the last one that it is paired with, or itself.
    last_use: Vec<usize>,
    /// How many variants have had their pairs counted in this span.
    counted: usize,
}

impl<'a> Pairing<'a> {
    pub fn new(variants: usize, pairs: &'a [(usize, usize)]) -> Self {
        let (mut completes, mut last_use) = (vec![Vec::new(); variants], Vec::from_iter(0..variants));
        for (pair, &(one, other)) in pairs.iter().enumerate() {
            let (earlier, later) = (one.min(other), one.max(other));
            completes[later].push(pair);
            last_use[earlier] = last_use[earlier].max(later);
        }
        let (marks, counts) = (vec![Vec::new(); variants], vec![Paired::default(); pairs.len()]);
        Self { marks, counts, pairs, completes, last_use, counted: 0 }
    }

    /// Once the variants before `end` have all their marks of the span.
    pub fn count_up_to(&mut self, end: usize) {
        for later in std::mem::replace(&mut self.counted, end)..end {
            let pairs = self.completes[later].iter().map(|pair| (*pair, self.pairs[*pair]));
            for (pair, (one, other)) in pairs.clone() {
                self.counts[pair] += pair_up(&self.marks[one], &self.marks[other]);
            }
            let used = pairs.map(|(_, (one, other))| one.min(other)).chain([later]);
            used.filter(|it| self.last_use[*it] == later).for_each(|it| self.marks[it] = Vec::new());
        }
    }

    pub fn end_span(&mut self) {
        self.count_up_to(self.marks.len());
        self.counted = 0;
    }
}

impl Mark {
    /// Four to a byte, for the network.
    pub fn pack(marks: &[Self]) -> Vec<u8> {
        marks.chunks(4).map(|four| four.iter().rev().fold(0, |byte, mark| byte << 2 | *mark as u8)).collect()
    }

    /// Up to three more than were packed.
    pub fn unpack(bytes: &[u8]) -> Vec<Self> {
        let mark = |bits: u8| [Self::Unfinished, Self::Lost, Self::Drawn, Self::Won][usize::from(bits & 3)];
        bytes.iter().flat_map(|byte| [0, 2, 4, 6].map(|shift| mark(byte >> shift))).collect()
    }
}

fn pair_up(variant: &[Mark], baseline: &[Mark]) -> Paired {
    let mut counts = [[0; 4]; 4];
    for (one, other) in variant.iter().zip(baseline) {
        counts[*one as usize][*other as usize] += 1;
    }
    // A row is how the variant's fight ended, and a column how the baseline's did.
    let [_, lost, drawn, won] = counts;
    Paired {
        fights: [lost, drawn, won].iter().flat_map(|row| &row[1..]).sum(),
        gained: won[1] + won[2],
        lost: lost[3] + drawn[3],
        conceded: lost[2] + lost[3],
        denied: drawn[1] + won[1],
        twins: false,
    }
}
