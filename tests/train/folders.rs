//! A run's folder against other runs, and against a kill.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Duration;

use super::{QUICK_GAMES, QUICK_LEARN, about, command, fail, origin, state, succeed};

/// A command that is killed when this is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

/// Starts an endless run, and waits for it to finish a generation.
fn endless_run(folder: &Path) -> Running {
    let arguments = format!("{QUICK_LEARN} --games 1 --gate-games 0 --generations 1000000");
    let mut run = Running(command(folder, &arguments).stdout(Stdio::piped()).spawn().unwrap());
    let line = BufReader::new(run.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(line.starts_with("generation"), "{line}");
    run
}

#[test]
fn a_folder_in_use_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let _run = endless_run(folder.path());
    for arguments in [QUICK_LEARN, "train run/games --out run"] {
        let complaint = fail(folder.path(), arguments);
        assert!(complaint.contains("run: another tochki is writing there"), "{complaint}");
    }
}

#[test]
fn a_shard_in_play_is_refused_and_another_may_share_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let play = |flags: &str| format!("selfplay --out . {QUICK_GAMES} {flags}");
    let mut run = Running(command(folder.path(), &play("--games 1000000 --shard 1/2")).spawn().unwrap());
    while !fs::metadata(folder.path().join("games-0-1of2.jsonl")).is_ok_and(|file| file.len() > 0) {
        assert!(run.0.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(fail(folder.path(), &play("--games 2 --shard 1/2")).contains("another tochki is writing"));
    succeed(folder.path(), &play("--games 2 --shard 2/2"));
}

#[test]
fn train_and_learn_do_not_overwrite_each_other() {
    let folder = tempfile::tempdir().unwrap();
    let net = |name: &str| fs::read(folder.path().join(name).join("latest.net")).unwrap();
    succeed(folder.path(), &format!("{QUICK_LEARN} --games 2 --generations 1 --gate-games 0"));
    let learned = net("run");
    assert!(fail(folder.path(), "train run/games --out run").contains("holds a run of `tochki learn`"));
    assert!(net("run") == learned);

    succeed(folder.path(), "train run/games --out fitted --shape 16:1::1 --reuse 1");
    let fitted = net("fitted");
    assert!(fail(folder.path(), "learn --out fitted --generations 0").contains("would be overwritten"));
    assert!(net("fitted") == fitted);
    succeed(folder.path(), "learn --out fitted --generations 0 --weights fitted/latest.net");
}

#[test]
#[cfg(unix)]
fn a_killed_run_leaves_files_of_one_generation_and_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let (run, mut generation) = (folder.path().join("run"), 0);
    for delay in [0, 3, 10, 30] {
        let running = endless_run(folder.path());
        std::thread::sleep(Duration::from_millis(delay));
        drop(running);
        generation = state(folder.path())["generations"].as_u64().unwrap();
        let made = format!("tochki learn: generation {generation}, {generation} games of self-play");
        assert_eq!(origin(&run.join("latest.net")), made);
        assert!(fs::read_to_string(run.join("latest.weights")).unwrap().contains(&made));
    }
    succeed(
        folder.path(),
        &format!("{QUICK_LEARN} --games 1 --gate-games 0 --generations {}", generation + 1),
    );
    assert_eq!(state(folder.path())["history"].as_array().unwrap().len() as u64, generation + 1);
    assert!(fs::symlink_metadata(run.join("latest.net")).unwrap().is_file());
}

#[test]
fn a_run_stops_at_a_damaged_opponent_or_a_lost_state() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join("run").join(name);
    let learn = |flags: &str| format!("{QUICK_LEARN} --games 2 --generations 1 {flags}");
    succeed(folder.path(), &learn("--gate-games 0"));
    fs::write(file("best.net"), &fs::read(file("best.net")).unwrap()[..100]).unwrap();
    assert!(fail(folder.path(), &learn("--gate-games 2")).contains("best.net: "));

    let latest = fs::read(file("latest.net")).unwrap();
    fs::remove_file(file("state.json")).unwrap();
    assert!(fail(folder.path(), &learn("--gate-games 0")).contains("has lost its state.json"));
    assert!(fs::read(file("latest.net")).unwrap() == latest);
}

#[test]
fn a_run_goes_on_without_its_first_weights_and_grows_its_own_net() {
    let folder = tempfile::tempdir().unwrap();
    succeed(folder.path(), &format!("{QUICK_LEARN} --games 2 --generations 1 --gate-games 0"));
    let flags = "--games 2 --generations 2 --gate-games 0 --weights gone.net --grow 16:1:res:1";
    succeed(folder.path(), &format!("learn --out run {QUICK_GAMES} {flags}"));
    assert_eq!(about(&folder.path().join("run/latest.net"), "shape"), "16:1:res:1");
}
