use serde_json::json;

use super::*;
use crate::board::Player::{P1, P2};
use crate::board::{Point, Rules, Size};
use crate::game::{Game, Move};

/// A base with a prisoner and an empty point, and the two last dots side by side.
fn game() -> Game {
    let mut game = Game::new(Size::new(10, 4).unwrap(), Rules { komi: 0.5, ..Rules::default() }).unwrap();
    let dot = |x, y| Point::new(x, y).unwrap();
    let ring = [(2, 4), (3, 4), (1, 3), (2, 2), (3, 2)].map(|(x, y)| (P1, dot(x, y)));
    game.set_position(&ring).unwrap();
    for (player, x, y) in [(P2, 2, 3), (P1, 4, 3), (P2, 5, 3)] {
        game.play(player, Move::Dot(dot(x, y))).unwrap();
    }
    game
}

#[test]
fn the_plain_picture_shows_everything_in_ascii() {
    let expected = [
        "                     1",
        "   1 2 3 4 5 6 7 8 9 0",
        " 4 . # # . . . . . . . 4",
        " 3 # o +(#|O). . . . . 3",
        " 2 . # # . . . . . . . 2",
        " 1 . . . . . . . . . . 1",
        "                     1",
        "   1 2 3 4 5 6 7 8 9 0",
        "P1 [X dot x prisoner # outline + base] captured 1, territory 2, last (4-3)",
        "P2 [O dot o prisoner @ outline ~ base] captured 0, territory 0, komi 0.5, last (5-3)",
        "move 3, P1 to move",
    ];
    assert_eq!(text(&game(), &TextStyle::default()), expected.join("\n"));
}

#[test]
fn a_terminal_gets_the_palette_and_go_gets_its_letters() {
    let style =
        TextStyle { palette: "black,white".parse().unwrap(), colour: true, columns: Columns::Letters };
    let picture = text(&game(), &style);
    assert!(picture.starts_with("   A B C D E F G H J K\n"));
    assert!(
        picture.contains(" 3 \x1b[38;5;16m◆\x1b[0m \x1b[38;5;231m○\x1b[0m") && picture.contains("last (E3)")
    );
    assert_eq!([25, 26, 39, 52].map(column_letters), ["Z", "AA", "AO", "BB"]);
}

#[test]
fn the_state_has_bases_prisoners_and_the_result() {
    let mut game = game();
    game.play(P1, Move::Ground).unwrap();
    let state = serde_json::to_value(state(&game)).unwrap();
    let outline = ["3-4", "4-3", "3-2", "2-2", "1-3", "2-4"];
    assert_eq!(
        state["bases"],
        json!([{"owner": "P1", "area": 2, "points": ["2-3", "3-3"], "prisoners": ["2-3"], "outline": outline}])
    );
    let prisoner = json!({"point": "2-3", "player": "P2", "move": 1, "prisoner": true, "was_prisoner": true, "grounded": true});
    assert_eq!(state["dots"][3], prisoner);
    assert_eq!(
        state["result"],
        json!({"text": "P1+0.5", "winner": "P1", "margin": 0.5, "ending": "grounding"})
    );
    assert_eq!((&state["to_move"], &state["players"][1]["grounding_margin"]), (&json!(null), &json!(-1.5)));
}

#[test]
fn the_drawing_has_bases_hollow_prisoners_rings_numbers_and_heat() {
    let plain = svg(&game(), &SvgStyle::default());
    assert!(plain.contains(r##"<polygon points="88,40 112,64 88,88 64,88 40,64 64,40" fill="#1f5fd6""##));
    assert!(plain.contains(r##"<circle cx="64" cy="64" r="4.6" fill="#fdfcf7" stroke="#d92b2b""##));
    assert_eq!(plain.matches(r#"r="9" fill="none""#).count(), 2);
    let mut values = vec![0.0; 40];
    values[36..].copy_from_slice(&[2.0, -1.0, f32::NAN, 0.0]);
    let style = SvgStyle {
        numbers_after: Some(1),
        heat: Some(Heat { title: "cut".into(), values }),
        ..SvgStyle::default()
    };
    let rich = svg(&game(), &style);
    assert_eq!(
        [rich.matches("<rect").count(), rich.matches("<text").count()],
        [3, plain.matches("<text").count() + 3]
    );
}

#[test]
fn a_name_stays_text() {
    let names = [Some("<b>&\x1b[2J\n\u{202e}".into()), None, None, None];
    let drawing = svg(&game(), &SvgStyle { names, ..SvgStyle::default() });
    assert!(drawing.contains(">P1 &lt;b&gt;&amp;\u{fffd}[2J \u{fffd}: captured 1"), "{drawing}");
}

#[test]
fn an_open_ring_is_drawn_and_counted_as_a_pool() {
    let mut polish = Game::new(game().size(), Rules::POLISH).unwrap();
    polish.set_position(game().setup()).unwrap();
    for (player, x) in [(P2, 2), (P1, 4)] {
        polish.play_closing(player, Point::at(x, 3), &[]).unwrap();
    }
    let picture = svg(&polish, &SvgStyle::default());
    assert!(
        picture.contains("stroke-dasharray") && picture.contains("P1: captured 0, enclosed 1, pool 1, score")
    );
    let pool = &serde_json::to_value(state(&polish)).unwrap()["pools"][0];
    assert_eq!((&pool["points"], &pool["prisoners"]), (&json!(["3-3"]), &json!(["2-3"])));
}
