//! Variants played by a crew come to what they do on one machine, however the errands are cut and shared out.

use super::{duel, library, setup};
use liza_lab::Watch;
use liza_lab::crew::{Crew, Hand, Post};
use liza_lab::study::{Field, Runner, Variant};
use liza_lang::Language;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Mutex;

/// The hands take errands in turn.
#[derive(Default)]
struct Office {
    hands: Mutex<VecDeque<Hand>>,
    rules: Mutex<Vec<Vec<u8>>>,
    errands: Mutex<VecDeque<(Vec<u8>, Vec<usize>)>>,
}

impl Post for Office {
    fn threads(&self) -> usize {
        self.hands.lock().unwrap().len()
    }

    fn share(&self, rules: Vec<u8>) {
        self.rules.lock().unwrap().push(rules);
    }

    fn send(&self, errand: Vec<u8>, rules: Vec<usize>) {
        self.errands.lock().unwrap().push_back((errand, rules));
    }

    fn receive(&self) -> Option<Vec<u8>> {
        let (mut hands, shared) = (self.hands.lock().unwrap(), self.rules.lock().unwrap());
        let (errand, rules) = self.errands.lock().unwrap().pop_front().unwrap();
        hands.rotate_left(1);
        Some(hands[0].work(&errand, &rules.iter().map(|number| &shared[*number]).collect::<Vec<_>>()).unwrap())
    }

    fn forget(&self) {
        self.errands.lock().unwrap().clear();
    }

    fn fail(&self, error: liza_rules::Error) {
        panic!("{error}");
    }
}

/// Plays each range in turn, with each variant paired with the first and with the next. Gives the variants.
#[track_caller]
fn agree(changes: &[impl AsRef<str>], against: &[String], ranges: &[Range<u64>]) -> Vec<Variant> {
    let (duel, count) = (duel(), changes.len());
    let pairs: Vec<_> = (0..count).flat_map(|variant| [(variant, 0), (variant, (variant + 1) % count)]).collect();
    let play = |crew: Option<&Crew>| {
        let runner = Runner::new(5, Some(1), Watch { crew, ..Watch::default() }).unwrap();
        let field = Field::new(&duel, 0, against, &runner, &setup()).unwrap();
        let variant = |change: &str| {
            let mut scenario = duel.clone();
            change.split(' ').for_each(|change| scenario.set(&format!("unit.red.{change}")).unwrap());
            Variant::new(scenario, 0).against(&field)
        };
        let mut variants: Vec<_> = changes.iter().map(|change| variant(change.as_ref())).collect();
        let paired: Vec<_> = ranges.iter().map(|fights| runner.play(&mut variants, fights.clone(), &pairs)).collect();
        let standing = |it: &Variant| (it.scores().to_vec(), it.refusal().cloned(), it.fault(Language::English));
        ((paired, variants.iter().map(standing).collect::<Vec<_>>(), runner.played()), variants)
    };
    let (here, variants) = play(None);
    for hands in [1, 7] {
        let hands = Mutex::new((0..hands).map(|_| Hand::new(library())).collect());
        assert_eq!(play(Some(&Crew::new(Office { hands, ..Office::default() }, library()))).0, here);
    }
    variants
}

#[test]
fn with_refusals_twins_and_faults_against_a_field() {
    let changes = ["speed=30", "aim=0.3", "jam=1 aim=1", "charm=1", "jam=0.05", "speed=25", "aim=0.5"];
    let variants = agree(&changes, &["all".into()], &[0..3, 3..20, 20..2001]);
    assert_eq!(variants.iter().map(|it| it.score().fights()).collect::<Vec<_>>(), [0, 4002, 40, 4002, 4002, 0, 4002]);
}

#[test]
fn with_more_variants_than_stay_linked() {
    let changes: Vec<_> = (0..300).map(|step| format!("grit={}", step * 100)).collect();
    agree(&changes, &[], &[0..41, 41..50]);
}

/// A span is 131,072 fights. The last variant faults in 51.7% of them, and passes the trial by luck.
#[test]
fn with_variants_that_are_given_up_after_the_trial_and_after_a_span() {
    let variants = agree(&["aim=1", "jam=1 aim=1", "jam=1"], &[], &[0..131_200, 131_200..131_201]);
    assert_eq!(variants.iter().map(|it| it.score().fights()).collect::<Vec<_>>(), [131_201, 32, 131_072]);
}
