//! The puzzles themselves. Each folder holds the same few files.

mod push;
mod roll;

use std::str::FromStr;

use crate::puzzle::Puzzle;
use crate::puzzle::contest::Contest;
use crate::words::{ParseError, look_up};

impl Puzzle {
    /// Pushing Boxes (POJ 1475): bring one box to its target in the fewest pushes, then moves.
    pub const PUSH: Puzzle = Puzzle(&push::Push);
    /// Roll The Cube (HDU 3309): sink two balls that always move together in the fewest presses.
    pub const ROLL: Puzzle = Puzzle(&roll::Roll);
    /// Every puzzle.
    pub const ALL: &'static [Puzzle] = &[Puzzle::PUSH, Puzzle::ROLL];
}

impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Puzzle, ParseError> {
        look_up("puzzle", name, Puzzle::ALL)
    }
}

impl Contest {
    /// The puzzles that can be set as judge problems.
    pub(crate) const ALL: &'static [&'static Contest] = &[&push::CONTEST, &roll::CONTEST];
}

impl FromStr for &'static Contest {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        look_up("puzzle", name, Contest::ALL)
    }
}
