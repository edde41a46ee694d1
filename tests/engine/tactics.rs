//! Positions with one right answer, under every reflection and for both colours.

use tochki::{Game, Move, Player, Point, Rules, Scoring};

use crate::{diagram, engine, think, visits};

/// Checks that each of `levels` plays one of the points marked `*` for `X`.
fn assert_plays(rows: &[&str], rules: Rules, levels: &[u8]) {
    assert_plays_within(150, rows, rules, levels);
}

fn assert_plays_within(budget: u64, rows: &[&str], rules: Rules, levels: &[u8]) {
    let plain = diagram(rows, rules);
    let size = plain.size();
    let marked = |(mark, point): (char, Point)| (mark == '*').then_some(point);
    let answers: Vec<_> = rows.concat().chars().zip(size.points()).filter_map(marked).collect();
    for turn in 0..4 {
        let reflect = |point: Point| {
            let x = if turn & 1 == 0 { point.x() } else { size.width() + 1 - point.x() };
            let y = if turn & 2 == 0 { point.y() } else { size.height() + 1 - point.y() };
            Point::new(x, y).unwrap()
        };
        let colour = |player: Player| Player::ALL[(player.index() + turn) % 2];
        let mut game = Game::new(size, rules).unwrap();
        game.set_position(
            &plain.setup().iter().map(|&(p, point)| (colour(p), reflect(point))).collect::<Vec<_>>(),
        )
        .unwrap();
        for &level in levels {
            let chosen = think(&mut engine(level, 0), &game, colour(Player::P1), &visits(budget)).chosen;
            assert!(
                answers.iter().any(|&answer| chosen == Move::Dot(reflect(answer))),
                "level {level}, turn {turn}: {chosen}"
            );
        }
    }
}

#[test]
fn captures_a_group_that_could_get_away() {
    let rows = ["........", "...XX...", "..XOO*..", "...XX.O.", "........", "........"];
    assert_plays(&rows, Rules::default(), &[1, 2, 5]);
}

#[test]
fn saves_a_group_from_capture() {
    let rows = ["........", "...OO...", "..OXX*X.", "...OO...", "........", "........"];
    assert_plays(&rows, Rules::default(), &[1, 2, 5]);
}

#[test]
fn sets_a_trap_that_no_threat_would_spring() {
    let open = "............";
    let fight =
        ["......XO....", ".....XO.....", "....X.X.....", ".....O......", "....XO*.....", ".....X......"];
    assert_plays_within(400, &[&[open; 4][..], &fight, &[open; 4]].concat(), Rules::default(), &[5]);
}

#[test]
fn closes_a_house_where_land_counts() {
    let mut rules = Rules::default();
    rules.scoring = Scoring::Territory;
    let rows = |middle| ["..XXX...", ".X...X.O", middle, ".X...X.O", "..XXX..."];
    assert_plays(&rows(".X..***."), rules, &[1]);
    assert_plays(&rows(".X...**."), rules, &[5]);
}

#[test]
fn grounds_as_soon_as_that_wins() {
    let game = diagram(&["..X.....", "..X..O..", ".XOX....", "..X...O.", "........"], Rules::default());
    for level in 1..=5 {
        let analysis = think(&mut engine(level, 0), &game, Player::P1, &visits(50));
        assert_eq!((analysis.chosen, analysis.win_rate), (Move::Ground, 1.0), "level {level}");
    }
}

#[test]
fn opens_in_the_centre_and_never_draws_an_unplayed_game() {
    for level in [1, 5] {
        let mut game = Game::new("11x9".parse().unwrap(), Rules::default()).unwrap();
        let first = think(&mut engine(level, 0), &game, Player::P1, &visits(50)).chosen;
        assert_eq!(first, Move::Dot(Point::new(6, 5).unwrap()));
        game.play(Player::P1, first).unwrap();
        assert!(think(&mut engine(level, 0), &game, Player::P2, &visits(50)).chosen.point().is_some());
    }
}
