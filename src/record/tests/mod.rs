//! Reading and writing, on small files.

mod cursor;
mod dialects;
mod encodings;
mod engine_notes;
mod history;
mod mutations;
mod refusals;
mod saving;

use super::{Format, Loaded, Record, read};
use crate::board::Player::{P1, P2};
use crate::game::Game;

/// Blue has ringed a red dot on three sides; `B[cd]` captures it.
const ATARI: &str = "GM[40]SZ[5]AB[cb][bc][dc]AW[cc]";

fn loaded(file: impl AsRef<[u8]>) -> Loaded {
    read(file.as_ref(), 0)
        .unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(file.as_ref())))
}

fn game(file: impl AsRef<[u8]>) -> Game {
    loaded(file).record.game()
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    read(file.as_ref(), 0).unwrap_err().to_string()
}

fn sgf(record: &Record) -> String {
    record.write(Format::Sgf).unwrap()
}

/// SGF on one line, from its first move on.
fn tree(record: &Record) -> String {
    let text = sgf(record).replace('\n', "");
    text[2 + text[2..].find([';', '(']).unwrap()..].into()
}

fn moves(game: &Game) -> String {
    game.moves().iter().map(|(player, action)| format!("{player} {action}")).collect::<Vec<_>>().join(" ")
}

fn captures(game: &Game) -> [usize; 2] {
    [P1, P2].map(|player| game.board().captures(player))
}

/// Everything that can be seen of a game.
fn portrait(game: &Game) -> String {
    let outcome = (game.rules(), game.outcome());
    format!("{outcome:?} {} {}", moves(game), serde_json::to_string(&crate::render::state(game)).unwrap())
}

/// A PointsXT file with these moves: column, row, and whether red made it.
fn sav(moves: &[(u8, u8, bool)]) -> Vec<u8> {
    let mut bytes = vec![121, moves.len() as u8 - 1, 0, 0xff, 0xff, 0, 0, 0, 0, 0, 0];
    bytes.extend(b"\xce\xeb\xff      Blue     ");
    bytes.resize(58, 0);
    for &(column, row, red) in moves {
        let colour = if red { 0xff } else { 0 };
        bytes.extend([column, row, 0, colour, colour, 0, 0, 0, 0, 0, 0, 0, 0]);
    }
    bytes
}

fn said(notes: &[super::Note]) -> Vec<String> {
    notes.iter().map(ToString::to_string).collect()
}
