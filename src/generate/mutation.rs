//! The random small changes that local search tries. Every draw here is frozen.

use crate::difficulty::Analysis;
use crate::grid::{Dir, Pos, Size};
use crate::puzzle::{Level, OverBudget};
use crate::rng::Rng;

/// The cells that the solution's pieces move through: changes there matter most.
pub(super) fn trail(analysis: &mut Analysis) -> Result<Vec<Pos>, OverBudget> {
    let Some(solution) = analysis.playthrough()? else { return Ok(Vec::new()) };
    let moved = solution
        .moves()
        .flat_map(|(before, after)| before.0.into_iter().zip(after.0).filter(|(from, to)| from != to));
    Ok(moved.filter_map(|(_, to)| to).collect())
}

fn nearby(size: Size, pos: Pos, rng: &mut Rng) -> Pos {
    size.next(pos, rng.pick(&Dir::ALL)).unwrap_or(pos)
}

/// Flips one to four neighbouring cells, or moves a piece.
pub(crate) fn mutate(level: &Level, trail: &[Pos], rng: &mut Rng) -> Level {
    let (mut grid, mut state) = (level.grid().clone(), level.start());
    let size = grid.size();
    let mut pos =
        if trail.is_empty() || rng.percent(50) { size.cell(rng.below(size.area())) } else { rng.pick(trail) };
    if rng.percent(12) {
        let slot = rng.below(state.cells().count());
        if let Some(from) = state.0[slot].filter(|_| rng.percent(60)) {
            pos = (0..rng.between(1, 4)).fold(from, |pos, _| nearby(size, pos, rng));
        }
        if let Some(other) = state.0.iter().position(|&piece| piece == Some(pos)) {
            state.0[other] = state.0[slot];
        }
        state.0[slot] = Some(pos);
        grid.set_floor(pos, true);
    } else {
        for _ in 0..rng.pick(&[1, 1, 1, 2, 2, 2, 3, 4]) {
            grid.set_floor(pos, !grid.is_floor(pos) || state.occupies(pos));
            pos = nearby(size, pos, rng);
            if rng.percent(40) {
                pos = nearby(size, pos, rng);
            }
        }
    }
    Level::new(level.puzzle(), grid, state)
}

/// How much worse a change may be and still be kept: about exponentially distributed, with a mean
/// of `scale / 1024`. It uses no floats, whose functions differ between platforms.
pub(super) fn tolerance(scale: u64, rng: &mut Rng) -> u64 {
    let word = rng.word();
    let halvings_in_256ths = u64::from(word.leading_zeros() << 8 | word & 0xff);
    scale.saturating_mul(halvings_in_256ths) / (1024 * 384)
}
