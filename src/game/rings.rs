//! Moves under optional capture, and the count of what they leave open.

use super::{Chain, Closing, FullMove, Game, Move, Step};
use crate::board::{Board, Count, IllegalMove, Player, Point, Rules};

impl Game {
    /// Puts a dot, and closes just the rings that `chains` run round: none if there are none. Capture must be optional.
    ///
    /// A chain lists live dots of `player`, each a king's step from the one before, as [`Board::open_rings`] has them.
    /// It may be wider than those, and must hold a live enemy dot. On an error the game stays as it was.
    pub fn play_closing(
        &mut self,
        player: Player,
        point: Point,
        chains: &[Vec<Point>],
    ) -> Result<(), IllegalMove> {
        self.play_in_full(
            player,
            &FullMove { action: Move::Dot(point), closing: Closing::Chains(chains.to_vec()) },
        )
    }

    pub(crate) fn play_in_full(&mut self, player: Player, full: &FullMove) -> Result<(), IllegalMove> {
        let step = self.step_for(player, full)?;
        self.apply(step)
    }

    /// The step that makes a move. Its rings are checked here, and the rest when it is taken.
    pub(crate) fn step_for(&mut self, player: Player, full: &FullMove) -> Result<Step, IllegalMove> {
        let Some(point) = full.action.point().filter(|_| self.rules().has_optional_capture()) else {
            return match full.closing {
                Closing::Unsaid | Closing::Smallest => Ok(Step::Move(player, full.action)),
                Closing::Open | Closing::Chains(_) => Err(IllegalMove::AutomaticCapture),
            };
        };
        let chains = match &full.closing {
            Closing::Unsaid | Closing::Open => return Ok(Step::Written(player, point, Vec::new())),
            Closing::Smallest => return self.closing_all(player, point),
            Closing::Chains(chains) => chains,
        };
        // SGF repeats the first dot at the end, and people may too.
        let once_round = |chain: &Chain| match &chain[..] {
            [first, .., last] if first == last => chain[..chain.len() - 1].to_vec(),
            _ => chain.clone(),
        };
        let chains: Vec<_> = chains.iter().map(once_round).collect();
        self.with_dot(player, point, |board| {
            chains.iter().try_for_each(|chain| board.check_ring(player, chain))
        })??;
        Ok(Step::Written(player, point, chains))
    }

    /// [`Game::moves`], each with the rings that it closed.
    pub(crate) fn full_moves(&self) -> impl Iterator<Item = (Player, FullMove)> + '_ {
        self.steps.iter().filter_map(|step| {
            let (player, action) = step.turn()?;
            let full = match step {
                Step::Written(_, _, chains) => FullMove::with_chains(action, chains.clone()),
                Step::Move(_, Move::Dot(_)) if self.rules().has_optional_capture() => {
                    FullMove { action, closing: Closing::Smallest }
                }
                _ => action.into(),
            };
            Some((player, full))
        })
    }

    /// The same game played again under `rules`, which must have passed their check.
    /// What captured by itself is closed by `auto`, and the other way round.
    pub(crate) fn replayed_under(&self, rules: Rules) -> Result<Self, IllegalMove> {
        let mut game = Self::new(self.size(), rules).expect("the rules were checked");
        for step in &self.steps {
            match (step, step.turn()) {
                _ if rules.capture == self.rules().capture => game.apply(step.clone())?,
                (_, Some((player, action))) => game.play(player, action)?,
                (Step::Setup(dots) | Step::WrittenSetup(dots), _) => {
                    game.apply(Step::unordered(dots.clone(), rules.has_optional_capture()))?
                }
                (Step::Captures(_), _) => return Err(IllegalMove::AutomaticCapture),
                _ => game.apply(step.clone())?,
            }
        }
        Ok(game)
    }

    /// The chains of the count that the players agreed on, if the game has one.
    fn agreed_chains(&self) -> Option<&[Chain]> {
        self.steps
            .iter()
            .rev()
            .find_map(|step| if let Step::Count(chains) = step { Some(&chains[..]) } else { None })
    }

    /// The count that the players agreed on, or else that of the position.
    pub(crate) fn count(&self) -> Count {
        let agreed = self.agreed_chains().and_then(|chains| self.board.count_inside(chains).ok());
        agreed.unwrap_or_else(|| self.board.count())
    }

    /// Whether [`Game::count`] is zagram's.
    pub(crate) fn counts_pools(&self) -> bool {
        self.board.counts_pools() || self.agreed_chains().is_some()
    }

    /// The chains round the pools of [`Game::count`], by player.
    pub(crate) fn pool_chains(&self) -> Vec<Chain> {
        let mut chains = match self.agreed_chains() {
            Some(chains) => chains.to_vec(),
            None if self.board.counts_pools() => self.board.pool_chains(),
            None => Vec::new(),
        };
        chains.sort_by_key(|chain| chain.first().and_then(|&dot| self.board.dot(dot)));
        chains
    }

    /// The step that puts a dot and closes every ring of `player` by its smallest chain.
    pub(crate) fn closing_all(&mut self, player: Player, point: Point) -> Result<Step, IllegalMove> {
        Ok(Step::Written(player, point, self.with_dot(player, point, |board| board.close_all(player))?))
    }

    /// Calls `look` with a dot on `point` that has captured nothing, and takes it back with all that `look` has closed.
    pub(crate) fn with_dot<T>(
        &mut self,
        player: Player,
        point: Point,
        look: impl FnOnce(&mut Board) -> T,
    ) -> Result<T, IllegalMove> {
        self.check_can_move(player)?;
        self.board.check_free(point)?;
        self.board.place_open(player, point);
        let seen = look(&mut self.board);
        self.board.undo();
        Ok(seen)
    }
}
