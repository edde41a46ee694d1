//! How each group stands.

use std::cmp::Reverse;

use super::groups::Group;
use super::reason::own_dots;
use super::{Coach, Survival, after, moves_near, percent, with_rings};
use crate::ai::{Catch, Hunter, closing};
use crate::board::{Player, Point, PointSet};
use crate::catalogue::{Language, Message};
use crate::engine::{Engine, EngineError, Limits, Stop};
use crate::game::{Game, Move};
use crate::render::{AGAINST, FOR, Picture};

/// A group is safe with this chance if its enemy moves first. In self-play, those with less fall more than once in twenty.
const SAFE: f32 = 0.96;
/// It is lost with this chance if its owner moves first.
const LOST: f32 = 0.07;
/// The most that a group's chance can be once its capture has been read out.
const TRAPPED: f32 = 0.03;
/// Round a group with a wider ring no run of threats is looked for, and no net.
const WIDEST_READ: usize = 4;
const WIDEST_NET: usize = 3;
/// How many of the groups in danger get searches of their own.
const SEARCHED: usize = 4;
const LONGEST_PLAN: usize = 8;
/// A group in danger that has this chance under attack gets the paler tint.
const LIKELY: f32 = 0.7;
const PALE_AMBER: &str = "#ffe9a8";

/// What is to become of a group. The fates are in the order of their urgency.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Fate {
    /// It may go either way.
    InDanger,
    /// It is expected to fall even if its owner moves first.
    Lost,
    /// It is expected to live even if the opponent moves first.
    Safe,
    /// It is joined to the edge, and can never be captured.
    Grounded,
}

/// A move for or against a group, and what follows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// The line, starting with the move.
    pub line: Vec<(Player, Move)>,
    /// The chains of the rings that the move closes, where capture is optional.
    pub chains: Vec<Vec<Point>>,
    /// Whether reading bears it out: the line captures, or the move stops every such line and the search expects
    /// the group to live. If not, it is the best try.
    pub is_read: bool,
}

/// A group: dots of one player that side steps join, through their bases too.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GroupStatus {
    /// Whose it is.
    pub owner: Player,
    /// Its dots, by rows from the bottom left.
    pub dots: Vec<Point>,
    /// What is to become of it.
    pub fate: Fate,
    /// Its chance not to be captured, with the turn as it is.
    pub survival: f32,
    /// The same if the opponent moves first.
    pub survival_if_attacked: f32,
    /// The moves that it needs to reach the edge; `None` if no way leads there.
    pub to_ground: Option<usize>,
    /// The moves that the opponent needs to close a ring round it; `None` if they are more than six.
    pub to_close: Option<usize>,
    /// How its owner saves it.
    pub save: Option<Plan>,
    /// How the opponent kills it.
    pub kill: Option<Plan>,
}

impl Fate {
    /// As JSON has it, such as `in_danger`.
    pub fn name(self) -> &'static str {
        ["in_danger", "lost", "safe", "grounded"][self as usize]
    }
}

impl Plan {
    fn new(game: &Game, line: Vec<(Player, Move)>, is_read: bool) -> Self {
        Self {
            chains: line.first().map_or(Vec::new(), |&turn| closing::chains(game.board(), turn)),
            line,
            is_read,
        }
    }

    fn of_catch(game: &Game, catch: &Catch) -> Self {
        Self::new(game, catch.turns(), true)
    }
}

impl GroupStatus {
    /// Sorts the groups that may fall by the dots at stake, and after them the others by size.
    fn urgency(&self) -> (Fate, Reverse<usize>) {
        let risk = if self.fate <= Fate::Lost { 1.0 - self.survival_if_attacked } else { 1.0 };
        (self.fate.max(Fate::Lost), Reverse(self.dots.len() * percent(risk)))
    }

    fn give_up(&mut self) {
        (self.fate, self.survival) = (Fate::Lost, self.survival.min(TRAPPED));
        self.survival_if_attacked = self.survival_if_attacked.min(TRAPPED);
    }

    /// A sentence on the group, and one for each plan.
    pub fn messages(&self) -> Vec<Message> {
        let count = |moves: Option<usize>| moves.map_or("none".into(), |moves| moves.to_string());
        let (chance, attacked) = (percent(self.survival), percent(self.survival_if_attacked));
        let attacked = (self.fate == Fate::InDanger && attacked < chance).then_some(attacked);
        let head = Message::new(if self.fate == Fate::Grounded { "status-grounded" } else { "status-group" })
            .with("who", self.owner)
            .with("n", self.dots.len())
            .with("list", &self.dots[..])
            .with("fate", self.fate.name())
            .with("chance", chance)
            .with("attacked", count(attacked))
            .with("ground", count(self.to_ground))
            .with("close", count(self.to_close));
        let plans = [("status-save", &self.save), ("status-kill", &self.kill)].into_iter().filter_map(
            |(id, plan)| {
                let Plan { line, chains, is_read } = plan.as_ref()?;
                let message = Message::new(id)
                    .with("move", with_rings(line.first()?.1, chains, &[]))
                    .with("line", &line[..])
                    .with("n", line.len());
                Some(if *is_read { message } else { message.variant("try") })
            },
        );
        [head].into_iter().chain(plans).collect()
    }

    /// A line for each group, with its plans indented below it.
    pub(crate) fn text(groups: &[Self], say: impl Fn(&Message) -> String) -> String {
        groups
            .iter()
            .map(|group| Vec::from_iter(group.messages().iter().map(&say)).join("\n  ") + "\n")
            .collect()
    }
}

impl Engine {
    /// How the groups stand, those with the most dots at stake first: all of them, or the one that holds `point`.
    /// It takes up to twice the time or the visits of `limits`.
    pub fn status(
        &self,
        game: &Game,
        point: Option<Point>,
        limits: &Limits,
        stop: &Stop,
    ) -> Result<Vec<GroupStatus>, EngineError> {
        game.check_can_move(game.to_move())?;
        if let Some(point) = point.filter(|&point| game.board().holder(point).is_none()) {
            return Err(EngineError::NoGroup(point));
        }
        let mut coach = Coach::for_position(self, limits, stop);
        let mut views = Vec::new();
        for mover in game.players() {
            let limits = coach.share(0.5 / game.rules().players as f32);
            views.push((mover, coach.judge(game, mover, mover, &limits)?.survival));
        }
        let mut groups: Vec<_> =
            game.rules().seats().flat_map(|owner| Group::all_of(game.board(), owner)).collect();
        groups.retain(|group| point.is_none_or(|point| group.points.contains(point)));
        let is_interrupted = coach.interruption();
        let mut hunter = Hunter::new(&is_interrupted);
        let mut verdicts: Vec<_> =
            groups.iter().map(|group| (assess(game, group, &views, &mut hunter), group)).collect();
        verdicts.sort_by_key(|((status, _), _)| status.urgency());
        let open = verdicts.iter_mut().filter(|((status, _), _)| status.fate == Fate::InDanger);
        let share = if point.is_some() { 0.15 } else { 0.15 / SEARCHED as f32 };
        for ((status, rescues), group) in open.take(SEARCHED).filter(|_| game.rules().players == 2) {
            let (is_read, enemy) = (status.kill.is_some(), group.owner.opponent());
            let near = |player| moves_near(game, player, &group.dots);
            let allow = if is_read { std::mem::take(rescues) } else { near(group.owner) };
            let is_narrow = group.to_close.is_some_and(|moves| moves <= WIDEST_NET);
            let may_hold = status.save.take().is_some_and(|save| save.is_read);
            if let Some(line) = coach.plan(game, group.owner, allow, &group.dots, share)? {
                let saved = after(game, &line[..1])?;
                let holds =
                    may_hold && hunter.net(saved.board(), enemy, &group.dots).is_none() && !is_interrupted();
                status.save = Some(Plan::new(game, line, holds));
            }
            if is_read {
                continue;
            }
            status.kill = match is_narrow.then(|| hunter.net(game.board(), enemy, &group.dots)).flatten() {
                Some(net) => {
                    status.survival_if_attacked = status.survival_if_attacked.min(TRAPPED);
                    Some(Plan::of_catch(game, &net))
                }
                None => coach
                    .plan(game, enemy, near(enemy), &group.dots, share)?
                    .map(|line| Plan::new(game, line, false)),
            };
        }
        let mut statuses: Vec<_> = verdicts.into_iter().map(|((status, _), _)| status).collect();
        statuses.sort_by_key(GroupStatus::urgency);
        Ok(statuses)
    }
}

impl Picture<'_> {
    /// In SVG, with the groups that are in danger on amber, and those that are lost on violet. The amber is pale where a
    /// group is likely to live even if it is attacked.
    pub fn with_status(self, groups: &[GroupStatus], language: Language) -> Self {
        let tints = groups.iter().flat_map(|group| {
            let colour = match group.fate {
                Fate::InDanger if group.survival_if_attacked >= LIKELY => Some(PALE_AMBER),
                Fate::InDanger => Some(FOR),
                Fate::Lost => Some(AGAINST),
                Fate::Safe | Fate::Grounded => None,
            };
            group.dots.iter().filter_map(move |&dot| Some((dot, colour?)))
        });
        self.with_tints(tints.collect(), Message::new("status-legend").say(language))
    }
}

impl Coach<'_> {
    /// The best line of `player` that begins with one of `allow`, as long as it stays near `dots`.
    fn plan(
        &mut self,
        game: &Game,
        player: Player,
        allow: Vec<Move>,
        dots: &PointSet,
        share: f32,
    ) -> Result<Option<Vec<(Player, Move)>>, EngineError> {
        if allow.is_empty() {
            return Ok(None);
        }
        let mut line = self.judge(game, player, player, &Limits { allow, ..self.share(share) })?.line;
        // The search soon turns to what is more urgent elsewhere.
        let mut scene = *dots;
        let is_local = |turn: &&(Player, Move)| {
            let near = scene.grown_diagonally().grown_diagonally();
            turn.1
                .point()
                .filter(|&point| near.contains(point))
                .inspect(|&point| scene.insert(point))
                .is_some()
        };
        let local = line.iter().take_while(is_local).count();
        line.truncate(local.clamp(1, LONGEST_PLAN));
        Ok(Some(line))
    }
}

/// The status of `group` by the searches with each player to move, and by reading; and the moves that save it.
fn assess(
    game: &Game,
    group: &Group,
    views: &[(Player, Survival)],
    hunter: &mut Hunter,
) -> (GroupStatus, Vec<Move>) {
    let (board, owner) = (game.board(), group.owner);
    let chances = || views.iter().filter_map(|(mover, view)| Some((*mover, view.of_dots(&group.dots)?)));
    let (worst, best) =
        chances().fold((1.0, 0.0), |(worst, best), (_, chance)| (chance.min(worst), chance.max(best)));
    let mut status = GroupStatus {
        owner,
        dots: group.dots.iter().collect(),
        fate: if worst >= SAFE {
            Fate::Safe
        } else if best <= LOST {
            Fate::Lost
        } else {
            Fate::InDanger
        },
        survival: chances().find(|known| known.0 == game.to_move()).map_or(best, |known| known.1),
        survival_if_attacked: worst,
        to_ground: group.to_ground,
        to_close: group.to_close,
        save: None,
        kill: None,
    };
    if group.is_grounded() {
        return (
            GroupStatus { fate: Fate::Grounded, survival: 1.0, survival_if_attacked: 1.0, ..status },
            Vec::new(),
        );
    }
    // A ring that is left open has taken its dots all the same.
    if (group.dots & own_dots(board, owner)).is_empty() && best < 0.5 {
        status.give_up();
        return (status, Vec::new());
    }
    let enemies =
        game.players().filter(|&other| other != owner && group.to_close.is_some_and(|n| n <= WIDEST_READ));
    let threats = enemies.filter_map(|enemy| Some((enemy, hunter.catch(board, enemy, &group.dots)?)));
    let Some((enemy, threat)) = threats.into_iter().find(|(_, threat)| (group.dots - threat.dots).is_empty())
    else {
        return (status, Vec::new());
    };
    status.kill = Some(Plan::of_catch(game, &threat));
    let is_trapped = hunter
        .trap(board, enemy, &group.dots, None)
        .is_some_and(|trap| (group.dots - trap.certain).is_empty());
    // Reading does not see a counter-attack from afar, which the search may.
    if is_trapped && best < 0.5 {
        status.give_up();
    } else if status.fate != Fate::Lost {
        (status.fate, status.survival_if_attacked) = (Fate::InDanger, worst.min(TRAPPED));
    }
    if status.fate == Fate::Lost || game.rules().players > 2 {
        return (status, Vec::new());
    }
    let rescues = Vec::from_iter(
        hunter.rescues(board, enemy, &Catch { dots: group.dots, ..threat }).into_iter().map(Move::Dot),
    );
    // Stopping every run of threats saves nothing if the search gives the group up all the same.
    status.save = rescues.first().map(|&action| Plan::new(game, vec![(owner, action)], best >= 0.5));
    (status, rescues)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::diagram::game_under;
    use crate::board::Player::{P1, P2};
    use crate::board::Rules;

    #[test]
    fn a_move_saves_only_a_group_that_the_search_expects_to_live() {
        let rows = ["........", "...XX...", "XXXOO.OO", "...XX...", "........"];
        let game = game_under(Rules::default(), &rows);
        let group = Group::all_of(game.board(), P2).into_iter().find(|group| !group.is_grounded()).unwrap();
        let is_saved_at = |chance: f32| {
            let view = Survival::of(game.board(), P2, &vec![2.0 * chance - 1.0; rows.concat().len()]);
            let views = [(P1, view.clone()), (P2, view)];
            assess(&game, &group, &views, &mut Hunter::new(&|| false)).0.save.unwrap().is_read
        };
        assert!(is_saved_at(0.8) && !is_saved_at(0.3));
    }
}
