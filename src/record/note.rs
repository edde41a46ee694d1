//! What a reader remarks on a file that it could read.

use std::sync::Arc;

use super::ReadError;
use crate::error::coded_errors;
use crate::game::Outcome;

coded_errors! {
    /// Something that the user should be told about a file. It prints as one line of English.
    #[derive(Clone)]
    #[non_exhaustive]
    pub enum Note {
        GuessedEncoding { encoding: &'static str } = "guessed-encoding":
            "the file names no known encoding; it is read as {encoding}, which is a guess",
        ValidUtf8 { named: &'static str }
            = "valid-utf8": "CA names {named}, but the file is valid UTF-8 and is read as that",
        MixedEncodings { encoding: &'static str, other: &'static str }
            = "mixed-encodings": "the games name both {encoding} and {other}; all are read as {encoding}",
        StrayBytes { encoding: &'static str }
            = "stray-bytes": "some bytes are not {encoding}, and are read as \u{fffd}",
        OneOfSeveral { number: usize, count: usize }
            = "one-of-several": "this is game {number} of {count} in the file",
        DamagedRest { cause: Arc<ReadError> } = "damaged-rest": "the rest of the file cannot be read: {cause}",
        UnknownRules { rules: String } = "unknown-rules": "RU names rules that are not applied: {rules}",
        MayBeGo = "may-be-go": "the file does not name its game and may be Go; it is read as Dots",
        Controller { flags: String } = "go-controller":
            "a Go controller wrote this file, so it may replay wrongly without the engines' {flags}",
        OtherResult { written: Outcome, computed: Outcome }
            = "other-result": "the file gives the result {written}, but the moves give {computed}",
        BrokenVariations { cause: Arc<ReadError>, count: usize } = "broken-variations":
            "in a variation, {cause}; from there on it is kept but not played ({count} in all)",
        Setup { cause: Settling } = "settled-setup": "the setup dots {cause}",
        LateSetup { moves: usize, cause: Settling }
            = "settled-late-setup": "the setup dots after move {moves} {cause}",
    }
}

coded_errors! {
    /// How setup dots were settled whose position depends on the order of placing.
    #[derive(Clone, Copy)]
    #[non_exhaustive]
    pub enum Settling {
        AsWritten = "as-written":
            "are placed in the written order, as VPoints means them; all at once they give another position",
        SmallestFirst = "smallest-first":
            "are settled smallest capture first; in the written order they give another position",
        MutualEnclosure = "mutual-enclosure": "enclose each other, and are settled smallest capture first",
    }
}
