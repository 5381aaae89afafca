//! Metrics, the difficulty score, and constraints on both.

mod analysis;
mod constraints;
mod distribution;
mod score;

pub(crate) use analysis::Analysis;
pub use constraints::{Band, Solvable};
pub(crate) use constraints::{Condition, Constraints};
pub(crate) use distribution::Distribution;
pub(crate) use score::SCORING_VERSION;
pub use score::Tier;
