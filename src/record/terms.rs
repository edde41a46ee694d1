//! What a reader can be told about a game that a Go controller recorded.

use crate::board::Rules;
use crate::game::Start;

/// The terms that a game was played under, where its SGF lacks them or has Go's.
///
/// With any of them given, a file that calls itself Go is read as Dots. Other formats state their own terms.
///
/// ```
/// use tochki::{Collection, Start, Terms};
///
/// let file = b"(;GM[1]SZ[9]KM[6.5];B[aa];W[tt];B[tt])";
/// let terms = Terms::default().with_start(Start::Cross).with_komi(0.0);
/// let loaded = Collection::new(file)?.with_terms(terms).game(0)?;
/// assert_eq!(loaded.record.game().outcome().to_string(), "P1+2.0");
/// # Ok::<(), tochki::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Terms {
    /// The pattern that the engines laid before the first move. It is skipped if the file begins with it.
    pub start: Option<Start>,
    /// In place of `RU`. Their komi and number of players are not used.
    pub rules: Option<Rules>,
    /// In place of `KM`.
    pub komi: Option<f32>,
    /// They are only for a file that names a Go controller as its writer.
    pub(crate) if_controlled: bool,
}

crate::setters::setters!(Terms {
    with_start: start as Start,
    with_rules: rules as Rules,
    with_komi: komi as f32,
});

impl Terms {
    pub(crate) fn are_given(&self) -> bool {
        self.start.is_some() || self.rules.is_some() || self.komi.is_some()
    }
}
