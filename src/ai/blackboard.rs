//! The blackboard: the analysers write facts on it, and the arbiter turns them into one score a point.

use super::analyser::{Fact, Facts, Position};
use super::arbiter::Arbiter;
use super::grid::Grid;
use super::survey::Survey;
use super::vision::{Eye, Net};
use crate::board::{Board, Player, Point, Scoring};

/// How a position stands for the player to move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Verdict {
    /// From -1, a sure loss, to 1, a sure win.
    pub win: f32,
    /// The margin expected at the end, before any charge for grounding.
    pub lead: f32,
    /// The chance of a draw.
    pub draw: f32,
}

impl Verdict {
    pub const EVEN: Self = Self { win: 0.0, lead: 0.0, draw: 0.0 };

    /// The verdict of a game that ends with `margin`, in which the player leads by `lead` on the field.
    pub fn exact(margin: f32, lead: f32) -> Self {
        if margin == 0.0 {
            Self { win: 0.0, lead, draw: 1.0 }
        } else {
            Self { win: margin.signum(), lead, draw: 0.0 }
        }
    }

    /// Turns the first player's verdict into that of `player`, or back.
    pub fn seen_by(self, player: Player) -> Self {
        if player == Player::P1 { self } else { Self { win: -self.win, lead: -self.lead, ..self } }
    }

    /// This verdict plus `factor` times `other`.
    pub fn plus(self, factor: f32, other: Self) -> Self {
        Self {
            win: self.win + factor * other.win,
            lead: self.lead + factor * other.lead,
            draw: self.draw + factor * other.draw,
        }
    }

    /// This verdict, moved the given `share` of the way to `other`.
    pub fn towards(self, share: f32, other: Self) -> Self {
        self.plus(share, other.plus(-1.0, self))
    }

    pub fn win_rate(self) -> f32 {
        ((self.win + 1.0) / 2.0).clamp(0.0, 1.0)
    }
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
}

/// Whose turn it is, and what came before.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub player: Player,
    pub last_dot: Option<Point>,
    pub is_root: bool,
}

/// One thread's blackboard. Each reading replaces the one before.
pub(crate) struct Blackboard {
    pub survey: Survey,
    facts: Facts,
    scores: Grid<f32>,
    eye: Eye,
    /// The factor on the net's layer, if the net took part in this reading.
    vision_gain: Option<f32>,
}

impl Default for Blackboard {
    fn default() -> Self {
        let (survey, scores, eye) = Default::default();
        Self { survey, facts: Facts::NONE, scores, eye, vision_gain: None }
    }
}

impl Blackboard {
    /// Lets every analyser write its facts. The net reads them all, so the arbiter's switches apply only later.
    pub fn gather(&mut self, arbiter: &Arbiter, board: &mut Board, turn: Turn) {
        self.survey.update(board, turn.player);
        let position = Position {
            board,
            player: turn.player,
            last_dot: turn.last_dot,
            is_root: turn.is_root,
            survey: &self.survey,
        };
        self.facts.list.clear();
        for member in &arbiter.members {
            self.facts.features = member.features.clone();
            member.analyser.analyse(&position, &mut self.facts);
        }
        self.scores.fill(board.size().height(), 0.0);
        for fact in &self.facts.list {
            self.scores[fact.point] += arbiter.price(fact.feature) * fact.strength();
        }
        self.vision_gain = None;
    }

    /// Scores the points and judges the position. The board is left as it was.
    pub fn read(&mut self, knowledge: Knowledge, board: &mut Board, turn: Turn) -> Verdict {
        let arbiter = knowledge.arbiter;
        self.gather(arbiter, board, turn);
        // The net has learned the game of two for captured dots, and no other.
        let is_familiar = board.rules().players == 2 && board.rules().scoring == Scoring::Dots;
        match knowledge.net.filter(|_| arbiter.vision.enabled && is_familiar && !self.survey.spots.is_empty())
        {
            Some(net) => {
                self.vision_gain = Some(knowledge.heed * arbiter.vision.factor);
                self.eye.look(net, board, turn, &self.survey, &self.facts.list)
            }
            None => arbiter.risks.verdict(board, turn.player, &self.survey),
        }
    }

    pub fn facts(&self) -> &[Fact] {
        &self.facts.list
    }

    /// What the net adds to `point`, if it took part.
    #[inline]
    pub fn vision_score(&self, point: Point) -> Option<f32> {
        self.vision_gain.map(|gain| gain * self.eye.score(point))
    }

    /// The value of a move on `point`, in logits.
    #[inline]
    pub fn score(&self, point: Point) -> f32 {
        self.scores[point] + self.vision_score(point).unwrap_or(0.0)
    }

    /// Who will hold each point, from 1 (`player`) to -1, in reading order.
    pub fn ownership(&self, knowledge: Knowledge, board: &Board, player: Player) -> Vec<f32> {
        let size = board.size();
        let side = |owner: Player| if owner == player { 1.0 } else { -1.0 };
        let mut ownership: Vec<f32> =
            size.points().map(|p| board.holder(p).or(board.house_owner(p)).map_or(0.0, side)).collect();
        let net = knowledge.net.filter(|_| self.vision_gain.is_some());
        for (point, owner) in net.into_iter().flat_map(|net| self.eye.ownership(net)) {
            if board.is_free(point) || self.survey.is_loose(point) {
                ownership[size.index(point)] = owner;
            }
        }
        // A group stands or falls as one, with its bases.
        for (front, group, risk, is_own) in knowledge.arbiter.risks.assess(&self.survey) {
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
