//! What the coach says of positions from self-play, against what happens on the field.

use std::collections::BTreeMap;

use tochki::{Fate, Game, GroupStatus, Move, ReasonKind, Rules, Start, Stop};

use crate::{engine, replay, visits};

const PLAYING_VISITS: u64 = 24;
/// A game goes on for so many moves after it could be won by grounding, so that its fights end.
const AFTERMATH: usize = 80;
const LEAST_DOTS: usize = 5;

#[derive(Debug, Default)]
struct Tally {
    positions: usize,
    /// Those with a reason that can be checked, and those with one about a capture or a grounding.
    concrete: usize,
    tactical: usize,
    claims: BTreeMap<ReasonKind, usize>,
    /// For each verdict: the groups that ended captured, grounded, and neither.
    ends: BTreeMap<Fate, [usize; 3]>,
}

/// The moves up to the one at which grounding wins, and the game after its aftermath.
fn self_play(size: &str, seed: u64) -> (Vec<Game>, Game) {
    let mut game =
        Game::from_start(size.parse().unwrap(), Rules::default(), Start::RandomCrosses(seed)).unwrap();
    let (mut engine, mut positions, mut aftermath) = (engine(seed), Vec::new(), 0);
    while aftermath < AFTERMATH && !game.is_over() {
        let player = game.to_move();
        if aftermath > 0 || game.board().grounding_margin(player) > 0.0 {
            aftermath += 1;
        } else {
            positions.push(game.clone());
        }
        let limits = visits(PLAYING_VISITS).with_avoid(vec![Move::Ground]);
        game.play(
            player,
            engine.think(&game, player, &limits, &Stop::default(), &mut |_| {}).unwrap().chosen,
        )
        .unwrap();
    }
    (positions, game)
}

impl Tally {
    fn of(size: &str, games: u64, positions_each: usize, asking_visits: u64) -> Self {
        let (mut tally, limits, stop) = (Self::default(), visits(asking_visits), Stop::default());
        for seed in 0..games {
            let (positions, end) = self_play(size, seed);
            for part in 0..positions_each {
                let game = &positions[(2 * part + 1) * positions.len() / (2 * positions_each)];
                let why = engine(seed).why(game, game.to_move(), None, &limits, &stop).unwrap();
                let mut kinds = Vec::new();
                for reason in &why.reasons {
                    let Some(is_true) = replay::is_true(game, reason) else { continue };
                    assert!(is_true, "game {seed}, after move {}: {reason:?}", game.moves().len());
                    kinds.push(reason.kind);
                    *tally.claims.entry(reason.kind).or_default() += 1;
                }
                tally.positions += 1;
                tally.concrete += usize::from(!kinds.is_empty());
                tally.tactical += usize::from(kinds.iter().any(|&kind| kind <= ReasonKind::Grounds));
                let groups = engine(seed).status(game, None, &limits, &stop).unwrap();
                groups.iter().for_each(|group| tally.follow(game, group, &end));
            }
            println!("{tally:?}");
        }
        tally
    }

    fn follow(&mut self, game: &Game, group: &GroupStatus, end: &Game) {
        if let Some(kill) = group.kill.as_ref().filter(|kill| kill.is_read) {
            let killed = replay::played(game, &kill.line).unwrap();
            assert!(group.dots.iter().all(|&dot| killed.board().is_prisoner(dot)), "{group:?}");
        }
        let (board, dot) = (end.board(), group.dots[0]);
        let how = if board.is_prisoner(dot) { 0 } else { 2 - usize::from(board.is_grounded(dot)) };
        assert!(group.fate != Fate::Grounded || how == 1, "{group:?}");
        self.ends.entry(group.fate).or_default()[how] += usize::from(group.dots.len() >= LEAST_DOTS);
    }
}

#[test]
fn most_moves_get_a_concrete_reason_and_none_is_false() {
    let tally = Tally::of("20x20", 2, 15, 30);
    assert!(3 * tally.concrete >= 2 * tally.positions && tally.claims.len() >= 6, "{tally:?}");
}

#[test]
#[ignore = "takes minutes in a release build"]
fn five_hundred_positions_on_the_standard_field() {
    let tally = Tally::of("39x32", 25, 20, 150);
    let (safe, lost) = (tally.ends[&Fate::Safe], tally.ends[&Fate::Lost]);
    let (right, all) = (safe[1] + safe[2] + lost[0], safe.iter().chain(&lost).sum::<usize>());
    println!("{right} of the {all} groups called safe or lost ended so");
    assert!(100 * tally.concrete >= 80 * tally.positions && 100 * right >= 95 * all);
}
