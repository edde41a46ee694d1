//! Varied play: a draw among the moves that are about as good as the best.

use std::cell::OnceCell;

use super::{Analysis, Candidate};
use crate::ai::Verdict;
use crate::ai::forecast::gumbel_noise;
use crate::game::{Game, Move};

/// The move at which the opening's freedom has halved. It is nearly whole until then, and gone soon after: from the
/// cross most moves are all but forced, so a dozen of them hold few choices.
const HALF_WAY: f32 = 12.0;
/// As many dots as a start pattern can have. More of them are a position from a game, be there no move yet.
const START_DOTS: usize = 16;
/// The visits that the priors count as, which speak where a search was too short to.
const PRIOR_VISITS: f32 = 8.0;

/// Each of these is a pair: late in the game, and at its first move.
const TEMPERATURE: (f32, f32) = (0.1, 2.0);
const WIN_RATE_TO_SPARE: (f32, f32) = (0.005, 0.04);
const LEAD_TO_SPARE: (f32, f32) = (0.1, 0.6);
/// A move with less than this share of the best one's support is never drawn.
const LEAST_SUPPORT: (f32, f32) = (0.1, 0.01);

impl Analysis {
    /// One of the candidates, of which the best must be a dot. For those that the search did not try, `first_look`
    /// tells how the mover stands after a move, unless there is no time left.
    pub(super) fn varied_move(
        &self,
        game: &Game,
        mut first_look: impl FnMut(Move) -> Option<Verdict>,
        random: &mut fastrand::Rng,
    ) -> Move {
        let progress = game.moves().len() + game.setup().len().saturating_sub(START_DOTS);
        let freedom = 0.5_f32.powf((progress as f32 / HALF_WAY).powi(8));
        let now = |(late, first): (f32, f32)| late * (first / late).powf(freedom);
        let support = |candidate: &Candidate| candidate.visits as f32 + PRIOR_VISITS * candidate.prior;
        let (best, after_best) = (&self.candidates[0], OnceCell::new());
        let mut loss = |other: &Candidate| {
            if other.visits > 0 {
                return Some((best.win_rate - other.win_rate, best.lead - other.lead));
            }
            let (best, other) =
                ((*after_best.get_or_init(|| first_look(best.action)))?, first_look(other.action)?);
            Some((best.win_rate() - other.win_rate(), best.lead - other.lead))
        };
        // A combination works in one order only, and no estimate is as good as a sure win.
        let is_about_as_good = |other: &&Candidate| {
            best.secured.is_none()
                && best.win_rate < 1.0
                && other.action.point().is_some()
                && support(other) >= now(LEAST_SUPPORT) * support(best)
                && loss(other).is_some_and(|(win_rate, lead)| {
                    win_rate <= now(WIN_RATE_TO_SPARE) && lead <= now(LEAD_TO_SPARE)
                })
        };
        let drawn =
            [best].into_iter().chain(self.candidates[1..].iter().filter(is_about_as_good)).map(|candidate| {
                // The best move may be a late discovery, with fewer visits than another.
                let merit = support(candidate).min(support(best)).ln() / now(TEMPERATURE);
                (candidate.action, merit + gumbel_noise(random))
            });
        drawn.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(best.action, |drawn| drawn.0)
    }
}

/// A seed for each game of a session.
#[derive(Clone, Debug)]
pub(crate) struct Seeds(fastrand::Rng);

impl Seeds {
    /// The same `first` gives the same seeds. With `None` they are random.
    pub fn new(first: Option<u64>) -> Self {
        Self(fastrand::Rng::with_seed(first.unwrap_or_else(|| getrandom::u64().unwrap_or_default())))
    }

    pub fn draw(&mut self) -> u64 {
        self.0.u64(..)
    }
}
