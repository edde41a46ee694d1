//! Reviewing a game: where it turned, what would have been better, and why.
//!
//! A quick search of every position draws the course of the game. The moves after which it drops most are
//! searched again for longer, beside the better move, and only those that are still clearly worse are reported.

mod haul;
mod page;
mod sgf;
mod standing;
mod words;

use std::time::Duration;

use haul::Census;
use standing::{LEAST_LOSS, Standing};

use crate::ai::closing::play_in;
use crate::board::{Player, Point, PointSet};
use crate::engine::{Analysis, Engine, EngineError, Limits, Stop};
use crate::game::{Game, Move, Step};
use crate::record::{Cursor, Record};

/// Without limits, the time for the quick searches together, and the most for one.
const SURVEY_TIME: Duration = Duration::from_secs(24);
const LONGEST_GLANCE: Duration = Duration::from_millis(110);
/// How many moves are searched again, and how much longer.
const SUSPECTS: usize = 12;
const SECOND_LOOK: u32 = 5;
/// The progress that one of them makes: up to five searches.
const STEPS_A_SUSPECT: usize = 5 * SECOND_LOOK as usize;
const LONGEST_LINE: usize = 8;

/// A move, what follows it at best play, and where that leaves its player.
struct Branch {
    line: Vec<(Player, Move)>,
    standing: Standing,
    /// The dots that the engine expects to be captured.
    doomed: PointSet,
}

struct TurningPoint {
    /// The move's number, from 1.
    number: usize,
    before: Game,
    played: Branch,
    better: Branch,
    /// What the better move does, and what the answer to the played one does.
    reasons: Vec<Reason>,
    answer_reasons: Vec<Reason>,
}

struct Reason {
    phrase: String,
    dots: Vec<Point>,
}

pub(crate) struct Review {
    record: Record,
    /// For the first player, before each move and at the end.
    course: Vec<Standing>,
    censuses: Vec<Census>,
    turning_points: Vec<TurningPoint>,
}

struct Reviewer<'a> {
    engine: Engine,
    cursor: Cursor,
    moves: Vec<(Player, Move)>,
    /// Is told how many steps are done, and how many there are.
    progress: &'a dyn Fn(usize, usize),
}

impl Review {
    /// `limits` are those of each quick search.
    pub fn new(
        record: Record,
        mut engine: Engine,
        limits: &Limits,
        progress: &dyn Fn(usize, usize),
    ) -> Result<Self, EngineError> {
        engine.settings_mut().resign = false;
        let moves = record.game().moves().to_vec();
        let mut glance = limits.clone();
        if glance.move_time.is_none() && glance.visits.is_none() {
            glance.move_time = Some((SURVEY_TIME / (moves.len() as u32 + 1)).min(LONGEST_GLANCE));
        }
        let stare = Limits {
            move_time: glance.move_time.map(|time| time.saturating_mul(SECOND_LOOK)),
            visits: glance.visits.map(|visits| visits.saturating_mul(SECOND_LOOK.into())),
            ..Limits::default()
        };
        let mut reviewer = Reviewer { engine, cursor: Cursor::new(record.clone()), moves, progress };
        let mut review =
            Self { record, course: Vec::new(), censuses: Vec::new(), turning_points: Vec::new() };
        let suspects = reviewer.survey(&glance, &mut review)?;
        let Self { course, turning_points, .. } = &mut review;
        for (done, number) in suspects.into_iter().enumerate() {
            reviewer.report(course.len() + done * STEPS_A_SUSPECT);
            let found = reviewer.examine(number, &stare)?;
            // A point that stays urgent is missed move after move, and that is one mistake.
            turning_points.extend(
                found.filter(|new| turning_points.iter().all(|old| old.better.line[0] != new.better.line[0])),
            );
        }
        Ok(review)
    }
}

impl Reviewer<'_> {
    fn report(&self, done: usize) {
        (self.progress)(done, self.moves.len() + 1 + SUSPECTS * STEPS_A_SUSPECT);
    }

    fn after(&mut self, moves: usize) -> Game {
        self.cursor.go_to(moves).expect("the record has that many moves");
        let mut game = self.cursor.game().clone();
        // A loss on time or by agreement says nothing about the move before it.
        if matches!(game.steps().last(), Some(Step::Verdict(_))) {
            let mut played = Game::new(game.size(), *game.rules()).expect("the rules were checked");
            for step in &game.steps()[..game.steps().len() - 1] {
                played.apply(step.clone()).expect("a record is legal");
            }
            game = played;
        }
        game
    }

    fn think(&mut self, game: &Game, player: Player, limits: &Limits) -> Result<Analysis, EngineError> {
        self.engine.think(game, player, limits, &Stop::default(), &mut |_| {})
    }

    /// How `game` stands for `viewer`, and how it would go on.
    fn judge(&mut self, game: &Game, viewer: Player, limits: &Limits) -> Result<Branch, EngineError> {
        if game.check_can_move(viewer).is_err() {
            let win_rate = game.outcome().winner.map_or(0.5, |winner| f32::from(winner == viewer));
            return Ok(Branch {
                line: Vec::new(),
                standing: Standing { win_rate, lead: game.board().margin(viewer) },
                doomed: PointSet::EMPTY,
            });
        }
        // Among three or four, one player's loss is not another's gain.
        let player = if game.rules().players == 2 { game.to_move() } else { viewer };
        let mut analysis = self.think(game, player, limits)?;
        let standing = Standing { win_rate: analysis.win_rate, lead: analysis.lead };
        let line =
            if player == game.to_move() { analysis.candidates.swap_remove(0).line } else { Vec::new() };
        let doomed = haul::doomed(game.board(), player, &analysis.ownership);
        Ok(Branch { line, standing: if player == viewer { standing } else { standing.reversed() }, doomed })
    }

    /// The same, unless the `answer` that the game saw is worse for `viewer` than the one that the search finds.
    fn judge_with_hindsight(
        &mut self,
        game: &Game,
        viewer: Player,
        answer: Option<(Player, Move)>,
        limits: &Limits,
    ) -> Result<Branch, EngineError> {
        let (foreseen, mut answered) = (self.judge(game, viewer, limits)?, game.clone());
        let is_other =
            |answer: &(Player, Move)| answer.0 == game.to_move() && foreseen.line.first() != Some(answer);
        let Some(answer) = answer
            .filter(is_other)
            .filter(|&(player, action)| play_in(&mut answered, player, action).is_ok())
        else {
            return Ok(foreseen);
        };
        let mut seen = self.judge(&answered, viewer, limits)?;
        seen.line.insert(0, answer);
        Ok(if seen.standing.win_rate < foreseen.standing.win_rate { seen } else { foreseen })
    }

    /// Draws the course of the game, and returns the numbers of the moves that cost most, in the order of play.
    fn survey(&mut self, limits: &Limits, review: &mut Review) -> Result<Vec<usize>, EngineError> {
        let (course, mut costs) = (&mut review.course, Vec::new());
        for number in 0..=self.moves.len() {
            self.report(number);
            let game = self.after(number);
            let Branch { standing, doomed, .. } = self.judge(&game, Player::P1, limits)?;
            course.push(standing);
            review.censuses.push(Census::new(game.board(), doomed));
            let Some(&(mover, _)) = self.moves[..number].last().filter(|turn| turn.1 != Move::Resign) else {
                continue;
            };
            let [before, after] = match (mover, game.rules().players) {
                (Player::P1, _) | (_, 2) => [number - 1, number].map(|moves| course[moves].seen_by(mover)),
                _ => {
                    let earlier = self.after(number - 1);
                    [
                        self.judge(&earlier, mover, limits)?.standing,
                        self.judge(&game, mover, limits)?.standing,
                    ]
                }
            };
            costs.push((before.loss_to(after), number));
            // An answer that the quick search overlooked shows only now what the move before it cost.
            if let [.., (cost, earlier), _] = &mut costs[..]
                && game.rules().players == 2
                && self.moves[*earlier - 1].0 != mover
            {
                let [before, after] =
                    [*earlier - 1, number].map(|moves| course[moves].seen_by(mover.opponent()));
                *cost = cost.max(before.loss_to(after));
            }
        }
        costs.retain(|cost| cost.0 >= LEAST_LOSS / 2.0);
        costs.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut suspects: Vec<_> = costs.into_iter().take(SUSPECTS).map(|cost| cost.1).collect();
        suspects.sort_unstable();
        Ok(suspects)
    }

    fn examine(&mut self, number: usize, limits: &Limits) -> Result<Option<TurningPoint>, EngineError> {
        let ((mover, action), before, after) =
            (self.moves[number - 1], self.after(number - 1), self.after(number));
        let best = self.think(&before, mover, limits)?.chosen;
        if best == action {
            return Ok(None);
        }
        let mut instead = before.clone();
        play_in(&mut instead, mover, best)?;
        let answer =
            self.moves.get(number).copied().filter(|turn| turn.0 != mover && turn.1.point().is_some());
        let mut branch = |game: &Game, first: Move| {
            let judged = self.judge_with_hindsight(game, mover, answer, limits)?;
            let mut trial = before.clone();
            let line = [(mover, first)].into_iter().chain(judged.line).take(LONGEST_LINE);
            let line =
                line.take_while(|&(player, action)| play_in(&mut trial, player, action).is_ok()).collect();
            Ok::<_, EngineError>(Branch { line, ..judged })
        };
        let (better, played) = (branch(&instead, best)?, branch(&after, action)?);
        if better.standing.loss_to(played.standing) < LEAST_LOSS || played.line.is_empty() {
            return Ok(None);
        }
        let reasons = self.reasons(&before, (mover, best));
        let answer_reasons = played.line.get(1).map_or(Vec::new(), |&answer| self.reasons(&after, answer));
        Ok(Some(TurningPoint { number, before, played, better, reasons, answer_reasons }))
    }

    /// What the blackboard holds in favour of a move. Facts about dots come first, since a diagram shows them.
    fn reasons(&mut self, game: &Game, (player, action): (Player, Move)) -> Vec<Reason> {
        let limits = Limits { visits: Some(1), ..Limits::default() };
        let explain =
            |point| self.engine.fresh().explain(game, player, Some(point), &limits, &Stop::default()).ok();
        let shares =
            action.point().and_then(explain).into_iter().flatten().flat_map(|explanation| explanation.shares);
        let mut shares: Vec<_> =
            shares.filter(|share| share.score > 0.0 && !share.reasons.is_empty()).collect();
        shares.sort_by_key(|share| (share.dots.is_empty(), share.analyser == crate::ai::VISION));
        shares
            .into_iter()
            .take(2)
            .map(|mut share| Reason { phrase: share.reasons.swap_remove(0), dots: share.dots })
            .collect()
    }
}
