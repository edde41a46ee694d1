//! Repeated games, and rating lists from several matches.

use serde_json::json;

use super::scripted::scripted;
use super::*;

#[test]
fn a_repeated_game_is_no_new_evidence_even_in_a_log_of_version_1() {
    let (out, engines) = (tempfile::tempdir().unwrap(), [scripted(&[]), scripted(&["fault=resign"])]);
    // From different openings this test would end after 16 games.
    let flags = "--size 10 --opening-dots 0 --games 20 --sprt 0,200";
    let played = json_of(&mut match_command(out.path(), &[&engines[0], &engines[1]], flags));
    let mut header: Value = serde_json::from_str(log_in(out.path()).lines().next().unwrap()).unwrap();
    header["version"] = json!(1);
    let old_lines = [header].into_iter().chain(games_in(out.path())).map(|mut line| {
        line.as_object_mut().unwrap().retain(|key, _| key != "course" && key != "binaries");
        format!("{line}\n")
    });
    fs::write(out.path().join("results.jsonl"), old_lines.collect::<String>()).unwrap();
    for summary in [played, json_of(&mut report(&[out.path()]))] {
        let (first, test) = (&summary["engines"][0], &summary["sprt"]);
        assert_eq!(
            json!([summary["repeated"], first["wins"], first["pairs"], test["pairs"], test["verdict"]]),
            json!([18, 20, [0, 0, 0, 0, 1], 1, null])
        );
    }
    assert!(printed_by(&mut report(&[out.path()]))[0].contains("Repeated games: 18"));
}

#[test]
fn matches_are_pooled_by_name_into_one_list_and_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let (plays, resigns) = (scripted(&[]), scripted(&["fault=resign"]));
    let run = |out: &str, engines: [(&str, &str); 2], flags: &str| {
        let mut command = match_command(&folder.path().join(out), &[], flags);
        engines.iter().for_each(|(name, engine)| _ = command.args(["--name", name, "--engine", engine]));
        json_of(&mut command);
    };
    run("1", [("mid", &resigns), ("<top>", &plays)], "--size 10 --games 6");
    run("2", [("<top>", &plays), ("mid", &resigns)], "--size 10 --games 4 --seed 1");
    run("3", [("mid", &plays), ("low", &resigns)], "--size 9 --games 10");
    let picture = folder.path().join("list.svg");
    let command = || report(&[folder.path()]);

    // Five pairs won and the added draw are 10.5 points of 11, which is 529 Elo.
    let pooled = json_of(command().args(["--anchor", "low"]));
    let line = |rating: &Value| json!([rating["name"], rating["elo"]["estimate"].as_f64().unwrap().round()]);
    let list: Value = pooled["ratings"].as_array().unwrap().iter().map(line).collect();
    assert_eq!(list, json!([["<top>", 1058.0], ["mid", 529.0], ["low", 0.0]]));
    assert_eq!(json!([pooled["matches"], pooled["games"]]), json!([3, 20]));

    let [text, warnings] = printed_by(command().arg("-o").arg(&picture));
    let row = text.lines().find(|line| line.starts_with("2. mid")).unwrap();
    assert!(row.split_whitespace().rev().take(3).eq(["10/10", "-", "0/10"]), "{text}");
    assert!(warnings.contains("size is \"10x10\" there and \"9x9\" here"), "{warnings}");
    assert!(warnings.contains("mid's command is") && warnings.lines().count() == 2, "{warnings}");
    let svg = fs::read_to_string(picture).unwrap();
    assert!(svg.contains("1. &lt;top&gt;") && svg.matches("<circle").count() == 3, "{svg}");

    assert_refused(command().args(["--anchor", "top"]), 2, "there are mid, <top>, low");
    assert_refused(command().args(["--sprt", "0,5"]), 2, "compares two engines");
    assert_refused(command().arg("-o").arg(folder.path().join("1/results.jsonl")), 2, "end the name in .svg");
}
