//! The blackboard's own estimate of a position: each loose group is lost with a chance that its ring sets.

use super::decision::open_land;
use super::prospects::lead_over_best_rival;
use super::survey::{Front, Group, Survey};
use super::{Prospects, Turn, Verdict};
use crate::board::{Board, Player};

const PLIGHTS: usize = 7;

/// The chance of losing a group in each plight: first the mover's groups, then the others'.
#[derive(Clone, Default)]
pub(crate) struct Risks(pub [f32; 2 * PLIGHTS]);

impl Risks {
    pub const NAMES: [&str; 2 * PLIGHTS] = [
        "own-hopeless",
        "own-threatened",
        "own-laddered",
        "own-two-gates",
        "own-three-gates",
        "own-four-gates",
        "own-open",
        "their-hopeless",
        "their-threatened",
        "their-laddered",
        "their-two-gates",
        "their-three-gates",
        "their-four-gates",
        "their-open",
    ];

    /// Each group at stake with its front, its chance of being lost, and whether it is the mover's.
    pub fn assess<'a>(
        &'a self,
        survey: &'a Survey,
    ) -> impl Iterator<Item = (&'a Front, &'a Group, f32, bool)> {
        [(&survey.defences[0], true), (&survey.attack, false)].into_iter().flat_map(move |(front, is_own)| {
            let groups = front.groups.iter().filter(|group| survey.at_stake.contains(group.anchor));
            groups.map(move |group| (front, group, self.of(front, group, is_own), is_own))
        })
    }

    fn of(&self, front: &Front, group: &Group, defender_moves_first: bool) -> f32 {
        let plight = plight(front, group);
        let risk = self.0[if defender_moves_first { plight } else { PLIGHTS + plight }].clamp(0.0, 1.0);
        // A group that no tactic has caught is the safer, the nearer it is to ground.
        let exposure = if plight < 3 { 1.0 } else { (f32::from(group.distance) / 4.0).min(1.5) };
        (risk * exposure).min(1.0)
    }

    /// The verdict for `player` in a game of two.
    pub fn verdict(&self, board: &Board, player: Player, survey: &Survey) -> Verdict {
        let (mut lead, mut loose) = (board.margin(player), 0.0);
        for (_, group, risk, is_own) in self.assess(survey) {
            lead += f32::from(group.dots) * if is_own { -risk } else { risk };
            loose += f32::from(group.dots);
        }
        Verdict { win: (lead / spread(board, loose)).tanh(), lead, ..Verdict::EVEN }
    }

    /// The prospects in a game of three or four, from the mover's `survey` and one for each of the `rivals`.
    pub fn prospects(&self, board: &Board, turn: Turn, survey: &Survey, rivals: &[Survey]) -> Prospects {
        let mut scores = [0.0; Player::ALL.len()];
        turn.players().for_each(|player| scores[player.index()] = board.score(player));
        for front in [survey].into_iter().chain(rivals).map(|survey| &survey.attack) {
            for group in &front.groups {
                let holder = board.holder(group.anchor).expect("a group is held");
                let moves_sooner = |player: Player| (player < turn.player, player);
                let is_defended = turn.players().any(|player| player == holder);
                let risk =
                    self.of(front, group, is_defended && moves_sooner(holder) < moves_sooner(front.attacker));
                for &point in front.points_of(group) {
                    let Some((owner, holder)) = board.dot(point).zip(board.holder(point)) else { continue };
                    scores[front.attacker.index()] += if owner == front.attacker { 0.0 } else { risk };
                    scores[holder.index()] -= if owner == holder { 0.0 } else { risk };
                }
            }
        }
        let loose = turn.players().map(|player| board.loose_dots(player)).sum::<usize>() as f32;
        let (score, spread) = (|player: Player| scores[player.index()], spread(board, loose));
        let mut prospects = Prospects::EVEN;
        for player in turn.players() {
            let odds: f32 =
                turn.players().map(|other| (2.0 * (score(other) - score(player)) / spread).exp()).sum();
            let lead = lead_over_best_rival(player, turn.players(), score);
            prospects[player] = Verdict { win: 2.0 / odds - 1.0, lead, ..Verdict::EVEN };
        }
        prospects
    }
}

/// The lead that makes a game nearly won. The more there is to play for, the less a lead means.
fn spread(board: &Board, loose_dots: f32) -> f32 {
    1.0 + 0.7 * f32::sqrt(loose_dots + open_land(board))
}

fn plight(front: &Front, group: &Group) -> usize {
    let Some(ring) = front.ring_of(group) else { return PLIGHTS - 1 };
    match ring.gates().len() {
        0 | 1 => usize::from(!ring.hopeless),
        2 if ring.ladder.is_some() => 2,
        gates => (gates + 1).min(PLIGHTS - 1),
    }
}
