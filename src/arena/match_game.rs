//! One game between two sides: adjudication, its result and its record.

use std::collections::HashMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::ending_name::EndingName;
use super::plan::{Fixture, Terms};
use crate::board::Player;
use crate::fingerprint::fingerprint;
use crate::game::{Ending, Forfeit, Game, Move, Outcome, TimeControl};
use crate::record::Record;
use crate::referee::Referee;

/// A line of the log. Each array has the side of P1 first.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameResult {
    pub game: usize,
    /// From 1.
    pub opening: usize,
    pub engines: [String; 2],
    pub winner: Option<String>,
    pub result: String,
    pub ending: EndingName,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// The first side's lead in the final count, or on the field as it stood if there was none.
    pub margin: f32,
    /// The dots that lie captured at the end. Those given up by grounding are not among them.
    pub dots_lost: [u16; 2],
    pub moves: [u16; 2],
    pub seconds: [f64; 2],
    /// What [`course_of`] gives, to tell a repeated game by. Version 1 has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub course: Option<String>,
}

/// A hash of the field, the opening and the dots played, which a game's record gives too.
pub fn course_of(game: &Game) -> String {
    let mut opening: Vec<_> =
        game.setup().iter().map(|(player, point)| format!("{player} {point},")).collect();
    opening.sort();
    let dots =
        game.moves().iter().filter_map(|(player, action)| Some(format!("{player} {},", action.point()?)));
    let text = format!("{};{};{}", game.size(), opening.concat(), dots.collect::<String>());
    format!("{:016x}", fingerprint(text.bytes().map(u64::from)))
}

impl GameResult {
    pub(super) fn half_points(&self, side: usize) -> usize {
        self.winner.as_ref().map_or(1, |winner| 2 * usize::from(*winner == self.engines[side]))
    }

    pub(super) fn belongs_to(&self, terms: &Terms) -> bool {
        let names =
            terms.fixture(self.game).map(|fixture| fixture.engines.map(|engine| &terms.engines[engine].name));
        names == Some(self.engines.each_ref()) && self.half_points(0) + self.half_points(1) == 2
    }
}

/// With three or four players, the two engines take the seats in turn.
pub fn side_of(player: Player) -> usize {
    player.index() % 2
}

/// A game in progress.
pub struct MatchGame {
    pub referee: Referee,
    pub moves: [u16; 2],
    pub time_spent: [Duration; 2],
    pub detail: Option<String>,
    /// The comments on moves, by their place among the referee's turns.
    pub comments: HashMap<usize, String>,
    /// Whether any dot has been in danger yet. Until then, that all are safe does not settle the game.
    has_had_loose_dots: bool,
}

impl MatchGame {
    pub fn new(referee: Referee) -> Self {
        Self {
            referee,
            moves: [0; 2],
            time_spent: [Duration::ZERO; 2],
            detail: None,
            comments: HashMap::new(),
            has_had_loose_dots: false,
        }
    }

    fn seats(&self, side: usize) -> impl Iterator<Item = Player> + '_ {
        self.referee.game().players().filter(move |&player| side_of(player) == side)
    }

    /// The side that has resigned or forfeited all of its seats.
    fn side_out(&self) -> Option<usize> {
        (0..2).find(|&side| self.seats(side).next().is_none())
    }

    pub fn to_move(&self) -> Option<Player> {
        self.referee.to_move().filter(|_| self.side_out().is_none())
    }

    /// The move that the referee makes for an engine that cannot ground: it grounds when that wins,
    /// when no dot is left ungrounded, and when the mover has only suicides left.
    pub fn adjudicate(&mut self, player: Player) -> Option<Move> {
        let board = self.referee.game().board();
        let is_stuck = || board.free().iter().all(|point| board.is_suicide(player, point));
        if !board.rules().allows_grounding() {
            return is_stuck().then_some(Move::Pass);
        }
        let is_safe = board.loose_dots(player) + board.loose_dots(player.opponent()) == 0;
        self.has_had_loose_dots |= !is_safe;
        (board.grounding_margin(player) > 0.0 || (is_safe && self.has_had_loose_dots) || is_stuck())
            .then_some(Move::Ground)
    }

    pub fn forfeit(&mut self, side: usize, cause: Forfeit, detail: String) {
        for player in self.seats(side).collect::<Vec<_>>() {
            self.referee.forfeit(player, cause, Duration::ZERO).expect("the other side is still in the game");
        }
        self.detail = Some(detail);
    }

    /// The first side's lead. A side scores what the best of its seats does.
    fn margin(&self) -> f32 {
        let game = self.referee.game();
        if let Some(Ending::Grounding(player)) = game.ending() {
            let margin = game.board().grounding_margin(player);
            return if side_of(player) == 0 { margin } else { 0.0 - margin };
        }
        let best = |side| {
            let score = |player| game.board().score(player);
            self.seats(side).map(score).reduce(f32::max).unwrap_or(score(Player::ALL[side]))
        };
        best(0) - best(1)
    }

    /// How the game ended. In the outcome, P1 and P2 stand for the two sides.
    fn outcome(&self) -> Outcome {
        let Some(loser) = self.side_out() else {
            return Outcome::by_margin(Player::P1, self.margin(), self.referee.outcome().ending);
        };
        let ending = self.last_forfeit().map_or(Ending::Resignation, Forfeit::ending);
        Outcome::declared(Some(Player::ALL[1 - loser]), ending)
    }

    fn last_forfeit(&self) -> Option<Forfeit> {
        self.referee.turns().last()?.forfeit
    }

    pub fn result(&self, fixture: Fixture, engines: [String; 2]) -> GameResult {
        let board = self.referee.game().board();
        let outcome = self.outcome();
        let mut dots_lost = [0; 2];
        for player in board.rules().seats() {
            dots_lost[side_of(player)] += (*board.dots_of(player) - *board.held_by(player)).len() as u16;
        }
        GameResult {
            game: fixture.game,
            opening: fixture.opening + 1,
            winner: outcome.winner.map(|player| engines[side_of(player)].clone()),
            engines,
            result: outcome.to_string(),
            ending: EndingName::of(outcome.ending, self.last_forfeit()),
            detail: self.detail.clone(),
            margin: self.margin(),
            dots_lost,
            moves: self.moves,
            seconds: self.time_spent.map(|time| time.as_micros() as f64 / 1e6),
            course: Some(course_of(self.referee.game())),
        }
    }

    /// The record of the game. `controls` is what each side began with.
    pub fn into_record(mut self, result: &GameResult, controls: [TimeControl; 2]) -> Record {
        let mut record = self.referee.record();
        if !self.referee.game().is_over() {
            record.set_result(self.outcome());
        }
        for player in self.referee.game().rules().seats() {
            record.set_name(player, &result.engines[side_of(player)]);
        }
        record[Record::ROOT].comment = result.to_string();
        if let [TimeControl::Clock(clock), other] = controls
            && other == controls[0]
        {
            record.set_clock(&clock);
        }
        // The opening's moves came before the referee's turns, and a final forfeit is no move.
        let turns = self.referee.turns().len() - usize::from(self.referee.final_forfeit().is_some());
        for (node, turn) in record.move_nodes().into_iter().rev().zip((0..turns).rev()) {
            record[node].comment = self.comments.remove(&turn).unwrap_or_default();
        }
        record
    }
}
