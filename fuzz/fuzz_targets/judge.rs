//! The validator and the checker.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mazesmith::fuzzing::judge(bytes));
