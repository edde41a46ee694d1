//! The board's speed on random games.

use std::hint::black_box;
use std::time::Duration;

use super::{rate, sizes};
use crate::board::{Board, Player, Point, Rules};

/// Shuffles all points, tries each in turn with alternating colours, and takes the game back.
pub(crate) fn board(time: Duration) -> Vec<String> {
    let mut lines = Vec::new();
    for (name, grounding) in [("plain", false), ("grounding", true)] {
        for size in sizes() {
            let mut board = Board::new(size, Rules { grounding, ..Rules::default() });
            let (mut points, mut random) =
                (size.points().collect::<Vec<Point>>(), fastrand::Rng::with_seed(0));
            let dots = rate(time, || {
                random.shuffle(&mut points);
                let (mut player, mut dots) = (Player::P1, 0);
                for &point in &points {
                    if board.is_free(point) {
                        board.place(player, point);
                        if grounding {
                            black_box(board.grounding_margin(player));
                        }
                        (player, dots) = (player.opponent(), dots + 1);
                    }
                }
                (0..dots).for_each(|_| board.undo());
                dots
            });
            lines.push(format!("{size} {name}: {:.1} Mdots/s", dots / 1e6));
        }
    }
    lines.sort_by_key(|line| !line.starts_with("39"));
    lines
}
