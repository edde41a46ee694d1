//! The grammar of a command line, and of every spelling that an argument can have.

use std::time::Duration;

use nom::branch::alt;
use nom::bytes::complete::{is_not, take_till, take_till1};
use nom::character::complete::{alpha1, char, digit1, one_of, space0, space1};
use nom::combinator::{all_consuming, cut, eof, opt, peek, recognize, rest, success, verify};
use nom::error::{ErrorKind, ParseError};
use nom::multi::{many_till, many0_count, many1, separated_list1};
use nom::number::complete::double;
use nom::sequence::{delimited, preceded, separated_pair, terminated};
use nom::{Finish, IResult, Parser};

use super::MAX_THREADS;
use crate::board::{Player, Point, Size};
use crate::engine::Settings;
use crate::game::{Chain, Closing, FullMove, Move, RuleSet};
use crate::refusal::{Refusal, quoted};
use crate::render::column_letters;

/// Longer times are cut to this, some thirty years, so that no sum of times overflows.
const LONGEST_TIME: Duration = Duration::from_secs(1_000_000_000);

/// What KataGo reports for a limit that is not set, and so what its clients expect.
pub const NO_TIME_CAP: &str = "1e+20";
pub const NO_VISIT_CAP: u64 = 1 << 50;

/// A command line taken apart: `[id] name arguments [# comment]`.
#[derive(Debug, Default, PartialEq)]
pub struct Command<'a> {
    pub id: &'a str,
    pub name: &'a str,
    pub arguments: &'a str,
}

impl<'a> Command<'a> {
    /// Any line has this form. A `#` between double quotes is part of a path, and starts no comment.
    pub fn of(line: &'a str) -> Self {
        let id = opt(terminated(digit1, peek(alt((space1, eof, recognize(char('#')))))));
        let name = take_till(|character| character == ' ' || character == '#');
        let arguments = recognize(many0_count(alt((in_quotes, is_not("#\""), recognize(char('"'))))));
        (preceded(space0, id), preceded(space0, name), arguments)
            .map(|(id, name, arguments)| Self { id: id.unwrap_or(""), name, arguments: arguments.trim() })
            .parse(line)
            .map_or_else(|_| Self::default(), |(_comment, command)| command)
    }
}

/// Why arguments do not parse.
#[derive(Debug)]
pub enum Mismatch<'a> {
    /// What should have come, and the text that stands there.
    Expected(&'static str, &'a str),
    /// The form is right, and the value impossible.
    Impossible(Refusal),
}

impl<'a> ParseError<&'a str> for Mismatch<'a> {
    fn from_error_kind(input: &'a str, _: ErrorKind) -> Self {
        Self::Expected("the end of the line", input)
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

/// The result of a parser of arguments.
pub type Parsed<'a, T> = IResult<&'a str, T, Mismatch<'a>>;

/// A parser of arguments that gives a `T`.
pub trait Grammar<'a, T>: Parser<&'a str, Output = T, Error = Mismatch<'a>> {}

impl<'a, T, P: Parser<&'a str, Output = T, Error = Mismatch<'a>>> Grammar<'a, T> for P {}

/// Reads the whole of `text` by `grammar`.
pub fn all<'a, T>(text: &'a str, grammar: impl Grammar<'a, T>) -> Result<T, Refusal> {
    match terminated(grammar, (space0, eof)).parse(text).finish() {
        Ok((_, value)) => Ok(value),
        Err(Mismatch::Impossible(refusal)) => Err(refusal),
        Err(Mismatch::Expected(expected, text)) => Err(match text.split_whitespace().next() {
            Some(word) => Refusal::Unexpected { expected, word: quoted(word) },
            None => Refusal::expected(expected),
        }),
    }
}

/// Nothing if the line has ended, and else `grammar`, whose error is clearer than that of `opt`.
pub fn unless_ended<'a, T>(mut grammar: impl Grammar<'a, T>) -> impl Grammar<'a, Option<T>> {
    move |input: &'a str| match input.trim() {
        "" => Ok(("", None)),
        _ => grammar.parse(input).map(|(rest, value)| (rest, Some(value))),
    }
}

/// `grammar` again and again up to the end of the line.
pub fn repeated<'a, T>(grammar: impl Grammar<'a, T>) -> impl Grammar<'a, Vec<T>> {
    many_till(grammar, (space0, eof)).map(|(values, _)| values)
}

/// One whole word of the form `form`, which an error calls `what`.
pub fn word<'a, T>(what: &'static str, form: impl Grammar<'a, T>) -> impl Grammar<'a, T> {
    let mut form = all_consuming(form);
    move |input: &'a str| {
        let (rest, word) = preceded(space0, take_till(|character| character == ' ')).parse(input)?;
        match form.parse(word) {
            Ok((_, value)) if !word.is_empty() => Ok((rest, value)),
            Err(impossible @ nom::Err::Failure(Mismatch::Impossible(_))) => Err(impossible),
            _ => Err(nom::Err::Error(Mismatch::Expected(what, word))),
        }
    }
}

/// Any word.
pub fn name<'a>(what: &'static str) -> impl Grammar<'a, &'a str> {
    word(what, rest)
}

/// The value that `names` has for the next word, in any letter case.
pub fn choice<'a, T: Copy>(what: &'static str, names: &[(&str, T)]) -> impl Grammar<'a, T> {
    word(what, rest.map_opt(|word| look_up(names, word)))
}

/// The word `keyword`, after which nothing but `grammar` will do.
pub fn after<'a, T>(keyword: &'static str, grammar: impl Grammar<'a, T>) -> impl Grammar<'a, T> {
    preceded(word(keyword, verify(rest, move |word: &str| word.eq_ignore_ascii_case(keyword))), cut(grammar))
}

fn look_up<T: Copy>(names: &[(&str, T)], word: &str) -> Option<T> {
    names.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, value)| value)
}

fn impossible<T>(refusal: Refusal) -> Parsed<'static, T> {
    Err(nom::Err::Failure(Mismatch::Impossible(refusal)))
}

/// Text between double quotes.
pub fn in_quotes(input: &str) -> Parsed<'_, &str> {
    delimited(char('"'), take_till1(|character| character == '"'), char('"')).parse(input)
}

/// Digits. A number too large for its type is the largest of that type, and never wraps.
fn digits(input: &str) -> Parsed<'_, usize> {
    digit1.map(|digits: &str| digits.parse().unwrap_or(usize::MAX)).parse(input)
}

/// A whole number from 0 up.
pub fn count(input: &str) -> Parsed<'_, usize> {
    word("a whole number", digits).parse(input)
}

/// A finite number.
pub fn number(input: &str) -> Parsed<'_, f64> {
    word("a number", verify(double, |number| number.is_finite())).parse(input)
}

/// The time of so many seconds, or `None` if the number is negative.
pub fn duration(seconds: f64) -> Option<Duration> {
    (seconds >= 0.0).then(|| Duration::from_secs_f64(seconds.abs().min(LONGEST_TIME.as_secs_f64())))
}

pub fn seconds(input: &str) -> Parsed<'_, Duration> {
    word("a number of seconds", number.map_opt(duration)).parse(input)
}

/// KataGo's `maxTime`, in which an enormous number means no limit.
pub fn time_cap(input: &str) -> Parsed<'_, Option<Duration>> {
    seconds.map(|time| (time < LONGEST_TIME).then_some(time)).parse(input)
}

/// KataGo's `maxVisits`, likewise.
pub fn visit_cap(input: &str) -> Parsed<'_, Option<u64>> {
    let cap = number.map_opt(|visits| (visits >= 1.0 && visits.fract() == 0.0).then_some(visits as u64));
    word("a whole number from 1 up", cap).map(|cap| (cap < NO_VISIT_CAP).then_some(cap)).parse(input)
}

pub fn strength(input: &str) -> Parsed<'_, u8> {
    let (rest, strength) = count(input)?;
    match u8::try_from(strength) {
        Ok(strength @ ..=Settings::MAX_STRENGTH) => Ok((rest, strength)),
        _ => impossible(Refusal::Strength { most: Settings::MAX_STRENGTH }),
    }
}

pub fn threads(input: &str) -> Parsed<'_, usize> {
    match count(input)? {
        (rest, threads @ 1..=MAX_THREADS) => Ok((rest, threads)),
        _ => impossible(Refusal::Threads { most: MAX_THREADS }),
    }
}

pub fn switch(input: &str) -> Parsed<'_, bool> {
    const NAMES: &[(&str, bool)] =
        &[("true", true), ("false", false), ("on", true), ("off", false), ("1", true), ("0", false)];
    choice("true or false", NAMES).parse(input)
}

pub fn player(input: &str) -> Parsed<'_, Player> {
    use Player::{P1, P2, P3, P4};
    #[rustfmt::skip]
    const NAMES: &[(&str, Player)] = &[
        ("P1", P1), ("b", P1), ("black", P1), ("blue", P1),
        ("P2", P2), ("w", P2), ("white", P2), ("red", P2), ("r", P2),
        ("P3", P3), ("P4", P4),
    ];
    choice("a colour such as P1", NAMES).parse(input)
}

/// The column that one or two of Go's letters name; 0 if it lies beyond every field.
fn column(letters: &str) -> Option<usize> {
    let named = || (1..=Size::MAX_SIDE).find(|&x| column_letters(x).eq_ignore_ascii_case(letters));
    (letters.len() <= 2 && !letters.contains(['i', 'I'])).then(|| named().unwrap_or(0))
}

fn coordinates(input: &str) -> Parsed<'_, Point> {
    let (rest, (x, y)) =
        alt((separated_pair(digits, char('-'), digits), (alpha1.map_opt(column), digits))).parse(input)?;
    match Point::new(x, y) {
        Some(point) => Ok((rest, point)),
        None => impossible(Refusal::BeyondAnyField { word: quoted(input) }),
    }
}

/// `text` with each vertex such as `(19,15)` spelled as usual. KataGo counts those from 0 at the top left.
pub fn without_pairs(text: &str, height: usize) -> String {
    let padded = || delimited(space0, digits, space0);
    let mut pair = delimited(char('('), separated_pair(padded(), char(','), padded()), char(')'));
    let (mut spelled, mut rest) = (String::new(), text);
    while let Some((before, from)) = rest.find('(').map(|at| rest.split_at(at)) {
        let vertex = |(x, y): (usize, usize)| format!("{}-{}", x.saturating_add(1), height.saturating_sub(y));
        let (after, word) =
            pair.parse(from).map_or((&from[1..], "(".into()), |(after, pair)| (after, vertex(pair)));
        spelled.extend([before, &word]);
        rest = after;
    }
    spelled + rest
}

pub fn vertex(input: &str) -> Parsed<'_, Point> {
    word("a vertex such as 20-17", coordinates).parse(input)
}

fn bare_action(input: &str) -> Parsed<'_, Move> {
    const NAMES: &[(&str, Move)] =
        &[("ground", Move::Ground), ("pass", Move::Pass), ("resign", Move::Resign)];
    alt((coordinates.map(Move::Dot), alpha1.map_opt(|word| look_up(NAMES, word)))).parse(input)
}

pub fn action(input: &str) -> Parsed<'_, Move> {
    word("a vertex such as 20-17, or ground, pass or resign", bare_action).parse(input)
}

/// The dots of a chain, up to the next word that is none. `P1` to `P4` are Go's vertices too: they go on a chain
/// that is spelled in letters, if they stand next to its last dot.
fn chain(input: &str) -> Parsed<'_, Chain> {
    let in_letters = input.trim_start().starts_with(char::is_alphabetic);
    let (mut rest, first) = vertex(input)?;
    let mut dots = vec![first];
    loop {
        let goes_on = |dot: Point| in_letters && dots.last().is_some_and(|last| last.distance(dot) == 1);
        match vertex(rest) {
            Ok((after, dot)) if player(rest).is_err() || goes_on(dot) => {
                dots.push(dot);
                rest = after;
            }
            Err(impossible @ nom::Err::Failure(_)) => return Err(impossible),
            _ => return Ok((rest, dots)),
        }
    }
}

/// A move, and after a dot `auto`, `open` or any number of chains.
pub fn full_move(input: &str) -> Parsed<'_, FullMove> {
    let (rest, action) = action(input)?;
    if action.point().is_none() {
        return Ok((rest, action.into()));
    }
    let closing = alt((
        after("auto", success(Closing::Smallest)),
        after("open", success(Closing::Open)),
        many1(after("chain", chain)).map(Closing::Chains),
        success(Closing::Unsaid),
    ));
    closing.map(|closing| FullMove { action, closing }).parse(rest)
}

pub fn rule_set(input: &str) -> Parsed<'_, &'static RuleSet> {
    word(RuleSet::EXPECTED, rest.map_opt(RuleSet::named)).parse(input)
}

/// Moves with commas between them.
pub fn actions(input: &str) -> Parsed<'_, Vec<Move>> {
    word("moves such as 3-4,5-6", separated_list1(char(','), bare_action)).parse(input)
}

/// The sides of a field as `39:32`, `39x32` or `39 32`; a square may lack the second.
pub fn sides(input: &str) -> Parsed<'_, (usize, Option<usize>)> {
    const WHAT: &str = "a size such as 39:32";
    let side = || alt((digits, preceded(char('-'), digits).map(|_| 0)));
    let joined = word(WHAT, (side(), preceded(one_of(":xX"), side()).map(Some)));
    alt((joined, (word(WHAT, side()), unless_ended(word(WHAT, side()))))).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Dialect;

    #[test]
    fn a_line_comes_apart_into_id_name_and_arguments() {
        let parts = |line| {
            let Command { id, name, arguments } = Command::of(line);
            (id, name, arguments)
        };
        assert_eq!(parts("  12  play b  D4 # why"), ("12", "play", "b  D4"));
        assert_eq!(parts("name#why"), ("", "name", ""));
        assert_eq!(parts("7"), ("7", "", ""));
        assert_eq!(parts("7up"), ("", "7up", ""));
        assert_eq!(parts("loadsgf \"game #2.sgf\" 3 # why"), ("", "loadsgf", "\"game #2.sgf\" 3"));
        assert_eq!(parts("loadsgf 5\" disk # why"), ("", "loadsgf", "5\" disk"));
    }

    #[test]
    fn every_point_reads_back_from_both_spellings() {
        for point in Size::new(52, 52).unwrap().points() {
            for dialect in [Dialect::Dots, Dialect::Go] {
                assert_eq!(all(&dialect.point(point).to_lowercase(), vertex).unwrap(), point);
            }
        }
        assert_eq!(all("AO7", vertex).unwrap(), Point::at(39, 7));
    }

    #[test]
    fn a_chain_ends_at_the_next_colour_though_that_may_spell_a_vertex() {
        let read = |text| {
            let turns = all(text, repeated((player, full_move))).unwrap();
            turns.iter().map(|(player, full)| format!("{player} {full}")).collect::<Vec<_>>()
        };
        assert_eq!(read("P1 15-3 chain 14-2 15-3 P2 1-1 AUTO"), ["P1 15-3 chain 14-2 15-3", "P2 1-1 auto"]);
        assert_eq!(read("b P3 chain O2 P3 Q2 P1 w A1"), ["P1 15-3 chain 14-2 15-3 16-2 15-1", "P2 1-1"]);
        assert_eq!(read("P1 C3 chain B2 C3 P2 A1 open"), ["P1 3-3 chain 2-2 3-3", "P2 1-1 open"]);
        assert!(
            ["3-3 chain", "pass auto", "3-3 chain 99-1"].iter().all(|text| all(text, full_move).is_err())
        );
    }

    #[test]
    fn a_vertex_beyond_any_field_never_wraps() {
        for text in ["0-1", "53-1", "65-1", "257-1", "1-4294967297", "18446744073709551617-1", "BC1", "A0"] {
            assert!(matches!(all(text, vertex), Err(Refusal::BeyondAnyField { .. })), "{text}");
        }
        for text in ["I3", "3-", "-3-3", "3-3-3", "3", "Ж3"] {
            assert!(matches!(all(text, vertex), Err(Refusal::Unexpected { .. })), "{text}");
        }
    }
}
