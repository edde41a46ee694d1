//! A move together with the rings that it closes.

use std::fmt;
use std::str::FromStr;

use super::{Chain, Move};
use crate::board::{BadSpelling, Point, Rules};

/// Which rings a dot closes, where capture is optional.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Closing {
    /// None, unless it comes from a client that knows only vertices.
    #[default]
    Unsaid,
    /// `open`: none.
    Open,
    /// `auto`: all, each by its smallest chain.
    Smallest,
    /// `chain` and its dots, once or more.
    Chains(Vec<Chain>),
}

/// It prints as `3-2`, `3-2 open`, `3-2 auto` or `3-2 chain 3-2 2-3 3-4 4-3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FullMove {
    pub action: Move,
    pub closing: Closing,
}

impl FullMove {
    pub fn with_chains(action: Move, chains: Vec<Chain>) -> Self {
        Self { action, closing: if chains.is_empty() { Closing::Unsaid } else { Closing::Chains(chains) } }
    }

    /// Whether this is a dot that says nothing of rings, though `rules` leave a choice.
    pub fn is_bare(&self, rules: &Rules) -> bool {
        rules.has_optional_capture() && self.closing == Closing::Unsaid && self.action.point().is_some()
    }

    /// The same move for a reader who would close rings with a bare dot.
    pub fn explicit(self, rules: &Rules) -> Self {
        if self.is_bare(rules) { Self { closing: Closing::Open, ..self } } else { self }
    }

    /// The move's text, with the move itself and each dot of a chain written by `word`.
    pub fn spelled(&self, word: impl Fn(Move) -> String) -> String {
        let mut words = vec![word(self.action)];
        match &self.closing {
            Closing::Unsaid => {}
            Closing::Open => words.push("open".into()),
            Closing::Smallest => words.push("auto".into()),
            Closing::Chains(chains) => {
                words.extend(chains.iter().map(|chain| spell_chain(chain, |dot| word(Move::Dot(dot)))))
            }
        }
        words.join(" ")
    }
}

/// Such as `chain 3-2 2-3 3-4 4-3`.
pub(crate) fn spell_chain(chain: &[Point], word: impl Fn(Point) -> String) -> String {
    chain.iter().fold("chain".into(), |text, &dot| text + " " + &word(dot))
}

impl From<Move> for FullMove {
    fn from(action: Move) -> Self {
        Self { action, closing: Closing::Unsaid }
    }
}

impl fmt::Display for FullMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(|action| action.to_string()))
    }
}

impl FromStr for FullMove {
    type Err = BadSpelling;

    fn from_str(text: &str) -> Result<Self, BadSpelling> {
        const RINGS: BadSpelling =
            BadSpelling("a point and then auto, open or chains such as chain 3-2 2-3 3-4 4-3");
        let text = text.to_ascii_lowercase();
        let mut words = text.split_whitespace();
        let action: Move = words.next().unwrap_or_default().parse()?;
        let chain = |dots: &[&str]| match dots {
            [] => Err(RINGS),
            _ => dots.iter().map(|dot| dot.parse()).collect(),
        };
        let closing = match (action, &words.collect::<Vec<_>>()[..]) {
            (_, []) => Closing::Unsaid,
            (Move::Dot(_), ["open"]) => Closing::Open,
            (Move::Dot(_), ["auto"]) => Closing::Smallest,
            (Move::Dot(_), ["chain", rest @ ..]) => {
                Closing::Chains(rest.split(|&word| word == "chain").map(chain).collect::<Result<_, _>>()?)
            }
            _ => return Err(RINGS),
        };
        Ok(Self { action, closing })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_reads_back_as_it_prints() {
        for text in ["pass", "3-2", "3-2 open", "3-2 auto", "3-2 chain 3-2 2-3 3-4 4-3 chain 3-2 4-1 5-2 4-3"]
        {
            assert_eq!(text.to_uppercase().parse::<FullMove>().unwrap().to_string(), text);
        }
        for text in
            ["", "pass auto", "3-2 chain", "3-2 chain 3-2 chain", "3-2 auto 3-3", "3-2 3-3", "3-2 chain x"]
        {
            assert!(text.parse::<FullMove>().is_err(), "{text}");
        }
    }
}
