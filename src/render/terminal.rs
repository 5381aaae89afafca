//! Boards as text, two columns a cell. Colour adds to the letters and never replaces them.

use std::ops::Range;

use super::Exhibit;
use crate::grid::{Dir, Pos};
use crate::puzzle::{Level, Shape, State};
use crate::words::printable;

/// A glyph, and its ANSI style.
type Glyph = (char, &'static str);

const WALL_STYLE: &str = "38;5;245;48;5;243";
const FLOOR: Glyph = ('.', "2");

/// The glyphs of a board with a ring of wall round it.
pub(crate) struct Picture(Vec<Vec<Glyph>>);

impl Picture {
    /// Draws the pieces of `state`, over arrows along `route`.
    pub(crate) fn new(level: &Level, state: State, route: &[State]) -> Picture {
        let (notation, size) = (level.puzzle().notation(), level.grid().size());
        let mut picture =
            Picture(vec![vec![(char::from(notation.wall), WALL_STYLE); size.cols + 2]; size.rows + 2]);
        level.grid().floor().into_iter().for_each(|pos| picture.put(pos, FLOOR));
        for (slot, piece) in notation.pieces.iter().enumerate() {
            let (arrows, style) = if piece.shape == Shape::Crate {
                (['⇑', '⇓', '⇒', '⇐'], "33")
            } else {
                (['↑', '↓', '→', '←'], "36")
            };
            for (from, to) in route.windows(2).filter_map(|pair| pair[0].0[slot].zip(pair[1].0[slot])) {
                let heading = Dir::ALL.into_iter().find(|&dir| size.next(from, dir) == Some(to));
                heading.into_iter().for_each(|dir| picture.put(from, (arrows[dir as usize], style)));
            }
        }
        // In reverse, so that a piece hides the goal that it stands on.
        for (piece, pos) in notation.pieces.iter().zip(state.0).rev() {
            let style = match piece.shape {
                Shape::Disc => "1;30;46",
                Shape::Crate => "1;30;43",
                Shape::Ring => "1;97;45",
            };
            pos.into_iter().for_each(|pos| picture.put(pos, (piece.letter.into(), style)));
        }
        picture
    }

    fn put(&mut self, pos: Pos, glyph: Glyph) {
        self.0[pos.row() + 1][pos.col() + 1] = glyph;
    }

    /// Keeps as many cells round `focus` as fit `lines` by `columns` of a terminal.
    pub(crate) fn cropped(self, focus: Pos, lines: usize, columns: usize) -> Picture {
        let window = |centre: usize, room: usize, length: usize| -> Range<usize> {
            let start = (centre + 1).saturating_sub(room / 2).min(length.saturating_sub(room));
            start..length.min(start + room)
        };
        let cols = window(focus.col(), columns / 2, self.0[0].len());
        Picture(
            self.0[window(focus.row(), lines, self.0.len())]
                .iter()
                .map(|row| row[cols.clone()].to_vec())
                .collect(),
        )
    }

    pub(crate) fn lines(&self, in_colour: bool) -> impl Iterator<Item = String> {
        let paint = move |&(glyph, style): &Glyph| {
            if in_colour { format!("\x1b[{style}m{glyph} \x1b[0m") } else { format!("{glyph} ") }
        };
        self.0.iter().map(move |row| row.iter().map(paint).collect::<String>().trim_end().to_owned())
    }
}

pub(crate) fn draw(exhibit: &Exhibit, with_solution: bool, in_colour: bool) -> String {
    let route = if with_solution { &exhibit.frames[..] } else { &[] };
    let mut lines = vec![format!(
        "{}: {} {}, {}",
        printable(&exhibit.name),
        exhibit.level.puzzle(),
        exhibit.summary(),
        exhibit.rating()
    )];
    lines.extend(Picture::new(&exhibit.level, exhibit.level.start(), route).lines(in_colour));
    lines.extend(
        exhibit.solution.iter().filter(|_| with_solution).map(|solution| format!("solution: {solution}")),
    );
    lines.join("\n") + "\n\n"
}
