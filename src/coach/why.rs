//! Why a move is good or bad: the search says which it is, and reading says what follows from it.

use super::effects::Effects;
use super::grounding::NEAR_WAY;
use super::groups::Group;
use super::reason::own_dots;
use super::standing::nearest_half;
use super::{
    Branch, Coach, GroundingAdvice, Reason, ReasonKind, Role, Survival, after, moves_near, percent, signed,
    with_rings,
};
use crate::ai::{Catch, Hunter, closing};
use crate::board::{Player, Point, PointSet};
use crate::catalogue::Message;
use crate::engine::{Engine, EngineError, Limits, Stop};
use crate::game::{Game, Move, Step};

/// A move is a mistake if it [loses](super::Standing::loss_to) this much, or so many dots with no better chances.
const LEAST_LOSS: f32 = 0.1;
const LEAST_DOTS: f32 = 3.0;
/// The most reasons that are given for the move itself.
const MOST_REASONS: usize = 2;
/// The least change in a group's chance that is worth telling, and that in all its dots together.
const LEAST_SHIFT: f32 = 0.08;
/// The moves of a foreseen line, and the visits of those that the search had not come to.
const FORESIGHT: usize = 16;
const FORESIGHT_VISITS: u64 = 6;

/// What the engine has to say about a move. All values are from its player's side.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Why {
    /// Who makes it.
    pub player: Player,
    /// The move.
    pub action: Move,
    /// The chains of the rings that it closes, where capture is optional.
    pub chains: Vec<Vec<Point>>,
    /// The chance to win after it.
    pub win_rate: f32,
    /// The margin expected at the end. For a grounding it is exact.
    pub lead: f32,
    /// The best move, which may be the same.
    pub best: Move,
    /// The chains that go with the best move.
    pub best_chains: Vec<Vec<Point>>,
    /// The chance to win after the best move.
    pub best_win_rate: f32,
    /// The margin expected after the best move.
    pub best_lead: f32,
    /// Whether the move is clearly worse than the best. Only then is there a refutation among the reasons.
    pub is_mistake: bool,
    /// Its consequences, the weightiest first.
    pub reasons: Vec<Reason>,
    /// The line foreseen, starting with the move.
    pub line: Vec<(Player, Move)>,
    /// The advice on grounding, if that is the move, the answer or the best move, or can soon win.
    pub grounding: Option<GroundingAdvice>,
}

impl Why {
    /// The verdict, with its numbers.
    pub fn message(&self) -> Message {
        let looks_no_worse = percent(self.win_rate) >= percent(self.best_win_rate)
            && nearest_half(self.lead) >= nearest_half(self.best_lead);
        let verdict = match self.is_mistake {
            true => "why-mistake",
            false if (self.action, &self.chains) == (self.best, &self.best_chains) => "why-best",
            false if looks_no_worse => "why-equal",
            false => "why-fair",
        };
        Message::new(verdict)
            .with("who", self.player)
            .with("move", with_rings(self.action, &self.chains, &self.best_chains))
            .with("chance", percent(self.win_rate))
            .with("lead", signed(self.lead))
            .with("best", with_rings(self.best, &self.best_chains, &self.chains))
            .with("best-chance", percent(self.best_win_rate))
            .with("best-lead", signed(self.best_lead))
    }

    /// All that there is to say, a sentence each: the verdict, the reasons with their lines, and the advice on
    /// grounding.
    pub fn messages(&self) -> Vec<Message> {
        let mut messages = vec![self.message()];
        messages.extend(self.reasons.iter().map(Reason::message_with_line));
        if self.reasons.is_empty() && self.action.point().is_some() {
            messages.push(Message::new("why-nothing"));
        }
        messages.extend(self.grounding.iter().flat_map(GroundingAdvice::messages));
        messages
    }
}

impl Engine {
    /// Says what `action` of `player` wins, saves, threatens or loses; with `None`, the best move. Where capture
    /// is optional it closes the rings that the engine would; [`Engine::why_played`] judges another choice.
    /// It takes up to twice the time or the visits of `limits`.
    ///
    /// ```
    /// use tochki::{Engine, Game, Limits, Player::*, ReasonKind, Rules, Settings, Stop};
    ///
    /// let mut game = Game::new("15".parse()?, Rules::default())?;
    /// for (player, point) in [(P2, "8-6"), (P1, "7-6"), (P1, "8-5"), (P1, "9-5"), (P1, "7-7")] {
    ///     game.play(player, point.parse()?)?;
    /// }
    /// let limits = Limits::default().with_visits(100);
    /// let why = Engine::new(Settings::default()).why(&game, P1, "9-7".parse().ok(), &limits, &Stop::default())?;
    /// let trap = why.reasons.iter().find(|reason| reason.kind == ReasonKind::Traps).unwrap();
    /// assert_eq!(trap.message().to_string(), "9-7 traps 1 dot: 8-6 cannot get away.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn why(
        &self,
        game: &Game,
        player: Player,
        action: Option<Move>,
        limits: &Limits,
        stop: &Stop,
    ) -> Result<Why, EngineError> {
        let asked = action.map(|action| after(game, &[(player, action)])).transpose()?;
        Coach::for_position(self, limits, stop).why(game, player, asked)
    }

    /// As [`Engine::why`], for the last move of `game` with the rings that it closed. `None` if it has no move.
    pub fn why_played(&self, game: &Game, limits: &Limits, stop: &Stop) -> Result<Option<Why>, EngineError> {
        let mut before = game.clone();
        let (Some((player, _)), Some(step)) =
            (before.undo(), game.steps().iter().rfind(|step| step.turn().is_some()))
        else {
            return Ok(None);
        };
        let mut asked = before.clone();
        let step = match *step {
            Step::Move(_, Move::Dot(point)) if game.rules().has_optional_capture() => {
                asked.closing_all(player, point)?
            }
            _ => step.clone(),
        };
        asked.apply(step)?;
        Coach::for_position(self, limits, stop).why(&before, player, Some(asked)).map(Some)
    }
}

impl Coach<'_> {
    /// Judges the move that leads from `game` to `asked`, or else the best one.
    fn why(&mut self, game: &Game, player: Player, asked: Option<Game>) -> Result<Why, EngineError> {
        let best = self.think(game, player, &self.share(0.35))?.chosen;
        let after_best = after(game, &[(player, best)])?;
        let asked = asked.as_ref().unwrap_or(&after_best);
        let played = self.weigh(asked, &self.share(0.15))?;
        let action = played.line[0].1;
        let is_best = action == best && asked.board().is_same_position(after_best.board());
        let rival = (!is_best).then(|| self.weigh(&after_best, &self.share(0.15))).transpose()?;
        // The second look may reverse the first, but nothing is better than a win at once.
        let wins_at_once = after_best.is_over() && after_best.outcome().winner == Some(player);
        let better =
            rival.as_ref().filter(|rival| wins_at_once || rival.standing.merit() > played.standing.merit());
        let is_mistake = better.is_some_and(|Branch { standing, .. }| {
            let is_dearer = standing.lead - played.standing.lead >= LEAST_DOTS;
            standing.loss_to(played.standing) >= LEAST_LOSS
                || is_dearer && standing.win_rate >= played.standing.win_rate
        });
        let reasons = self.reasons(game, asked, &played, better.filter(|_| is_mistake), &self.share(0.08))?;
        let chains = match asked.steps().last() {
            Some(Step::Written(_, _, chains)) => chains.clone(),
            _ => Vec::new(),
        };
        let best_chains =
            better.map_or(chains.clone(), |better| closing::chains(game.board(), better.line[0]));
        let best = better.unwrap_or(&played);
        let is_at_issue =
            played.line.iter().take(2).chain(&best.line[..1]).any(|turn| turn.1 == Move::Ground);
        let is_near =
            |advice: &GroundingAdvice| advice.way.as_ref().is_some_and(|way| way.0.len() <= NEAR_WAY);
        let grounding =
            GroundingAdvice::new(game, player).ok().filter(|advice| is_at_issue || is_near(advice));
        Ok(Why {
            grounding,
            player,
            action,
            chains,
            best_chains,
            win_rate: played.standing.win_rate,
            lead: played.standing.lead,
            best: best.line[0].1,
            best_win_rate: best.standing.win_rate,
            best_lead: best.standing.lead,
            is_mistake,
            reasons,
            line: played.line,
        })
    }

    /// The reasons for the first move of `played`, which led to `next`, or against it if there is a `better` one.
    /// `limits` are those of the search for what the opponent would do.
    pub(crate) fn reasons(
        &mut self,
        game: &Game,
        next: &Game,
        played: &Branch,
        better: Option<&Branch>,
        limits: &Limits,
    ) -> Result<Vec<Reason>, EngineError> {
        let is_interrupted = self.interruption();
        let mut inquiry = Inquiry { hunter: Hunter::new(&is_interrupted), coach: self, game };
        let reasons = if after(game, &played.line[..1])?.board().is_same_position(next.board()) {
            let found = match better {
                Some(better) => inquiry.against(played, better)?,
                None => inquiry.in_favour(played, limits)?,
            };
            found.into_iter().filter_map(|reason| reason.checked(game)).collect()
        } else {
            inquiry.after_other_rings(next, played, better)
        };
        Ok(reasons.into_iter().map(|reason| reason.with_chains(game, next)).collect())
    }
}

impl Branch {
    fn answer(&self) -> Option<(Player, Point)> {
        let &(player, action) = self.line.get(1).filter(|answer| answer.0 != self.line[0].0)?;
        Some((player, action.point()?))
    }

    /// The same from the second move on.
    fn rest(&self) -> Self {
        Self { line: self.line[1..].to_vec(), ..self.clone() }
    }
}

struct Inquiry<'a, 'b> {
    coach: &'a mut Coach<'b>,
    hunter: Hunter<'a>,
    game: &'a Game,
}

impl Inquiry<'_, '_> {
    /// What the first move of `branch` does in `game`, the weightiest first.
    fn effects(&mut self, game: &Game, branch: &Branch) -> Vec<Reason> {
        match branch.line[0] {
            _ if self.coach.stop.is_set() => Vec::new(),
            (player, Move::Dot(point)) => {
                let answer = branch.answer().map(|answer| answer.1);
                let mut reasons = Effects::of(game.board(), player, point).all(&mut self.hunter, answer);
                // Some kinds rest on a line not being found, and so on reading to the end.
                let is_cut_short = self.coach.interruption()();
                reasons.retain(|reason| {
                    let is_read = reason.kind.is_capturing() && reason.kind != ReasonKind::Captures;
                    !(is_read && is_cut_short) && agrees_with(reason, &branch.survival)
                });
                reasons
            }
            (player, Move::Ground) => {
                Vec::from_iter(GroundingAdvice::new(game, player).map(|advice| advice.reason()))
            }
            _ => Vec::new(),
        }
    }

    fn in_favour(&mut self, played: &Branch, limits: &Limits) -> Result<Vec<Reason>, EngineError> {
        let (game, (player, action)) = (self.game, played.line[0]);
        let mut reasons = self.effects(game, played);
        reasons.dedup_by_key(|reason| reason.kind);
        reasons.truncate(MOST_REASONS);
        if let Some(end) = self.grounding_answer(played)? {
            return Ok(reasons.into_iter().chain([end]).collect());
        }
        let Some(point) = action.point().filter(|_| game.rules().players == 2) else { return Ok(reasons) };
        if reasons.iter().any(|reason| reason.kind == ReasonKind::Saves) {
            return Ok(reasons);
        }
        let (rival, next) = (player.opponent(), after(game, &played.line[..1])?);
        let allow = moves_near(game, rival, &PointSet::of(point));
        if allow.is_empty() {
            return Ok(reasons);
        }
        let otherwise = self.coach.judge(game, rival, player, &Limits { allow, ..limits.clone() })?;
        let mut averted = self.effects(game, &otherwise);
        // What can still be done after the move, the move does not prevent.
        averted.retain(|reason| !reason.holds(&next));
        let mut averted = averted.into_iter().next();
        if !reasons.iter().chain(&averted).any(|reason| reason.kind.is_capturing()) {
            let (won, lost) = (self.foresee(&played.line, player)?, self.foresee(&otherwise.line, rival)?);
            let is_lost = |catch: &Catch, survival: &Survival| survival.of_dots(&catch.dots) < Some(0.5);
            let won = won.filter(|catch| !is_lost(catch, &otherwise.survival));
            let lost = lost.filter(|catch| !is_lost(catch, &played.survival));
            reasons
                .splice(..0, won.map(|catch| Reason::of_catch(ReasonKind::Foresees, played.line[0], &catch)));
            let lost = lost.map(|catch| Reason::of_catch(ReasonKind::Foresees, otherwise.line[0], &catch));
            averted = lost.or(averted);
        }
        reasons.extend(averted.map(|reason| reason.in_role(Role::Otherwise)));
        if !reasons.iter().any(|reason| reason.kind <= ReasonKind::Grounds) {
            let free = self.coach.judge(game, rival, player, limits)?;
            reasons.extend(fate(game, played.line[0], &free.survival, &played.survival, 1.0));
        }
        Ok(reasons)
    }

    fn against(&mut self, played: &Branch, better: &Branch) -> Result<Vec<Reason>, EngineError> {
        let (game, turn) = (self.game, played.line[0]);
        let mut reasons = Vec::from_iter(self.refutation(played, better)?);
        // After the end of the game no dot has a chance to compare.
        let goes_on = !after(game, &[turn])?.is_over();
        if goes_on && !reasons.iter().any(|reason| reason.kind.is_capturing()) {
            reasons.extend(fate(game, turn, &better.survival, &played.survival, -1.0));
        }
        // What the move does achieve is told only if it is beyond doubt.
        let gain = self.effects(game, played).into_iter().find(|reason| reason.kind <= ReasonKind::Traps);
        reasons.extend(gain.map(|reason| reason.in_role(Role::Despite)));
        let shift = fate(game, better.line[0], &played.survival, &better.survival, 1.0).filter(|_| goes_on);
        let missed = self.effects(game, better).into_iter().chain(shift).find(|missed| {
            reasons.iter().all(|known| (known.kind, &known.dots) != (missed.kind, &missed.dots))
        });
        reasons.extend(missed.map(|reason| reason.in_role(Role::Better)));
        Ok(reasons)
    }

    /// Reading closes rings as the engine does, so of a move that chose others it tells only what `next` shows.
    fn after_other_rings(&mut self, next: &Game, played: &Branch, better: Option<&Branch>) -> Vec<Reason> {
        let before = self.game;
        let mut weightiest = |game: &Game, branch: &Branch| {
            self.effects(game, branch).into_iter().find_map(|reason| reason.checked(game))
        };
        let answer = played.answer().and_then(|_| weightiest(next, &played.rest()));
        let answer = answer.filter(|reason| reason.kind.is_capturing());
        let answer = answer.map(|reason| reason.behind(played.line[0]).in_role(Role::Answer));
        let missed = better.and_then(|better| weightiest(before, better));
        let is_taken = |&dot: &Point| next.board().is_prisoner(dot) && !before.board().is_prisoner(dot);
        let taken: PointSet = before.board().dots().iter().filter(is_taken).collect();
        let capture = (!taken.is_empty()).then(|| Reason::new(ReasonKind::Captures, played.line[0], &taken));
        [capture, answer, missed.map(|reason| reason.in_role(Role::Better))].into_iter().flatten().collect()
    }

    /// The grounding by which the opponent answers `played`, if they do.
    fn grounding_answer(&self, played: &Branch) -> Result<Option<Reason>, EngineError> {
        let [turn, (rival, Move::Ground), ..] = played.line[..] else { return Ok(None) };
        let advice = GroundingAdvice::new(&after(self.game, &[turn])?, rival)?;
        Ok((rival != turn.0).then(|| advice.reason().behind(turn).in_role(Role::Answer)))
    }

    /// What the opponent can do after `played` and not after `better`.
    fn refutation(&mut self, played: &Branch, better: &Branch) -> Result<Option<Reason>, EngineError> {
        let (turn, next) = (played.line[0], after(self.game, &played.line[..1])?);
        let instead = after(self.game, &better.line[..1])?;
        let as_answer = |reason: Reason| Some(reason.behind(turn).in_role(Role::Answer));
        if let Some(end) = self.grounding_answer(played)? {
            return Ok(Some(end));
        }
        let Some((rival, answer)) = played.answer() else { return Ok(None) };
        let own = Effects::of(next.board(), rival, answer).near(own_dots(next.board(), turn.0));
        for catch in self.hunter.catches(next.board(), rival, own, 3) {
            if self.hunter.catch(instead.board(), rival, &catch.dots).is_none()
                && !self.coach.interruption()()
            {
                let kind = match catch.line.len() {
                    1 => ReasonKind::Captures,
                    _ if catch.is_fork => ReasonKind::Forks,
                    _ => ReasonKind::Takes,
                };
                return Ok(as_answer(Reason::of_catch(kind, (rival, Move::Dot(catch.line[0].1)), &catch)));
            }
        }
        let effect = self.effects(&next, &played.rest());
        let effect = effect.into_iter().find(|reason| !reason.holds(&instead));
        if effect.as_ref().is_none_or(|reason| reason.kind > ReasonKind::Saves)
            && let Some(catch) = self.foresee(&played.line, rival)?
            && better.survival.of_dots(&catch.dots) > Some(0.5)
        {
            return Ok(Some(
                Reason::of_catch(ReasonKind::Foresees, played.line[1], &catch).in_role(Role::Answer),
            ));
        }
        Ok(effect.and_then(as_answer))
    }

    /// Plays `line` and on from its end. Returns what `attacker` has won by the last capture on the way.
    fn foresee(&mut self, line: &[(Player, Move)], attacker: Player) -> Result<Option<Catch>, EngineError> {
        let (board, played) = (self.game.board(), self.game.moves().len());
        let Ok(mut game) = after(self.game, &line[..line.len().min(FORESIGHT)]) else { return Ok(None) };
        while game.moves().len() < played + FORESIGHT && !game.is_over() && !self.coach.interruption()() {
            self.coach.play_on(&mut game, &Limits::default().with_visits(FORESIGHT_VISITS))?;
        }
        let dots: Vec<_> =
            game.moves()[played..].iter().map_while(|turn| Some((turn.0, turn.1.point()?))).collect();
        let Some(whole) = Catch::of(board, attacker, dots.clone()) else { return Ok(None) };
        let mut parts =
            (1..=dots.len()).filter_map(|moves| Catch::of(board, attacker, dots[..moves].to_vec()));
        Ok(parts.find(|part| part.dots == whole.dots))
    }
}

/// Leaves out what is true on the field and yet idle: help for dots that are lost all the same.
fn agrees_with(reason: &Reason, survival: &Survival) -> bool {
    let is_help = matches!(reason.kind, ReasonKind::Saves | ReasonKind::Frees | ReasonKind::Nears);
    !is_help || survival.of_dots(&reason.dot_set()).is_none_or(|chance| chance > 0.25)
}

/// The group whose chance changes most from `without` to `with`: for the mover if `sign` is 1, or else against.
fn fate(game: &Game, turn: (Player, Move), without: &Survival, with: &Survival, sign: f32) -> Option<Reason> {
    let groups = game.rules().seats().flat_map(|owner| Group::all_of(game.board(), owner));
    let shifts = groups.filter_map(|group| {
        let (from, to) = (without.of_dots(&group.dots)?, with.of_dots(&group.dots)?);
        let shift = (to - from) * if group.owner == turn.0 { sign } else { -sign };
        let reason = Reason::new(ReasonKind::Fate, turn, &group.dots);
        let reason =
            Reason { change: Some((percent(from), percent(to))), owner: Some(group.owner), ..reason };
        (shift >= LEAST_SHIFT / 2.0).then_some((shift * group.dots.len() as f32, reason))
    });
    shifts.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|most| most.0 >= LEAST_SHIFT).map(|most| most.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_move_is_called_the_best_only_beside_a_better_number() {
        let verdict = |win_rate, lead| {
            let why = Why {
                player: Player::P1,
                action: Move::Dot(Point::at(9, 7)),
                chains: Vec::new(),
                win_rate,
                lead,
                best: Move::Dot(Point::at(9, 8)),
                best_chains: Vec::new(),
                best_win_rate: 0.972,
                best_lead: 1.6,
                is_mistake: false,
                reasons: Vec::new(),
                line: Vec::new(),
                grounding: None,
            };
            why.message().to_string()
        };
        assert_eq!(verdict(0.968, 1.9), "P1 9-7 is as good as 9-8: 97% to win, lead +2.");
        assert_eq!(verdict(0.968, 1.4), "P1 9-7 is as good as 9-8: 97% to win, lead +1.5.");
        for (win_rate, lead) in [(0.96, 1.9), (0.972, 1.0)] {
            assert!(verdict(win_rate, lead).ends_with("The best is 9-8: 97%, +1.5."));
        }
    }
}
