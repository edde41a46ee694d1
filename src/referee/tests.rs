use super::*;
use crate::Player::{P1, P2, P3};
use crate::{Clock, Coded, Ending, Overtime, Point, Rules, Size};

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

fn dot(x: usize, y: usize) -> Move {
    Move::Dot(Point::at(x, y))
}

fn referee(players: usize, control: TimeControl) -> Referee {
    let game = Game::new(Size::new(5, 5).unwrap(), Rules { players, ..Rules::default() }).unwrap();
    Referee::new(game, |_| control, seconds(1))
}

fn fischer() -> TimeControl {
    TimeControl::Clock(Clock::new(seconds(10), Overtime::Increment(seconds(2))))
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut referee = referee(2, fischer());
    assert_eq!(referee.play(P2, dot(1, 1), seconds(1)).unwrap_err().to_string(), "it is the turn of P1");
    referee.play(P1, dot(1, 1), seconds(1)).unwrap();
    assert_eq!(referee.play(P2, dot(1, 1), seconds(1)).unwrap_err().code(), "occupied");
    assert_eq!((referee.turns().len(), referee.time_left(P2)), (1, fischer()));
}

#[test]
fn a_move_within_the_margin_stands_and_a_later_one_loses() {
    let mut referee = referee(2, TimeControl::PerMove(seconds(3)));
    assert_eq!(referee.play(P1, dot(1, 1), seconds(4)).unwrap().forfeit, None);
    assert_eq!(referee.play(P2, dot(2, 2), seconds(5)).unwrap().forfeit, Some(Forfeit::Time));
    assert_eq!(referee.outcome().to_string(), "P1+T");
    assert_eq!(referee.game().board().dot(Point::at(2, 2)), None);
    assert_eq!(referee.play(P1, dot(3, 3), seconds(0)).unwrap_err().code(), "game-over");
}

#[test]
fn among_three_the_others_play_on_after_a_forfeit() {
    let mut referee = referee(3, TimeControl::Unlimited);
    referee.forfeit(P1, Forfeit::Crash, seconds(0)).unwrap();
    assert_eq!((referee.to_move(), referee.final_forfeit()), (Some(P2), None));
    referee.play(P3, Move::Resign, seconds(0)).unwrap();
    assert_eq!(referee.outcome(), Outcome::declared(Some(P2), Ending::Resignation));
}

#[test]
fn replaying_rebuilds_the_clocks_and_undoing_gives_the_time_back() {
    let mut first = referee(2, fischer());
    first.play(P1, dot(1, 1), seconds(7)).unwrap();
    first.play(P2, dot(2, 2), seconds(11)).unwrap();
    first.play(P1, dot(3, 3), seconds(7)).unwrap();
    let mut second = referee(2, fischer());
    for turn in first.turns() {
        second.replay(turn.clone()).unwrap();
    }
    let left = |referee: &Referee| [P1, P2].map(|player| referee.time_left(player).available().unwrap());
    assert_eq!((left(&second), second.outcome().to_string()), ([seconds(0), seconds(2)], "P2+T".into()));
    second.undo();
    second.undo();
    assert_eq!((left(&second), second.to_move()), ([seconds(5), seconds(10)], Some(P2)));
}
