//! Pushing Boxes (POJ 1475, UVa 589).

mod metrics;
mod rules;
mod solver;

pub(super) struct Push;
