//! The steps that a game is made of: its moves, and what else a record can say.

use super::{Ending, Game, Move, Outcome, Standing};
use crate::board::{IllegalMove, Placed, Player, Point, Scoring};

/// The dots of a contour, in order.
pub(crate) type Chain = Vec<Point>;

/// One change to a game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    /// A move, with automatic capture.
    Move(Player, Move),
    /// A dot that captures only along its chains, which may be another player's.
    Written(Player, Point, Vec<Chain>),
    /// Captures made without a move.
    Captures(Vec<Chain>),
    /// Setup dots placed one by one, captures included.
    Position(Vec<(Player, Point)>),
    /// Setup dots that have no order: all are placed, and then the captures are settled.
    Setup(Vec<(Player, Point)>),
    /// Setup dots that capture nothing, because capture is optional.
    WrittenSetup(Vec<(Player, Point)>),
    /// It is this player's turn.
    Turn(Player),
    /// The game is scored by the territory inside these chains.
    Count(Vec<Chain>),
    /// A result that the moves cannot tell.
    Verdict(Outcome),
}

impl Step {
    /// Setup dots that have no order, in a game where only the chains tell what is captured, or not.
    pub fn unordered(dots: Vec<(Player, Point)>, written: bool) -> Self {
        if written { Self::WrittenSetup(dots) } else { Self::Setup(dots) }
    }

    /// The move that this step makes, if it is one.
    pub fn turn(&self) -> Option<(Player, Move)> {
        match *self {
            Self::Move(player, action) => Some((player, action)),
            Self::Written(player, point, _) => Some((player, Move::Dot(point))),
            _ => None,
        }
    }

    /// The setup dots that this step places.
    pub fn setup(&self) -> &[(Player, Point)] {
        if let Self::Position(dots) | Self::Setup(dots) | Self::WrittenSetup(dots) = self {
            dots
        } else {
            &[]
        }
    }

    /// How many undos of the board take this step back.
    fn frames(&self) -> usize {
        match self {
            Self::Move(_, Move::Dot(_)) | Self::Written(..) | Self::Captures(_) => 1,
            Self::Setup(_) | Self::WrittenSetup(_) => 1,
            Self::Position(dots) => dots.len(),
            Self::Move(..) | Self::Turn(_) | Self::Count(_) | Self::Verdict(_) => 0,
        }
    }
}

impl Game {
    /// Everything that has happened, in order.
    pub(crate) fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Whether `action` only confirms that the field is full. dots-game ends such a game with a grounding.
    pub(crate) fn is_closing_formality(&self, action: Move) -> bool {
        action == Move::Ground && self.ending() == Some(Ending::FullBoard)
    }

    /// Whether play has come to its end, and zagram's count gives the result.
    pub(crate) fn is_counted(&self) -> bool {
        self.rules().scoring == Scoring::Zagram
            && matches!(self.ending(), Some(Ending::Passes | Ending::FullBoard))
    }

    /// Takes a step. On an error the game stays as it was.
    pub(crate) fn apply(&mut self, step: Step) -> Result<(), IllegalMove> {
        let last_placer = *self.board.last_placer_mut();
        let standing = self.standing_after(&step)?;
        self.past.push(std::mem::replace(&mut self.standing, standing));
        let is_dot = step.turn().is_some_and(|turn| turn.1.point().is_some());
        if is_dot && self.moves.last().is_some_and(|turn| turn.1 == Move::Pass) {
            self.board.note_pass_before_dot();
        } else if !is_dot {
            // A record keeps no order of setup dots, so the count must not depend on it.
            *self.board.last_placer_mut() = last_placer;
        }
        self.moves.extend(step.turn());
        self.setup.extend(step.setup());
        self.steps.push(step);
        self.note_first_mover();
        Ok(())
    }

    /// Before any move, zagram's count takes the last dot for that of the player who is not to move.
    fn note_first_mover(&mut self) {
        if self.moves.is_empty() {
            *self.board.last_placer_mut() = Some(self.standing.to_move.opponent());
        }
    }

    /// Takes back the last step and returns it.
    pub(crate) fn retract(&mut self) -> Option<Step> {
        let step = self.steps.pop()?;
        self.standing = self.past.pop()?;
        self.moves.truncate(self.moves.len() - usize::from(step.turn().is_some()));
        self.setup.truncate(self.setup.len() - step.setup().len());
        (0..step.frames()).for_each(|_| self.board.undo());
        self.note_first_mover();
        Some(step)
    }

    /// Takes back all but the first `steps` steps.
    pub(crate) fn rewind(&mut self, steps: usize) {
        while self.steps.len() > steps {
            self.retract();
        }
    }

    /// Changes the board, unless the step is illegal.
    fn standing_after(&mut self, step: &Step) -> Result<Standing, IllegalMove> {
        let mut standing = self.standing;
        match *step {
            Step::Move(player, action) => {
                self.check_can_move(player)?;
                let captured = match action {
                    Move::Dot(point) => self.board.play(player, point)? == Placed::Captured,
                    Move::Pass if self.rules().allows_grounding() => return Err(IllegalMove::NoPassing),
                    Move::Ground if !self.rules().allows_grounding() => return Err(IllegalMove::NoGrounding),
                    Move::Pass | Move::Ground | Move::Resign => false,
                };
                standing.note(self.rules(), player, action, captured);
            }
            Step::Written(player, point, ref chains) => {
                self.check_can_move(player)?;
                let before = self.board.captures(player);
                self.board.play_written(Some((player, point)), chains)?;
                standing.note(self.rules(), player, Move::Dot(point), self.board.captures(player) > before);
            }
            Step::Captures(ref chains) => self.board.play_written(None, chains)?,
            Step::Position(ref dots) | Step::Setup(ref dots) | Step::WrittenSetup(ref dots) => {
                dots.iter().try_for_each(|dot| self.check_player(dot.0))?;
                match step {
                    Step::Position(_) => self.board.play_all(dots)?,
                    Step::Setup(_) => self.board.set_up(dots)?,
                    _ => self.board.play_written(dots.iter().copied(), &[])?,
                }
                if self.moves.is_empty() {
                    let count = |player| self.setup.iter().chain(dots).filter(|dot| dot.0 == player).count();
                    standing.to_move =
                        self.players().min_by_key(|&player| count(player)).unwrap_or(Player::P1);
                }
            }
            Step::Turn(player) => {
                self.check_player(player)?;
                standing.to_move = player;
            }
            Step::Count(ref chains) => {
                let count = self.board.count_inside(chains)?;
                let margin = count.score(Player::P1) - count.score(Player::P2);
                // A count that only repeats the result leaves the ending as it was.
                let repeats =
                    self.is_counted() && margin - self.rules().komi == self.board.margin(Player::P1);
                standing.counted = Some(margin).filter(|_| !repeats);
            }
            Step::Verdict(outcome) => {
                outcome.winner.map_or(Ok(()), |winner| self.check_player(winner))?;
                standing.verdict = Some(outcome);
            }
        }
        Ok(standing)
    }
}
