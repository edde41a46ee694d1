//! What the forecast asks about a position, and who answers: the blackboard, alone or with the net.

use super::closing::{land_kept, ring_moves, waiting_dot, with_captures_assumed};
use super::decision::{closing_move, may_close};
use super::survey::{Reading, Survey};
use super::vision::{Inputs, Net, Workspace};
use super::{Arbiter, Blackboard, Prospects, Turn};
use crate::board::{Board, Player, Scoring};
use crate::game::Move;

/// The closing move is scored at most so many logits below the best point. Its outcome is exact, so a look is cheap.
const CLOSING_DISCOUNT: f32 = 2.5;
/// The same for a pass that does not end the game, which as a rule only loses a move.
const IDLING_DISCOUNT: f32 = 7.0;

/// A lone move in an open ring, which the blackboard sees as closed, is scored so many logits below all other points
/// together. Measured from the best one, it would be lost among the many like points of an endgame.
const RING_MOVE_DISCOUNT: f32 = 1.5;
/// The logits that such a move gains for each point of land that it keeps, and the most. Unless the answer to a threat
/// is tried first, the threat seems to win the whole pool.
const LAND_WORTH: f32 = 1.5;
const MOST_LAND_WORTH: f32 = 5.0;

/// Judges positions for one thread of the forecast. The board is always left as it was.
pub(crate) trait Evaluator {
    /// Returns the prospects, and fills `moves` with those worth a look and their scores in logits.
    /// There is at least one.
    fn evaluate(&mut self, board: &mut Board, turn: Turn, moves: &mut Vec<(Move, f32)>) -> Prospects;

    /// Looks at up to `budget` positions for a line by which `player` wins at least `least_gain` dots by force.
    fn read(
        &mut self,
        board: &mut Board,
        player: Player,
        least_gain: u16,
        budget: usize,
        is_interrupted: &dyn Fn() -> bool,
    ) -> Reading;
}

/// All that the engine knows before it looks at a position.
#[derive(Clone, Copy)]
pub(crate) struct Knowledge<'a> {
    pub arbiter: &'a Arbiter,
    pub net: Option<&'a Net>,
    /// How much of the net's layer counts, from 0 to 1.
    pub heed: f32,
}

impl<'a> Knowledge<'a> {
    pub fn new(arbiter: &'a Arbiter, net: Option<&'a Net>) -> Self {
        Self { arbiter, net, heed: 1.0 }
    }

    pub fn evaluator(self) -> BlackboardEvaluator<'a> {
        let (blackboard, inputs, workspace, rivals) = Default::default();
        BlackboardEvaluator { knowledge: self, blackboard, inputs, workspace, rivals }
    }
}

/// The blackboard, and the net if there is one. It holds what they made of the last position.
pub(crate) struct BlackboardEvaluator<'a> {
    knowledge: Knowledge<'a>,
    pub blackboard: Blackboard,
    inputs: Inputs,
    workspace: Workspace,
    /// Among more than two players, a survey for each of the others.
    rivals: Vec<Survey>,
}

impl<'a> BlackboardEvaluator<'a> {
    /// The net, if it can judge the position that the blackboard holds.
    fn net(&self) -> Option<&'a Net> {
        let has_play = !self.blackboard.survey.spots.is_empty();
        self.knowledge.net.filter(|_| self.knowledge.arbiter.vision.enabled && has_play)
    }

    /// Fills the blackboard. Returns the prospects and, if the net has one, the logit of closing the game.
    pub fn judge(&mut self, board: &mut Board, turn: Turn) -> (Prospects, Option<f32>) {
        with_captures_assumed(board, turn.player, |board| self.judge_as_read(board, turn))
    }

    fn judge_as_read(&mut self, board: &mut Board, turn: Turn) -> (Prospects, Option<f32>) {
        let arbiter = self.knowledge.arbiter;
        self.blackboard.gather(arbiter, board, turn);
        let prediction = self.net().map(|net| {
            self.inputs.compose(board, turn, &self.blackboard.survey, self.blackboard.facts());
            let prediction = self.workspace.evaluate(net, &self.inputs);
            let gain = self.knowledge.heed * arbiter.vision.factor;
            self.blackboard.add_vision(gain, |point| self.workspace.policy_logit(&self.inputs, point));
            prediction
        });
        let survey = &self.blackboard.survey;
        if board.rules().players > 2 {
            // The net has learned games of two. It sees all rivals as one, which serves for moves but not for results.
            self.rivals.resize_with(board.rules().players - 1, Survey::default);
            let others = turn.players().filter(|&other| other != turn.player);
            self.rivals.iter_mut().zip(others).for_each(|(survey, other)| survey.update(board, other));
            let rivals = &self.rivals[..turn.players().count() - 1];
            return (arbiter.risks.prospects(board, turn, survey, rivals), None);
        }
        let verdict =
            prediction.map_or_else(|| arbiter.risks.verdict(board, turn.player, survey), |seen| seen.verdict);
        (Prospects::of_two(turn.player, verdict), prediction.map(|seen| seen.ground_logit))
    }

    /// Who will hold each point of the position just judged, from 1 (`player`) to -1, in reading order.
    pub fn ownership(&self, board: &Board, player: Player) -> Vec<f32> {
        let (size, survey, net) =
            (board.size(), &self.blackboard.survey, self.net().filter(|_| board.rules().players == 2));
        let count = board.count();
        let mut ownership: Vec<f32> =
            size.points().map(|p| count.holder(p).map_or(0.0, |holder| player.sign_of(holder))).collect();
        for (point, owner) in
            net.into_iter().flat_map(|net| self.inputs.points.iter().copied().zip(self.workspace.owners(net)))
        {
            let (is_free, scoring) = (board.is_free(point), board.rules().scoring);
            if survey.at_stake.contains(point) || is_free && !scoring.counts_land() {
                // The net gives a point's worth, which by zagram's count is a half for one that is held.
                let scale = if is_free && scoring == Scoring::Zagram { 2.0 } else { 1.0 };
                ownership[size.index(point)] = (scale * owner).clamp(-1.0, 1.0);
            }
        }
        // A group stands or falls as one, with its bases.
        for (front, group, risk, is_own) in self.knowledge.arbiter.risks.assess(survey) {
            let points = front.points_of(group);
            let live = points.iter().filter(|&&point| !board.in_bases().contains(point));
            let owner = match net {
                Some(_) => {
                    live.clone().map(|&point| ownership[size.index(point)]).sum::<f32>()
                        / live.count().max(1) as f32
                }
                None => (1.0 - 2.0 * risk) * if is_own { 1.0 } else { -1.0 },
            };
            points.iter().for_each(|&point| ownership[size.index(point)] = owner);
        }
        ownership
    }
}

fn best(moves: &[(Move, f32)]) -> f32 {
    moves.iter().map(|known| known.1).fold(f32::MIN, f32::max)
}

/// The score of one move that is as likely as all these.
fn together(moves: &[(Move, f32)]) -> f32 {
    let best = best(moves);
    best + moves.iter().map(|known| (known.1 - best).exp()).sum::<f32>().ln()
}

/// Scores the moves that bear on open rings, which neither the analysers nor the net see.
fn add_ring_moves(board: &mut Board, player: Player, moves: &mut Vec<(Move, f32)>) {
    let in_rings = ring_moves(board, player);
    if in_rings.is_empty() {
        return;
    }
    let plain = if moves.is_empty() {
        0.0
    } else {
        together(moves) - RING_MOVE_DISCOUNT - (in_rings.len() as f32).sqrt().ln()
    };
    let kept = land_kept(board, player, &in_rings);
    let most = kept.iter().map(|known| known.1).fold(0.0, f32::max);
    let worth = LAND_WORTH.min(MOST_LAND_WORTH / most);
    for (point, land) in kept {
        let (action, score) = (Move::Dot(point), plain + worth * land);
        match moves.iter_mut().find(|known| known.0 == action) {
            Some(known) => known.1 = known.1.max(score),
            None => moves.push((action, score)),
        }
    }
}

impl Evaluator for BlackboardEvaluator<'_> {
    fn evaluate(&mut self, board: &mut Board, turn: Turn, moves: &mut Vec<(Move, f32)>) -> Prospects {
        let (prospects, closing) = self.judge(board, turn);
        let points = self.blackboard.survey.spots.iter().map(|spot| spot.point);
        moves.clear();
        moves.extend(points.map(|point| (Move::Dot(point), self.blackboard.score(point))));
        add_ring_moves(board, turn.player, moves);
        if let Some(point) = waiting_dot(board, turn.player).filter(|_| !turn.others_passed()) {
            // A pass closes no ring, so it would leave one to be broken.
            if moves.is_empty() {
                moves.push((Move::Dot(point), 0.0));
            }
        } else if self.blackboard.survey.spots.is_empty() {
            moves.push((closing_move(board), 0.0));
        } else if may_close(board, turn) {
            let ends_game = board.rules().allows_grounding() || turn.others_passed();
            let least = best(moves) - if ends_game { CLOSING_DISCOUNT } else { IDLING_DISCOUNT };
            moves.push((
                closing_move(board),
                closing.map_or(least, |logit| least.max(together(moves) + logit)),
            ));
        }
        prospects
    }

    fn read(
        &mut self,
        board: &mut Board,
        player: Player,
        least_gain: u16,
        budget: usize,
        is_interrupted: &dyn Fn() -> bool,
    ) -> Reading {
        with_captures_assumed(board, player, |board| {
            self.blackboard.survey.update(board, player);
            self.blackboard.survey.find_combination(board, least_gain, budget, is_interrupted)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::diagram::game_under;
    use crate::ai::forecast::Root;
    use crate::board::{Point, PointSet, Rules};

    #[test]
    fn the_move_that_keeps_a_ring_open_is_not_lost_among_points_that_are_all_alike() {
        let rows = [".......", "..OO...", ".OXXO..", ".XO.X..", "..XX...", "......."];
        let mut arbiter = Arbiter::clone(&Arbiter::built_in());
        arbiter.weights.fill(0.0);
        let mut evaluator = Knowledge::new(&arbiter, None).evaluator();
        let priors =
            Root::evaluate(&mut evaluator, &game_under(Rules::POLISH, &rows), Player::P1).priors(1.0);
        let likeliest = priors.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        assert_eq!(likeliest.0, Move::Dot(Point::at(4, 3)));
    }

    #[test]
    fn the_answer_that_keeps_a_large_pool_is_likelier_than_all_other_moves() {
        let rows = [".......", "..OO...", ".OXXO..", ".XO.X..", ".X...X.", ".X...X.", "..XXX..", "......."];
        let (game, answer) = (game_under(Rules::POLISH, &rows), Point::at(4, 5));
        let points = PointSet::of(Point::at(1, 1)) | PointSet::of(answer);
        let kept = land_kept(&mut game.board().clone(), Player::P1, &points);
        assert!(kept.contains(&(answer, 3.0)) && kept.contains(&(Point::at(1, 1), 0.0)), "{kept:?}");
        let mut arbiter = Arbiter::clone(&Arbiter::built_in());
        arbiter.weights.fill(0.0);
        let mut evaluator = Knowledge::new(&arbiter, None).evaluator();
        let priors = Root::evaluate(&mut evaluator, &game, Player::P1).priors(1.0);
        assert!(
            priors.iter().any(|&(action, prior)| action == Move::Dot(answer) && prior > 0.5),
            "{priors:?}"
        );
    }
}
