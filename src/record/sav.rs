//! PointsXT's `.sav`: a header, and then thirteen bytes a move.

use encoding_rs::WINDOWS_1251;

use super::error::{Flaw, IllegalStep};
use super::tree::Node;
use super::{Loaded, ReadError, Record};
use crate::board::{Player, Point, Rules, Size};
use crate::game::{Move, Step};

const VERSION: u8 = 121;
const HEADER: usize = 58;
const MOVE: usize = 13;
const NAMES: [(Player, std::ops::Range<usize>); 2] = [(Player::P2, 11..20), (Player::P1, 20..29)];

/// The version is also the letter `y`, but no text has zeros where the header has.
pub fn is_sav(bytes: &[u8]) -> bool {
    matches!(bytes, [VERSION, _, _, _, _, 0, 0, ..])
}

pub fn read(bytes: &[u8]) -> Result<Loaded, ReadError> {
    let count = usize::from(u16::from_le_bytes([bytes[1], bytes[2]]).wrapping_add(1));
    let length = HEADER + MOVE * count;
    if bytes.len() != length {
        let cause = Flaw::SavLength { moves: count, expected: length, length: bytes.len() };
        return Err(ReadError::Sav { cause });
    }
    let mut record = Record::new(Size::default(), Rules::default());
    for (player, place) in NAMES {
        record.set_name(player, WINDOWS_1251.decode_without_bom_handling(&bytes[place]).0.trim_matches('\0'));
    }
    let (mut game, mut last) = (record.empty_game(), Record::ROOT);
    for (index, entry) in bytes[HEADER..].chunks_exact(MOVE).enumerate() {
        let step = read_move(entry, index + 1, record.size).map_err(|cause| ReadError::Sav { cause })?;
        IllegalStep::apply(&mut game, &step)?;
        last = record.add(last, Node::of(step));
    }
    Ok(Loaded { record, notes: Vec::new() })
}

fn read_move(entry: &[u8], number: usize, size: Size) -> Result<Step, Flaw> {
    let (column, row) = (usize::from(entry[0]), usize::from(entry[1]));
    let point = Point::new(column + 1, size.height().saturating_sub(row));
    let point = point.ok_or(Flaw::SavPoint { number, column, row })?;
    match entry[3..5] {
        [0x00, 0x00] => Ok(Step::Move(Player::P1, Move::Dot(point))),
        [0xff, 0xff] => Ok(Step::Move(Player::P2, Move::Dot(point))),
        _ => Err(Flaw::SavColour { number }),
    }
}
