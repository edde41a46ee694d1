//! The course of a game: brief searches, corrected by what happened next.

use super::{FEWEST_POSITIONS, SURVEY_SHARE};
use crate::board::{Player, PointSet};
use crate::coach::{Coach, Standing, Survival, own_dots};
use crate::engine::{Analysis, EngineError};
use crate::game::{Ending, Game, Move, Step};
use crate::record::Cursor;

/// Below this chance a game is lost, though it goes on.
pub(super) const CLEARLY_LOST: f32 = 0.2;
/// The loser of a game that stops before its end on the field was beaten below this chance.
const RIGHTLY_LOST: f32 = 0.35;
/// What is taken off the chance of a move that the search did not prefer: if it was tried, and if not.
const DOUBTS: [f32; 2] = [0.05, 0.2];

/// A move of the game. The standings are from its player's side.
pub(super) struct Ply {
    pub turn: (Player, Move),
    /// The best of the other moves.
    pub other: Option<(Move, Standing)>,
    pub after: Standing,
    /// The dots' chances before it, and the live dots of the first two players.
    pub survival: Survival,
    pub live: [PointSet; 2],
}

pub(super) struct Timeline {
    cursor: Cursor,
    pub game: Game,
    pub plies: Vec<Ply>,
    /// For the first player, after the last ply.
    pub end: Standing,
    pub last_survival: Survival,
}

impl Ply {
    /// The best move, and where it leads.
    pub fn best(&self) -> (Move, Standing) {
        self.other.filter(|other| other.1.merit() > self.after.merit()).unwrap_or((self.turn.1, self.after))
    }
}

fn other_than(played: Move, analysis: &Analysis) -> Option<(Move, Standing)> {
    let other = analysis.candidates.iter().find(|candidate| candidate.action != played)?;
    let (first, second) = (Standing::of(&analysis.candidates[0]), Standing::of(other));
    if other.action == analysis.chosen {
        return Some((other.action, first));
    }
    let doubt = DOUBTS[usize::from(other.visits == 0)];
    let win_rate = (second.win_rate.min(first.win_rate) - doubt).max(0.0);
    Some((other.action, Standing { win_rate, lead: second.lead.min(first.lead) - 10.0 * doubt }))
}

impl Timeline {
    pub fn survey(
        game: &Game,
        coach: &mut Coach,
        progress: &mut dyn FnMut(f32),
    ) -> Result<Self, EngineError> {
        let resigns = game.ending() == Some(Ending::Resignation)
            && game.moves().last().is_some_and(|turn| turn.1 == Move::Resign);
        let turns = &game.moves()[..game.moves().len() - usize::from(resigns)];
        let (end, last_survival) = (Standing::at_end(game, Player::P1), Survival::at_end(game));
        let mut timeline =
            Self { cursor: Cursor::from(game), game: game.clone(), plies: Vec::new(), end, last_survival };
        let searches_each = if timeline.is_duel() { 1 } else { 2 };
        let glance = |coach: &Coach, done: usize| {
            let share = (SURVEY_SHARE - coach.spent()) / ((turns.len() + 1 - done) * searches_each) as f32;
            coach.share(share.min(SURVEY_SHARE / FEWEST_POSITIONS as f32))
        };
        for (done, &turn) in turns.iter().enumerate() {
            progress(coach.spent());
            let (before, limits) = (timeline.position(done), glance(coach, done));
            let analysis = coach.think(&before, turn.0, &limits)?;
            let mut ply = Ply {
                turn,
                other: other_than(turn.1, &analysis).filter(|_| turn.1 != Move::Resign),
                after: end,
                survival: Survival::of(before.board(), turn.0, &analysis.ownership),
                live: [Player::P1, Player::P2].map(|player| own_dots(before.board(), player)),
            };
            if !timeline.is_duel() {
                let after = timeline.position(done + 1);
                ply.after = coach.judge(&after, after.to_move(), turn.0, &limits)?.standing;
            }
            timeline.plies.push(ply);
        }
        let last = timeline.position(turns.len());
        let judged = coach.judge(&last, last.to_move(), Player::P1, &coach.share(0.01))?;
        (timeline.end, timeline.last_survival) = (judged.standing, judged.survival);
        timeline.settle();
        Ok(timeline)
    }

    pub fn is_duel(&self) -> bool {
        self.game.rules().players == 2
    }

    /// The game after so many moves, without a result that was declared or agreed on.
    pub fn position(&mut self, moves: usize) -> Game {
        self.cursor.go_to(moves).expect("the game has that many moves");
        let mut game = self.cursor.game().clone();
        while matches!(game.steps().last(), Some(Step::Verdict(_) | Step::Count(_))) {
            game.retract();
        }
        game
    }

    pub fn ply(&self, number: usize) -> &Ply {
        &self.plies[number - 1]
    }

    /// Works backwards from the end: a move is worth what the best next one is.
    /// Among three or four, one player's loss is not another's gain, so nothing follows there.
    pub fn settle(&mut self) {
        let (mut next, is_duel) = (self.end, self.is_duel());
        for ply in self.plies.iter_mut().rev().filter(|_| is_duel) {
            ply.after = next.seen_by(ply.turn.0);
            next = ply.best().1.seen_by(ply.turn.0);
        }
    }

    /// Whether `player` lost by their moves, or clearly would have.
    pub fn has_lost(&self, player: Player) -> bool {
        let outcome = self.game.outcome();
        let is_beaten = outcome.winner.is_some_and(|winner| winner != player);
        let chance = if self.is_duel() { self.end.seen_by(player).win_rate } else { 0.0 };
        match outcome.ending {
            None => self.is_duel() && chance < CLEARLY_LOST,
            Some(_) => is_beaten && chance < RIGHTLY_LOST,
        }
    }

    /// For each move, the best [outlook](Standing::outlook) that its player had at any later time.
    pub fn later_peaks(&self) -> Vec<f32> {
        let mut peaks =
            Player::ALL.map(|player| if self.is_duel() { self.end.seen_by(player).outlook() } else { 0.0 });
        let note = |ply: &Ply| {
            let peak = &mut peaks[ply.turn.0.index()];
            std::mem::replace(peak, peak.max(ply.best().1.outlook()))
        };
        let mut later: Vec<_> = self.plies.iter().rev().map(note).collect();
        later.reverse();
        later
    }

    /// The standing before each move of the game, and the result.
    pub fn for_first_player(&self) -> Vec<Standing> {
        let mut own =
            self.plies.iter().find(|ply| ply.turn.0 == Player::P1).map_or(self.end, |first| first.best().1);
        let seen = |ply: &Ply| match ply.turn.0 {
            mover if self.is_duel() => ply.best().1.seen_by(mover),
            Player::P1 => std::mem::replace(&mut own, ply.after),
            _ => own,
        };
        let mut standings: Vec<_> = self.plies.iter().map(seen).collect();
        standings.resize(self.game.moves().len(), self.end);
        standings.push(match self.game.outcome() {
            outcome if outcome.ending.is_none() => self.end,
            outcome if outcome.margin.is_none() => {
                Standing { lead: self.end.lead, ..Standing::at_end(&self.game, Player::P1) }
            }
            _ => Standing::at_end(&self.game, Player::P1),
        });
        standings
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Player::{P1, P2};
    use crate::board::{Point, Rules, Size};

    /// A game that the first player loses, with the chance that each move's best rival would have had.
    fn timeline(others: &[f32]) -> Timeline {
        let game = Game::new(Size::default(), Rules::default()).unwrap();
        let standing = |win_rate| Standing { win_rate, lead: 0.0 };
        let ply = |(&other, player)| Ply {
            turn: (player, Move::Dot(Point::at(1, 1))),
            other: Some((Move::Dot(Point::at(2, 2)), standing(other))),
            after: standing(0.5),
            survival: Survival::at_end(&game),
            live: [PointSet::EMPTY; 2],
        };
        let plies = others.iter().zip([P1, P2].into_iter().cycle()).map(ply).collect();
        Timeline {
            cursor: Cursor::from(&game),
            plies,
            end: standing(0.0),
            last_survival: Survival::at_end(&game),
            game,
        }
    }

    #[test]
    fn a_rescue_that_fails_moves_the_drop_to_an_earlier_move() {
        let losses = |timeline: &mut Timeline| {
            timeline.settle();
            Vec::from_iter(timeline.plies.iter().map(|ply| ply.best().1.win_rate - ply.after.win_rate))
        };
        let mut timeline = timeline(&[0.5, 0.25, 0.75, 0.25]);
        assert_eq!(losses(&mut timeline), [0.0, 0.0, 0.75, 0.0]);
        assert_eq!(timeline.later_peaks(), [0.625, 0.75, 0.25, 0.75]);
        timeline.plies[2].other.as_mut().unwrap().1.win_rate = 0.125;
        assert_eq!(losses(&mut timeline), [0.375, 0.0, 0.125, 0.0]);
    }
}
