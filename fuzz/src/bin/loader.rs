#![no_main]

use liza_fuzz::{loader, prepare};

libfuzzer_sys::fuzz_target!(init: prepare("loader", loader::seeds()), |input: &[u8]| {
    loader::accepts(input);
});
