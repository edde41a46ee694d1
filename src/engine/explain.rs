//! Explanations: the arbiter's own arithmetic, analyser by analyser, in a player's words.

use std::collections::HashSet;

use super::{Analysis, Candidate, Engine, EngineError, Explanation, Limits, Share, Stop};
use crate::ai::{Blackboard, Fact, Hunter, Turn, VISION, closing, is_caught_after};
use crate::board::{Board, IllegalMove, Player, Point, PointSet};
use crate::catalogue::Message;
use crate::game::{Game, Move};

/// How many points are explained when none is named.
const BEST_FEW: usize = 3;
/// The name under which the look-ahead has its share, and how far it goes to paint a layer.
pub(super) const FORECAST: &str = "forecast";
const LAYER_VISITS: u64 = 300;
/// A point is not said to hold up beside a share below minus this, or with a chance to win as poor as this.
const SLIGHT_SHIFT: f32 = 0.5;
const POOR_CHANCE: f32 = 0.25;
/// The facts that say that a group is saved.
const RESCUES: [(&str, &str); 3] = [("escape", "saves"), ("ladder", "saves"), ("counter", "frees")];
/// The facts that say that dots are won.
const WINS: [(&str, &str); 2] = [("ladder", "catches"), ("fork", "forks")];

impl Engine {
    /// Explains `point`, or with `None` the best few points, best first.
    /// From level 3 up it looks ahead within `limits`, and the forecast has a share too.
    pub fn explain(
        &mut self,
        game: &Game,
        player: Player,
        point: Option<Point>,
        limits: &Limits,
        stop: &Stop,
    ) -> Result<Vec<Explanation>, EngineError> {
        game.check_can_move(player)?;
        point.map_or(Ok(()), |point| check_point(game.board(), player, point))?;
        let limits = Limits { endless: false, report_every: None, variety: None, ..limits.clone() };
        let analysis = self.think(game, player, &limits, stop, &mut |_| {})?;
        let blackboard = self.read(game, player);
        let mut points: Vec<_> = match point {
            Some(point) => vec![point],
            None => analysis.candidates.iter().filter_map(|candidate| candidate.action.point()).collect(),
        };
        if points.is_empty() {
            points = blackboard.survey.spots.iter().map(|spot| spot.point).collect();
            points.sort_by(|&a, &b| blackboard.score(b).total_cmp(&blackboard.score(a)));
        }
        let explain = |point| {
            let mut shares = self.shares(&blackboard, game.board(), player, point);
            let mut line = Vec::new();
            if analysis.visits > 1 && analysis.candidates.len() > 1 {
                let (share, foreseen) = self.forecast_share(game, player, point, &analysis, stop)?;
                shares.push(share);
                line = foreseen;
            }
            shares.sort_by(|a, b| b.score.abs().total_cmp(&a.score.abs()));
            Ok(Explanation { point, score: shares.iter().map(|share| share.score).sum(), shares, line })
        };
        points.into_iter().take(BEST_FEW).map(explain).collect()
    }

    /// What one analyser adds to each point for `player`, in logits, in the order of
    /// [`Size::points`](crate::Size::points). The name `total` gives the sum of all, and `forecast` what a short
    /// look-ahead adds to that.
    pub fn layer(&mut self, game: &Game, player: Player, analyser: &str) -> Result<Vec<f32>, EngineError> {
        self.layer_until(game, player, analyser, &Stop::default())
    }

    /// The same, with a look-ahead that `stop` cuts short.
    pub(crate) fn layer_until(
        &mut self,
        game: &Game,
        player: Player,
        analyser: &str,
        stop: &Stop,
    ) -> Result<Vec<f32>, EngineError> {
        if player.index() >= game.rules().players {
            return Err(IllegalMove::NoSuchPlayer(player).into());
        }
        let (blackboard, size) = (self.read(game, player), game.size());
        let over_free_points = |score: &dyn Fn(Point) -> f32| {
            size.points().map(|point| if game.board().is_free(point) { score(point) } else { 0.0 }).collect()
        };
        match analyser {
            "total" => Ok(over_free_points(&|point| blackboard.score(point))),
            FORECAST => {
                let limits = Limits { visits: Some(LAYER_VISITS), ..Limits::default() };
                let analysis = self.think(game, player, &limits, stop, &mut |_| {})?;
                Ok(over_free_points(&|point| {
                    analysis.tried(point).map_or(0.0, |tried| analysis.shift(tried))
                }))
            }
            VISION => Ok(over_free_points(&|point| blackboard.vision_score(point).unwrap_or(0.0))),
            name => {
                let member =
                    self.arbiter.member(name).ok_or_else(|| EngineError::NoSuchAnalyser(name.into()))?;
                let mut layer = vec![0.0; size.area()];
                for fact in
                    blackboard.facts().iter().filter(|fact| member.features.contains(&fact.feature.into()))
                {
                    if game.board().is_free(fact.point) {
                        layer[size.index(fact.point)] += self.arbiter.price(fact.feature) * fact.strength();
                    }
                }
                Ok(layer)
            }
        }
    }

    fn read(&self, game: &Game, player: Player) -> Blackboard {
        let net = self.net();
        let mut evaluator = self.knowledge(&net).evaluator();
        evaluator.judge(&mut game.board().clone(), Turn::of(game, player));
        evaluator.blackboard
    }

    fn shares(&self, blackboard: &Blackboard, board: &Board, player: Player, point: Point) -> Vec<Share> {
        let worth = |fact: &Fact| self.arbiter.price(fact.feature) * fact.strength();
        let mut facts: Vec<_> =
            blackboard.facts().iter().filter(|fact| fact.point == point && worth(fact) != 0.0).collect();
        facts.sort_by(|a, b| worth(b).abs().total_cmp(&worth(a).abs()));
        let (mut shares, mut said) = (Vec::new(), HashSet::new());
        for member in &self.arbiter.members {
            let (name, mut score, mut messages) = (member.analyser.name(), 0.0, Vec::new());
            let mut dots = PointSet::EMPTY;
            for fact in facts.iter().filter(|fact| member.features.contains(&fact.feature.into())) {
                score += worth(fact);
                let mut at_stake = blackboard.survey.dots_at_stake(board, player, fact);
                // Of several facts of one kind, the largest speaks for all.
                if said.insert(fact.feature) {
                    let feature = self.arbiter.feature(fact.feature);
                    let mut magnitude = Some(fact.magnitude);
                    // The analysers have no time to play every line out, but an explanation has.
                    if RESCUES.contains(&(name, feature.name)) {
                        let is_vain =
                            fact.group.is_some_and(|dot| is_caught_after(board, player, point, dot));
                        magnitude = magnitude.filter(|_| !is_vain);
                    } else if WINS.contains(&(name, feature.name)) && board.rules().players == 2 {
                        let won = won_by(board, player, point, (name == "ladder").then_some(at_stake));
                        (magnitude, at_stake) = (won.map(|won| won.len() as u16), won.unwrap_or(at_stake));
                    }
                    let message = feature.message(name, magnitude.unwrap_or(fact.magnitude), worth(fact));
                    messages.push(if magnitude.is_some() { message } else { message.variant("vain") });
                }
                dots |= at_stake;
            }
            if !messages.is_empty() {
                shares.push(Share { dots: dots.iter().collect(), ..Share::new(name, score, messages) });
            }
        }
        if let Some(score) = blackboard.vision_score(point) {
            let look = Message::new("fact-vision").with("sign", if score < 0.0 { "bad" } else { "good" });
            shares.push(Share::new(VISION, score, vec![look]));
        }
        shares
    }

    fn forecast_share(
        &self,
        game: &Game,
        player: Player,
        point: Point,
        analysis: &Analysis,
        stop: &Stop,
    ) -> Result<(Share, Vec<(Player, Move)>), EngineError> {
        let tried = analysis.tried(point);
        let score = tried.map_or(0.0, |tried| analysis.shift(tried));
        let enough = (analysis.visits / 50).clamp(2, 400);
        let candidate = match tried.filter(|tried| tried.visits >= enough) {
            Some(tried) => tried.clone(),
            // A point that the search passed over gets a short look of its own, to show what refutes it.
            None => {
                let limits =
                    Limits { visits: Some(enough), allow: vec![Move::Dot(point)], ..Limits::default() };
                self.fresh().think(game, player, &limits, stop, &mut |_| {})?.candidates.swap_remove(0)
            }
        };
        let holds_up =
            candidate.win_rate >= analysis.win_rate - 0.03 && candidate.lead >= analysis.lead - 1.0;
        // A single visit is a large share for a point that had next to none.
        let score = if holds_up { score } else { score.min(0.0) };
        let verdict = match holds_up {
            true if score > -SLIGHT_SHIFT && candidate.win_rate > POOR_CHANCE => "fact-forecast-holds",
            true => "fact-forecast-level",
            false => "fact-forecast-short",
        };
        let reason = Message::new(verdict).with("chance", (100.0 * candidate.win_rate).round());
        let combination = candidate.secured.filter(|secured| holds_up || !secured.is_trap).map(|secured| {
            Message::new(if secured.is_trap { "fact-forecast-trap" } else { "fact-forecast-combination" })
        });
        Ok((Share::new(FORECAST, score, combination.into_iter().chain([reason]).collect()), candidate.line))
    }
}

impl Analysis {
    fn tried(&self, point: Point) -> Option<&Candidate> {
        self.candidates.iter().find(|known| known.action == Move::Dot(point) && known.visits > 0)
    }

    /// The forecast's share is how far it moved a point from its prior: the logarithm of their ratio.
    fn shift(&self, tried: &Candidate) -> f32 {
        (tried.visits as f32 / self.visits as f32 / tried.prior).ln()
    }
}

impl Share {
    fn new(analyser: &str, score: f32, messages: Vec<Message>) -> Self {
        let reasons = messages.iter().map(Message::to_string).collect();
        Self { analyser: analyser.into(), score, reasons, messages, dots: Vec::new() }
    }
}

/// The dots that fall to a dot on `point` against the toughest defence: of `quarry`, or else of all that it threatens.
fn won_by(board: &Board, player: Player, point: Point, quarry: Option<PointSet>) -> Option<PointSet> {
    let mut after = board.clone();
    closing::play(&mut after, player, point);
    let free = after.free().iter().filter(|&gate| board.prey(player, gate).is_none());
    let threatened =
        || free.filter_map(|gate| after.prey(player, gate)).fold(PointSet::EMPTY, |all, prey| all | prey);
    let trap = Hunter::new(&|| false).trap(
        &after,
        player,
        &(quarry.unwrap_or_else(threatened) & after.dots()),
        None,
    )?;
    Some(trap.toughest.dots)
}

fn check_point(board: &Board, player: Player, point: Point) -> Result<(), IllegalMove> {
    board.clone().play(player, point).map(drop)
}
