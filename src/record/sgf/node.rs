//! What the properties of one node mean.

use std::cell::Cell;

use super::setup_order::{Ambiguity, ambiguity};
use super::syntax::{RawNode, RawProperty, RawTree};
use super::{colour, points, private};
use crate::board::{Player, Point, PointSet, Size};
use crate::game::{Chain, Ending, Game, Move, Outcome, Step};
use crate::record::error::Flaw;
use crate::record::tree::{Node, parse_seconds};
use crate::record::{MAX_ITEMS, Note, ReadError, Settling, result};

/// The properties that only the root may have, and that are written afresh.
const ROOT_PROPERTIES: [&str; 12] =
    ["GM", "FF", "CA", "AP", "SZ", "SZX", "SZY", "KM", "RUAT", "PB", "PW", "PR"];

pub fn is_move(name: &str) -> bool {
    matches!(name, "B" | "W" | "R")
}

/// Whether the step made of a move property says all that the property does.
fn is_plain_move(property: &RawProperty) -> bool {
    !matches!(property.values[..], [_, _, ..] | ["interrupt" | "unknown"])
}

fn makes_steps(name: &str) -> bool {
    is_move(name)
        || matches!(name, "AB" | "AW" | "AE" | "PL" | "TB" | "TW")
        || matches!(name, private::AUTOMATIC | private::ENDING | private::ORDER)
}

/// Whether a record holds what a root property of this name says in some other form than as a property.
pub fn is_interpreted(name: &str) -> bool {
    makes_steps(name) || ROOT_PROPERTIES.contains(&name) || name == "C"
}

/// Reads the nodes of one game.
pub struct NodeReader<'a> {
    tree: &'a RawTree<'a>,
    size: Size,
    /// Only the chains tell what is captured.
    written: bool,
    /// The points of the setups and chains so far. A short value can stand for very many.
    points: Cell<usize>,
    /// The writer lists setup dots in the order of play.
    setup_is_ordered: bool,
    /// About the first setup that could be settled otherwise.
    pub setup_note: Option<Note>,
    /// Setup dots of the root that the file lacks.
    pub pattern: Vec<(Player, Point)>,
    /// As on Go's boards of up to 19 lines.
    pub passes_on_tt: bool,
}

impl<'a> NodeReader<'a> {
    pub fn new(tree: &'a RawTree<'a>, size: Size, written: bool) -> Self {
        let setup_is_ordered =
            tree.in_root("AP").any(|(_, name)| name.to_ascii_lowercase().contains("vpoints"));
        Self {
            tree,
            size,
            written,
            points: Cell::new(0),
            setup_is_ordered,
            setup_note: None,
            pattern: Vec::new(),
            passes_on_tt: false,
        }
    }

    fn count_points(&self, points: usize) -> Result<(), Flaw> {
        self.points.set(self.points.get() + points);
        if self.points.get() > MAX_ITEMS {
            return Err(Flaw::TooManyPoints { most: MAX_ITEMS });
        }
        Ok(())
    }

    fn rectangle(&self, text: &str) -> Result<Vec<Point>, Flaw> {
        let points = points::rectangle(text, self.size)?;
        self.count_points(points.len()).map(|()| points)
    }

    fn chains(&self, text: &str) -> Result<Vec<Chain>, Flaw> {
        self.count_points(text.len() / 2)?;
        points::chains(text, self.size)
    }

    /// All of a node but its steps. If it is not `played`, what would make steps is kept under other names.
    pub fn annotations(&self, raw: &RawNode, is_root: bool, played: bool) -> Node {
        let mover =
            raw.properties.iter().find_map(|property| colour(&property.name)).filter(|_| played && !is_root);
        let clock = mover.map(|player| super::letter(player) + "L");
        let mut node = Node::default();
        for property in &raw.properties {
            let (name, values) = (property.name.as_str(), self.tree.texts(property));
            let is_clock = Some(name) == clock.as_deref();
            let time = is_clock.then(|| parse_seconds(&self.words(property)[0])).flatten();
            if makes_steps(name) {
                if !played || is_move(name) && !is_plain_move(property) {
                    node.add_values(&format!("{}{name}", private::SHELVED), values);
                }
            } else if name == "C" {
                node.comment.extend((!node.comment.is_empty()).then_some('\n'));
                node.comment.extend(values);
            } else if time.is_some() {
                node.time_left = time;
            } else if !(is_root && ROOT_PROPERTIES.contains(&name)) {
                node.add_values(name, values);
            }
        }
        node
    }

    /// The steps of a node that comes after `game`, which stays as it was.
    pub fn steps(&mut self, raw: &RawNode, game: &mut Game) -> Result<Vec<Step>, ReadError> {
        let mut steps = Vec::from_iter(self.setup(raw, game)?);
        let mut moves =
            raw.properties.iter().filter_map(|property| Some((colour(&property.name)?, property)));
        if let Some((player, property)) = moves.next() {
            steps.extend(self.turn(raw, player, property, game)?);
        }
        if let Some((_, second)) = moves.next() {
            let value = &self.words(second)[0];
            return Err(self.tree.error(second, value, Flaw::SecondMove));
        }
        let mut to_move = self.parse_all(raw, "PL", |text| match text {
            "1" => Ok(Player::P1),
            "2" => Ok(Player::P2),
            _ => colour(text).ok_or(Flaw::NoPlayer),
        })?;
        steps.extend(to_move.pop().map(Step::Turn));
        steps.extend(self.count(raw)?);
        let ending = |text: &str| result::parse(text, colour).ok_or(Flaw::NoResult);
        let outcome = self.parse_all(raw, private::ENDING, ending)?.pop();
        steps.extend(outcome.map(|outcome| result::step_for(outcome, game)));
        Ok(steps)
    }

    /// The values of a property that holds no free text. Mail and forums break long ones over lines.
    fn words(&self, property: &RawProperty) -> Vec<String> {
        self.tree.texts(property).map(|text| text.replace(|c: char| c.is_ascii_whitespace(), "")).collect()
    }

    fn parse_all<T>(
        &self,
        raw: &RawNode,
        name: &str,
        mut parse: impl FnMut(&str) -> Result<T, Flaw>,
    ) -> Result<Vec<T>, ReadError> {
        let values = raw
            .all(name)
            .flat_map(|property| self.words(property).into_iter().map(move |word| (property, word)));
        values
            .map(|(property, word)| parse(&word).map_err(|cause| self.tree.error(property, &word, cause)))
            .collect()
    }

    fn setup(&mut self, raw: &RawNode, game: &mut Game) -> Result<Option<Step>, ReadError> {
        let ordered = self.parse_all(raw, private::ORDER, |text| {
            let (player, point) = text.split_once(':').unwrap_or_default();
            Ok((colour(player).ok_or(Flaw::NoDot)?, points::point(point, self.size)?))
        })?;
        let mut erased = PointSet::EMPTY;
        self.parse_all(raw, "AE", |text| {
            let points = self.rectangle(text)?;
            points.iter().for_each(|&point| erased.insert(point));
            let has_dot = |&point: &Point| game.board().dot(point).is_some();
            if points.iter().any(has_dot) { Err(Flaw::Erasing) } else { Ok(()) }
        })?;
        let (mut dots, mut seen) = (std::mem::take(&mut self.pattern), [erased; 2]);
        dots.iter().for_each(|&(player, point)| seen[player.index()].insert(point));
        for property in &raw.properties {
            let player = match property.name.as_str() {
                "AB" => Player::P1,
                "AW" => Player::P2,
                _ => continue,
            };
            for word in self.words(property) {
                for point in self.rectangle(&word).map_err(|cause| self.tree.error(property, &word, cause))? {
                    if !seen[player.index()].contains(point) && game.board().dot(point) != Some(player) {
                        dots.push((player, point));
                    }
                    seen[player.index()].insert(point);
                }
            }
        }
        if dots.is_empty() {
            return Ok(None);
        }
        // An editor that changes the dots leaves the order stale.
        if ordered.len() == dots.len() && ordered.iter().all(|dot| dots.contains(dot)) {
            return Ok(Some(Step::Position(ordered)));
        }
        if self.follows_written_order(&dots, game) {
            return Ok(Some(Step::Position(dots)));
        }
        dots.sort_by_key(|dot| dot.0);
        Ok(Some(Step::unordered(dots, self.written)))
    }

    /// Decides how setup dots are settled, and notes it if that makes a difference.
    fn follows_written_order(&mut self, dots: &[(Player, Point)], game: &mut Game) -> bool {
        let is_open =
            !self.written && !self.tree.written_here && (self.setup_is_ordered || self.setup_note.is_none());
        let Some(ambiguity) = is_open.then(|| ambiguity(game, dots)).flatten() else { return false };
        let follows = self.setup_is_ordered && ambiguity == Ambiguity::Order;
        let cause = match ambiguity {
            _ if follows => Settling::AsWritten,
            Ambiguity::Order => Settling::SmallestFirst,
            Ambiguity::MutualEnclosure => Settling::MutualEnclosure,
        };
        self.setup_note.get_or_insert(match game.moves().len() {
            0 => Note::Setup { cause },
            moves => Note::LateSetup { moves, cause },
        });
        follows
    }

    fn turn(
        &self,
        raw: &RawNode,
        player: Player,
        property: &RawProperty,
        game: &Game,
    ) -> Result<Option<Step>, ReadError> {
        let words = self.words(property);
        let number = game.moves().len() + 1;
        let error =
            |cause| self.tree.error(property, &words[0], Flaw::InMove { number, cause: Box::new(cause) });
        if words.len() > 1 {
            // Playdots rings the groups of whoever grounded with the other player's dots.
            let moves_on =
                |&child: &usize| self.tree.nodes[child].properties.iter().any(|next| is_move(&next.name));
            if raw.children.iter().any(moves_on) {
                return Err(error(Flaw::SeveralValues));
            }
            return Ok(Some(Step::Move(player.opponent(), Move::Ground)));
        }
        Ok(match if self.passes_on_tt && words[0] == "tt" { "" } else { &words[0] } {
            // A Go controller answers a grounding, which it takes for a pass, with another.
            "" | "pass" if matches!(game.ending(), Some(Ending::Grounding(_))) => None,
            "" | "pass" | "grounding" if game.is_closing_formality(Move::Ground) => None,
            "" | "pass" if !game.rules().allows_grounding() => Some(Step::Move(player, Move::Pass)),
            "" | "pass" | "grounding" => Some(Step::Move(player, Move::Ground)),
            "resign" => Some(Step::Move(player, Move::Resign)),
            "time" => Some(Step::Verdict(Outcome::declared(Some(player.opponent()), Ending::Time))),
            "draw" => Some(Step::Verdict(Outcome::declared(None, Ending::Agreement))),
            "interrupt" | "unknown" => None,
            word => self
                .dot(player, word, self.written && raw.all(private::AUTOMATIC).next().is_none())
                .map_err(error)?,
        })
    }

    /// Under automatic capture the chains say nothing new, and writers put them on different moves.
    fn dot(&self, player: Player, word: &str, written: bool) -> Result<Option<Step>, Flaw> {
        let (point, chains) = word.split_once('.').unwrap_or((word, ""));
        let point = (!point.is_empty()).then(|| points::point(point, self.size)).transpose()?;
        if !written {
            return Ok(point.map(|point| Step::Move(player, Move::Dot(point))));
        }
        let chains = self.chains(chains)?;
        Ok(match point {
            Some(point) => Some(Step::Written(player, point, chains)),
            None => (!chains.is_empty()).then_some(Step::Captures(chains)),
        })
    }

    fn count(&self, raw: &RawNode) -> Result<Option<Step>, ReadError> {
        let chains = |name| self.parse_all(raw, name, |text| self.chains(text));
        let values: Vec<Vec<Chain>> = chains("TB")?.into_iter().chain(chains("TW")?).collect();
        Ok((!values.is_empty()).then(|| Step::Count(values.concat())))
    }
}
