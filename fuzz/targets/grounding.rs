#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fewest_fuzz::grounding(bytes));
