//! Well-behaved engines: dialects, rules, schedules and figures.

use serde_json::json;

use super::scripted::scripted;
use super::*;

#[track_caller]
fn assert_no_forfeits(games: &[Value]) {
    for game in games {
        assert!(["score", "grounding", "resignation"].iter().any(|fair| game["ending"] == *fair), "{game}");
    }
}

/// The games from one opening on 7x7, between engines that answer by `script`.
fn from_opening(dots: &str, script: &[&str], flags: &str) -> (Value, Vec<Value>) {
    let folder = tempfile::tempdir().unwrap();
    let (file, out) = (folder.path().join("openings"), folder.path().join("out"));
    fs::write(&file, dots).unwrap();
    let engine = scripted(script);
    let mut command = match_command(&out, &[&engine, &engine], &format!("--size 7 --games 2 {flags}"));
    (json_of(command.arg("--openings").arg(file)), games_in(&out))
}

#[test]
fn four_commands_in_either_dialect_are_enough_for_a_round_robin() {
    let engines =
        [scripted(&[]), scripted(&["dialect=go"]), scripted(&["dialect=brittle-go"]), tochki("--dialect go")];
    let (summary, games) =
        play(&engines.each_ref().map(String::as_str), "--size 10x7 --games 2 --concurrency 2");
    assert_no_forfeits(&games);
    assert_eq!((games.len(), summary["pairings"].as_array().unwrap().len()), (12, 6));
}

#[test]
fn an_engine_that_says_yes_to_any_spelling_is_spoken_to_in_its_own() {
    for opening in ["P1 1-7 P2 2-7 P1 3-3 P2 4-4", "P1 2-7 P2 3-7 P1 3-3 P2 4-4"] {
        assert_no_forfeits(&from_opening(opening, &["dialect=careless-go"], "").1);
    }
}

#[test]
fn a_gauntlet_has_the_first_engine_in_every_game() {
    let engine = scripted(&[]);
    let (summary, _) = play(&[&engine, &engine, &engine], "--size 6 --games 4 --gauntlet");
    assert_eq!([0, 1, 2].map(|engine| summary["engines"][engine]["games"].as_u64().unwrap()), [8, 4, 4]);
}

#[test]
fn every_rule_option_is_played_and_its_record_loads_with_the_same_result() {
    let options =
        ["--no-suicide --empty-bases", "--extra-turn --komi -1.5", "--no-grounding", "--scoring territory"];
    for flags in options.into_iter().chain(["--players 3", "--players 4 --start double-cross"]) {
        let out = tempfile::tempdir().unwrap();
        let engines = [tochki("--no-resign"), tochki("--no-resign --seed 1")];
        json_of(&mut match_command(
            out.path(),
            &[&engines[0], &engines[1]],
            &format!("--size 7 --games 2 {flags}"),
        ));
        let games = games_in(out.path());
        assert_no_forfeits(&games);
        let has_two = !flags.contains("players");
        let record = out.path().join(if has_two { "game-00001.sgf" } else { "game-00001.txt" });
        let shown = Command::new(TOCHKI).arg("show").arg(record).output().unwrap();
        let text = String::from_utf8_lossy(&shown.stdout);
        assert!(
            shown.status.success() && (!has_two || text.contains(games[0]["result"].as_str().unwrap())),
            "{text}"
        );
    }
}

#[test]
fn an_engine_is_told_the_rules_and_the_time_that_it_lists() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("transcript");
    let lists = "lists=komi,kata-set-rule,kata-time_settings,time_left";
    let learned = scripted(&[lists, &format!("transcript={}", file.display())]);
    let flags = "--size 8 --games 2 --komi 0.5 --no-suicide --clock 60+1.5";
    let output =
        match_command(&folder.path().join("out"), &[&learned, &scripted(&[])], flags).output().unwrap();
    let transcript = fs::read_to_string(file).unwrap();
    for line in [
        "komi 0.5",
        "kata-set-rule suicide false",
        "kata-time_settings fischer 60 1.5",
        "time_left P1 60 0",
        "quit",
    ] {
        assert!(transcript.lines().any(|told| told == line), "{line}: {transcript}");
    }
    let warnings = String::from_utf8_lossy(&output.stderr);
    assert_eq!(warnings.matches("warning: b cannot be told").count(), 3, "{warnings}");
    assert_eq!(warnings.lines().count(), 3, "{warnings}");
}

#[test]
fn the_referee_grounds_when_that_wins_or_nothing_is_left_to_play_for() {
    let won = "P2 4-4 P2 7-7 P2 7-6 P2 7-5 P2 7-4 P2 7-3 P1 3-4 P1 5-4 P1 4-3 P1 4-5 P1 2-4 P1 1-4";
    let (summary, games) = from_opening(won, &[], "");
    assert_eq!((&games[0]["result"], &games[0]["moves"]), (&json!("P1+1.0"), &json!([0, 0])));
    assert_eq!((&games[0]["winner"], &games[1]["winner"]), (&json!("a"), &json!("b")));
    let first = &summary["engines"][0];
    assert_eq!([&first["score"], &first["mean_margin"], &first["dots_lost_per_game"]], [0.5, 0.0, 0.5]);
    assert_eq!(first["pairs"], json!([0, 0, 1, 0, 0]));
    assert_eq!(from_opening(won, &["fault=resign"], "--adjudicate no,yes").0["engines"][1]["wins"], 2);

    let (_, games) = from_opening("P1 2-7 P1 2-6 P2 7-1 P2 7-2", &[], "");
    assert_ne!(games[0]["moves"], json!([0, 0]), "a game with no dot in danger yet is not settled");
    let (_, games) = from_opening("P1 2-6 P2 7-1", &[], "");
    assert_eq!((&games[0]["result"], &games[0]["ending"]), (&json!("0"), &json!("grounding")));
}

#[test]
fn a_pass_grounds_and_a_record_serves_as_an_opening() {
    let (_, games) = from_opening("(;GM[40]SZ[7];B[cc];W[ee];B[cd];W[ag])", &["fault=pass"], "");
    assert_eq!((&games[0]["result"], &games[0]["margin"]), (&json!("P2+2.0"), &json!(-2.0)));
    let (summary, _) = from_opening("P1 3-3 P2 5-5", &["fault=pass"], "--no-grounding --komi 0.5");
    assert_eq!(summary["endings"]["score"], 2);
}

#[test]
fn a_sequential_test_stops_early_either_way() {
    let (plays, resigns) = (scripted(&[]), scripted(&["fault=resign"]));
    // Each won pair adds ln(0.7597 / 0.5) = 0.418, and each lost one -0.733; the bound is 2.944.
    for (engines, verdict, games) in [([&plays, &resigns], "H1", 16), ([&resigns, &plays], "H0", 10)] {
        let (summary, _) = play(&engines.map(String::as_str), "--size 10 --sprt 0,200");
        assert_eq!((&summary["sprt"]["verdict"], &summary["games"]), (&json!(verdict), &json!(games)));
    }
}

#[test]
fn a_pipe_gets_plain_lines() {
    let out = tempfile::tempdir().unwrap();
    let engines = [scripted(&[]), scripted(&["fault=crash"])];
    let output =
        match_command(out.path(), &[&engines[0], &engines[1]], "--size 8 --games 2").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(
        text.starts_with("[1/2] game 1: a vs b: P1+F by crash") && !text.contains(['\r', '\x1b']),
        "{text}"
    );
    let endings = "score 0, grounding 0, resignation 0, time 0, illegal move 0, crash 2, silence 0";
    assert!(
        text.contains(endings) && text.contains("a vs b: +2 =0 -0, 100.0%, Elo +inf (-234 to +inf)"),
        "{text}"
    );
    assert!(fs::read_to_string(out.path().join("game-00002.sgf")).unwrap().contains("PB[b]PW[a]RE[W+F]"));
}

#[test]
fn misuse_is_refused_before_the_folder_is_made() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out");
    for (engines, flags, words) in [
        (&["x"][..], "", "two engines or more"),
        (&["x", "'y"], "", "unclosed quote"),
        (&["x", "y"], "--move-time 1,2,3", "3 values for 2 engines"),
        (&["x", "y"], "--move-time 1 --clock 60", "both --move-time and --clock"),
        (&["x", "y"], "--sprt 5,0", "the lower first"),
        (&["x", "y"], "--sprt 0,5 --shard 1/2", "tochki report"),
        (&["x", "y", "z"], "--sprt 0,5", "compares two engines"),
        (&["x", "y"], "--size 2 --start cross", "no point to play"),
    ] {
        assert_refused(&mut match_command(&out, engines, flags), 2, words);
    }
    assert!(!out.exists());
}

#[test]
fn a_record_has_each_moves_time_and_the_evaluation_of_an_engine_that_gives_one() {
    let (out, engines) = (tempfile::tempdir().unwrap(), [tochki(""), scripted(&[])]);
    json_of(&mut match_command(out.path(), &[&engines[0], &engines[1]], "--size 8 --games 1"));
    let record = fs::read_to_string(out.path().join("game-00001.sgf")).unwrap();
    let keys = |mover: &str| {
        let comments =
            record.split(mover).skip(1).filter_map(|node| node.split(';').next()?.split_once("C["));
        let keys = |comment: &str| comment.replace(|c: char| !c.is_alphabetic() && c != ',', "");
        comments.map(|(_, comment)| keys(comment)).collect::<Vec<_>>()
    };
    let moves = |side: usize| games_in(out.path())[0]["moves"][side].as_u64().unwrap() as usize;
    assert_eq!(keys(";B["), vec!["win,lead,visits,times"; moves(0)], "{record}");
    assert_eq!(keys(";W["), vec!["times"; moves(1)], "{record}");
}

#[test]
fn a_polish_match_keeps_both_dialects_in_step_and_saves_its_count() {
    let (out, engines) =
        (tempfile::tempdir().unwrap(), [tochki("--no-resign"), tochki("--dialect go --no-resign")]);
    let flags = "--rules polish --size 12 --games 8 --opening-dots 5";
    json_of(&mut match_command(out.path(), &engines.each_ref().map(String::as_str), flags));
    let mut closed = 0;
    for game in games_in(out.path()) {
        assert_eq!(game["ending"], "score", "{game}");
        let text =
            fs::read_to_string(out.path().join(format!("game-{:05}.sgf", game["game"].as_u64().unwrap())))
                .unwrap();
        let saved = text.parse::<tochki::Record>().unwrap().game();
        assert_eq!(
            (saved.rules(), json!(saved.outcome().to_string())),
            (&tochki::Rules::POLISH, game["result"].clone())
        );
        assert!(text.contains(";TB[") && text.contains("]TW["), "{text}");
        closed += saved.board().bases().len();
    }
    assert!(closed > 0);
}
