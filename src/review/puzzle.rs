//! Problems from a reviewed game: positions with one clearly best move, which was missed.

use super::sgf::steps;
use super::words::{said, with_standing};
use super::{Review, TurningPoint, or_default};
use crate::board::Player;
use crate::catalogue::{Language, Message};
use crate::coach::{Branch, Coach, Reason, ReasonKind, Role, Standing, after};
use crate::engine::{Engine, EngineError, Limits, Stop};
use crate::game::{Game, Move, Step};
use crate::record::Record;

/// The solution must leave this chance to win, and every other move [lose](Standing::loss_to) that much.
const WORTH_SOLVING: f32 = 0.35;
const CLEARLY_WORSE: f32 = 0.1;
/// The moves shown of a line that proves nothing.
const LONGEST_LINE: usize = 5;

/// A first move in a problem, and what comes of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// The move, and the line that follows.
    pub line: Vec<(Player, Move)>,
    /// Where it leaves the solver.
    pub standing: Standing,
    /// What it achieves, or what refutes it.
    pub reasons: Vec<Reason>,
}

/// A position with one clearly best move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzle {
    /// The number of the move at which it was missed.
    pub number: usize,
    /// The game before that move.
    pub game: Game,
    /// The best move.
    pub solution: Attempt,
    /// The move that was played, and then the next best if that is another.
    pub refutations: Vec<Attempt>,
    names: [Option<String>; 2],
}

impl Engine {
    /// The problems among the turning points of `review`, or of one `side` of it. Only games of two have any.
    /// The time or the visits of `limits` are for all of them together.
    pub fn puzzles(
        &self,
        review: &Review,
        side: Option<Player>,
        limits: &Limits,
        stop: &Stop,
    ) -> Result<Vec<Puzzle>, EngineError> {
        let is_fit = |point: &&TurningPoint| {
            let is_asked = review.game.rules().players == 2 && side.is_none_or(|side| side == point.player());
            is_asked && !point.is_of_rings() && point.better_standing.win_rate >= WORTH_SOLVING
        };
        let points: Vec<_> = review.turning_points().iter().filter(is_fit).collect();
        let (mut coach, share) =
            (Coach::new(self, &or_default(limits), stop), 1.0 / points.len().max(4) as f32);
        points.iter().filter_map(|point| pose(review, point, &mut coach, share).transpose()).collect()
    }
}

fn pose(
    review: &Review,
    point: &TurningPoint,
    coach: &mut Coach,
    share: f32,
) -> Result<Option<Puzzle>, EngineError> {
    let (game, key @ (player, best)) = (review.position(point.number - 1), point.better[0]);
    let (others, weighing) =
        (Limits { avoid: vec![best], ..coach.share(0.35 * share) }, coach.share(0.13 * share));
    let mut tries = vec![point.played[0].1, coach.think(&game, player, &others)?.chosen];
    tries.dedup();
    let solution = coach.weigh(&after(&game, &[key])?, &weighing)?;
    let tries = tries.iter().map(|&action| coach.weigh(&after(&game, &[(player, action)])?, &weighing));
    let tries = tries.collect::<Result<Vec<_>, _>>()?;
    if tries.iter().any(|other| solution.standing.loss_to(other.standing) < CLEARLY_WORSE) {
        return Ok(None);
    }
    let mut attempt = |branch: &Branch, better| {
        let next = after(&game, &branch.line[..1])?;
        let mut reasons = coach.reasons(&game, &next, branch, better, &coach.share(0.03 * share))?;
        reasons.retain(|reason| reason.role != Role::Better);
        let alternates = |line: &[(Player, Move)]| line.windows(2).all(|pair| pair[0].0 != pair[1].0);
        let is_proof = |line: &&Vec<_>| line.len() > 1 && line[0] == branch.line[0] && alternates(line);
        let proof = reasons.iter().map(|reason| &reason.line).find(is_proof);
        let foreseen = branch.line.iter().copied().take(LONGEST_LINE + usize::from(better.is_some()));
        let mut line = proof.cloned().unwrap_or(foreseen.collect());
        while after(&game, &line).is_err() {
            line.pop();
        }
        Ok::<_, EngineError>(Attempt { line, standing: branch.standing, reasons })
    };
    let refutations =
        tries.iter().map(|other| attempt(other, Some(&solution))).collect::<Result<Vec<_>, _>>()?;
    let solution = attempt(&solution, None)?;
    // A solver must be able to see why.
    let is_concrete = solution
        .reasons
        .iter()
        .chain(&refutations[0].reasons)
        .any(|reason| reason.kind <= ReasonKind::Grounds);
    let names = [Player::P1, Player::P2].map(|player| review.record.name(player).map(String::from));
    Ok(is_concrete.then_some(Puzzle { number: point.number, game, solution, refutations, names }))
}

/// The position of `game` as setup dots, if those can give it.
fn without_history(game: &Game) -> Option<Game> {
    let (board, mut start) = (game.board(), Game::new(game.size(), *game.rules()).ok()?);
    let moves = game.moves().iter().filter_map(|&(player, action)| Some((player, action.point()?)));
    start.set_position(&Vec::from_iter(game.setup().iter().copied().chain(moves))).ok()?;
    if game.rules().has_optional_capture() && !board.bases().is_empty() {
        start.apply(Step::Captures(board.bases().into_iter().map(|base| base.outline).collect())).ok()?;
    }
    start.board().is_same_position(board).then_some(start)
}

impl Puzzle {
    /// The problem as a record. Its main line is the solution, whose first move has SGF's `TE[1]`; the refutations
    /// are variations that begin with `BM[1]`.
    pub fn record(&self, language: Language) -> Record {
        let solver = self.solution.line[0].0;
        let mut game = without_history(&self.game).unwrap_or_else(|| self.game.clone());
        game.apply(Step::Turn(solver)).expect("the solver is in the game");
        let mut record = Record::from_game(&game);
        let start = record.line(Record::ROOT).last().unwrap_or(Record::ROOT);
        for (player, name) in game.rules().seats().zip(&self.names) {
            record.set_name(player, name.as_deref().unwrap_or_default());
        }
        record[Record::ROOT].comment =
            Message::new("puzzle-task").with("who", solver).with("number", self.number).say(language);
        let verdicts = ["puzzle-right", "puzzle-played", "puzzle-wrong"].into_iter().zip(["TE", "BM", "BM"]);
        for (attempt, (verdict, mark)) in [&self.solution].into_iter().chain(&self.refutations).zip(verdicts)
        {
            let Some(&first) = record.add_line(start, &steps(&game, &attempt.line)).first() else { continue };
            let words = [with_standing(verdict, attempt.standing)]
                .into_iter()
                .chain(attempt.reasons.iter().map(Reason::message));
            record[first].comment = said(&Vec::from_iter(words), language, "\n");
            record.annotate_move(first, mark);
        }
        record
    }
}
