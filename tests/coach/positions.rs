//! What the coach says of positions whose truth is plain.

use tochki::Player::{P1, P2};
use tochki::{
    Fate, Game, GroundingAdvice, Language, Move, Picture, Player, Point, ReasonKind, Role, Rules, Size, Stop,
    Why,
};

use crate::{engine, visits};

/// `X` is the first player and `O` the second.
fn diagram(rows: &[&str], rules: Rules) -> Game {
    let mut game = Game::new(Size::new(rows[0].len(), rows.len()).unwrap(), rules).unwrap();
    let marks = rows.concat().into_bytes().into_iter().zip(game.size().points());
    let dots =
        marks.filter(|mark| mark.0 != b'.').map(|(mark, point)| (if mark == b'X' { P1 } else { P2 }, point));
    game.set_position(&Vec::from_iter(dots)).unwrap();
    game
}

fn why(game: &Game, player: Player, action: &str) -> Why {
    engine(0).why(game, player, action.parse().ok(), &visits(150), &Stop::default()).unwrap()
}

fn said(why: &Why) -> String {
    why.messages().iter().map(|message| format!("{message}\n")).collect()
}

/// The two dots on 4-4 and 5-4 live if their owner plays 6-4.
const TWO_DOTS: [&str; 7] =
    ["........", "........", "...XX...", "XXXOO.OO", "...XX...", "........", "........"];

#[test]
fn a_net_is_named_under_the_sport_and_the_polish_rules() {
    let mut rows = ["..............."; 15];
    rows[8..11].copy_from_slice(&["......X........", "......XO.......", ".......XX......"]);
    for rules in [Rules::default(), Rules::POLISH] {
        let text = said(&why(&diagram(&rows, rules), P1, "9-7"));
        assert!(
            text.contains("9-7 traps 1 dot: 8-6 cannot get away") && text.contains("Line: P1 9-7 P2 "),
            "{text}"
        );
        let groups =
            engine(0).status(&diagram(&rows, rules), Point::new(8, 6), &visits(50), &Stop::default());
        let kill = groups.unwrap().remove(0).kill.unwrap();
        assert!(kill.is_read && kill.line.len() > 2, "{kill:?}");
    }
}

#[test]
fn a_rescue_and_its_neglect_name_the_same_dots() {
    for rules in [Rules::default(), Rules::POLISH] {
        let game = diagram(&TWO_DOTS, rules);
        assert!(
            said(&why(&game, P2, "6-4")).contains("6-4 saves 2 dots (4-4 5-4) from capture."),
            "{rules:?}"
        );
    }
    let neglect = why(&diagram(&TWO_DOTS, Rules::default()), P2, "1-1");
    let answer = &neglect.reasons[0];
    assert!(neglect.is_mistake && neglect.best_win_rate > neglect.win_rate && answer.role == Role::Answer);
    assert_eq!(answer.message().to_string(), "P1 answers 6-4, which captures 2 dots (4-4 5-4).");
    assert!(answer.message().say(Language::Russian).contains("захватывает 2 точки (4-4 5-4)"));
}

#[test]
fn a_group_is_in_danger_until_it_is_saved_or_cannot_be() {
    let status = |game: &Game| {
        engine(0).status(game, Point::new(4, 4), &visits(100), &Stop::default()).unwrap().remove(0)
    };
    let (mut game, gate) = (diagram(&TWO_DOTS, Rules::default()), "6-4".parse::<Move>().unwrap());
    let group = status(&game);
    assert_eq!(
        (group.fate, group.dots.len(), group.to_ground, group.to_close),
        (Fate::InDanger, 2, Some(1), Some(1))
    );
    let tinted = Picture::of(&game).with_status(std::slice::from_ref(&group), Language::English).svg();
    assert_eq!(tinted.matches("<rect").count(), Picture::of(&game).svg().matches("<rect").count() + 2);
    let mut likely = group.clone();
    likely.survival_if_attacked = 0.9;
    let paler = Picture::of(&game).with_status(&[likely], Language::English).svg();
    assert!(paler != tinted && paler.matches("<rect").count() == tinted.matches("<rect").count());
    assert_eq!((group.save.unwrap().line[0], group.kill.unwrap().line), ((P2, gate), vec![(P1, gate)]));
    game.play(P2, gate).unwrap();
    assert_eq!((status(&game).fate, status(&game).survival), (Fate::Grounded, 1.0));
    let mut rows = TWO_DOTS;
    (rows[2], rows[3], rows[4]) = ("...XXX..", "XXXOO...", "...XXX..");
    for rules in [Rules::default(), Rules::POLISH] {
        assert_eq!(status(&diagram(&rows, rules)).fate, Fate::Lost, "{rules:?}");
    }
}

/// The first player has taken three dots, and has two that are loose. The second has one that is.
const AHEAD: [&str; 7] =
    [".........", "..XXX..X.", "XXOOOX...", "..XXX..X.", ".........", "....O....", "........."];

#[test]
fn a_grounding_has_its_exact_margin() {
    let game = diagram(&AHEAD, Rules::default());
    let why = why(&game, P1, "");
    assert_eq!((why.action, why.lead, why.reasons[0].kind), (Move::Ground, 1.0, ReasonKind::Ends));
    assert!(said(&why).contains("Captured 3, less 0 lost, less 2 given up: +1."), "{}", said(&why));
    assert_eq!(GroundingAdvice::new(&game, P2).unwrap().margin, -4.0);
    assert!(GroundingAdvice::new(&diagram(&AHEAD, Rules::POLISH), P1).is_err());
}

#[test]
fn no_dot_is_called_better_than_a_grounding_that_wins() {
    let game = diagram(&AHEAD, Rules::default());
    for dot in ["1-1", "8-5", "9-6"] {
        assert_eq!(why(&game, P1, dot).best, Move::Ground, "{dot}");
    }
    assert!(why(&game, P1, "").message().say(Language::Russian).contains("заземление — лучший ход"));
}

#[test]
fn an_early_grounding_is_not_compared_by_the_chances_of_dots() {
    let early = why(&diagram(&TWO_DOTS, Rules::default()), P2, "ground");
    assert!(
        early.is_mistake && early.reasons.iter().all(|reason| reason.kind != ReasonKind::Fate),
        "{early:?}"
    );
}

#[test]
fn no_dot_of_a_way_to_ground_is_needless() {
    // The dot at 2-6 is the cheapest to ground, and the four in the middle are enough without it.
    let mut rows = ["..........."; 11];
    (rows[1], rows[5]) = (".X.........", "....XXXX...");
    rows[6] = "..........X";
    let mut game = diagram(&rows, Rules::default());
    game.set_komi(-1.5).unwrap();
    let (way, margin) = GroundingAdvice::new(&game, P1).unwrap().way.unwrap();
    assert_eq!((way.len(), margin), (3, 0.5), "{way:?}");
}

#[test]
fn a_lost_game_is_not_made_worse_by_grounding() {
    let mut rows = AHEAD;
    (rows[1], rows[3]) = ("..XXX....", "..XXX....");
    let mut game = diagram(&rows, Rules::default());
    for player in [P2, P1] {
        let analysis = engine(0).think(&game, player, &visits(20), &Stop::default(), &mut |_| {}).unwrap();
        game.play(player, analysis.chosen).unwrap();
    }
    assert_eq!((game.is_over(), game.outcome().to_string()), (true, "P1+3.0".into()));
}

/// The first player's ring round 3-3 lacks 3-2.
const RING: [&str; 5] = [".......", "..XX...", ".XO.X..", "...X...", "......."];

#[test]
fn a_ring_that_stays_open_is_not_called_a_capture() {
    let kind = |rules| why(&diagram(&RING, rules), P1, "3-2").reasons[0].kind;
    assert_eq!([Rules::default(), Rules::POLISH].map(kind), [ReasonKind::Captures, ReasonKind::Encircles]);
    let mut closed = diagram(&RING, Rules::POLISH);
    closed.play(P1, "3-2".parse().unwrap()).unwrap();
    let why = engine(0).why_played(&closed, &visits(50), &Stop::default()).unwrap().unwrap();
    assert_eq!((why.chains.len(), why.reasons[0].kind), (1, ReasonKind::Captures));
}

#[test]
fn a_ring_that_was_left_open_too_long_is_named() {
    let mut game = diagram(&["..OO...", ".OXXO..", ".XO.X..", "..XX...", "......."], Rules::POLISH);
    let (engine, stop) = (engine(0), Stop::default());
    assert!(engine.why_played(&game, &visits(50), &stop).unwrap().is_none());
    let closing = why(&game, P1, "1-1");
    assert_eq!(closing.chains[0].len(), 6);
    assert!(said(&closing).starts_with("P1 1-1 (closing the ring through "), "{}", said(&closing));

    game.play_closing(P1, Point::new(1, 1).unwrap(), &[]).unwrap();
    let open = engine.why_played(&game, &visits(150), &stop).unwrap().unwrap();
    let text = said(&open);
    assert!(text.starts_with("P1 1-1 (closing no ring) is a mistake"), "{text}");
    assert!(
        text.contains("P2 answers 4-3 (closing the ring through 4-5 5-4 4-3 3-3 and 2 more), which"),
        "{text}"
    );
    assert!(text.contains("which captures 2 dots (3-4 4-4)."), "{text}");
    assert!(open.chains.is_empty() && open.best_chains.len() == 1);
}
