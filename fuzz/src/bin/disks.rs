#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| daventry_fuzz::disks::check(input));
