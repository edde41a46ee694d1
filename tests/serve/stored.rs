//! What servers have stored must open for good. Never edit those files.

use serde_json::json;

use crate::harness::{Server, moves_of};

const ID: &str = "00000000000000000000000000000007";

fn server_with(file: &[u8]) -> Server {
    let mut server = Server::start(&[]);
    std::fs::write(server.data.path().join(format!("{ID}.jsonl")), file).unwrap();
    server.restart(&[]);
    server
}

#[test]
fn a_game_of_version_1_opens_whole() {
    let server = server_with(include_bytes!("../stored/v1/hosted.jsonl"));
    let second = server.open(&format!("/game/{ID}-{:032}", 2));
    let state = &second.state;
    assert_eq!(moves_of(state), ["2-2", "8-8", "2-3"]);
    assert_eq!(
        json!([second.welcome["seats"], state["setup"]["seats"][1]["name"], state["position"]["score"]]),
        json!([["P2"], "Вера", "P1+T"])
    );
    assert_eq!((&state["clocks"][0], &state["setup"]["rules"]["komi"]), (&json!(598_000), &json!(0.5)));
}

#[test]
fn a_game_of_version_3_keeps_its_rings_and_its_date() {
    let server = server_with(include_bytes!("../stored/v2/hosted.jsonl"));
    let state = server.open(&format!("/game/{ID}")).state;
    assert_eq!(
        json!([state["closings"][0][0], state["setup"]["seats"][0]["name"], state["position"]["score"]]),
        json!([7, "Róża", "P1+R"])
    );
    assert!(
        moves_of(&state).len() == 8 && state["date"].as_str().unwrap().starts_with("2026-12-29"),
        "{state}"
    );
}

#[test]
fn uploads_of_versions_1_and_2_open_whole() {
    let server = server_with(include_bytes!("uploaded-v1.jsonl"));
    let state = server.open(&format!("/game/{ID}")).state;
    assert_eq!(moves_of(&state), ["3-7", "4-6"]);
    assert_eq!(json!([state["record"], state["notes"]]), json!([true, ["this is game 1 of 2 in the file"]]));
    let sgf = server.get(&format!("/game/{ID}/record")).body;
    assert!(sgf.contains("PB[Вера]") && sgf.contains("(;W[ee]C[or here])"), "{sgf}");

    let server = server_with(include_bytes!("../stored/v2/uploaded.jsonl"));
    assert_eq!(server.get(&format!("/game/{ID}/record")).body, include_str!("../stored/v2/polish.sgf"));
}

#[test]
fn a_study_keeps_its_edits_and_its_review() {
    let server = server_with(include_bytes!("../stored/v2/study-edited.jsonl"));
    let file = server.get(&format!("/study/{ID}/record")).body.replace('\n', "");
    assert!(file.contains(";B[ee](;W[aa]C[why not])(;W[ef]))(;") && file.contains("AW[bi]"), "{file}");

    let server = server_with(include_bytes!("../stored/v2/study-reviewed.jsonl"));
    let mut reader = server.study(&format!("/study/{ID}"));
    reader.send(&json!({"type": "open", "game": 0}));
    let review = reader.until(|message| message["type"] == "tree")["review"].take();
    assert_eq!(
        json!([review["decisive"], review["turning_points"][0]["better"][0]]),
        json!([1, ["P2", "9-4"]])
    );
}
