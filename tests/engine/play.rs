//! Whole games.

use tochki::{Game, Move, Player, Rules, Scoring, Size};

use crate::{cross, engine, think, visits};

#[test]
fn level_one_beats_a_random_player_every_time() {
    for seed in 0..100 {
        let (mut random, mut engine) = (fastrand::Rng::with_seed(seed), engine(1, seed));
        let (mut game, me) = (
            Game::new(Size::new(20, 20).unwrap(), Rules::default()).unwrap(),
            Player::ALL[seed as usize % 2],
        );
        while !game.is_over() {
            let player = game.to_move();
            let action = if player == me {
                think(&mut engine, &game, me, &visits(1)).chosen
            } else {
                Move::Dot(random.choice(game.board().legal_points(player).collect::<Vec<_>>()).unwrap())
            };
            game.play(player, action).unwrap();
        }
        assert_eq!(game.outcome().winner, Some(me), "seed {seed}");
    }
}

/// `TOCHKI_SOAK_GAMES` sets the number of games, and above the default lets them be of every size.
#[test]
fn every_rule_option_and_player_count_is_played_to_the_end_without_a_suicide() {
    let asked = std::env::var("TOCHKI_SOAK_GAMES").ok().map(|games| games.parse().unwrap());
    let (games, longest_side) = asked.map_or((60, 9), |games| (games, Size::MAX_SIDE));
    for seed in 0..games {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut rules = Rules::default();
        rules.players = [2, 2, 3, 4][random.usize(..4)];
        (rules.suicide, rules.empty_bases, rules.extra_turn) = (random.bool(), random.bool(), random.bool());
        rules.grounding = random.bool();
        rules.scoring = if random.u8(..4) == 0 { Scoring::Territory } else { Scoring::Dots };
        rules.komi =
            if rules.players == 2 && random.u8(..4) == 0 { random.i8(-5..=5) as f32 / 2.0 } else { 0.0 };
        let size = Size::new(random.usize(2..=longest_side), random.usize(2..=longest_side)).unwrap();
        let mut game = Game::new(size, rules).unwrap();
        let mut engines = Player::ALL.map(|_| engine(random.u8(1..=5), seed));
        engines[1].settings_mut().strength = Some(random.u8(..=100));
        while !game.is_over() {
            let player = game.to_move();
            let analysis = think(&mut engines[player.index()], &game, player, &visits(5).with_variety(seed));
            assert!((0.0..=1.0).contains(&analysis.win_rate) && analysis.lead.is_finite(), "seed {seed}");
            assert!(analysis.ownership.iter().all(|owner| owner.abs() <= 1.0), "seed {seed}");
            assert!(
                !analysis.chosen.point().is_some_and(|point| game.board().is_suicide(player, point)),
                "seed {seed}"
            );
            game.play(player, analysis.chosen).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
            assert!(game.moves().len() < 4 * size.area() + 8, "seed {seed} does not end");
        }
    }
}

#[test]
fn one_seed_gives_one_game() {
    let play = |level, seed| {
        let (mut game, mut engine) = (cross("12x12"), engine(level, seed));
        while !game.is_over() && game.moves().len() < 24 {
            game.play(game.to_move(), think(&mut engine, &game, game.to_move(), &visits(20)).chosen).unwrap();
        }
        game.moves().to_vec()
    };
    for level in [1, 5] {
        assert_eq!(play(level, 7), play(level, 7));
        assert!((0..6).any(|seed| play(level, seed) != play(level, 7)), "level {level}");
    }
}
