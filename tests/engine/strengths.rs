//! Weak strengths, and varied play.

use std::collections::HashSet;

use tochki::{Engine, Game, Move, Player, Rules, Settings};

use crate::{cross, diagram, engine, think, visits};

const IN_DANGER: [&str; 6] = ["........", "...OO...", "..OXX.X.", "...OO...", "........", "........"];

fn at(strength: u8) -> Engine {
    Engine::new(Settings::default().with_strength(Some(strength)))
}

/// The moves of `X` under 40 seeds.
fn choices(engine: &Engine, game: &Game) -> Vec<Move> {
    (0..40)
        .map(|seed| think(&mut engine.clone(), game, Player::P1, &visits(8).with_variety(seed)).chosen)
        .collect()
}

#[test]
fn a_beginner_sometimes_overlooks_a_rescue_but_stays_near_the_fight() {
    let (game, rescue) = (diagram(&IN_DANGER, Rules::default()), "6-4".parse().unwrap());
    let rescues = |strength| choices(&at(strength), &game).iter().filter(|&&action| action == rescue).count();
    assert!((1..36).contains(&rescues(0)), "{}", rescues(0));
    assert!(rescues(30) > rescues(0));
    assert_eq!(rescues(90), 40);

    let game = cross("39x32");
    for point in choices(&at(0), &game).iter().map(|action| action.point().unwrap()) {
        assert!(point.x().abs_diff(20) <= 4 && point.y().abs_diff(16) <= 4, "{point}");
    }
}

#[test]
fn variety_spreads_the_opening_and_leaves_the_analysis_alone() {
    let game = cross("20x20");
    for level in [1, 3, 5] {
        let moves: HashSet<_> = choices(&engine(level, 0), &game).into_iter().collect();
        assert!(moves.len() > 1, "level {level}");
        let plain = think(&mut engine(level, 0), &game, Player::P1, &visits(8));
        assert_eq!(plain.chosen, plain.candidates[0].action);
    }
}

#[test]
fn variety_never_costs_a_rescue() {
    let game = diagram(&IN_DANGER, Rules::default());
    for level in [1, 3, 5] {
        assert_eq!(choices(&engine(level, 0), &game), ["6-4".parse().unwrap(); 40], "level {level}");
    }
}

#[test]
fn variety_never_passes_over_a_win_at_once() {
    let mut rules = Rules::POLISH;
    rules.instant_win = 1;
    let game = diagram(&[".......", "..XX...", ".XO.X..", "...X...", "......."], rules);
    assert_eq!(choices(&engine(5, 0), &game), ["3-2".parse().unwrap(); 40]);
}

#[test]
fn forty_points_of_strength_win_most_games() {
    for weaker in [0, 25] {
        let mut wins = 0;
        for seed in 0..10 {
            let (mut game, stronger) = (cross("12x12"), Player::ALL[seed as usize % 2]);
            while !game.is_over() {
                let player = game.to_move();
                let mut engine = at(if player == stronger { weaker + 40 } else { weaker });
                game.play(player, think(&mut engine, &game, player, &visits(4).with_variety(seed)).chosen)
                    .unwrap();
            }
            wins += usize::from(game.outcome().winner == Some(stronger));
        }
        assert!(wins >= 7, "{wins} against {weaker}");
    }
}
