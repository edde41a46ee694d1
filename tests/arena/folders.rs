//! Resuming, shards and reports.

use std::process::Stdio;

use super::scripted::scripted;
use super::*;

/// A summary without what depends on the machine's speed.
fn timeless(mut summary: Value) -> Value {
    for list in ["engines", "pairings"] {
        summary[list].as_array_mut().unwrap().iter_mut().for_each(|row| drop(row["seconds_per_move"].take()));
    }
    summary
}

#[test]
fn a_killed_match_goes_on_with_no_game_lost_or_counted_twice() {
    let folder = tempfile::tempdir().unwrap();
    let (out, release) = (folder.path().join("out"), folder.path().join("release"));
    let engines =
        [scripted(&["fault=hang", "after=3", &format!("until={}", release.display())]), scripted(&[])];
    let command = |out: &Path| match_command(out, &[&engines[0], &engines[1]], "--size 8 --games 8");
    let mut running = command(&out).stdout(Stdio::null()).spawn().unwrap();
    wait_until("three games are logged", || log_in(&out).matches('\n').count() == 4);
    assert_refused(&mut command(&out), 1, "a match is running there");
    running.kill().unwrap();
    running.wait().unwrap();

    let before = log_in(&out);
    fs::write(out.join("results.jsonl"), format!("{before}{{\"game\":4,\"open")).unwrap();
    assert_eq!(json_of(&mut report(&[&out]))["games"], 3);
    fs::write(release, "").unwrap();
    let resumed = json_of(command(&out).args(["--concurrency", "3"]));
    let mut numbers: Vec<_> = games_in(&out).iter().map(|game| game["game"].as_u64().unwrap()).collect();
    numbers.sort_unstable();
    assert_eq!(numbers, Vec::from_iter(1..=8));
    assert!(log_in(&out).starts_with(&before));
    assert_eq!(fs::read_dir(&out).unwrap().count(), 9);
    assert_eq!(timeless(resumed.clone()), timeless(json_of(&mut command(&folder.path().join("unbroken")))));

    let whole = log_in(&out);
    assert_eq!((json_of(&mut command(&out)), log_in(&out)), (resumed, whole));
}

#[test]
fn a_log_that_is_cut_anywhere_is_resumed() {
    let (out, engine) = (tempfile::tempdir().unwrap(), scripted(&[]));
    let command = || match_command(out.path(), &[&engine, &engine], "--size 6 --games 2");
    let summary = timeless(json_of(&mut command()));
    let log = log_in(out.path());
    let ends: Vec<_> = log.match_indices('\n').map(|end| end.0).collect();
    for length in [0, 20, ends[0], ends[0] + 1, ends[1] - 1, ends[1], ends[2]] {
        fs::write(out.path().join("results.jsonl"), &log[..length]).unwrap();
        assert_eq!(
            (timeless(json_of(&mut command())), games_in(out.path()).len()),
            (summary.clone(), 2),
            "{length}"
        );
    }
}

#[test]
fn a_different_command_or_a_bad_log_is_refused_and_left_alone() {
    let (out, engine) = (tempfile::tempdir().unwrap(), scripted(&[]));
    let command =
        |flags: &str| match_command(out.path(), &[&engine, &engine], &format!("--size 6 --games 2 {flags}"));
    json_of(&mut command(""));
    let log = log_in(out.path());
    for flags in [
        "--seed 1",
        "--komi 0.5",
        "--move-time 1",
        "--margin 1",
        "--shard 1/2",
        "--sprt 0,5",
        "--adjudicate no",
    ] {
        assert_refused(&mut command(flags), 1, "it holds a different match");
    }
    assert_refused(
        &mut match_command(out.path(), &[&engine, "other"], "--size 6 --games 2"),
        1,
        "engines[1].command",
    );
    assert_eq!(log_in(out.path()), log);
    for (text, problem) in [
        (log.replace("\"version\":2", "\"version\":3"), "has version 3"),
        (log.clone() + &log.replace("6x6", "7x7"), "line 4 begins another match"),
        (log.replacen("{\"game\":1", "{\"ga", 1), "line 2 is damaged"),
        (log.replacen("{\"game\":2", "{\"game\":9", 1), "line 3 is no game of this match"),
        ("my notes".into(), "not the log of a match"),
    ] {
        fs::write(out.path().join("results.jsonl"), &text).unwrap();
        assert_refused(&mut command(""), 1, problem);
        assert_refused(&mut report(&[out.path()]), 1, problem);
        assert_eq!(log_in(out.path()), text);
    }
    fs::remove_file(out.path().join("results.jsonl")).unwrap();
    assert_refused(&mut command(""), 1, "it has games but no results.jsonl");
    assert_refused(&mut report(&[out.path()]), 1, "there is no results.jsonl");
}

#[test]
fn the_shards_of_a_match_add_up_to_the_whole() {
    let (folder, engine) = (tempfile::tempdir().unwrap(), scripted(&[]));
    let run = |name: &str, flags: &str| {
        let out = folder.path().join(name);
        (json_of(&mut match_command(&out, &[&engine, &engine], &format!("--size 8 --games 10 {flags}"))), out)
    };
    let shards = [1, 2, 3].map(|shard| run(&format!("run/{shard}"), &format!("--shard {shard}/3")));
    assert_eq!(shards.each_ref().map(|shard| shard.0["games"].as_u64().unwrap()), [4, 4, 2]);
    let [one, two, three] = shards.each_ref().map(|shard| shard.1.as_path());
    assert_eq!(timeless(json_of(&mut report(&[three, one, two, one]))), timeless(run("whole", "").0));
    assert_eq!(json_of(&mut report(&[&folder.path().join("run")]))["games"], 10);
    let part = json_of(report(&[one, two]).args(["--sprt", "-5,5"]));
    assert_eq!(
        (&part["games"], &part["finished"], &part["sprt"]["pairs"]),
        (&8.into(), &false.into(), &4.into())
    );
}

#[test]
fn more_games_extend_a_match_and_fewer_are_refused() {
    let (folder, engine) = (tempfile::tempdir().unwrap(), scripted(&[]));
    let file = folder.path().join("openings");
    let lines = ["P1 3-3 P2 4-4\n", "P1 2-3 P2 4-4\n", "P1 3-2 P2 4-4\n"];
    let command = |name: &str, games: usize| {
        let flags = format!("--size 6 --games {games}");
        let mut command = match_command(&folder.path().join(name), &[&engine, &engine], &flags);
        command.arg("--openings").arg(&file);
        command
    };
    fs::write(&file, lines.concat()).unwrap();
    json_of(&mut command("out", 3));
    let out = folder.path().join("out");
    let before = log_in(&out);
    let extended = timeless(json_of(&mut command("out", 8)));
    assert_eq!(extended, timeless(json_of(&mut command("unbroken", 8))));
    assert_eq!(extended, timeless(json_of(&mut report(&[&out]))));
    assert!(log_in(&out).starts_with(&before) && games_in(&out).len() == 8);
    assert_refused(&mut command("out", 3), 1, "match.games is 8 there and 3 here");
    // The fourth pair was played from the first line, and would now have a line of its own.
    fs::write(&file, lines.concat() + "P1 2-2 P2 4-4").unwrap();
    assert_refused(&mut command("out", 10), 1, "match.openings is");
}

#[test]
fn a_file_of_an_engine_that_has_changed_is_warned_of() {
    let folder = tempfile::tempdir().unwrap();
    let (out, net) = (folder.path().join("out"), folder.path().join("net"));
    let engines = [scripted(&[net.to_str().unwrap()]), scripted(&[])];
    let warnings = |content: &str, games: usize| {
        fs::write(&net, content).unwrap();
        let flags = format!("--size 6 --games {games}");
        let [_, stderr] = printed_by(&mut match_command(&out, &[&engines[0], &engines[1]], &flags));
        stderr.lines().filter(|line| line.starts_with("warning")).collect::<String>()
    };
    assert_eq!([warnings("abc", 2), warnings("abc", 4)], ["", ""]);
    let header: Value = serde_json::from_str(log_in(&out).lines().next().unwrap()).unwrap();
    let [first, second] = [0, 1].map(|engine| header["binaries"][engine].as_object().unwrap());
    let of_abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    assert!(first.values().any(|digest| digest == of_abc) && (first.len(), second.len()) == (2, 1));
    let warning = warnings("abd", 6);
    assert!(warning.contains("net` of a has changed") && !warning.contains("of b"), "{warning}");
    assert!(printed_by(&mut report(&[&out]))[1].contains("net` of a has changed after 4 games"));
}
