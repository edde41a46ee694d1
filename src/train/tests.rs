use super::games::{TrainingGame, read_games};
use super::*;
use crate::ai::{Arbiter, Knowledge};

fn plan(games: u64, shard: &str) -> SelfPlay {
    SelfPlay {
        games,
        visits: 6,
        sizes: vec!["9x8".parse().unwrap()],
        seed: 3,
        shard: shard.parse().unwrap(),
        threads: 1,
    }
}

fn play(plan: &SelfPlay, folder: &Path) -> Result<Vec<TrainingGame>, TrainError> {
    plan.run(Knowledge::new(&Arbiter::built_in(), None), folder, &|_, _| {})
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
