#![no_main]

use liza_fuzz::{checker, prepare};

libfuzzer_sys::fuzz_target!(init: prepare("checker", checker::seeds()), |input: &[u8]| {
    checker::accepts(input);
});
