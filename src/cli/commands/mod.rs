//! One file a command: its flags, and a `run` that carries it out.

pub(super) mod completions;
pub(super) mod crosscheck;
pub(super) mod evolve;
pub(super) mod filter;
pub(super) mod generate;
pub(super) mod solve;
pub(super) mod stats;
pub(super) mod verify;
