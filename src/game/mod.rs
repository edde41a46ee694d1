//! A game: its setup, its moves, whose turn it is and how it ended.

mod clock;
mod outcome;
mod start;

use std::fmt;

pub use clock::{Clock, Overtime};
pub use outcome::{Ending, Outcome};
pub use start::{BadStart, Start};

use crate::board::{BadRules, Board, IllegalMove, Placed, Player, Point, Rules, Size};

/// What a player can do on their turn. It prints as `20-17`, `pass`, `ground` or `resign`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// Whose turn it is, and who is still in the game.
#[derive(Clone, Copy, Debug)]
struct Standing {
    to_move: Player,
    resigned: [bool; 4],
    /// Who has passed since the last dot.
    passed: [bool; 4],
    grounded: Option<Player>,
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
#[derive(Clone)]
pub struct Game {
    board: Board,
    setup: Vec<(Player, Point)>,
    moves: Vec<(Player, Move)>,
    standing: Standing,
    /// The standing before each move.
    past: Vec<Standing>,
}

impl Game {
    /// A game on an empty field.
    pub fn new(size: Size, rules: Rules) -> Result<Self, BadRules> {
        rules.check()?;
        let standing =
            Standing { to_move: Player::P1, resigned: [false; 4], passed: [false; 4], grounded: None };
        Ok(Self {
            board: Board::new(size, rules),
            setup: Vec::new(),
            moves: Vec::new(),
            standing,
            past: Vec::new(),
        })
    }

    /// Starts the game afresh from `dots`, placed in order, captures included.
    /// The player with the fewest of them is to move. On an error the game stays as it was.
    pub fn set_position(&mut self, dots: &[(Player, Point)]) -> Result<(), IllegalMove> {
        let mut game = Self::new(self.size(), *self.rules()).expect("the rules were checked");
        for &(player, point) in dots {
            game.check_player(player)?;
            game.board.play(player, point)?;
        }
        let count = |player| dots.iter().filter(|dot| dot.0 == player).count();
        game.standing.to_move =
            self.rules().seats().min_by_key(|&player| count(player)).unwrap_or(Player::P1);
        game.setup = dots.to_vec();
        *self = game;
        Ok(())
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

    /// The dots that stood before the first move.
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
        self.rules().seats().filter(|player| !self.standing.resigned[player.index()])
    }

    /// Whether the game would end if `player` passed now.
    pub(crate) fn ends_by_pass(&self, player: Player) -> bool {
        self.players().all(|other| other == player || self.standing.passed[other.index()])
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

    /// Makes a move. On an error the game stays as it was.
    pub fn play(&mut self, player: Player, action: Move) -> Result<(), IllegalMove> {
        self.check_can_move(player)?;
        let before = self.standing;
        let mut moves_again = false;
        match action {
            Move::Dot(point) => {
                moves_again = self.board.play(player, point)? == Placed::Captured && self.rules().extra_turn;
                self.standing.passed = [false; 4];
            }
            Move::Pass if self.rules().allows_grounding() => return Err(IllegalMove::NoPassing),
            Move::Pass => self.standing.passed[player.index()] = true,
            Move::Ground if !self.rules().allows_grounding() => return Err(IllegalMove::NoGrounding),
            Move::Ground => self.standing.grounded = Some(player),
            Move::Resign => self.standing.resigned[player.index()] = true,
        }
        let resigns_out_of_turn = action == Move::Resign && player != before.to_move;
        if moves_again {
            self.standing.to_move = player;
        } else if !resigns_out_of_turn {
            let next = self.players().find(|&next| next > player).or(self.players().next());
            self.standing.to_move = next.unwrap_or(player);
        }
        self.moves.push((player, action));
        self.past.push(before);
        Ok(())
    }

    /// Takes back the last move and returns it, or `None` if there is none.
    pub fn undo(&mut self) -> Option<(Player, Move)> {
        let turn = self.moves.pop()?;
        self.standing = self.past.pop()?;
        if turn.1.point().is_some() {
            self.board.undo();
        }
        Some(turn)
    }

    /// Why the game is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        if let Some(player) = self.standing.grounded {
            Some(Ending::Grounding(player))
        } else if self.players().count() < 2 {
            Some(Ending::Resignation)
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
