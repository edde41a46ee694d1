use super::*;
use crate::ai::diagram;
use crate::board::{Rules, SIDES, Size};

fn surveyed(board: &mut Board) -> Survey {
    let mut survey = Survey::default();
    survey.update(board, Player::P1);
    survey
}

/// Whether some `more` dots from `free` complete `wall` to a ring round `anchor`.
fn can_enclose(board: &Board, wall: PointSet, free: &[Point], more: usize, anchor: Point) -> bool {
    if more == 0 {
        return board.enclosed_by(&wall).contains(anchor);
    }
    (0..free.len())
        .any(|i| can_enclose(board, wall | PointSet::of(free[i]), &free[i + 1..], more - 1, anchor))
}

#[test]
fn a_ring_encloses_its_dots_and_no_narrower_one_does() {
    let mut widths_seen = [0; 7];
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut board = Board::new(Size::new(8, 7).unwrap(), Rules::default());
        for turn in 0..random.usize(10..45) {
            let point = Point::at(random.usize(1..=8), random.usize(1..=7));
            board.play(Player::ALL[turn % 2], point).ok();
        }
        let survey = surveyed(&mut board);
        let (wall, free) = (*board.held_by(Player::P1), board.free().iter().collect::<Vec<_>>());
        for group in &survey.attack.groups {
            let ring = survey.attack.ring_of(group);
            let width = ring.map_or(ring::MAX_GATES + 1, |ring| ring.gates().len());
            assert!(!can_enclose(&board, wall, &free, (width - 1).min(3), group.anchor), "seed {seed}");
            if let Some(ring) = ring {
                let enclosed = board.enclosed_by(&(wall | ring.gates().iter().copied().collect()));
                let inside = PointSet::of(group.anchor).flooded(&enclosed) & board.dots();
                assert_eq!(inside.len(), usize::from(ring.dots), "seed {seed}");
                widths_seen[width] += 1;
            }
        }
    }
    assert!(widths_seen[1..=5].iter().all(|&count| count > 0), "{widths_seen:?}");
}

/// Dots of both colours at random, on the middle of a field.
fn scatter(board: &mut Board, dots: usize, random: &mut fastrand::Rng) {
    for turn in 0..dots {
        board.play(Player::ALL[turn % 2], Point::at(random.usize(3..=10), random.usize(3..=10))).ok();
    }
}

#[test]
fn remembered_rings_are_those_that_a_fresh_survey_finds() {
    let rings = |survey: &Survey| format!("{:?}", [&survey.attack.rings, &survey.defences[0].rings]);
    let (mut survey, mut random) = (Survey::default(), fastrand::Rng::with_seed(1));
    for round in 0..30 {
        let rules = Rules { players: 2 + round % 2, ..Rules::default() };
        let mut board = Board::new(Size::new(10 + round % 3, 11).unwrap(), rules);
        for step in 0..60 {
            (0..random.usize(..3)).for_each(|_| board.undo());
            scatter(&mut board, random.usize(..7), &mut random);
            survey.update(&mut board, Player::P1);
            assert_eq!(rings(&survey), rings(&surveyed(&mut board)), "round {round}, step {step}");
        }
    }
}

#[test]
fn open_country_changes_no_ring() {
    let (mut survey, mut finder, mut random) =
        (Survey::default(), RingFinder::default(), fastrand::Rng::with_seed(2));
    let mut widths_seen = [0; ring::MAX_GATES + 1];
    for round in 0..12 {
        let mut board = Board::new(Size::new(22, 18).unwrap(), Rules::default());
        for step in 0..100 {
            // The attacker's dots are few, and close the ways to the edge one by one.
            let (player, margin) = if step % 4 == 0 { (Player::P1, round % 6) } else { (Player::P2, 4) };
            let point =
                Point::at(random.usize(1 + margin..=22 - margin), random.usize(1 + margin..=18 - margin));
            board.play(player, point).ok();
            survey.update(&mut board, Player::P1);
            for group in &survey.attack.groups {
                let plain =
                    finder.find(&board, Player::P1, &survey.attack.distance, group.anchor, ring::MAX_GATES);
                let outline = |ring: &Ring| (ring.gates().to_vec(), ring.dots);
                assert_eq!(
                    survey.attack.ring_of(group).map(outline),
                    plain.as_ref().map(outline),
                    "round {round}, step {step}"
                );
                plain.inspect(|ring| widths_seen[ring.gates().len()] += 1);
            }
        }
    }
    assert!(widths_seen[2..].iter().all(|&count| count > 0), "{widths_seen:?}");
}

#[test]
fn what_was_wide_before_some_moves_changes_no_ring_after_them() {
    let (mut finder, mut random) = (RingFinder::default(), fastrand::Rng::with_seed(3));
    let (mut rings, mut steps) = (0, [0; 2]);
    for round in 0..150 {
        let mut board = Board::new(Size::new(14, 14).unwrap(), Rules::default());
        scatter(&mut board, random.usize(4..50), &mut random);
        let Survey { attack, recalls, .. } = surveyed(&mut board);
        for attacks in 1..=5 {
            scatter(&mut board, 2, &mut random);
            for dot in board.held_by(Player::P2).iter() {
                let outline = |ring: Ring| (ring.gates().to_vec(), ring.dots);
                let plain = finder.find(&board, Player::P1, &attack.distance, dot, 2).map(outline);
                steps[0] += finder.steps();
                let (open, wide) = (recalls[0].open_country(2 + attacks), attack.wider_than(2 + attacks));
                let horizon = ring::Horizon { open, wide: Some(wide), dead_end: None };
                let found = finder.find_short_of(horizon, &board, Player::P1, &attack.distance, dot, 2);
                steps[1] += finder.steps();
                assert_eq!(found.map(outline), plain, "round {round}, {attacks} attacks, {dot}");
                rings += usize::from(plain.is_some());
            }
        }
    }
    assert!(rings > 500 && 5 * steps[1] < 4 * steps[0], "{rings} rings in {steps:?} steps");
}

#[test]
fn a_distance_is_that_of_the_nearest_neighbour_and_one_more_for_a_free_point() {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut board = Board::new(Size::new(10 + seed as usize % 4, 11).unwrap(), Rules::default());
        scatter(&mut board, 3 * seed as usize, &mut random);
        let mut expected = crate::ai::grid::Grid::filled(u8::MAX);
        let open = PointSet::field(board.size()) - *board.held_by(Player::P1);
        for point in (0..open.len()).flat_map(|_| open.iter()) {
            let nearest = SIDES.iter().map(|&side| expected[point.step(side)]).min().unwrap();
            let beyond = if board.inner().contains(point) { nearest } else { 0 };
            expected[point] = beyond.saturating_add(board.is_free(point).into());
        }
        let distance = surveyed(&mut board).attack.distance;
        assert!(board.size().points().all(|point| distance[point] == expected[point]), "seed {seed}");
    }
}

#[test]
fn a_combination_is_a_legal_line_that_wins_dots() {
    let lead = |board: &Board| board.margin(Player::P1);
    let mut kinds_seen = [0; 2];
    for seed in 0..150 {
        let mut board = Board::new(Size::new(12, 12).unwrap(), Rules::default());
        scatter(&mut board, 30, &mut fastrand::Rng::with_seed(seed));
        let before = board.clone();
        let reading = surveyed(&mut board).find_combination(&mut board, 1, 2000, &|| false);
        assert!(board.is_same_position(&before), "seed {seed}");
        if let Reading::Found(Combination { line, is_trap, gain, .. }) = reading {
            if let Reading::Found(larger) =
                surveyed(&mut board).find_combination(&mut board, gain + 1, 200, &|| false)
            {
                assert!(larger.gain > gain, "seed {seed}");
            }
            for (turn, &point) in line.iter().enumerate() {
                board.play(Player::ALL[turn % 2], point).unwrap();
            }
            assert!(gain > 0 && lead(&board) - lead(&before) == f32::from(gain), "seed {seed}");
            kinds_seen[usize::from(is_trap)] += 1;
        }
    }
    assert!(kinds_seen.iter().all(|&count| count >= 3), "{kinds_seen:?}");
}

#[test]
fn a_ladder_is_won_only_if_it_runs_into_the_attackers_dots() {
    let ladder = |far_row: &str| {
        let rows = [
            "..........",
            "..X.......",
            ".XO.......",
            ".X........",
            "..........",
            "..........",
            far_row,
            far_row,
        ];
        let survey = surveyed(&mut diagram::game(&rows).board().clone());
        survey.attack.ring_of(survey.attack.group_at(Point::at(3, 6)).unwrap()).unwrap().ladder
    };
    assert_eq!(ladder(".........."), None);
    assert_eq!(ladder("....XXXXXX"), Some(Point::at(4, 6)));
}

#[test]
fn a_capture_that_earns_a_turn_closes_the_other_gate_too() {
    let ladder = |extra_turn| {
        let game = diagram::game(&["..XOX..", ".XO.OX.", "....X..", ".......", "......."]);
        let mut board = Board::new(game.size(), Rules { extra_turn, ..Rules::default() });
        game.setup().iter().for_each(|&(player, point)| _ = board.place(player, point));
        let survey = surveyed(&mut board);
        survey.attack.ring_of(survey.attack.group_at(Point::at(3, 4)).unwrap()).unwrap().ladder
    };
    assert_eq!([false, true].map(ladder), [None, Some(Point::at(4, 4))]);
}

#[test]
fn a_group_that_can_capture_its_way_out_is_not_hopeless() {
    let hopeless = |top: &str, second: &str| {
        let rows = [top, second, ".XOX..", ".X.X..", ".X.X..", "......"];
        let survey = surveyed(&mut diagram::game(&rows).board().clone());
        survey.attack.ring_of(survey.attack.group_at(Point::at(3, 4)).unwrap()).unwrap().hopeless
    };
    assert!(hopeless("......", "..X..."));
    assert!(!hopeless("..O...", ".OX..."));
}

#[test]
fn the_most_open_point_of_an_empty_field_is_its_centre() {
    let centre =
        |width, height| most_open_point(&Board::new(Size::new(width, height).unwrap(), Rules::default()));
    assert_eq!(centre(39, 32), Some(Point::at(20, 16)));
    assert_eq!(centre(5, 5), Some(Point::at(3, 3)));
    assert_eq!(centre(2, 2), Some(Point::at(1, 1)));
}
