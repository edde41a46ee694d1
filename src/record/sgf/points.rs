//! Points, lists of points and chains.

use crate::board::{Point, Size};
use crate::game::Chain;
use crate::record::error::Flaw;

/// `a` to `z`, then `A` to `Z`. One web client goes on past `z` with the characters after it.
pub fn ordinal(letter: char) -> Option<usize> {
    let past = |first: char| (letter as usize).checked_sub(first as usize);
    if letter.is_ascii_uppercase() {
        past('A').map(|n| n + 26)
    } else {
        past('a').filter(|&n| n < Size::MAX_SIDE)
    }
}

/// A point past the right edge is let through, for the rules to refuse with the number of its move.
fn at(column: usize, row: usize, size: Size) -> Result<Point, Flaw> {
    let point = Point::new(column.saturating_add(1), size.height().saturating_sub(row));
    point.ok_or(Flaw::OffField { size })
}

/// Reads `tp`, or old VPoints' `19-15`.
pub fn point(text: &str, size: Size) -> Result<Point, Flaw> {
    let mut letters = text.chars().map(ordinal);
    let place = match (text.split_once('-'), letters.next(), letters.next(), letters.next()) {
        (Some((column, row)), ..) => column.parse().ok().zip(row.parse().ok()),
        (None, Some(column), Some(row), None) => column.zip(row),
        _ => None,
    };
    let (column, row) = place.ok_or(Flaw::NoPoint)?;
    at(column, row, size)
}

/// Reads a point, a rectangle `aa:cc`, or nothing.
pub fn rectangle(text: &str, size: Size) -> Result<Vec<Point>, Flaw> {
    if text.is_empty() {
        return Ok(Vec::new());
    }
    let (first, second) = text.split_once(':').unwrap_or((text, text));
    let (a, b) = (point(first, size)?, point(second, size)?);
    let rows = (a.y().min(b.y())..=a.y().max(b.y())).rev();
    Ok(rows.flat_map(|y| (a.x().min(b.x())..=a.x().max(b.x())).map(move |x| Point::at(x, y))).collect())
}

/// Reads chains that are parted by dots, or run together. None of those returned repeats its first point.
pub fn chains(text: &str, size: Size) -> Result<Vec<Chain>, Flaw> {
    let mut chains = Vec::new();
    for part in text.split('.') {
        let letters: Option<Vec<usize>> = part.chars().map(ordinal).collect();
        let letters = letters.filter(|letters| letters.len().is_multiple_of(2)).ok_or(Flaw::NoChain)?;
        let points =
            letters.chunks_exact(2).map(|pair| at(pair[0], pair[1], size)).collect::<Result<Vec<_>, _>>()?;
        let mut chain = Chain::new();
        for point in points {
            if chain.len() > 1 && chain.first() == chain.last() && point.distance(chain[0]) > 1 {
                chains.push(std::mem::take(&mut chain));
            }
            chain.push(point);
        }
        chains.extend((!chain.is_empty()).then_some(chain));
    }
    for chain in chains.iter_mut().filter(|chain| chain.len() > 1 && chain.first() == chain.last()) {
        chain.pop();
    }
    Ok(chains)
}

pub fn spell_point(point: Point, size: Size) -> String {
    let letter = |n: usize| char::from(if n < 26 { b'a' + n as u8 } else { b'A' + (n - 26) as u8 });
    [letter(point.x() - 1), letter(size.height() - point.y())].into_iter().collect()
}

/// Each chain after a dot, with its first point again at its end.
pub fn spell_chains<'a>(chains: impl IntoIterator<Item = &'a Chain>, size: Size) -> String {
    let mut text = String::new();
    for chain in chains {
        text.push('.');
        text.extend(chain.iter().chain(chain.first()).map(|&point| spell_point(point, size)));
    }
    text
}
