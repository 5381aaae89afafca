//! Roll The Cube (HDU 3309).

mod metrics;
mod rules;
mod seen;
mod solver;

pub(super) struct Roll;
