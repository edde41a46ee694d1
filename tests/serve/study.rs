//! Analysis boards.

use serde_json::{Value, json};

use crate::harness::{Server, Student, moves_of};

const ANNOTATED: &str = "(;GM[40]SZ[10]PB[Ann]PW[Bob]XY[kept];B[ee](;W[ef]C[solid];B[ff])(;W[fe]))";
/// The second player can save two dots by 6-4, and does not.
const BLUNDER: &str =
    "(;GM[40]SZ[8:7]PB[Ann]PW[Bob]AB[dc][ec][cd][de][ee][bd][ad]AW[dd][ed][gd][hd];W[ag];B[fd];W[bg];B[])";

fn edit(student: &mut Student, node: usize, mut change: Value) -> Value {
    change.as_object_mut().unwrap().extend(
        [("type", json!("edit")), ("game", json!(0)), ("node", json!(node))]
            .map(|(key, value)| (key.into(), value)),
    );
    student.ask(change)
}

fn play(student: &mut Student, node: usize, player: &str, action: &str) -> Value {
    edit(student, node, json!({"edit": "play", "line": [[player, action]]}))
}

fn download(server: &Server, link: &str) -> String {
    server.get(&format!("{link}/record")).body.replace('\n', "")
}

#[test]
fn edits_outlive_a_kill_and_go_into_the_download() {
    let mut server = Server::start(&[]);
    let links = server.new_study(ANNOTATED);
    let mut student = server.study(&links.host);
    assert_eq!(play(&mut student, 1, "P2", "6-6")["node"], 4);
    assert_eq!(play(&mut student, 4, "P2", "7-7")["node"], 5);
    assert_eq!(play(&mut student, 5, "P1", "7-7")["code"], "occupied");
    edit(&mut student, 5, json!({"edit": "comment", "text": "a]b"}));
    edit(&mut student, 5, json!({"edit": "promote"}));
    assert_eq!(edit(&mut student, 3, json!({"edit": "delete"}))["node"], 2);
    assert_eq!(edit(&mut student, 3, json!({"edit": "delete"}))["code"], "not_found");
    server.restart(&[]);
    let file = download(&server, &links.watch);
    assert!(
        file.contains("XY[kept]") && file.ends_with(r";B[ee](;W[fe];W[gd]C[a\]b])(;W[ef]C[solid]))"),
        "{file}"
    );
    assert_eq!(
        play(&mut server.study(&links.host), 2, "P1", "1-1")["node"],
        6,
        "numbers are never used again"
    );
}

#[test]
fn a_reader_follows_the_changes_and_makes_none() {
    let server = Server::start(&[]);
    let links = server.new_study(ANNOTATED);
    let mut reader = server.study(&links.watch);
    assert_eq!(play(&mut reader, 0, "P1", "1-1")["code"], "not_your_seat");
    assert_eq!(reader.ask(json!({"type": "review", "game": 0}))["code"], "not_your_seat");
    reader.ask(json!({"type": "open", "game": 0}));
    play(&mut server.study(&links.host), 0, "P1", "1-1");
    assert_eq!(reader.until(|message| message["type"] == "tree")["nodes"][5]["turn"], json!(["P1", "1-1"]));
    server.get(&format!("{}-0/record", links.watch)).assert_refused(403, "wrong_key", "");
    server.get(&format!("{}/record", links.watch.replace("study", "game"))).assert_refused(
        404,
        "no_such_game",
        "",
    );
}

#[test]
fn a_damaged_game_of_a_collection_is_named_and_kept() {
    let server = Server::start(&[]);
    let damaged = "(;GM[40]SZ[9];B[aa];W[aa])";
    let links = server.new_study(&[damaged, ANNOTATED].join("\n"));
    let games = server.get(&format!("{}/state", links.watch)).json()["games"].take();
    assert!(
        games[0]["error"]["en"].as_str().unwrap().contains("1-9")
            && games[1]["names"] == json!(["Ann", "Bob"]),
        "{games}"
    );
    assert!(download(&server, &links.watch).starts_with(damaged));
    server.post("/studies", damaged).assert_refused(400, "bad_record", "1-9");
    server.post("/studies", &"(;GM[40])".repeat(1001)).assert_refused(413, "too_large", "1000 games");
    let wide = format!("(;GM[40]SZ[9]{})", "(;B[aa])".repeat(20_000));
    server.post("/studies", &wide).assert_refused(413, "too_large", "20000 moves");
}

#[test]
fn a_position_is_set_up_and_played_on() {
    let server = Server::start(&[]);
    let mut student = server.study(&server.new_study(ANNOTATED).host);
    let dots = json!([["P1", "4-5"], ["P1", "5-6"], ["P1", "6-5"], ["P1", "5-4"], ["P2", "5-5"]]);
    assert_eq!(student.ask(json!({"type": "set_up", "game": 0, "dots": dots, "player": "P2"}))["game"], 1);
    let links = student
        .ask(json!({"type": "play_on", "game": 1, "node": 0, "seats": [{"host": true}, {"strength": 0}]}));
    let state = server.open(links["host"].as_str().unwrap()).until_move(1).clone();
    assert_eq!(
        json!([state["moves"][0][0], state["position"]["players"][0]["captures"], moves_of(&state).len()]),
        json!(["P2", 1, 1])
    );
}

#[test]
fn among_three_each_variation_is_downloaded_as_a_game() {
    let server = Server::start(&[]);
    let links = server.new_study("tochki history 1\nsize 9x9\nplayers 3\n1. P1 5-5\n2. P2 4-4\n");
    play(&mut server.study(&links.host), 1, "P2", "6-6");
    let again = server.new_study(&server.get(&format!("{}/record", links.watch)).body);
    let file = download(&server, &again.watch);
    assert!(
        file.matches("P1 5-5").count() == 2 && file.contains("P2 4-4") && file.contains("P2 6-6"),
        "{file}"
    );
}

#[test]
fn analysis_is_about_the_position_in_view_alone() {
    let server = Server::start(&[]);
    let mut student = server.study(&server.new_study(BLUNDER).watch);
    for (node, is_mover) in [(1, "P1"), (0, "P2")] {
        assert_eq!(student.view(node)["position"]["to_move"], is_mover);
        let first = student.until(|message| message["type"] == "analysis");
        assert_eq!(json!([first["serial"], first["candidates"][0]["line"][0][0]]), json!([node, is_mover]));
    }
    let groups = student.until(|message| message["found"] == "groups")["groups"].take();
    assert_eq!(json!([groups[0]["dots"], groups[0]["fate"]]), json!([["4-4", "5-4"], "in_danger"]));
    student.ask(json!({"type": "why", "move": "6-4"}));
    let why = student.until(|message| message["found"] == "why" && message["move"] == "6-4");
    assert!(why["words"]["ru"].as_str().unwrap().contains("Bob"), "{why}");
}

#[test]
fn beyond_its_limit_analysis_waits_and_games_do_not() {
    let server = Server::start(&["--max-analyses", "1"]);
    let link = server.new_study(BLUNDER).watch;
    let [mut first, mut second] = [(); 2].map(|()| server.study(&link));
    first.view(0);
    first.until(|message| message["found"] == "candidates");
    second.view(1);
    assert_eq!(second.until(|message| message["type"] == "analysis")["found"], "queued");
    server.open(&server.create(json!({"seats": [{"level": 1}, {}]})).watch).until_move(1);
    drop(first);
    second.until(|message| message["found"] == "candidates");
}

#[test]
fn a_review_can_be_stopped_and_one_that_ends_is_stored() {
    let mut server = Server::start(&[]);
    let links = server.new_study(BLUNDER);
    let mut student = server.study(&links.host);
    let review = json!({"type": "review", "game": 0});
    assert_eq!(student.ask(review.clone())["type"], "ok");
    assert_eq!(student.ask(review.clone())["code"], "engine_busy");
    student.send(&json!({"type": "stop_review"}));
    student.until(|message| *message == json!({"type": "reviewing", "progress": null}));
    student.ask(json!({"type": "open", "game": 0}));
    student.send(&review);
    let found = student.until(|message| message["review"].is_object())["review"].take();
    assert_eq!(
        json!([found["decisive"], found["turning_points"][0]["better"][0]]),
        json!([1, ["P2", "6-4"]])
    );
    server.restart(&[]);
    let mut reader = server.study(&links.watch);
    reader.send(&json!({"type": "open", "game": 0}));
    assert_eq!(reader.until(|message| message["type"] == "tree")["review"]["headline"], found["headline"]);
}
