//! Games of the engine against itself, budgeted in visits. A seed and a game's number fix the game.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::games::{GameFile, Lesson, Place, Ply};
use super::gumbel::{self, gumbel_noise};
use super::openings::opening;
use super::{TrainError, at};
use crate::ai::decision::{certain_verdict, is_unplayed};
use crate::ai::forecast::{Memory, Root, Situation, Walker};
use crate::ai::{Blackboard, Knowledge, Verdict, fingerprint};
use crate::arena::Shard;
use crate::board::{Point, Size};
use crate::game::Move;

/// Once the search is this sure, most moves are made quickly and are not learned from.
const DECIDED: f32 = 0.9;
const QUICK_VISITS: u32 = 3;
/// Each search starts from flatter scores, so that a move has to keep earning its place.
const CURIOSITY: f32 = 1.15;
/// What scores are flattened towards, in logits by the distance from the last dot. Among equal moves the engine
/// then learns to finish one fight before it starts the next, which keeps its lines short and easy to follow.
const NEARNESS: [f32; 5] = [3.0, 3.0, 2.5, 1.5, 0.7];
/// A move with this share of the prior has little left to teach.
const FORCED: f32 = 0.95;

#[derive(Clone)]
pub(crate) struct SelfPlay {
    pub games: u64,
    pub visits: u32,
    /// Each game draws its size from these.
    pub sizes: Vec<Size>,
    pub seed: u64,
    pub shard: Shard,
    pub threads: usize,
}

impl SelfPlay {
    /// Plays the games that `folder` still lacks, and returns all that it then has for this seed and shard.
    pub fn run(
        &self,
        knowledge: Knowledge,
        folder: &Path,
        on_game: &(dyn Fn(u64, u64) + Sync),
    ) -> Result<Vec<Lesson>, TrainError> {
        std::fs::create_dir_all(folder).map_err(at(folder))?;
        let shard = self.shard.to_string().replace('/', "of");
        let path = folder.join(format!("games-{}-{shard}.{}", self.seed, super::games::EXTENSION));
        let sizes: Vec<_> = self.sizes.iter().map(Size::to_string).collect();
        let (file, lessons) =
            GameFile::open(&path, &format!("{} visits on {}", self.visits, sizes.join(",")))?;
        let done: HashSet<u64> = lessons.iter().map(|lesson| lesson.number).collect();
        let numbers = (0..self.games).filter(|&number| self.shard.has(number as usize));
        let total = numbers.clone().count() as u64;
        let state = Mutex::new((numbers.filter(|number| !done.contains(number)), file, lessons));
        let state_now = || state.lock().unwrap_or_else(PoisonError::into_inner);
        let work = || {
            let mut blackboard = Blackboard::default();
            loop {
                let Some(number) = state_now().0.next() else { return Ok(()) };
                let lesson = self.play(knowledge, &mut blackboard, number);
                let (_, file, lessons) = &mut *state_now();
                file.append(&lesson)?;
                lessons.push(lesson);
                on_game(lessons.len() as u64, total);
            }
        };
        super::in_parallel(self.threads, |_| work()).into_iter().collect::<Result<(), TrainError>>()?;
        Ok(state.into_inner().unwrap_or_else(PoisonError::into_inner).2)
    }

    fn play(&self, knowledge: Knowledge, blackboard: &mut Blackboard, number: u64) -> Lesson {
        let random = &mut fastrand::Rng::with_seed(fingerprint([self.seed, number]));
        let size = self.sizes[random.usize(..self.sizes.len())];
        let mut game = opening(size, random);
        if random.u8(..5) < 3 {
            // A komi that evens the game and rules out a draw makes every dot matter.
            let turn = Situation::of(&game, game.to_move()).turn;
            let lead = blackboard.read(knowledge, &mut game.board().clone(), turn).seen_by(turn.player).lead;
            game.set_komi((lead + random.f32() - 0.5).clamp(-100.0, 100.0).floor() + 0.5)
                .expect("a small komi is sound");
        }
        let mut plies: Vec<_> =
            game.setup().iter().map(|&(player, point)| Ply::unsearched(size, player, point)).collect();
        // Some games begin with careless moves, so that the net meets what weaker players leave on the field.
        let careless = if random.u8(..6) == 0 { random.usize(..=size.area() / 8) } else { random.usize(..4) };
        let (mut memory, mut last): (Option<Memory>, _) = (None, Verdict::default());
        let win = loop {
            let player = game.to_move();
            if let Some(verdict) = certain_verdict(game.board(), player, false) {
                break verdict.seen_by(player).win;
            }
            let mut walker =
                Walker::new(knowledge, blackboard, game.board().clone(), Situation::of(&game, player));
            let mut root = Root::read(&mut walker);
            let best = root.moves.iter().max_by(|a, b| a.1.total_cmp(&b.1));
            let is_forced = best.is_some_and(|best| root.prior(best.0) > FORCED);
            flatten(&mut root, walker.root.turn.last_dot);
            let (chosen, verdict, policy) = if game.moves().len() < careless && is_unplayed(game.board()) {
                let drawn =
                    root.moves.iter().map(|&(action, score)| (score / 1.5 + gumbel_noise(random), action));
                (
                    drawn.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Move::Ground, |best| best.1),
                    None,
                    Vec::new(),
                )
            } else {
                let mut tree = root.plant(1.0);
                memory.take().into_iter().for_each(|memory| memory.hand_down(&game, &mut tree, usize::MAX));
                let is_lesson = (last.win.abs() < DECIDED && !is_forced) || random.u8(..4) == 0;
                let tree = Mutex::new(tree);
                let found = gumbel::search(
                    &mut walker,
                    &root,
                    &tree,
                    if is_lesson { self.visits } else { QUICK_VISITS },
                    random,
                );
                memory = Some(Memory::new(tree.into_inner().unwrap_or_else(PoisonError::into_inner), &game));
                last = found.verdict.seen_by(player);
                let rounded = |value: f32, steps: f32| (value * steps).round() / steps;
                let verdict =
                    (rounded(last.win, 1000.0), rounded(last.lead, 100.0), rounded(last.draw, 100.0));
                (
                    found.chosen,
                    Some(verdict),
                    if is_lesson { thousandths(size, &root, &found.policy) } else { Vec::new() },
                )
            };
            game.play(player, chosen).expect("the search offers legal moves only");
            match chosen.point() {
                Some(point) => plies.push(Ply { verdict, policy, ..Ply::unsearched(size, player, point) }),
                None => {
                    break Verdict::exact(game.board().grounding_margin(player), 0.0).seen_by(player).win;
                }
            }
        };
        Lesson { number, size: (size.width(), size.height()), komi: game.rules().komi, win: Some(win), plies }
    }
}

fn flatten(root: &mut Root, last_dot: Option<Point>) {
    for (action, score) in &mut root.moves {
        let distance = action.point().zip(last_dot).map(|(point, last)| point.distance(last));
        let nearness = distance.and_then(|distance| NEARNESS.get(distance)).unwrap_or(&0.0);
        *score = nearness + (*score - nearness) / CURIOSITY;
    }
}

fn thousandths(size: Size, root: &Root, policy: &[f32]) -> Vec<(Place, u16)> {
    let shares = root.moves.iter().zip(policy).filter(|(_, share)| **share >= 0.003);
    shares
        .filter_map(|(known, share)| {
            Some((size.index(known.0.point()?) as Place, (share * 1000.0).round() as u16))
        })
        .collect()
}
