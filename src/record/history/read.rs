//! From a text history to a record.

use super::split::Section;
use super::{FIRST_VERSION, VERSION};
use crate::board::rule_options::{CAPTURE, Field, RULE_OPTIONS, RuleOption};
use crate::board::{Capturing, Player, Point, Rules, Size};
use crate::game::{Chain, Ending, Game, Move, Outcome, RuleSet, Start, Step};
use crate::record::error::{Flaw, IllegalStep};
use crate::record::tree::{Node, NodeId, parse_komi, parse_seconds};
use crate::record::{Loaded, MAX_ITEMS, Note, ReadError, Record, result, sgf};
use crate::text::excerpt;

/// Longer than the longest setup or count of territory.
const MAX_WORDS: usize = 20_000;

struct Reader {
    record: Record,
    notes: Vec<Note>,
    /// `capture=written`, as version 1 spells optional capture. Its `auto` is a move as under automatic capture.
    written: bool,
    /// `None` while size and rules may still change.
    game: Option<Game>,
    /// The pattern of the named rules, until it is laid or the history gives its own dots.
    start: Option<Start>,
    last: NodeId,
    /// Whether the last node has had a `comment` line.
    commented: bool,
}

pub fn read(section: Section) -> Result<Loaded, ReadError> {
    let record = Record::new(Size::default(), Rules::default());
    let mut reader = Reader {
        record,
        notes: Vec::new(),
        written: false,
        game: None,
        start: None,
        last: Record::ROOT,
        commented: false,
    };
    let mut items = 0;
    for (index, line) in section.text.lines().enumerate() {
        items += line.split_whitespace().take(MAX_WORDS).count();
        let read = if items > MAX_ITEMS {
            Err(Flaw::TooManyWords { most: MAX_ITEMS })
        } else {
            reader.line(line.trim())
        };
        read.map_err(|cause| ReadError::Line { line: section.lines_before + index + 1, cause })?;
    }
    let last = section.lines_before + section.text.lines().count();
    reader.lay_start().map_err(|cause| ReadError::Line { line: last, cause })?;
    Ok(Loaded { record: reader.record, notes: reader.notes })
}

/// The first word, and what follows the one space after it.
fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

/// A comma parts words, but between digits of a result or a komi it is a decimal comma.
fn with_decimal_points(line: &str) -> String {
    let mut line = line.to_owned();
    if ["result", "verdict", "komi", "rules", "players"].iter().any(|keyword| line.starts_with(keyword)) {
        for digit in '0'..='9' {
            line = line.replace(&format!(",{digit}"), &format!(".{digit}"));
        }
    }
    line
}

fn set_rule(option: &RuleOption, rules: &mut Rules, word: &str) -> Result<(), Flaw> {
    let of_kind = |kind| Flaw::unexpected(format!("{kind} for {}", option.hyphenated_name()), word);
    match (option.field, word) {
        (Field::Switch(field), "on" | "yes" | "true") => *field(rules) = true,
        (Field::Switch(field), "off" | "no" | "false") => *field(rules) = false,
        (Field::Switch(_), _) => return Err(of_kind("on or off")),
        (Field::Count { values, field }, _) => {
            *field(rules) = word.parse().map_err(|_| Flaw::unexpected(values, word))?
        }
        (Field::Points(field), _) => *field(rules) = parse_komi(word).ok_or_else(|| of_kind("a number"))?,
        (Field::Choice(choices), _) => {
            choices.choose(rules, word).ok_or_else(|| Flaw::unexpected(choices, word))?;
        }
    }
    Ok(())
}

impl Reader {
    fn line(&mut self, line: &str) -> Result<(), Flaw> {
        let (keyword, rest) = split_word(line);
        match keyword.trim_end_matches(':').to_ascii_lowercase().as_str() {
            "comment" => {
                let comment = &mut self.record[self.last].comment;
                comment.extend(std::mem::replace(&mut self.commented, true).then_some('\n'));
                comment.push_str(rest);
            }
            "name" => {
                let (who, name) = split_word(rest);
                self.record.set_name(expect_player(who)?, name);
            }
            "tag" => {
                let (name, value) = split_word(rest);
                let name = name.to_ascii_uppercase();
                let well_formed =
                    name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_ascii_alphanumeric());
                if !well_formed || sgf::is_interpreted(&name) {
                    return Err(Flaw::unexpected(
                        "the name of an SGF property that only informs, such as DT",
                        &name,
                    ));
                }
                self.record[Record::ROOT].add_values(&name, [value.trim().into()]);
            }
            _ => {
                let text =
                    line.split('#').next().unwrap_or_default().to_ascii_lowercase().replace(" - ", "-");
                let text = with_decimal_points(&text);
                let words = text.split(|c: char| c.is_whitespace() || matches!(c, '=' | ','));
                let words: Vec<_> = words
                    .map(|word| word.trim_end_matches(':'))
                    .filter(|word| !word.is_empty())
                    .take(MAX_WORDS)
                    .collect();
                if words.len() == MAX_WORDS {
                    return Err(Flaw::LongLine { most: MAX_WORDS });
                }
                self.words(&words)?;
            }
        }
        Ok(())
    }

    fn words(&mut self, words: &[&str]) -> Result<(), Flaw> {
        match words.first().copied() {
            None | Some("tochki" | "size" | "players" | "komi" | "rules") => {}
            Some("start" | "position" | "setup") => self.start = None,
            Some(_) => self.lay_start()?,
        }
        let step = match words {
            [] | ["tochki", "history"] | ["tochki", "history", FIRST_VERSION | VERSION] => return Ok(()),
            ["tochki", "history", version, ..] => {
                return Err(Flaw::Version { found: excerpt(version), known: VERSION });
            }
            ["size" | "players" | "komi" | "rules", ..] if self.game.is_some() => {
                return Err(Flaw::LateHeader { keyword: words[0].into() });
            }
            ["size", size @ ..] => {
                let size =
                    size.join(if size.len() == 2 && !size.concat().contains(['x', ':']) { "x" } else { "" });
                self.record.size = size.parse()?;
                return Ok(());
            }
            ["players" | "komi", ..] => return self.rules(words),
            ["rules", options @ ..] => return self.rules(options),
            ["start", name @ ..] => {
                let dots = name
                    .join("-")
                    .parse()
                    .and_then(|start: Start| start.dots(self.record.size, self.record.rules.players));
                Step::Position(dots?)
            }
            ["position", list @ ..] => Step::Position(dots(list)?),
            ["setup", list @ ..] => Step::unordered(dots(list)?, self.record.rules.has_optional_capture()),
            ["turn", who] => Step::Turn(expect_player(who)?),
            ["capture", list @ ..] => Step::Captures(chains(list)?),
            ["territory", ..] if self.record.rules.players > 2 => {
                return Err(Flaw::TerritoryForMany);
            }
            ["territory", list @ ..] => Step::Count(chains(list)?),
            ["result", text @ ..] => return self.result(outcome(text)?),
            ["verdict", text @ ..] => Step::Verdict(outcome(text)?),
            _ => return self.turn(words),
        };
        match &step {
            Step::Position(list) | Step::Setup(list) | Step::WrittenSetup(list) if list.is_empty() => Ok(()),
            Step::Captures(list) if list.is_empty() => Ok(()),
            _ => self.take(step),
        }
    }

    fn lay_start(&mut self) -> Result<(), Flaw> {
        let Some(start) = self.start.take() else { return Ok(()) };
        self.take(Step::Position(start.dots(self.record.size, self.record.rules.players)?))
    }

    fn rules(&mut self, options: &[&str]) -> Result<(), Flaw> {
        let rules = &mut self.record.rules;
        let (set, options) = match options {
            [RuleSet::KEY, name, rest @ ..] => {
                (Some(RuleSet::named(name).ok_or_else(|| Flaw::unexpected(RuleSet::EXPECTED, name))?), rest)
            }
            [name, rest @ ..] if RuleSet::named(name).is_some() => (RuleSet::named(name), rest),
            _ => (None, options),
        };
        if let Some(set) = set {
            *rules = Rules { players: rules.players, komi: rules.komi, ..set.rules };
            self.start = set.start;
        }
        for option in options.chunks(2) {
            let (name, value) = (option[0].replace('_', "-"), option.get(1).copied().unwrap_or_default());
            let known = RULE_OPTIONS.iter().find(|option| option.hyphenated_name() == name);
            match (known, name.as_str(), value) {
                (_, CAPTURE, "written") => (rules.capture, self.written) = (Capturing::Optional, true),
                (Some(option), ..) => set_rule(option, rules, value)?,
                _ => {
                    let names: Vec<_> =
                        RuleOption::besides_players().map(RuleOption::hyphenated_name).collect();
                    return Err(Flaw::unexpected(
                        format!("{}, and then any of {}", RuleSet::EXPECTED, names.join(", ")),
                        &name,
                    ));
                }
            }
        }
        Ok(rules.check()?)
    }

    fn game(&mut self) -> &mut Game {
        self.game.get_or_insert_with(|| self.record.empty_game())
    }

    fn take(&mut self, step: Step) -> Result<(), Flaw> {
        if matches!(step, Step::Written(..) | Step::Captures(_)) && !self.record.rules.has_optional_capture()
        {
            return Err(Flaw::UnwantedChains);
        }
        IllegalStep::apply(self.game(), &step)?;
        let opens = self.game().steps().len() == 1 && !step.setup().is_empty();
        if opens || matches!(step, Step::Turn(_)) {
            self.record[self.last].steps.retain(|step| !matches!(step, Step::Turn(_)));
            self.record[self.last].steps.push(step);
        } else {
            (self.last, self.commented) = (self.record.add(self.last, Node::of(step)), false);
        }
        Ok(())
    }

    /// A result ends a game that the moves have not ended.
    fn result(&mut self, outcome: Outcome) -> Result<(), Flaw> {
        let computed = self.game().outcome();
        if computed.ending.is_none() {
            let step = result::step_for(outcome, self.game());
            return self.take(step);
        }
        self.notes = result::discrepancy(outcome, computed).into_iter().collect();
        Ok(())
    }

    /// Reads `12. P1 20-17`, where the number and the player may be left out.
    fn turn(&mut self, words: &[&str]) -> Result<(), Flaw> {
        let mut words = words.to_vec();
        let due = self.game().moves().len() + 1;
        let (number, rest) = words[0].split_once(['.', ')']).unwrap_or((words[0], ""));
        if let Ok(number) = number.parse::<usize>() {
            if number != due {
                return Err(Flaw::MoveNumber { due, number });
            }
            words[0] = rest;
            words.retain(|word| !matches!(*word, "" | "." | ")"));
        }
        let named = words.first().and_then(|word| player(word));
        let mover = named.unwrap_or(self.game().to_move());
        let (words, time_left) = match &words[usize::from(named.is_some())..] {
            [words @ .., "time", time] => {
                (words, Some(parse_seconds(time).ok_or_else(|| Flaw::unexpected("seconds", time))?))
            }
            words => (words, None),
        };
        let is_optional = self.record.rules.has_optional_capture();
        let step = match *words {
            ["pass"] => Step::Move(mover, Move::Pass),
            ["ground"] => Step::Move(mover, Move::Ground),
            ["resign" | "timeout" | "forfeit"] => Step::Move(mover, Move::Resign),
            [vertex, "auto"] if is_optional && !self.written => {
                let point = point(vertex)?;
                // An illegal dot is refused below, with its number.
                self.game().closing_all(mover, point).unwrap_or(Step::Written(mover, point, Vec::new()))
            }
            [vertex, "open"] => Step::Written(mover, point(vertex)?, Vec::new()),
            [vertex, "auto"] => Step::Move(mover, Move::Dot(point(vertex)?)),
            [vertex] if !is_optional => Step::Move(mover, Move::Dot(point(vertex)?)),
            [vertex, ref list @ ..] if list.first().is_none_or(|&word| word == "chain") => {
                Step::Written(mover, point(vertex)?, chains(list)?)
            }
            _ => return Err(Flaw::unexpected("one move, such as 1. P1 20-17", &words.join(" "))),
        };
        self.take(step)?;
        self.record[self.last].time_left = time_left;
        self.record[self.last].forfeit = match *words {
            ["timeout"] => Some(Ending::Time),
            ["forfeit"] => Some(Ending::Forfeit),
            _ => None,
        };
        Ok(())
    }
}

fn player(word: &str) -> Option<Player> {
    match word.to_ascii_lowercase().as_str() {
        "b" | "blue" | "black" => Some(Player::P1),
        "w" | "r" | "red" | "white" => Some(Player::P2),
        _ => word.parse().ok(),
    }
}

fn expect_player(word: &str) -> Result<Player, Flaw> {
    player(word).ok_or_else(|| Flaw::unexpected("a player, P1 to P4", word))
}

fn outcome(words: &[&str]) -> Result<Outcome, Flaw> {
    let text = words.concat();
    result::parse(&text, player)
        .ok_or_else(|| Flaw::unexpected("a result such as P1+3, P2+R, P1+T or 0", &text))
}

fn point(word: &str) -> Result<Point, Flaw> {
    word.replace('–', "-").parse().map_err(|_| Flaw::unexpected("a point of the field, such as 20-17", word))
}

/// Reads `P1 3-4 4-4 P2 5-6`: a player holds for the points after it.
fn dots(words: &[&str]) -> Result<Vec<(Player, Point)>, Flaw> {
    let mut dots = Vec::new();
    for group in words.chunk_by(|_, next| player(next).is_none()) {
        let owner = expect_player(group[0])?;
        for word in &group[1..] {
            dots.push((owner, point(word)?));
        }
    }
    Ok(dots)
}

/// Reads `chain 1-2 2-3 3-2 2-1 chain ...`.
fn chains(words: &[&str]) -> Result<Vec<Chain>, Flaw> {
    let lists = words.split(|&word| word == "chain").filter(|list| !list.is_empty());
    lists.map(|list| list.iter().map(|word| point(word)).collect()).collect()
}
