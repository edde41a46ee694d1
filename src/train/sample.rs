//! Positions drawn from stored games, with what the engine should have made of them.

use super::games::{Place, Ply, TrainingGame, point_at};
use super::hindsight::{Hindsight, value_target};
use super::symmetry::Symmetry;
use crate::ai::closing::{self, with_captures_assumed};
use crate::ai::vision::Inputs;
use crate::ai::{Arbiter, Blackboard, Turn, Verdict};
use crate::board::{Board, Player, Point, Size};
use crate::fingerprint::fingerprint;

/// The share of a policy target that is spread over all points, lest a kind of move that is never tried sink for good.
const SMOOTHING: f32 = 0.01;
/// One game in this many is held out.
const HELD_OUT: u64 = 40;

/// A game's number in its pool, and a ply of it.
pub(super) type Reference = (u32, u16);

/// The positions that can be learned from.
pub(crate) struct Pool<'a> {
    games: &'a [TrainingGame],
    pub(super) training: Vec<Reference>,
    pub(super) held_out: Vec<Reference>,
}

impl<'a> Pool<'a> {
    pub fn new(games: &'a [TrainingGame]) -> Self {
        let mut pool = Self { games, training: Vec::new(), held_out: Vec::new() };
        for (number, game) in (0..).zip(games) {
            let hash = fingerprint(game.plies.iter().filter_map(|ply| ply.place).map(u64::from)) >> 16;
            let part = if hash.is_multiple_of(HELD_OUT) { &mut pool.held_out } else { &mut pool.training };
            part.extend(
                (0..)
                    .zip(&game.plies)
                    .filter(|(_, ply)| !ply.policy.is_empty() || ply.closing.is_some())
                    .map(|(ply, _)| (number, ply)),
            );
        }
        pool
    }

    pub fn positions(&self) -> usize {
        self.training.len()
    }
}

/// One position as the analysers and the net see it, with its targets.
#[derive(Default)]
pub(super) struct Sample {
    pub blackboard: Blackboard,
    pub inputs: Inputs,
    /// The game's field, as it was stored.
    pub size: Size,
    /// A share for each spot of the survey. They add up to 1, or are all 0 if the move lay outside the zone.
    pub policy: Vec<f32>,
    /// The share of the closing move, where it was a choice.
    pub closing: Option<f32>,
    /// For the mover; `None` if the game has no result.
    pub verdict: Option<Verdict>,
    /// How unsure the verdict's lead is: 0 for a game's, which came true.
    pub spread: f32,
    /// How the game really ended for the mover: 0, a half or 1.
    pub result: Option<f32>,
    /// For each point of the inputs, who came to hold it: 1 for the mover. Where land counts, a free point has what
    /// it came to be worth instead.
    pub owners: Vec<f32>,
}

impl Sample {
    /// Loads a position under one of the eight symmetries of the field. Without `hindsight` its owners are the final ones.
    pub fn load(
        &mut self,
        pool: &Pool,
        (game, ply): Reference,
        symmetry: u8,
        arbiter: &Arbiter,
        hindsight: Option<Hindsight>,
    ) {
        let (game, ply) = (&pool.games[game as usize], usize::from(ply));
        let size = Size::new(game.size.0, game.size.1).expect("a game is checked when it is read");
        let turned = |place| Symmetry(symmetry).point(size, point_at(size, place));
        let mut board = Board::new(Symmetry(symmetry).size(size), game.variant.rules(game.komi));
        let mut later_dots = Vec::new();
        for (number, each) in game.plies.iter().enumerate() {
            // Turned, a tie between two rings may close the other one, over a point that was played later.
            if let Some(point) = each.place.map(turned).filter(|&point| board.is_free(point)) {
                closing::play(&mut board, each.mover(), point);
                if game.plies[..number].last().is_some_and(|before| before.place.is_none()) {
                    board.note_pass_before_dot();
                }
                later_dots.extend((number >= ply).then_some((each.mover(), point)));
            }
        }
        let (player, count) = (game.plies[ply].mover(), board.count());
        let end = game.win.map(|win| Verdict::exact(win, board.margin(Player::P1)));
        self.verdict = end.map(|end| value_target(game, ply, end).seen_by(player));
        (self.size, self.spread, self.result) = (size, 0.0, end.map(|end| end.seen_by(player).win_rate()));
        let mut later_owners = Vec::new();
        if let Some(hindsight) = hindsight.filter(|hindsight| hindsight.dots < later_dots.len()) {
            let ((mover, _), (_, last_dot)) = (later_dots[hindsight.dots], later_dots[hindsight.dots - 1]);
            later_dots.drain(hindsight.dots..).for_each(|_| board.undo());
            self.show(&mut board, Turn::of_two(mover, Some(last_dot), false), arbiter);
            if !self.blackboard.survey.spots.is_empty() {
                later_owners = hindsight.owners(&board, mover, &self.inputs);
            }
        }
        later_dots.iter().for_each(|_| board.undo());

        let last = game.plies[..ply].last().map(|last| last.place);
        // The last move is hidden now and then, as it is in a position that was set up.
        let last_dot =
            last.flatten().map(turned).filter(|_| !(ply + usize::from(symmetry)).is_multiple_of(11));
        self.show(&mut board, Turn::of_two(player, last_dot, last == Some(None)), arbiter);
        self.owners.clear();
        self.owners.extend(self.inputs.points.iter().map(|&point| match count.holder(point) {
            _ if board.rules().scoring.counts_land() && board.is_free(point) => count.worth(player, point),
            Some(holder) if holder == player => 1.0,
            Some(_) => -1.0,
            None => 0.0,
        }));
        // Where land counts, a free point's worth and a dot's owner are not the same measure.
        let counts_land = board.rules().scoring.counts_land();
        for later in
            later_owners.iter().filter(|later| !counts_land || later.is_free == board.is_free(later.point))
        {
            if let Some(place) = self.inputs.place_of(later.point) {
                self.owners[place] = later.target(player, self.owners[place]);
            }
        }
        self.load_policy(&game.plies[ply], turned);
    }

    fn show(&mut self, board: &mut Board, turn: Turn, arbiter: &Arbiter) {
        with_captures_assumed(board, turn.player, |board| {
            self.blackboard.gather(arbiter, board, turn);
            self.inputs.compose(board, turn, &self.blackboard.survey, self.blackboard.facts());
        });
    }

    fn load_policy(&mut self, ply: &Ply, turned: impl Fn(Place) -> Point) {
        let spots = &self.blackboard.survey.spots;
        self.closing = ply.closing.map(|share| f32::from(share.min(1000)) / 1000.0);
        self.policy.clear();
        self.policy.resize(spots.len(), 0.0);
        for &(place, share) in &ply.policy {
            if let Ok(spot) = spots.binary_search_by_key(&turned(place), |spot| spot.point) {
                self.policy[spot] = share.into();
            }
        }
        let sum = self.policy.iter().sum::<f32>();
        if sum > 0.0 {
            self.policy
                .iter_mut()
                .for_each(|share| *share = (1.0 - SMOOTHING) * *share / sum + SMOOTHING / spots.len() as f32);
        }
    }
}
