//! Recipes, plans and ids.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| mazesmith::fuzzing::settings(text));
