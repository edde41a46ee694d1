//! What reading costs on crowded fields, in counted steps.

use std::cell::Cell;

use super::{Reading, SURVEY_STEPS, Survey};
use crate::ai::analysers::{counter, house};
use crate::ai::{Facts, Position};
use crate::bench::crowded::{ladders_and_captures, periodic, winding};
use crate::board::{Board, Player, Rules, Scoring, Size};

/// More than the largest piece of work that is begun with one step left.
const OVERDRAFT: usize = 20_000;

/// Fields of every kind and under all rules, with a name for failures.
fn crowded_boards(seeds: u64) -> impl Iterator<Item = (String, Board)> {
    let sizes = [Size::default(), Size::new(52, 52).unwrap()];
    (0..seeds).flat_map(move |seed| {
        sizes.map(|size| {
            let (mut random, mut rules) = (fastrand::Rng::with_seed(seed), Rules::default());
            if seed > 0 {
                (rules.players, rules.empty_bases) = (random.usize(1..=4).max(2), random.usize(..8) == 0);
                rules.scoring = if random.bool() { Scoring::Dots } else { Scoring::Territory };
            }
            let dots = match seed {
                0 => ladders_and_captures(size),
                _ if seed % 4 == 0 => winding(size, &mut random),
                _ => periodic(size, rules.players, &mut random),
            };
            let mut board = Board::new(size, rules);
            // A record may leave live dots inside contours, which makes every move dear.
            if seed % 5 == 3 { board.play_written(dots, &[]) } else { board.set_up(&dots) }.unwrap();
            (format!("seed {seed} on {size}"), board)
        })
    })
}

fn surveyed(board: &mut Board) -> Survey {
    let mut survey = Survey::default();
    survey.update(board, Player::P1);
    survey
}

#[test]
fn the_survey_and_the_analysers_keep_to_their_budgets() {
    let (limits, mut most) = ([SURVEY_STEPS, counter::STEPS, house::STEPS], [0; 3]);
    for (name, mut board) in crowded_boards(40) {
        let before = board.clone();
        let survey = surveyed(&mut board);
        assert!(board.is_same_position(&before), "{name}");
        assert!(survey.spots.iter().all(|spot| !board.is_suicide(Player::P1, spot.point)), "{name}");
        let position =
            Position { board: &board, player: Player::P1, last_dot: None, is_root: true, survey: &survey };
        let mut facts = Facts { list: Vec::new(), features: 0..2 };
        let rescues = counter::report_rescues(&position, &mut facts);
        let spent = [survey.budget.spent(), rescues, house::report_houses(&position, &mut facts)];
        for ((spent, limit), most) in spent.into_iter().zip(limits).zip(&mut most) {
            assert!(spent <= limit + OVERDRAFT, "{name}: {spent} steps of {limit}");
            *most = spent.max(*most);
        }
    }
    assert!(
        most.iter().zip(limits).all(|(&most, limit)| most >= limit),
        "a budget was never reached: {most:?}"
    );
}

#[test]
fn where_a_budget_ends_does_not_depend_on_earlier_surveys() {
    let findings = |survey: &Survey| {
        let fronts = survey.defences.iter().chain([&survey.attack]);
        let fronts: Vec<_> = fronts.map(|front| (&front.rings, front.captures.len())).collect();
        format!("{} {fronts:?}", survey.budget.spent())
    };
    for (name, mut board) in crowded_boards(12) {
        let mut survey = surveyed(&mut board);
        let Some(spot) = survey.spots.get(survey.spots.len() / 2) else { continue };
        board.place(Player::P1, spot.point);
        survey.update(&mut board, Player::P1);
        assert!(findings(&survey) == findings(&surveyed(&mut board)), "{name}");
    }
}

#[test]
fn a_search_for_combinations_asks_often_whether_to_stop_and_stops_at_once() {
    const POLLS: usize = 8;
    let mut interrupted = 0;
    for (name, mut board) in crowded_boards(24) {
        let (before, polls) = (board.clone(), Cell::new(0));
        let mut survey = surveyed(&mut board);
        let start = survey.budget.spent();
        let is_interrupted = || polls.replace(polls.get() + 1) + 1 >= POLLS;
        let reading = survey.find_combination(&mut board, 1, usize::MAX, &is_interrupted);
        let spent = survey.budget.spent() - start;
        assert!(spent <= polls.get() * 2 * OVERDRAFT, "{name}: {spent} steps, {} polls", polls.get());
        assert!(polls.get() <= POLLS && board.is_same_position(&before), "{name}");
        if polls.get() == POLLS {
            assert!(matches!(reading, Reading::Unfinished), "{name}");
            interrupted += 1;
        }
    }
    assert!(interrupted >= 5, "{interrupted}");
}

#[test]
fn a_search_of_few_positions_takes_few_steps() {
    for (name, mut board) in crowded_boards(12) {
        let mut survey = surveyed(&mut board);
        let start = survey.budget.spent();
        survey.find_combination(&mut board, 1, 10, &|| false);
        assert!(survey.budget.spent() - start <= SURVEY_STEPS, "{name}");
    }
}
