//! Reviewing a game: where it was lost, what would have been better, and why.
//!
//! A brief search of every position draws the [course](timeline) of the game, which is then corrected backwards from
//! the result. Where it drops, the move is a [suspect](suspects): it and a better one are searched for longer and
//! played on from. A better move that fails so moves the drop, and the suspicion, to an earlier move.

mod graph;
mod habits;
mod largest_loss;
mod page;
mod puzzle;
mod sgf;
mod suspects;
mod table;
mod timeline;
mod words;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use habits::{Habits, Mistake};
use largest_loss::{LargestLoss, Rescue};
pub(crate) use page::page;
pub use puzzle::{Attempt, Puzzle};
use suspects::Suspects;
pub(crate) use table::csv;
use timeline::Timeline;

use crate::board::{Player, Point};
use crate::coach::{Coach, Reason, Standing, after};
use crate::engine::{Engine, EngineError, Limits, Stop};
use crate::game::{Game, Move};
use crate::record::Record;

const DEFAULT_TIME: Duration = Duration::from_secs(55);
/// The share of a review's limit that the brief searches get. A short game counts as one of so many positions.
const SURVEY_SHARE: f32 = 0.25;
const FEWEST_POSITIONS: usize = 150;
/// A loss of so much of the chance to win leaves a move 1/e of its accuracy.
const TELLING_LOSS: f32 = 0.1;
const LONGEST_LINE: usize = 8;

/// One move of a reviewed game. The values are from its player's side.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// From 1.
    pub number: usize,
    /// Who made it.
    pub player: Player,
    /// The move.
    #[serde(rename = "move")]
    pub action: Move,
    /// The best move found, which may be the same.
    pub best: Move,
    /// The chance to win after it.
    #[serde(rename = "winrate")]
    pub win_rate: f32,
    /// The margin expected after it.
    pub lead: f32,
    /// How much of the chance to win it gave away.
    pub loss: f32,
}

/// A move that was clearly worse than another. The lines start from the position before it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TurningPoint {
    /// The move's number, from 1.
    pub number: usize,
    /// The move, and what follows at best play.
    pub played: Vec<(Player, Move)>,
    /// The better move, and what follows. If it is the same dot, the fault was in the rings closed with it.
    pub better: Vec<(Player, Move)>,
    /// The chains of the rings that the better move closes, where capture is optional.
    #[serde(default)]
    pub better_chains: Vec<Vec<Point>>,
    /// Where the move left its player.
    pub played_standing: Standing,
    /// Where the better move would have.
    pub better_standing: Standing,
    /// What refutes the move, and what the better one does.
    pub reasons: Vec<Reason>,
    /// Whether its player later had as good a game again.
    pub is_recovered: bool,
}

/// All that the searches found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Findings {
    course: Vec<Standing>,
    moves: Vec<ReviewedMove>,
    turning_points: Vec<TurningPoint>,
    /// In a game of two: who lost it, or clearly was losing when the record ends.
    loser: Option<Player>,
    decisive: Option<usize>,
    largest_loss: Option<LargestLoss>,
}

/// What the engine makes of a game.
#[derive(Clone, Debug)]
pub struct Review {
    record: Record,
    game: Game,
    findings: Findings,
}

impl Engine {
    /// Reviews the main line of `record`. With a `side`, only the losing move is told of the others' mistakes.
    ///
    /// The time or the visits of `limits` are for the whole game; with neither it takes under a minute. `progress`
    /// is told the share of them that is spent. After `stop` it answers with what it has.
    ///
    /// ```
    /// use tochki::{Engine, Language, Limits, Settings, Stop};
    ///
    /// let game = "(;GM[40]SZ[8:7]KM[1]AB[dc][ec][cd][de][ee][bd][ad]AW[dd][ed][gd][hd];W[ag];B[fd];W[bg];B[])";
    /// let (engine, limits) = (Engine::new(Settings::default()), Limits::default().with_visits(10_000));
    /// let review = engine.review(&game.parse()?, None, &limits, &Stop::default(), &mut |_| {})?;
    /// assert_eq!(review.decisive(), Some(1));
    /// assert!(review.text(Language::English).contains("P2 lost it at move 1."));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(
        &self,
        record: &Record,
        side: Option<Player>,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(f32),
    ) -> Result<Review, EngineError> {
        let (mut coach, game) = (Coach::new(self, &or_default(limits), stop), record.game());
        let mut timeline = Timeline::survey(&game, &mut coach, progress)?;
        let loser = game.rules().seats().find(|&player| timeline.is_duel() && timeline.has_lost(player));
        let mut largest_loss =
            loser.map(|loser| LargestLoss::of(&mut timeline, loser, &mut coach)).transpose()?.flatten();
        let mut suspects = Suspects::new(&mut timeline, &mut coach, side);
        if let Some(rescue) = largest_loss.as_ref().and_then(|loss| loss.last_chance.as_ref()) {
            suspects.examine(rescue.number, Some(rescue.line[0].1))?;
        }
        suspects.investigate(progress)?;
        if let Some((loss, loser)) = largest_loss.as_mut().zip(loser) {
            let found = suspects.last_rescue(loser, &loss.dots.iter().copied().collect());
            loss.last_chance =
                loss.last_chance.take().into_iter().chain(found).max_by_key(|rescue| rescue.number);
        }
        let decisive = suspects.decisive();
        let turning_points = suspects.turning_points(decisive)?;
        let moves = suspects.moves(&turning_points);
        let course = timeline.for_first_player();
        let findings = Findings { course, moves, turning_points, loser, decisive, largest_loss };
        Ok(Review { record: record.clone(), game, findings })
    }
}

/// `turn`, which led to `game`, and as much of `sequel` as is legal there and fits a diagram.
fn shown_line(game: &Game, turn: (Player, Move), sequel: &[(Player, Move)]) -> Vec<(Player, Move)> {
    let moves = (0..LONGEST_LINE.min(sequel.len() + 1)).rfind(|&moves| after(game, &sequel[..moves]).is_ok());
    [&[turn], &sequel[..moves.unwrap_or(0)]].concat()
}

/// The limits of a whole game.
pub(crate) fn or_default(limits: &Limits) -> Limits {
    let move_time = limits.move_time.or(limits.visits.is_none().then_some(DEFAULT_TIME));
    Limits { move_time, visits: limits.visits, ..Limits::default() }
}

/// The limits of a review of `game` in which each brief search gets `limits`.
pub(crate) fn whole_limits(game: &Game, limits: &Limits) -> Limits {
    let searches = ((game.moves().len() + 1).max(FEWEST_POSITIONS) as f32 / SURVEY_SHARE).ceil() as u32;
    Limits {
        move_time: limits.move_time.map(|time| time.saturating_mul(searches)),
        visits: limits.visits.map(|visits| visits.saturating_mul(searches.into())),
        ..Limits::default()
    }
}

impl Review {
    /// The review of `record` from what an earlier run found, unless that is of another game.
    pub(crate) fn restored(record: &Record, findings: Findings) -> Option<Self> {
        let game = record.game();
        let Findings { course, moves, turning_points, decisive, largest_loss, .. } = &findings;
        let has = |number: usize| (1..=moves.len()).contains(&number);
        let is_played = |known: &ReviewedMove| game.moves()[known.number - 1] == (known.player, known.action);
        let fits = course.len() == game.moves().len() + 1
            && moves.len() <= game.moves().len()
            && moves.iter().zip(1..).all(|(known, number)| known.number == number && is_played(known))
            && turning_points
                .iter()
                .all(|point| has(point.number) && !point.played.is_empty() && !point.better.is_empty())
            && decisive.is_none_or(has)
            && largest_loss
                .iter()
                .flat_map(|loss| &loss.last_chance)
                .all(|rescue| has(rescue.number) && !rescue.line.is_empty());
        fits.then(|| Self { record: record.clone(), game, findings })
    }

    pub(crate) fn findings(&self) -> &Findings {
        &self.findings
    }

    /// How the first player stood before each move, and at the end. The last is the result, if there is one.
    pub fn course(&self) -> &[Standing] {
        &self.findings.course
    }

    /// Every move but a last resignation.
    pub fn moves(&self) -> &[ReviewedMove] {
        &self.findings.moves
    }

    /// The worst mistakes, in the order of play.
    pub fn turning_points(&self) -> &[TurningPoint] {
        &self.findings.turning_points
    }

    /// The number of the move after which the game was lost for good. It is one of the turning points.
    pub fn decisive(&self) -> Option<usize> {
        self.findings.decisive
    }

    /// From 0 to 100, the mean of `exp(-10 * loss)` over the moves of `player`, if there are any.
    /// A move in a settled game counts a tenth.
    pub fn accuracy(&self, player: Player) -> Option<f32> {
        let (mut sum, mut weights) = (0.0, 0.0);
        for known in self.moves().iter().filter(|known| known.player == player) {
            let weight = if known.win_rate + known.loss < 0.05 || known.win_rate > 0.95 { 0.1 } else { 1.0 };
            (sum, weights) = (sum + weight * (-known.loss / TELLING_LOSS).exp(), weights + weight);
        }
        (weights > 0.0).then(|| (1000.0 * sum / weights).round() / 10.0)
    }

    /// The last chance for the loser's largest loss, unless a turning point shows the same move.
    fn untold_rescue(&self) -> Option<&Rescue> {
        let rescue = self.findings.largest_loss.as_ref()?.last_chance.as_ref()?;
        let tells = |point: &TurningPoint| (point.number, point.better[0]) == (rescue.number, rescue.line[0]);
        (!self.turning_points().iter().any(tells)).then_some(rescue)
    }

    /// The game after so many moves.
    fn position(&self, moves: usize) -> Game {
        self.record.game_after(moves).expect("the record has that many moves")
    }
}

impl TurningPoint {
    /// Who made the move.
    pub fn player(&self) -> Player {
        self.played[0].0
    }

    fn is_of_rings(&self) -> bool {
        self.played[0] == self.better[0]
    }
}
