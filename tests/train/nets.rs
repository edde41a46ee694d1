//! What a run begins from, and what its nets carry.

use std::fs;
use std::path::Path;

use super::{QUICK_GAMES, QUICK_LEARN, about, fail, succeed};

fn learn(folder: &Path, generations: u32) -> String {
    succeed(
        folder,
        &format!("{QUICK_LEARN} --games 2 --gate-games 0 --decay-until 3 --generations {generations}"),
    )
}

#[test]
fn a_restart_changes_no_bit_of_the_net() {
    let [whole, parts] = [&[3][..], &[1, 2, 3]].map(|stops| {
        let folder = tempfile::tempdir().unwrap();
        stops.iter().for_each(|&generations| _ = learn(folder.path(), generations));
        about(&folder.path().join("run/latest.net"), "checksum")
    });
    assert_eq!(whole, parts);
}

#[test]
fn the_optimiser_does_not_undo_an_edit_and_its_damage_stops_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, weights) = (folder.path(), folder.path().join("run/latest.weights"));
    learn(folder, 1);
    fs::write(&weights, "tochki-weights 1\ncapture.takes 700.5\n").unwrap();
    assert!(learn(folder, 2).contains("starts afresh"));
    assert!(fs::read_to_string(&weights).unwrap().contains("capture.takes 700."));
    fs::write(folder.join("run/optimiser.bin"), "torn").unwrap();
    assert!(learn(folder, 3).contains("starts afresh"));
}

#[test]
fn a_net_carries_its_arbiter_and_a_text_file_wins_in_either_order() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("first"), "tochki-weights 1\ncapture.takes 71\nescape.saves 72\n").unwrap();
    fs::write(folder.join("mine"), "tochki-weights 1\ncapture.takes 73\n").unwrap();
    succeed(folder, "learn --out a --generations 0 --new-net 1 --weights first");
    for (out, files) in [("b", "mine --weights a/latest.net"), ("c", "a/latest.net --weights mine")] {
        succeed(folder, &format!("learn --out {out} --generations 0 --weights {files}"));
        let carried = about(&folder.join(out).join("latest.net"), "arbiter");
        assert!(carried.contains("capture.takes 73.000") && carried.contains("escape.saves 72.000"));
    }
    let complaint = fail(folder, "learn --out d --shape 16:1::1 --weights a/latest.net");
    assert!(complaint.contains("has the shape 32:3:res:3"), "{complaint}");
}

#[test]
fn a_teacher_changes_what_a_new_shape_learns() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    succeed(folder, &format!("selfplay --out games --games 2 {QUICK_GAMES}"));
    let train = |out: &str, flags: &str| {
        succeed(folder, &format!("train games --shape 16:1:zone:1 --out {out} {flags}"));
        ["shape", "checksum"].map(|key| about(&folder.join(out).join("latest.net"), key))
    };
    let (alone, taught) = (train("alone", ""), train("taught", "--teacher alone/latest.net"));
    assert!(taught[0] == "16:1:zone:1" && taught[1] != alone[1] && train("again", "") == alone);
    assert!(
        fail(folder, "train games --out x --teacher alone/latest.weights").contains("alone/latest.weights")
    );
}
