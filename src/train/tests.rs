use super::games::{TrainingGame, read_games};
use super::*;
use crate::ai::vision::{Net, Workspace};
use crate::ai::{Arbiter, Knowledge};

fn plan(games: u64, shard: &str) -> SelfPlay {
    SelfPlay {
        games,
        visits: 6,
        sizes: vec!["9x8".parse().unwrap()],
        other_rules: 0.0,
        seed: 3,
        shard: shard.parse().unwrap(),
        threads: 1,
    }
}

fn play(plan: &SelfPlay, folder: &Path) -> Result<Vec<TrainingGame>, TrainError> {
    plan.run(Knowledge::new(&Arbiter::built_in(), None), &[], folder, &|_, _| {})
}

fn played(games: u64) -> Vec<TrainingGame> {
    play(&plan(games, "1/1"), tempfile::tempdir().unwrap().path()).unwrap()
}

#[test]
fn shards_and_a_torn_file_add_up_to_the_same_games() {
    let (whole, folder) = (played(6), tempfile::tempdir().unwrap());
    let mut parts = play(&plan(6, "2/2"), folder.path()).unwrap();
    play(&plan(4, "1/2"), folder.path()).unwrap();
    let path = sources::files_in(folder.path()).unwrap().remove(0);
    let bytes = std::fs::read(&path).unwrap();
    std::fs::write(&path, &bytes[..bytes.len() - 20]).unwrap();
    play(&plan(6, "1/2"), folder.path()).unwrap();
    parts.extend(read_games(&path).unwrap());
    parts.sort_by_key(|game| game.number);
    assert_eq!(parts, whole);
    let other = SelfPlay { visits: 7, ..plan(6, "1/2") };
    assert!(play(&other, folder.path()).unwrap_err().to_string().contains("other settings"));
}

#[test]
fn results_and_verdicts_are_stored_for_the_first_player() {
    let decisive: Vec<_> = played(12).into_iter().filter(|game| game.win != Some(0.0)).collect();
    assert!([1.0, -1.0].iter().all(|&win| decisive.iter().any(|game| game.win == Some(win))));
    let mut agreement = [0.0; 2];
    for game in &decisive {
        let win = game.win.unwrap();
        assert_eq!(game.replay().unwrap().board().margin(crate::Player::P1).signum(), win);
        for ply in game.plies.iter().rev().take(4) {
            agreement[ply.mover().index()] += win * ply.verdict.map_or(0.0, |verdict| verdict.0);
        }
    }
    assert!(agreement.iter().all(|&sum| sum > 0.0), "{agreement:?}");
}

#[test]
fn games_under_every_variant_replay_to_their_results_and_load_under_every_symmetry() {
    let folder = tempfile::tempdir().unwrap();
    let games = play(&SelfPlay { other_rules: 1.0, ..plan(60, "1/1") }, folder.path()).unwrap();
    assert_eq!(read_games(&sources::files_in(folder.path()).unwrap()[0]).unwrap(), games);
    let variants: std::collections::HashSet<_> = games.iter().map(|game| game.variant as u8).collect();
    assert_eq!(variants.len(), 6);
    for game in games.iter().filter(|game| !game.variant.rules(0.0).allows_grounding()) {
        let margin = game.replay().unwrap().board().margin(crate::Player::P1);
        assert_eq!(Some(crate::ai::Verdict::exact(margin, 0.0).win), game.win);
    }
    let (pool, arbiter, mut sample) = (Pool::new(&games), Arbiter::built_in(), sample::Sample::default());
    let mut has_half_points = false;
    for (&position, symmetry) in pool.training.iter().zip((0..8).cycle()) {
        sample.load(&pool, position, symmetry, &arbiter, None);
        assert_eq!(sample.owners.len(), sample.inputs.points.len());
        has_half_points |= sample.owners.contains(&0.5);
    }
    assert!(has_half_points);
}

#[test]
fn a_pass_does_not_change_the_rounding_of_the_margin_that_is_learned() {
    use crate::Player::{P1, P2};
    let size = "7x5".parse().unwrap();
    let dot = |player, (x, y)| games::Ply::unsearched(size, player, crate::Point::at(x, y));
    let ring = [(3, 4), (4, 4), (5, 3), (4, 2), (3, 2), (2, 3)].map(|point| dot(P1, point));
    let learned = |answer: games::Ply| {
        let plies = [&[dot(P2, (3, 3))], &ring[..], &[answer, dot(P1, (1, 1))]].concat();
        let variant = variant::Variant::Polish;
        let games = [TrainingGame { number: 0, size: (7, 5), variant, komi: 0.0, win: Some(1.0), plies }];
        let mut sample = sample::Sample::default();
        sample.load(&Pool::new(&games), (0, 1), 0, &Arbiter::built_in(), None);
        sample.verdict.unwrap().lead.round()
    };
    assert_eq!(learned(games::Ply::unsearched(size, P2, None)), learned(dot(P2, (7, 5))));
}

#[test]
fn hindsight_softens_the_owners_for_either_mover_and_changes_nothing_else() {
    let (games, arbiter, net) = (played(6), Arbiter::built_in(), Net::built_in());
    let (pool, mut workspace) = (Pool::new(&games), Workspace::default());
    let (mut plain, mut softened) = (sample::Sample::default(), sample::Sample::default());
    // By the mover's seat and the parity of the distance: the agreement with the final owners, and the most it can be.
    let mut sums = [(0.0, 0.0); 4];
    for (&position @ (game, ply), dots) in pool.training.iter().zip([8, 9].into_iter().cycle()) {
        plain.load(&pool, position, 0, &arbiter, None);
        let hindsight = hindsight::Hindsight { net: &net, workspace: &mut workspace, dots };
        softened.load(&pool, position, 0, &arbiter, Some(hindsight));
        assert!(plain.inputs.planes == softened.inputs.planes);
        assert_eq!((&plain.policy, plain.verdict), (&softened.policy, softened.verdict));
        let sum = &mut sums[2 * games[game as usize].plies[usize::from(ply)].mover().index() + dots % 2];
        for (end, soft) in plain.owners.iter().zip(&softened.owners).filter(|(end, soft)| end != soft) {
            *sum = (sum.0 + end * soft, sum.1 + end * end);
        }
    }
    assert!(sums.iter().all(|&(found, most)| 0.3 * most < found && found < most), "{sums:?}");
}
