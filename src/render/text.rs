//! The position as lines of text.

use super::{Palette, summary};
use crate::board::{Player, Point, PointSet};
use crate::game::{Game, Move};

/// How columns are named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Columns {
    /// From 1, as in `20-17`.
    #[default]
    Numbers,
    /// As in Go, `U17`.
    Letters,
}

/// How [`text`] draws.
#[derive(Clone, Copy, Debug, Default)]
pub struct TextStyle {
    pub palette: Palette,
    /// Round dots in the palette's colours, for a terminal; otherwise plain ASCII.
    pub colour: bool,
    pub columns: Columns,
}

/// What a point shows, besides whose it is.
#[derive(Clone, Copy)]
enum Look {
    Live,
    Prisoner,
    Outline,
    InBase,
    /// An empty point that counts by zagram's count.
    InPool,
    /// A live dot in a ring that is still open.
    Enclosed,
}

const LOOKS: [(Look, &str); 4] =
    [(Look::Live, "dot"), (Look::Prisoner, "prisoner"), (Look::Outline, "outline"), (Look::InBase, "base")];
const POOL_LOOKS: [(Look, &str); 2] = [(Look::InPool, "pool"), (Look::Enclosed, "enclosed")];
const ASCII: [[char; 6]; 4] = [
    ['X', 'x', '#', '+', '\'', '*'],
    ['O', 'o', '@', '~', '-', 'Q'],
    ['A', 'a', '&', '^', '"', '4'],
    ['V', 'v', '%', ':', ';', 'Y'],
];
const ROUND: [char; 6] = ['●', '○', '◆', '░', '∘', '◉'];

/// Go's name for column `x`: `A` to `Z` without `I`, then `AA`.
pub fn column_letters(x: usize) -> String {
    const LETTERS: &[u8] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";
    let (round, place) = ((x - 1) / LETTERS.len(), (x - 1) % LETTERS.len());
    round.checked_sub(1).into_iter().chain([place]).map(|index| char::from(LETTERS[index])).collect()
}

impl TextStyle {
    fn glyph(&self, player: Player, look: Look) -> String {
        if self.colour {
            format!("\x1b[38;5;{}m{}\x1b[0m", self.palette.of(player).terminal_index(), ROUND[look as usize])
        } else {
            ASCII[player.index()][look as usize].into()
        }
    }

    fn column(&self, x: usize) -> String {
        match self.columns {
            Columns::Numbers => x.to_string(),
            Columns::Letters => column_letters(x),
        }
    }

    fn vertex(&self, action: Move) -> String {
        match (action, self.columns) {
            (Move::Dot(point), Columns::Letters) => format!("{}{}", self.column(point.x()), point.y()),
            _ => action.to_string(),
        }
    }

    /// A name of two characters is written downwards, so that a column is two characters wide.
    fn ruler(&self, width: usize) -> Vec<String> {
        let names: Vec<_> = (1..=width).map(|x| format!("{:>2}", self.column(x))).collect();
        let line =
            |place| names.iter().fold(String::from("  "), |line, name| line + " " + &name[place..=place]);
        (0..2).map(line).filter(|line| !line.trim().is_empty()).collect()
    }
}

/// The picture for people. It has no blank line, and no line break at its end.
pub fn text(game: &Game, style: &TextStyle) -> String {
    let (board, size) = (game.board(), game.size());
    let outlines: PointSet = board.bases().into_iter().flat_map(|base| base.outline).collect();
    let last: PointSet = game.rules().seats().filter_map(|player| game.last_dot(player)).collect();
    let (count, counts_pools) = (game.count(), game.counts_pools());
    let pool_owner = |point| count.holder(point).filter(|_| counts_pools);
    let ringed: PointSet = game
        .rules()
        .seats()
        .flat_map(|player| board.open_rings(player))
        .flat_map(|ring| ring.prisoners)
        .collect();
    let glyph = |point: Point| match (board.dot(point), board.base_owner(point)) {
        (Some(player), _) if board.is_prisoner(point) => style.glyph(player, Look::Prisoner),
        (Some(player), _) if ringed.contains(point) => style.glyph(player, Look::Enclosed),
        (Some(player), _) if outlines.contains(point) => style.glyph(player, Look::Outline),
        (Some(player), _) => style.glyph(player, Look::Live),
        (None, Some(owner)) => style.glyph(owner, Look::InBase),
        (None, None) => match pool_owner(point) {
            Some(owner) => style.glyph(owner, Look::InPool),
            None => if style.colour { "·" } else { "." }.into(),
        },
    };
    let gap_after = |x, y| match [x, x + 1].map(|x| last.contains(Point::at(x, y))) {
        [true, true] => '|',
        [true, false] => ')',
        [false, true] => '(',
        [false, false] => ' ',
    };
    let row = |y| {
        let points: String =
            (1..=size.width()).map(|x| format!("{}{}", glyph(Point::at(x, y)), gap_after(x, y))).collect();
        format!("{y:>2}{}{points}{y}", gap_after(0, y))
    };
    let mut lines = style.ruler(size.width());
    lines.extend((1..=size.height()).rev().map(row));
    lines.extend(style.ruler(size.width()));
    lines.extend(game.rules().seats().map(|player| player_line(game, player, style)));
    lines.push(summary::status(game));
    lines.join("\n")
}

fn player_line(game: &Game, player: Player, style: &TextStyle) -> String {
    let has_pools = game.counts_pools() || game.rules().has_optional_capture();
    let looks = LOOKS.iter().chain(POOL_LOOKS.iter().filter(|_| has_pools));
    let key = looks
        .map(|&(look, name)| format!("{} {name}", style.glyph(player, look)))
        .collect::<Vec<_>>()
        .join(" ");
    let last = game.moves().iter().rfind(|turn| turn.0 == player);
    let last = last.map_or(String::new(), |turn| format!(", last ({})", style.vertex(turn.1)));
    format!("{player} [{key}] {}{last}", summary::holdings(game, player))
}
