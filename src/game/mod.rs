//! A game: its setup, its moves, whose turn it is and how it ended.

mod clock;
mod full_move;
mod handicap;
mod outcome;
mod rings;
mod rule_set;
mod start;
mod step;
#[cfg(test)]
mod tests;
mod time_control;

use std::fmt;
use std::str::FromStr;

pub use clock::{Clock, Overtime};
pub(crate) use full_move::{Closing, FullMove, spell_chain};
pub use handicap::BadHandicap;
pub(crate) use handicap::quiet_points;
pub(crate) use outcome::Forfeit;
pub use outcome::{Ending, Outcome};
pub(crate) use rule_set::RuleSet;
pub use start::{BadGame, BadStart, Start};
pub(crate) use step::{Chain, Step};
pub(crate) use time_control::TimeControl;

use crate::board::{BadRules, BadSpelling, Board, IllegalMove, Player, Point, Rules, Size, printed_as};

/// What a player can do on their turn. It prints as `20-17`, `pass`, `ground` or `resign`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Put a dot.
    Dot(Point),
    /// Do nothing. Legal only where there is no grounding.
    Pass,
    /// End the game, and give up all dots that are not joined to the edge.
    Ground,
    /// Leave the game.
    Resign,
}

impl Move {
    /// Where the move puts a dot, if it does.
    pub fn point(self) -> Option<Point> {
        if let Self::Dot(point) = self { Some(point) } else { None }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dot(point) => point.fmt(f),
            Self::Pass => f.write_str("pass"),
            Self::Ground => f.write_str("ground"),
            Self::Resign => f.write_str("resign"),
        }
    }
}

crate::error::text_arguments!(Move, Outcome);

impl FromStr for Move {
    type Err = BadSpelling;

    fn from_str(text: &str) -> Result<Self, BadSpelling> {
        let action = text
            .parse()
            .map(Self::Dot)
            .ok()
            .or_else(|| printed_as([Self::Pass, Self::Ground, Self::Resign], text));
        action.ok_or(BadSpelling("a point such as 20-17, or pass, ground or resign"))
    }
}

/// Whose turn it is, and who is still in the game.
#[derive(Clone, Copy, Debug)]
struct Standing {
    to_move: Player,
    resigned: [bool; 4],
    /// Who has passed since the last dot.
    passed: [bool; 4],
    grounded: Option<Player>,
    /// The first player's margin, without komi, by a closing count of territory.
    counted: Option<f32>,
    verdict: Option<Outcome>,
}

impl Standing {
    const FRESH: Self = Self {
        to_move: Player::P1,
        resigned: [false; 4],
        passed: [false; 4],
        grounded: None,
        counted: None,
        verdict: None,
    };

    fn players(self, rules: &Rules) -> impl Iterator<Item = Player> + Clone + use<> {
        rules.seats().filter(move |player| !self.resigned[player.index()])
    }

    /// Enters a legal move, and hands on the turn.
    fn note(&mut self, rules: &Rules, player: Player, action: Move, captured: bool) {
        match action {
            Move::Dot(_) => self.passed = [false; 4],
            Move::Pass => self.passed[player.index()] = true,
            Move::Ground => self.grounded = Some(player),
            Move::Resign => self.resigned[player.index()] = true,
        }
        let resigns_out_of_turn = action == Move::Resign && player != self.to_move;
        if captured && rules.extra_turn {
            self.to_move = player;
        } else if !resigns_out_of_turn {
            let next = self.players(rules).find(|&next| next > player).or(self.players(rules).next());
            self.to_move = next.unwrap_or(player);
        }
    }
}

/// A game of Dots. Players need not alternate.
///
/// ```
/// use tochki::{Game, Move, Player, Point, Rules, Size};
///
/// let mut game = Game::new(Size::new(5, 5)?, Rules::default())?;
/// let dot = |x, y| Move::Dot(Point::new(x, y).unwrap());
/// game.play(Player::P2, dot(3, 3))?;
/// for (x, y) in [(3, 4), (4, 3), (3, 2), (2, 3)] {
///     game.play(Player::P1, dot(x, y))?;
/// }
/// assert_eq!(game.outcome().to_string(), "P1+1.0");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    board: Board,
    setup: Vec<(Player, Point)>,
    moves: Vec<(Player, Move)>,
    steps: Vec<Step>,
    standing: Standing,
    /// The standing before each step.
    past: Vec<Standing>,
}

impl Game {
    /// A game on an empty field.
    pub fn new(size: Size, rules: Rules) -> Result<Self, BadRules> {
        rules.check()?;
        Ok(Self {
            board: Board::new(size, rules),
            setup: Vec::new(),
            moves: Vec::new(),
            steps: Vec::new(),
            standing: Standing::FRESH,
            past: Vec::new(),
        })
    }

    /// A game with its start pattern laid.
    pub fn from_start(size: Size, rules: Rules, start: Start) -> Result<Self, BadGame> {
        let mut game = Self::new(size, rules)?;
        game.set_position(&start.dots(size, rules.players)?)?;
        Ok(game)
    }

    /// Starts the game afresh from `dots`, placed in order, with their captures unless capture is optional.
    /// The player with the fewest of them is to move. On an error the game stays as it was.
    pub fn set_position(&mut self, dots: &[(Player, Point)]) -> Result<(), IllegalMove> {
        let mut game = Self::new(self.size(), *self.rules()).expect("the rules were checked");
        if !dots.is_empty() {
            let step = if self.rules().has_optional_capture() { Step::WrittenSetup } else { Step::Position };
            game.apply(step(dots.to_vec()))?;
        }
        *self = game;
        Ok(())
    }

    /// Places `dots` on an empty field in order or, if a base would close before all its prisoners have come, at once.
    pub(crate) fn set_position_in_any_order(&mut self, dots: &[(Player, Point)]) -> Result<(), IllegalMove> {
        self.set_position(dots).or_else(|_| self.apply(Step::Setup(dots.to_vec())))
    }

    /// The position.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The size of the field.
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        self.board.rules()
    }

    /// Changes the komi of the game in progress.
    pub fn set_komi(&mut self, komi: f32) -> Result<(), BadRules> {
        Rules { komi, ..*self.rules() }.check()?;
        self.board.set_komi(komi);
        Ok(())
    }

    /// The dots that no move put: those that stood before the first, and any that a record added later.
    pub fn setup(&self) -> &[(Player, Point)] {
        &self.setup
    }

    /// The moves since the setup.
    pub fn moves(&self) -> &[(Player, Move)] {
        &self.moves
    }

    /// The number of the move that put the dot on `point`, from 1; 0 for a setup dot.
    pub fn placed_on(&self, point: Point) -> Option<usize> {
        self.board.dot(point)?;
        Some(self.moves.iter().position(|turn| turn.1 == Move::Dot(point)).map_or(0, |index| index + 1))
    }

    /// The last dot that `player` put by a move.
    pub fn last_dot(&self, player: Player) -> Option<Point> {
        self.moves.iter().rev().filter(|turn| turn.0 == player).find_map(|turn| turn.1.point())
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Player {
        self.standing.to_move
    }

    /// The players who have not resigned, in turn order.
    pub fn players(&self) -> impl Iterator<Item = Player> + Clone + '_ {
        self.standing.players(self.rules())
    }

    fn check_player(&self, player: Player) -> Result<(), IllegalMove> {
        if player.index() >= self.rules().players {
            Err(IllegalMove::NoSuchPlayer(player))
        } else if self.standing.resigned[player.index()] {
            Err(IllegalMove::Resigned(player))
        } else {
            Ok(())
        }
    }

    /// Says why `player` can make no move at all, if that is so.
    pub fn check_can_move(&self, player: Player) -> Result<(), IllegalMove> {
        if self.is_over() { Err(IllegalMove::GameOver) } else { self.check_player(player) }
    }

    /// The legal moves but resigning; none if the player cannot move at all.
    pub(crate) fn moves_open_to(&self, player: Player) -> Vec<Move> {
        if self.check_can_move(player).is_err() {
            return Vec::new();
        }
        let last = if self.rules().allows_grounding() { Move::Ground } else { Move::Pass };
        self.board.legal_points(player).map(Move::Dot).chain([last]).collect()
    }

    /// Makes a move. On an error the game stays as it was.
    ///
    /// Where capture is optional, a dot closes all rings of `player`; [`Game::play_closing`] gives the choice.
    pub fn play(&mut self, player: Player, action: Move) -> Result<(), IllegalMove> {
        self.play_in_full(player, &FullMove { action, closing: Closing::Smallest })
    }

    /// Takes back the last move and returns it, or `None` if there is none.
    /// Whatever a record set up or declared after that move goes with it.
    pub fn undo(&mut self) -> Option<(Player, Move)> {
        let turn = *self.moves.last()?;
        while self.retract()?.turn().is_none() {}
        Some(turn)
    }

    /// Why the game is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        if let Some(verdict) = self.standing.verdict {
            verdict.ending
        } else if self.standing.counted.is_some() {
            Some(Ending::Agreement)
        } else if let Some(player) = self.standing.grounded {
            Some(Ending::Grounding(player))
        } else if self.players().count() < 2 {
            Some(Ending::Resignation)
        } else if self.board.instant_winner().is_some() {
            Some(Ending::InstantWin)
        } else if self.players().all(|player| self.standing.passed[player.index()]) {
            Some(Ending::Passes)
        } else {
            (self.board.free_count() == 0).then_some(Ending::FullBoard)
        }
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    /// The result, or before the end the score as it stands.
    pub fn outcome(&self) -> Outcome {
        let ending = self.ending();
        if let Some(verdict) = self.standing.verdict {
            return verdict;
        }
        if let Some(margin) = self.standing.counted {
            return Outcome::by_margin(Player::P1, margin - self.rules().komi, ending);
        }
        match ending {
            Some(Ending::Grounding(player)) => {
                Outcome::by_margin(player, self.board.grounding_margin(player), ending)
            }
            Some(Ending::Resignation) => Outcome { winner: self.players().next(), margin: None, ending },
            _ => {
                let mut scores: Vec<_> =
                    self.players().map(|player| (self.board.score(player), player)).collect();
                scores.sort_by(|a, b| b.0.total_cmp(&a.0));
                let margin = scores[0].0 - scores[1].0;
                Outcome { winner: (margin > 0.0).then_some(scores[0].1), margin: Some(margin), ending }
            }
        }
    }
}
