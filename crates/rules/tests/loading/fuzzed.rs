//! The fuzz targets on their seeds, which keeps them in step with the code, and on what they have found.

#[path = "../../../../fuzz/src/lib.rs"]
#[allow(unused, reason = "only libFuzzer's programs write the seeds out")]
mod fuzz;

use fuzz::{checker, loader, parser};

#[test]
fn the_fuzzers_start_from_inputs_that_are_mostly_sound() {
    let accepted = |seeds: Vec<Vec<u8>>, accepts: fn(&[u8]) -> bool| seeds.iter().filter(|seed| accepts(seed)).count();
    assert!(accepted(parser::seeds(), parser::accepts) > 1000);
    assert!(accepted(checker::seeds(), checker::accepts) > 300);
    assert!(accepted(loader::seeds(), loader::accepts) > 20);
}
