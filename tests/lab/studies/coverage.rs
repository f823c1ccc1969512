//! A 95% interval holds the truth 95% of the time.

use super::{aim_for, duel, first_wins, setup};
use liza_engine::{Linking, Matchup};
use liza_lab::study::{Compare, Solve};
use liza_lab::{Batch, Report, Watch};
use liza_lang::Language;
use liza_rules::{Library, Memory};

fn covered(seeds: u64, truth: f64, mut interval: impl FnMut(u64) -> (f64, f64)) -> usize {
    (1..=seeds).map(&mut interval).filter(|(low, high)| (low..=high).contains(&&truth)).count()
}

#[test]
fn sim_covers_the_reference_duel() {
    let (folder, mut files) = (concat!(env!("CARGO_MANIFEST_DIR"), "/rules/gen5"), Memory::default());
    let names = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    for name in names.filter(|name| name.ends_with(".toml")).chain(["scenarios/reference.toml".into()]) {
        files.add(format!("gen5/{name}"), std::fs::read(format!("{folder}/{name}")).unwrap());
    }
    let scenario = Library::new(files, Memory::default()).scenario("gen5/reference").unwrap();
    let matchup = Matchup::link(&scenario, &Linking::default()).unwrap();
    let interval = |seed| {
        let played = Batch { threads: Some(1), ..Batch::new(150, seed) }.run(&matchup, Watch::default()).unwrap();
        let side = Report::new(&matchup, &played, Language::English).sides.swap_remove(0);
        (side.low, side.high)
    };
    let covered = covered(1000, 0.596_191_302_402, interval);
    assert!((930..=970).contains(&covered), "{covered}");
}

/// Both aim better, so that fights change hands both ways.
#[test]
fn compare_covers_the_true_difference() {
    let (duel, with) = (duel(), vec!["unit.red.aim=0.45; unit.blue.aim=0.55".to_owned()]);
    let covered = covered(1000, first_wins(0.45, 0.55) - first_wins(0.3, 0.4), |seed| {
        let question = Compare { with: with.clone(), fights: Some(150), seed: Some(seed), ..Compare::default() };
        let difference = question.answer(&duel, &setup()).unwrap().variants[0].difference;
        (difference.low, difference.high)
    });
    assert!((930..=970).contains(&covered), "{covered}");
}

/// Its ends are values that were ruled out, so it errs on the wide side, but not by much.
#[test]
fn solve_covers_the_true_value() {
    let (duel, truth, mut widths) = (duel(), aim_for(0.6, 0.4), 0.0);
    let covered = covered(100, truth, |seed| {
        let vary = "unit.red.aim=0.05..0.95".into();
        let question = Solve { vary, target: 0.6, fights: Some(400), seed: Some(seed), ..Solve::default() };
        let answer = question.answer(&duel, &setup()).unwrap();
        let (low, high) = answer.low.zip(answer.high).unwrap();
        widths += high - low;
        (low, high)
    });
    let margin = 1.96 * (0.6_f64 * 0.4 / 400.0).sqrt();
    let ideal = aim_for(0.6 + margin, 0.4) - aim_for(0.6 - margin, 0.4);
    assert!(covered >= 92 && widths / 100.0 < 1.3 * ideal, "{covered} covered, {} wide for {ideal}", widths / 100.0);
}
