#![no_main]

use liza_fuzz::{parser, prepare};

libfuzzer_sys::fuzz_target!(init: prepare("parser", parser::seeds()), |input: &[u8]| {
    parser::accepts(input);
});
