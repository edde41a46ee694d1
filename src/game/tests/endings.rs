use super::*;
use crate::board::IllegalMove;
use crate::board::Player::{P3, P4};
use crate::game::Ending;

const CROSS: &str = "
    . . . . .
    . X O . .
    . O X . 1
    . . . . .";

const RING: &str = "
    . . . . . .
    . . . X . .
    2 1 X O X .
    . . . X . .
    . . . . . .";

#[test]
fn grounding_from_a_cross_loses_two_dots_and_komi_goes_to_the_second_player() {
    for (komi, first, second) in [(0.0, "P2+2.0", "P1+2.0"), (-2.0, "0", "P1+4.0"), (2.5, "P2+4.5", "P2+0.5")]
    {
        Diagram::each(Rules { komi, ..sport() }, CROSS, |d| {
            assert_eq!([d.grounded(P1), d.grounded(P2)], [first, second])
        });
    }
}

#[test]
fn only_side_steps_join_a_dot_to_the_edge_and_only_the_grounder_pays() {
    let picture = "
        . . . . . .
        . . X . O .
        X X . . O .
        . . . . . .";
    Diagram::each(sport(), picture, |d| assert_eq!([d.grounded(P1), d.grounded(P2)], ["P2+1.0", "P1+2.0"]));
}

#[test]
fn a_loose_base_is_lost_with_its_prisoner_and_a_joined_one_holds_its_ring() {
    Diagram::each(sport(), RING, |d| {
        assert_eq!(d.grounded(P1), "P2+4.0");
        d.put(P1, '1');
        d.put(P1, '2');
        assert_eq!(d.grounded(P1), "P1+1.0");
    });
}

#[test]
fn a_house_joins_nothing_but_an_empty_base_does() {
    for (empty_bases, result) in [(false, "P2+3.0"), (true, "0")] {
        Diagram::each(Rules { empty_bases, ..sport() }, &RING.replace("2 1 X O", "X X X ."), |d| {
            assert_eq!(d.grounded(P1), result)
        });
    }
}

#[test]
fn grounding_and_resigning_end_the_game_until_one_undo() {
    for (action, ending, result) in
        [(Move::Ground, Ending::Grounding(P1), "P2+2.0"), (Move::Resign, Ending::Resignation, "P2+R")]
    {
        Diagram::each(sport(), CROSS, |d| {
            d.game.play(P1, action).unwrap();
            assert_eq!((d.game.ending(), d.game.outcome().to_string()), (Some(ending), result.into()));
            assert_eq!(d.game.play(P2, Move::Dot(d.at('1'))), Err(IllegalMove::GameOver));
            assert_eq!(d.game.moves(), [(P1, action)]);
            d.game.undo();
            assert_eq!((d.game.ending(), d.game.to_move()), (None, P1));
        });
    }
}

#[test]
fn the_game_ends_when_no_playable_point_is_left() {
    let picture = "
        O X X O
        X O . 1
        O X X O";
    Diagram::each(sport(), picture, |d| {
        d.put(P1, '1');
        assert_eq!(
            (d.game.ending(), d.game.outcome().to_string()),
            (Some(Ending::FullBoard), "P1+1.0".into())
        );
    });
}

#[test]
fn passes_end_the_game_only_when_all_pass_in_a_row() {
    Diagram::each(sport(), CROSS, |d| assert_eq!(d.game.play(P1, Move::Pass), Err(IllegalMove::NoPassing)));
    for rules in [Rules { grounding: false, ..sport() }, for_players(3), for_players(4)] {
        Diagram::each(rules, CROSS, |d| {
            d.game.play(P2, Move::Pass).unwrap();
            d.game.play(P2, Move::Pass).unwrap();
            d.put(P1, '1');
            for player in rules.seats() {
                assert_eq!(d.game.ending(), None);
                d.game.play(player, Move::Pass).unwrap();
            }
            assert_eq!((d.game.ending(), d.game.outcome().to_string()), (Some(Ending::Passes), "0".into()));
        });
    }
}

#[test]
fn of_many_players_the_leader_wins_by_the_margin_over_the_runner_up() {
    let picture = "
        . A A A . . O .
        A X X V A O X O
        . A A A . . O .";
    Diagram::each(for_players(4), picture, |d| {
        assert_eq!(d.game.outcome().to_string(), "P3+2.0");
        d.game.play(P3, Move::Resign).unwrap();
        assert_eq!((d.game.is_over(), d.game.outcome().to_string()), (false, "P2+1.0".into()));
        d.game.play(P1, Move::Resign).unwrap();
        d.game.play(P2, Move::Resign).unwrap();
        assert_eq!((d.game.outcome().winner, d.game.outcome().to_string()), (Some(P4), "P4+R".into()));
    });
}
