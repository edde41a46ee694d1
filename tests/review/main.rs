//! `tochki review` and `tochki puzzles` on games that are lost by one move.

use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;
use tochki::{Collection, Player, Record};

/// Red's two dots can be saved at 6-4, next to the grounded 7-4. Red plays in a corner instead.
/// With the komi either move decides the game, so no test rests on an estimate.
const GAME: &str = "(;GM[40]SZ[8:7]KM[1]PB[<b>Ann]PW[Bo]C[my game]AB[dc][ec][cd][de][ee][bd][ad]AW[dd][ed][gd][hd]\
                    (;W[ag]C[oops];B[fd];W[bg];B[])(;W[aa]C[my own idea]))";
/// The same with six dots.
const SIX: &str = "GM[40]SZ[11:7]KM[1]AB[cc][dc][ec][fc][gc][hc][bd][ad][ce][de][ee][fe][ge][he]\
                   AW[cd][dd][ed][fd][gd][hd][jd][kd]";

fn tochki(folder: &Path, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tochki"));
    command.current_dir(folder).env("HOME", folder).env_remove("XDG_CACHE_HOME");
    command.args(arguments).args(["--visits", "15"]).output().unwrap()
}

fn review(folder: &Path, game: &str, arguments: &[&str]) -> Output {
    std::fs::write(folder.join("game.sgf"), game).unwrap();
    tochki(folder, &[&["review", "game.sgf"], arguments].concat())
}

fn printed(game: &str, arguments: &[&str]) -> String {
    let output = review(tempfile::tempdir().unwrap().path(), game, arguments);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn written(game: &str, name: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    assert!(review(folder.path(), game, &["-o", name]).status.success());
    std::fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn the_summary_names_the_move_the_better_one_and_the_reasons() {
    let text = written(GAME, "out.txt");
    assert!(text.contains("Bo (P2) lost it at move 1."), "{text}");
    assert!(text.contains("P1 answers 6-4, which captures 2 dots"), "{text}");
    assert!(
        text.contains("Better was 6-4") && text.contains("saves 2 dots (4-4 5-4) from capture"),
        "{text}"
    );
    assert_eq!(text.matches("\nMove ").count(), 1, "a settled game has no more turning points: {text}");
    assert!(printed(GAME, &["--lang", "pl"]).contains("Bo (P2) przegrywa partię w ruchu 1."));
    assert!(printed(GAME, &["--lang", "ru"]).contains("партия проиграна на ходу 1."));
}

#[test]
fn the_sgf_keeps_the_players_own_comments_and_variations_and_only_the_last_review() {
    let sgf = written(GAME, "out.sgf");
    for part in ["my game", "oops", "my own idea", ";W[fd]", "tochki: Better was 6-4"] {
        assert!(sgf.contains(part), "{part} in {sgf}");
    }
    assert!(sgf.find("W[ag]") < sgf.find("W[aa]") && sgf.find("W[aa]") < sgf.find("W[fd]"), "{sgf}");
    assert_eq!(written(&sgf, "game.sgf"), sgf);
}

#[test]
fn the_page_has_graphs_and_diagrams_and_names_stay_text() {
    let page = written(GAME, "out.html");
    assert_eq!((page.matches("class=\"graph\"").count(), page.matches("role=\"img\"").count()), (2, 2));
    assert!(page.contains("&lt;b&gt;Ann") && !page.contains("<b>") && !page.contains("src="));
}

#[test]
fn json_and_the_table_have_every_move() {
    let line: Value = serde_json::from_str(&printed(GAME, &["--json"])).unwrap();
    let (first, accuracy) =
        (&line["moves"][0], |side: usize| line["players"][side]["accuracy"].as_f64().unwrap());
    assert_eq!((&line["file"], &line["decisive"]), (&"game.sgf".into(), &1.into()));
    assert_eq!([&first["player"], &first["move"], &first["best"]], ["P2", "1-1", "6-4"]);
    assert!(
        first["loss"].as_f64() > Some(0.15) && first["lead"] == -1.0 && accuracy(0) > accuracy(1),
        "{line}"
    );
    let table = written(&GAME.replace("Bo", "=1+1,\"x"), "out.csv");
    assert_eq!(table.lines().count(), 5);
    assert!(table.contains(r#""game.sgf",1,1,"P2","'=1+1,""x","1-1","6-4","#), "{table}");
    for name in ["007", "1e5", "3-4"] {
        assert!(written(&GAME.replace("Bo", name), "out.csv").contains(&format!("\"'{name}\"")), "{name}");
    }
}

#[test]
fn games_of_three_and_of_no_moves_are_reviewed_and_a_wrong_ending_is_misuse() {
    let three = "tochki history 1\nsize 7x7\nplayers 3\nP1 4-4\nP2 4-5\nP3 5-4\nP1 resign\nP2 3-4\nP3 3-3\n";
    for game in [three, "(;GM[40]SZ[9])", "(;GM[40]SZ[9]RE[W+R])"] {
        assert!(written(game, "out.html").contains("<h1>"), "{game}");
    }
    assert_eq!(review(tempfile::tempdir().unwrap().path(), GAME, &["-o", "out.pdf"]).status.code(), Some(2));
    assert_eq!(review(tempfile::tempdir().unwrap().path(), GAME, &["--time", "0"]).status.code(), Some(2));
}

#[test]
fn the_largest_loss_and_its_last_chance_are_named_and_a_hopeless_grounding_is_only_counted() {
    let text = printed(&format!("(;{SIX};W[cb];B[id];W[])"), &[]);
    let parts = [
        "P2 lost it at move 1. Move 2 took 6 dots from P2",
        "to save them was move 1: 9-4 in place of 3-6.",
        "By grounding at move 3, P2 gave up 1 dot. The margin of 6 for P1 adds up so: captures +6, grounding +1, komi -1.",
    ];
    assert!(parts.iter().all(|part| text.contains(part)) && !text.contains("\nMove 3"), "{text}");
    let line: Value =
        serde_json::from_str(&printed(&format!("(;{SIX};W[cb];B[id];W[])"), &["--json"])).unwrap();
    assert_eq!(line["largest_loss"]["last_chance"]["line"][0], serde_json::json!(["P2", "9-4"]), "{line}");
}

#[test]
fn a_grounding_tells_the_dots_given_up_from_the_prisoners_freed() {
    let text = printed("(;GM[40]SZ[9]AB[de][ed][fe][ef]AW[ee];B[])", &[]);
    assert!(text.contains("P1 gave up 4 dots and freed 1 of the prisoners."), "{text}");
}

#[test]
fn a_mistake_that_went_unpunished_did_not_lose_the_game() {
    let line = printed(&format!("(;{SIX};W[ag];B[aa];W[bg];B[id];W[cg];B[])"), &["--json"]);
    assert_eq!(serde_json::from_str::<Value>(&line).unwrap()["decisive"], 3, "{line}");
}

#[test]
fn a_loser_who_was_winning_is_told_so_and_no_move_is_blamed() {
    for (result, how) in [("W+T", "ran out of time"), ("W+R", "resigned")] {
        let text = printed(&format!("(;{SIX}RE[{result}];W[ag];B[id];W[bg])"), &[]);
        assert!(text.contains("P1 was winning") && text.contains(how) && !text.contains("lost it"), "{text}");
    }
    let text = printed("(;GM[40]SZ[9]AB[de][ed][fe][ef]AW[ee];B[])", &[]);
    assert!(text.contains("grounded too early. P1 lost it at move 1."), "{text}");
}

#[test]
fn a_polish_game_is_reviewed_and_its_margin_adds_up() {
    let ring = (3..9).map(|x| format!("P1 {x}-3 P1 {x}-5 P2 {x}-4 ")).collect::<String>();
    let game = format!(
        "tochki history 2\nsize 11x7\nrules polish\nsetup {ring}P1 1-4 P1 2-4 P2 10-4 P2 11-4\n\
         P2 1-1\nP1 9-4\nP2 pass\nP1 pass\n"
    );
    let text = printed(&game, &[]);
    let parts = ["Move 2 took 6 dots from P2", "The margin of 6 for P1 adds up so: captures +6."];
    assert!(parts.iter().all(|part| text.contains(part)), "{text}");
}

#[test]
fn many_games_go_on_past_bad_ones_and_show_what_a_player_repeats() {
    let folder = tempfile::tempdir().unwrap();
    let games = folder.path().join("games");
    std::fs::create_dir(&games).unwrap();
    let collection = format!("{GAME}(;GM[40]SZ[9];B[aa];W[aa]){GAME}");
    for (name, text) in
        [("a.sgf", "no game"), ("b.SGF", &collection), ("c.sgf", "(;GM[40]SZ[9])"), ("notes.txt", "hi")]
    {
        std::fs::write(games.join(name), text).unwrap();
    }
    let Output { status, stdout, stderr } = tochki(folder.path(), &["review", "games", "--player", "bo"]);
    let [text, log] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!((status.code(), text.matches("lost it at move 1").count()), (Some(1), 2), "{text}{log}");
    assert!(
        text.contains("b.SGF #1") && text.ends_with("a ladder or a net: 2 times, in 2 of the games.\n"),
        "{text}"
    );
    assert!(log.contains("a.sgf") && log.contains("game 2") && !log.contains("notes.txt"), "{log}");
}

#[test]
fn a_name_in_both_seats_has_played_one_game() {
    let game = GAME.replace("<b>Ann", "BO");
    let text = printed(&game.repeat(2), &[]);
    assert!(text.contains("accuracy over 2 games.") && text.matches("accuracy over").count() == 1, "{text}");
}

#[test]
fn a_collection_is_annotated_in_place_and_no_input_is_replaced_by_another() {
    let folder = tempfile::tempdir().unwrap();
    let collection = format!("{GAME}\nbetween\n(;GM[40]SZ[9]PB[Cy])\n{GAME}");
    assert!(review(folder.path(), &collection, &["--player", "Bo", "-o", "game.sgf"]).status.success());
    let sgf = std::fs::read_to_string(folder.path().join("game.sgf")).unwrap();
    assert!(
        sgf.contains("between\n(;GM[40]SZ[9]PB[Cy])") && sgf.matches("lost it at move 1").count() == 2,
        "{sgf}"
    );
    std::fs::write(folder.path().join("other.sgf"), GAME).unwrap();
    for command in ["review", "puzzles"] {
        assert_eq!(tochki(folder.path(), &[command, ".", "-o", "other.sgf"]).status.code(), Some(2));
    }
}

#[test]
fn a_run_that_was_cut_off_goes_on_from_its_journal() {
    let folder = tempfile::tempdir().unwrap();
    let run =
        || review(folder.path(), &format!("{GAME}(;{SIX};W[ag];B[id])"), &["--json", "--journal", "kept"]);
    let (whole, journal) = (run(), folder.path().join("kept"));
    let lines = std::fs::read(&journal).unwrap();
    std::fs::write(&journal, &lines[..lines.len() - 9]).unwrap();
    let resumed = run();
    assert!(String::from_utf8_lossy(&resumed.stderr).contains("1 of the 2 games were reviewed before"));
    assert_eq!((resumed.stdout, std::fs::read(&journal).unwrap()), (whole.stdout, lines));
    assert!(!review(folder.path(), GAME, &["--journal", "game.sgf"]).status.success());
    assert_eq!(std::fs::read_to_string(folder.path().join("game.sgf")).unwrap(), GAME);
}

#[test]
fn a_missed_move_becomes_a_problem_with_its_solution_and_refutations() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.sgf"), format!("(;{SIX};W[ag];B[id];W[bg];B[])")).unwrap();
    assert!(tochki(folder.path(), &["puzzles", "game.sgf", "-o", "out.sgf"]).status.success());
    let sgf = std::fs::read_to_string(folder.path().join("out.sgf")).unwrap();
    assert!(
        sgf.contains("(;W[id]TE[1]C[Right") && sgf.contains("(;W[ag]BM[1]C[Wrong, as in the game"),
        "{sgf}"
    );
    let problems =
        Vec::from_iter(Collection::new(sgf.as_bytes()).unwrap().map(|loaded| loaded.unwrap().record));
    let start = problems[0].game_at(Record::ROOT);
    assert_eq!((problems.len(), start.setup().len(), start.to_move()), (1, 22, Player::P2), "{sgf}");
}
