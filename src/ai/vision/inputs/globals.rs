//! The inputs that hold for the whole position: how the game stands, and by what rules.

use crate::ai::Turn;
use crate::board::{Board, Scoring};

pub(crate) const GLOBALS: usize = 26;

/// The counts that the globals are made of. "Own" is the mover's.
struct Standing<'a> {
    board: &'a Board,
    turn: Turn,
    margin: f32,
    /// Dots that are not grounded, and so at stake.
    own_loose: f32,
    their_loose: f32,
    zone: f32,
}

type Global = (&'static str, fn(&Standing) -> f32);

const TABLE: [Global; GLOBALS] = [
    ("margin-fine", |now| 3.0 * squash(now.margin, 4.0)),
    ("margin-coarse", |now| 4.0 * squash(now.margin, 20.0)),
    ("margin-over-own-loose", |now| 3.0 * squash(now.margin, 1.0 + now.own_loose)),
    ("margin-over-their-loose", |now| 3.0 * squash(now.margin, 1.0 + now.their_loose)),
    ("own-grounding-near", |now| nearness(now.own_loose - now.margin)),
    ("their-grounding-near", |now| nearness(now.their_loose + now.margin)),
    ("own-loose-few", |now| nearness(now.own_loose)),
    ("their-loose-few", |now| nearness(now.their_loose)),
    ("own-loose-many", |now| 2.0 * squash(now.own_loose, 20.0)),
    ("their-loose-many", |now| 2.0 * squash(now.their_loose, 20.0)),
    ("zone-size", |now| 2.0 * squash(now.zone, 150.0)),
    ("own-grounding-margin", |now| 2.0 * squash(now.margin - now.own_loose, 30.0)),
    ("their-grounding-margin", |now| 2.0 * squash(-now.margin - now.their_loose, 30.0)),
    ("margin", |now| (now.margin / 30.0).clamp(-4.0, 4.0)),
    ("own-loose", |now| (now.own_loose / 80.0).min(4.0)),
    ("their-loose", |now| (now.their_loose / 80.0).min(4.0)),
    ("can-draw", |now| (now.margin.fract() == 0.0).into()),
    ("free-share", |now| now.board.free_count() as f32 / now.board.size().area() as f32),
    ("field-side", |now| (now.board.size().area() as f32).sqrt() / 30.0),
    // All that follow are 0 under the sport rules.
    ("extra-turn", |now| now.board.rules().extra_turn.into()),
    ("empty-bases", |now| now.board.rules().empty_bases.into()),
    ("no-grounding", |now| (!now.board.rules().allows_grounding()).into()),
    ("territory", |now| (now.board.rules().scoring == Scoring::Territory).into()),
    ("others-passed", |now| now.turn.others_passed().into()),
    ("zagram-count", |now| (now.board.rules().scoring == Scoring::Zagram).into()),
    ("optional-capture", |now| now.board.rules().has_optional_capture().into()),
];

pub(crate) const GLOBAL_NAMES: [&str; GLOBALS] = {
    let (mut names, mut place) = ([""; GLOBALS], 0);
    while place < GLOBALS {
        names[place] = TABLE[place].0;
        place += 1;
    }
    names
};

/// From -1 to 1, and a half at `scale`.
fn squash(value: f32, scale: f32) -> f32 {
    value / (value.abs() + scale)
}

/// 2 once a gap is closed, and less the wider it is.
fn nearness(gap: f32) -> f32 {
    2.0 / (1.0 + gap.max(0.0) / 2.0)
}

pub(super) fn measure(board: &Board, turn: Turn, margin: f32, zone: usize) -> [f32; GLOBALS] {
    let own_loose = board.loose_dots(turn.player) as f32;
    let others = board.rules().seats().filter(|&other| other != turn.player);
    let their_loose = others.map(|other| board.loose_dots(other) as f32).sum();
    let now = Standing { board, turn, margin, own_loose, their_loose, zone: zone as f32 };
    TABLE.map(|(_, global)| global(&now))
}
