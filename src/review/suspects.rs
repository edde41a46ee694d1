//! The moves that may have cost much, and the longer looks that decide whether they did.

use super::timeline::{CLEARLY_LOST, Timeline};
use super::{Rescue, ReviewedMove, TurningPoint, shown_line};
use crate::ai::closing;
use crate::board::{Player, PointSet};
use crate::coach::{Branch, Coach, Standing, after};
use crate::engine::{EngineError, Limits};
use crate::game::{Game, Move};

/// Shares of the review's limit: the search for a better move, that of one move's worth, and of a side question.
const FINDING: f32 = 0.006;
const WEIGHING: f32 = 0.003;
const GLANCE: f32 = 0.0015;
/// When no more suspects are taken up, and when the trials end. The rest is for the reasons.
const LAST_ARREST: f32 = 0.78;
const LAST_TRIAL: f32 = 0.92;
/// So many suspects are examined before any is played on from, and none is more often than so.
const FIRST_EXAMINED: usize = 8;
const MOST_TRIALS: usize = 6;
/// What a search, and the game's own sequel, count beside one line that was played on.
const SEARCH_WEIGHT: f32 = 1.5;
/// The least loss that makes a move a suspect, the losing move, and any other turning point.
const SUSPICIOUS: f32 = 0.06;
const DECISIVE: f32 = 0.05;
pub(super) const TURNING: f32 = 0.15;
/// A grounding is no mistake if the best move had a smaller chance.
const WORTH_PLAYING_ON: f32 = 0.3;
const MOST_TURNING_POINTS: usize = 8;

/// A move beside the best of the others.
struct Suspect {
    number: usize,
    played: Branch,
    better: Branch,
    /// How often both were played on from.
    trials: usize,
}

pub(super) struct Suspects<'a, 'b> {
    timeline: &'a mut Timeline,
    coach: &'a mut Coach<'b>,
    side: Option<Player>,
    suspects: Vec<Suspect>,
    is_examined: Vec<bool>,
    later_peaks: Vec<f32>,
}

impl<'a, 'b> Suspects<'a, 'b> {
    pub fn new(timeline: &'a mut Timeline, coach: &'a mut Coach<'b>, side: Option<Player>) -> Self {
        let (is_examined, later_peaks) = (vec![false; timeline.plies.len() + 1], timeline.later_peaks());
        Self { timeline, coach, side, suspects: Vec::new(), is_examined, later_peaks }
    }

    fn mover(&self, number: usize) -> Player {
        self.timeline.ply(number).turn.0
    }

    fn is_asked_about(&self, number: usize) -> bool {
        self.side.is_none_or(|side| side == self.mover(number))
    }

    /// Whether the player later had an even game, or all that the move gave away.
    fn is_recovered(&self, number: usize, better: Standing) -> bool {
        let even = 1.0 / self.timeline.game.rules().players as f32;
        self.later_peaks[number - 1] >= even.min(better.outlook())
    }

    /// How well a move answers to "this lost the game": it cost much of a game still open, for good, and left little.
    fn blame(&self, number: usize, better: Standing, played: Standing) -> Option<f32> {
        let is_for_good = self.timeline.has_lost(self.mover(number)) && !self.is_recovered(number, better);
        let cost = better.outlook() - played.outlook();
        (is_for_good && better.win_rate >= CLEARLY_LOST).then_some(cost * (1.0 - played.outlook()))
    }

    /// Where the move left its player, by the looks at it and by the game's own sequel.
    fn played(&self, suspect: &Suspect) -> Standing {
        let sequel = SEARCH_WEIGHT / (2.0 * SEARCH_WEIGHT + suspect.trials as f32);
        suspect.played.standing.towards(sequel, self.timeline.ply(suspect.number).after)
    }

    fn loss(&self, suspect: &Suspect) -> f32 {
        let (better, played) = (suspect.better.standing, self.played(suspect));
        let is_giving_up = suspect.played.line[0].1 == Move::Ground && better.win_rate < WORTH_PLAYING_ON;
        if is_giving_up { 0.0 } else { better.loss_to(played) }
    }

    fn guilt(&self, suspect: &Suspect) -> Option<f32> {
        self.blame(suspect.number, suspect.better.standing, self.played(suspect))
            .filter(|_| self.loss(suspect) > 0.0)
    }

    /// The unexamined move at which the course drops most. A drop that was never made up counts more.
    fn next_to_examine(&self) -> Option<usize> {
        let urgency = |number: usize| {
            let (ply, best) = (self.timeline.ply(number), self.timeline.ply(number).best().1);
            let loss = f32::from(self.is_asked_about(number)) * best.loss_to(ply.after);
            (loss.max(self.blame(number, best, ply.after).map_or(0.0, |blame| 5.0 * blame)), number)
        };
        let fresh = (1..=self.timeline.plies.len()).filter(|&number| !self.is_examined[number]).map(urgency);
        fresh.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|most| most.0 >= SUSPICIOUS).map(|most| most.1)
    }

    /// The suspect that most needs playing on from: one that may prove the guiltiest, or an untried turning point.
    fn next_to_try(&self) -> Option<usize> {
        let need = |(place, suspect): (usize, &Suspect)| {
            let is_untried =
                suspect.trials == 0 && self.loss(suspect) >= TURNING && self.is_asked_about(suspect.number);
            let hope = self.guilt(suspect).map(|guilt| guilt + 0.08 / (1.0 + suspect.trials as f32).sqrt());
            Some((hope.or(is_untried.then_some(0.1)).filter(|_| suspect.trials < MOST_TRIALS)?, place))
        };
        self.suspects
            .iter()
            .enumerate()
            .filter_map(need)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|most| most.1)
    }

    pub fn investigate(&mut self, progress: &mut dyn FnMut(f32)) -> Result<(), EngineError> {
        for round in 0.. {
            let spent = self.coach.spent();
            progress(spent.min(1.0));
            let is_due = round < FIRST_EXAMINED || round % 2 == 0 && spent < LAST_ARREST;
            match (self.next_to_examine(), self.next_to_try()) {
                _ if spent >= LAST_TRIAL => break,
                (Some(number), trial) if is_due || trial.is_none() => self.examine(number, None)?,
                (_, Some(place)) => self.try_out(place)?,
                _ => break,
            }
        }
        Ok(())
    }

    /// Looks for the best other move, `idea` among them, and weighs it against move `number`.
    pub fn examine(&mut self, number: usize, idea: Option<Move>) -> Result<(), EngineError> {
        self.is_examined[number] = true;
        let (turn @ (mover, action), before) =
            (self.timeline.ply(number).turn, self.timeline.position(number - 1));
        let limits = Limits { avoid: vec![action], ..self.coach.share(FINDING) };
        if !limits.leave_a_move(&before, mover) {
            return Ok(());
        }
        let (found, real) =
            (self.coach.think(&before, mover, &limits)?.chosen, self.timeline.position(number));
        let answer = self.timeline.plies.get(number).map(|next| next.turn).filter(|next| next.0 != mover);
        let answer = answer.filter(|answer| answer.1.point().is_some());
        let mut better = self.weigh(&after(&before, &[(mover, found)])?, (mover, found), answer)?;
        // The point that the opponent took next is often the vital one. And the dot may be right, and its rings wrong.
        let has_other_rings =
            after(&before, &[turn]).is_ok_and(|own| !own.board().is_same_position(real.board()));
        let mut ideas = Vec::from_iter(idea.into_iter().chain(answer.map(|answer| answer.1)));
        ideas.extend(has_other_rings.then_some(action));
        ideas.dedup();
        for idea in ideas.into_iter().filter(|&idea| idea != found) {
            let Ok(game) = after(&before, &[(mover, idea)]) else { continue };
            let glance = self.coach.judge(&game, game.to_move(), mover, &self.coach.share(GLANCE))?;
            if glance.standing.merit() > better.standing.merit() {
                let rival = self.weigh(&game, (mover, idea), answer)?;
                better = if rival.standing.merit() > better.standing.merit() { rival } else { better };
            }
        }
        let played = self.weigh(&real, turn, answer)?;
        // This was also a longer look at the next position.
        let is_fresh = self.timeline.is_duel() && self.is_examined.get(number + 1) == Some(&false);
        if let (Some(next), Some(&reply)) = (self.timeline.plies.get_mut(number), played.line.get(1))
            && is_fresh
            && next.turn.0 == reply.0
            && next.turn != reply
        {
            next.other =
                Some((reply.1, if reply.0 == mover { played.standing } else { played.standing.reversed() }));
        }
        self.suspects.push(Suspect { number, played, better, trials: 0 });
        self.enter(self.suspects.len() - 1);
        Ok(())
    }

    /// Where `turn`, which led to `game`, leaves its player, if the `answer` that the game saw is open too.
    fn weigh(
        &mut self,
        game: &Game,
        turn: (Player, Move),
        answer: Option<(Player, Move)>,
    ) -> Result<Branch, EngineError> {
        let mut branch = self.coach.judge(game, game.to_move(), turn.0, &self.coach.share(WEIGHING))?;
        if let Some(answer) =
            answer.filter(|answer| answer.0 == game.to_move() && branch.line.first() != Some(answer))
            && let Ok(answered) = after(game, &[answer])
        {
            let mut seen =
                self.coach.judge(&answered, answered.to_move(), turn.0, &self.coach.share(GLANCE))?;
            seen.line.insert(0, answer);
            branch = if seen.standing.merit() < branch.standing.merit() { seen } else { branch };
        }
        branch.line = shown_line(game, turn, &branch.line);
        Ok(branch)
    }

    /// Plays on from both moves of a suspect. That shows the end of fights that are too long for a search.
    fn try_out(&mut self, place: usize) -> Result<(), EngineError> {
        let Suspect { number, played, better, trials } = &mut self.suspects[place];
        *trials += 1;
        let mover = played.line[0].0;
        let games = [
            self.timeline.position(*number),
            after(&self.timeline.position(*number - 1), &better.line[..1])?,
        ];
        self.coach.vary(1);
        for (game, branch) in games.into_iter().zip([played, better]) {
            let (outcome, share) =
                (self.coach.play_out(game, mover)?, 1.0 / (SEARCH_WEIGHT + *trials as f32));
            branch.standing = branch.standing.towards(share, outcome.standing);
            branch.survival.shift_towards(share, &outcome.survival);
        }
        self.enter(place);
        Ok(())
    }

    /// Corrects the course by what is known of a suspect.
    fn enter(&mut self, place: usize) {
        let suspect @ Suspect { number, played, better, trials } = &self.suspects[place];
        log::debug!(
            "move {number} after {trials} trials: {} {:.2?}, then {:.2?}; better {} {:.2?}; guilt {:.2?}",
            played.line[0].1,
            played.standing,
            self.timeline.ply(*number).after,
            better.line[0].1,
            better.standing,
            self.guilt(suspect)
        );
        self.timeline.plies[number - 1].other = Some((better.line[0].1, better.standing));
        self.timeline.settle();
        self.later_peaks = self.timeline.later_peaks();
    }

    /// The move after which the game was lost for good.
    pub fn decisive(&self) -> Option<usize> {
        let guilt = |suspect: &Suspect| {
            let (better, played) = (suspect.better.standing.outlook(), self.played(suspect).outlook());
            let is_costly = better - played >= DECISIVE && self.played(suspect).win_rate < 0.5;
            // A game that came part of the way back was not yet lost for good.
            let lasting = (better - played.max(self.later_peaks[suspect.number - 1])) / (better - played);
            // What fewer trials have borne out is less sure.
            let sureness =
                (SEARCH_WEIGHT + suspect.trials as f32) / (2.0 * SEARCH_WEIGHT + suspect.trials as f32);
            Some((sureness * lasting * self.guilt(suspect).filter(|_| is_costly)?, suspect.number))
        };
        self.suspects.iter().filter_map(guilt).max_by(|a, b| a.0.total_cmp(&b.0)).map(|most| most.1)
    }

    /// The last better move of `owner` that, by its trials, saves `dots` where the move played did not.
    pub fn last_rescue(&self, owner: Player, dots: &PointSet) -> Option<Rescue> {
        let saves = |Suspect { played, better, trials, .. }: &&Suspect| {
            let lives = |branch: &Branch| branch.survival.of_dots(dots) >= Some(0.5);
            *trials > 0 && better.line[0].0 == owner && lives(better) && !lives(played)
        };
        let last = self.suspects.iter().filter(saves).max_by_key(|suspect| suspect.number)?;
        Some(Rescue { number: last.number, line: last.better.line.clone() })
    }

    /// The `decisive` move and the worst of the others, with their reasons.
    pub fn turning_points(&mut self, decisive: Option<usize>) -> Result<Vec<TurningPoint>, EngineError> {
        let rank = |suspect: &Suspect| match suspect.number {
            number if Some(number) == decisive => f32::MAX,
            number => self.loss(suspect) * f32::from(self.is_asked_about(number)),
        };
        let mut ranked: Vec<_> =
            self.suspects.iter().map(rank).zip(0..).filter(|known| known.0 >= TURNING).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut points = Vec::<TurningPoint>::new();
        for suspect in ranked.iter().map(|known: &(f32, usize)| &self.suspects[known.1]) {
            let Suspect { number, played, better, .. } = suspect;
            // A point that stays urgent is missed move after move, and that is one mistake.
            if points.len() == MOST_TURNING_POINTS
                || points.iter().any(|known| known.better[0] == better.line[0])
            {
                continue;
            }
            let [before, next] = [number - 1, *number].map(|moves| self.timeline.position(moves));
            points.push(TurningPoint {
                number: *number,
                played: played.line.clone(),
                better: better.line.clone(),
                better_chains: closing::chains(before.board(), better.line[0]),
                played_standing: self.played(suspect),
                better_standing: better.standing,
                reasons: self.coach.reasons(
                    &before,
                    &next,
                    played,
                    Some(better),
                    &self.coach.share(GLANCE),
                )?,
                is_recovered: self.is_recovered(*number, better.standing),
            });
        }
        points.sort_by_key(|point| point.number);
        Ok(points)
    }

    /// Every move by the course, and the turning points by their own numbers.
    pub fn moves(&self, points: &[TurningPoint]) -> Vec<ReviewedMove> {
        let review = |number: usize| {
            let ply = self.timeline.ply(number);
            let ((best, better), played) = match points.iter().find(|point| point.number == number) {
                Some(point) => ((point.better[0].1, point.better_standing), point.played_standing),
                None => (ply.best(), ply.after),
            };
            let rounded = |value: f32, scale: f32| (value * scale).round() / scale + 0.0;
            ReviewedMove {
                number,
                player: ply.turn.0,
                action: ply.turn.1,
                best,
                win_rate: rounded(played.win_rate, 1e3),
                lead: rounded(played.lead, 10.0),
                loss: rounded((better.win_rate - played.win_rate).max(0.0), 1e3),
            }
        };
        (1..=self.timeline.plies.len()).map(review).collect()
    }
}
