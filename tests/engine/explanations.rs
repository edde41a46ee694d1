//! Explanations are the real arithmetic, and say what is on the field.

use tochki::{Player, Point, Rules, Stop};

use crate::{cross, diagram, engine, think, visits};

#[test]
fn the_shares_are_the_layers_and_add_up_to_the_score() {
    let mut game = cross("14x14");
    for level in [1, 2, 5].repeat(5) {
        let (mut engine, player) = (engine(level, 0), game.to_move());
        let explanations = engine.explain(&game, player, None, &visits(40), &Stop::default()).unwrap();
        for explanation in &explanations {
            let place = game.size().index(explanation.point);
            let mut sum = 0.0;
            for share in explanation.shares.iter().filter(|share| share.analyser != "forecast") {
                assert!(
                    (engine.layer(&game, player, &share.analyser).unwrap()[place] - share.score).abs() < 1e-4
                );
                sum += share.score;
            }
            assert!((engine.layer(&game, player, "total").unwrap()[place] - sum).abs() < 1e-3);
            assert!(
                (explanation.shares.iter().map(|share| share.score).sum::<f32>() - explanation.score).abs()
                    < 1e-4
            );
            assert_eq!(explanation.line.is_empty(), level < 3);
        }
        let chosen = think(&mut engine, &game, player, &visits(40)).chosen;
        assert_eq!(chosen.point(), Some(explanations[0].point));
        game.play(player, chosen).unwrap();
    }
}

#[test]
fn a_ladder_is_named_with_its_dots() {
    let rows = [
        "..........",
        "..O.......",
        ".OX.......",
        ".O........",
        "..........",
        "..........",
        "....OOOOOO",
        "....OOOOOO",
    ];
    let (game, point) = (diagram(&rows, Rules::default()), Point::new(4, 6));
    let explanation =
        engine(1, 0).explain(&game, Player::P1, point, &visits(1), &Stop::default()).unwrap().remove(0);
    let ladder = explanation.shares.iter().find(|share| share.analyser == "ladder").unwrap();
    assert_eq!(ladder.reasons, ["saves 1 dot from a ladder"]);
    assert_eq!(ladder.dots, [Point::new(3, 6).unwrap()]);
}

#[test]
fn an_analyser_can_be_switched_off_and_reweighted() {
    let (game, mut engine) = (cross("14x14"), engine(1, 0));
    let layer = engine.layer(&game, Player::P1, "build").unwrap();
    assert!(layer.iter().any(|&score| score != 0.0));
    engine.set_analyser("build", None, Some(2.0)).unwrap();
    assert_eq!(
        engine.layer(&game, Player::P1, "build").unwrap(),
        layer.iter().map(|score| 2.0 * score).collect::<Vec<_>>()
    );
    engine.set_analyser("build", Some(false), None).unwrap();
    assert!(engine.layer(&game, Player::P1, "build").unwrap().iter().all(|&score| score == 0.0));
    assert!(engine.set_analyser("build", None, Some(f32::NAN)).is_err());
}

#[test]
fn a_rescue_that_fails_is_not_called_one() {
    let rows = ["........", "..O.....", ".OX.....", ".O......", "..OOOO..", "........"];
    let game = diagram(&rows, Rules::default());
    let reasons = |x, y| {
        let explanations =
            engine(1, 0).explain(&game, Player::P1, Point::new(x, y), &visits(1), &Stop::default());
        explanations.unwrap().remove(0).shares.into_iter().flat_map(|share| share.reasons).collect::<Vec<_>>()
    };
    assert!(reasons(4, 4).contains(&"saves 1 dot from a ladder".into()));
    assert!(reasons(3, 3).contains(&"tries to save 1 dot from a ladder".into()));
}

#[test]
fn vision_is_off_at_level_one_and_counts_half_at_level_two() {
    let [off, half, whole] =
        [1, 2, 3].map(|level| engine(level, 0).layer(&cross("9x9"), Player::P1, "vision").unwrap());
    assert!(off.iter().all(|&score| score == 0.0) && whole.iter().any(|&score| score > 0.5));
    assert_eq!(Vec::from_iter(half.iter().map(|score| 2.0 * score)), whole);
}
