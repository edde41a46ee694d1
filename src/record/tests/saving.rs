use std::time::Duration;

use fastrand::Rng;

use super::*;
use crate::board::{Capturing, Player, Rules, Scoring, Size};
use crate::file::replace_file;
use crate::game::{Clock, Closing, Ending, FullMove, Move, Outcome, Overtime};

/// A game under any rules, with any setup, turn order and ending.
pub fn random_game(random: &mut Rng) -> Game {
    let players = [2, 2, 2, 3, 4][random.usize(..5)];
    let rules = Rules {
        players,
        suicide: random.bool(),
        empty_bases: random.u8(..4) == 0,
        extra_turn: random.u8(..4) == 0,
        grounding: random.u8(..4) > 0,
        scoring: [Scoring::Territory, Scoring::Zagram].get(random.usize(..6)).copied().unwrap_or_default(),
        capture: if random.u8(..4) == 0 { Capturing::Optional } else { Capturing::Automatic },
        instant_win: if random.u8(..6) == 0 { random.usize(1..4) } else { 0 },
        komi: if players == 2 { f32::from(random.i8(-3..4)) / 2.0 } else { 0.0 },
    };
    let size =
        Size::new([random.usize(2..12), 52][usize::from(random.u8(..20) == 0)], random.usize(2..10)).unwrap();
    let mut points: Vec<_> = size.points().collect();
    random.shuffle(&mut points);
    let mut game = Game::new(size, rules).unwrap();
    let setup_length = [0, 4, random.usize(..size.area())][random.usize(..3)];
    for (index, point) in points.into_iter().take(random.usize(size.area() / 2..2 * size.area())).enumerate()
    {
        if index == setup_length {
            let dots: Vec<_> =
                game.moves().iter().filter_map(|&(player, action)| Some((player, action.point()?))).collect();
            game.set_position(&dots).unwrap();
        }
        let player = if random.u8(..4) == 0 { Player::ALL[random.usize(..players)] } else { game.to_move() };
        let action = match random.u8(..150) {
            0 => Move::Ground,
            1 => Move::Resign,
            2..10 => Move::Pass,
            _ => Move::Dot(point),
        };
        let full = with_some_rings(&mut game, player, action, random);
        // An illegal move is simply not made.
        game.play_in_full(player, &full).ok();
    }
    game
}

fn with_some_rings(game: &mut Game, player: Player, action: Move, random: &mut Rng) -> FullMove {
    let Some(point) = action.point().filter(|_| game.rules().has_optional_capture()) else {
        return action.into();
    };
    if random.u8(..8) == 0 {
        return FullMove { action, closing: Closing::Smallest };
    }
    let rings = game.with_dot(player, point, |board| board.open_rings(player)).unwrap_or_default();
    FullMove::with_chains(
        action,
        rings.into_iter().filter(|_| random.bool()).map(|ring| ring.outline).collect(),
    )
}

#[test]
fn any_game_survives_saving_and_loading_in_both_formats() {
    for seed in 0..1500 {
        let mut random = Rng::with_seed(seed);
        let played = random_game(&mut random);
        let mut record = Record::from_game(&played);
        assert_eq!(portrait(&record.game()), portrait(&played), "seed {seed}");
        if random.u8(..4) == 0 {
            let ending = [Ending::Time, Ending::Forfeit, Ending::Agreement][random.usize(..3)];
            let winner = played.players().last().filter(|_| ending != Ending::Agreement || played.is_over());
            record.set_result(Outcome::declared(winner, ending));
            assert_eq!(record.game().outcome(), Outcome::declared(winner, ending), "seed {seed}");
        }
        for format in [Format::History, Format::for_game(&played)] {
            let text = record.write(format).unwrap();
            let again = loaded(&text);
            assert_eq!(portrait(&again.record.game()), portrait(&record.game()), "seed {seed}\n{text}");
            assert_eq!(again.record.write(format).unwrap(), text, "seed {seed}");
            assert!(again.notes.is_empty(), "seed {seed}: {:?}", again.notes);
        }
    }
}

#[test]
fn sgf_has_rules_names_result_clocks_and_chains() {
    let mut record = Record::from_game(&game(format!("(;{ATARI}KM[0.5];B[cd])")));
    record.set_name(P1, "a]b\\");
    record.set_clock(&Clock::new(Duration::from_secs(300), Overtime::Increment(Duration::from_millis(2500))));
    record.set_result(Outcome::declared(Some(P2), Ending::Time));
    let first = record.move_nodes()[0];
    record[first].time_left = Some(Duration::from_millis(299_100));
    let expected = concat!(
        "(;FF[4]GM[40]CA[UTF-8]AP[tochki:",
        env!("CARGO_PKG_VERSION"),
        "]SZ[5]",
        "RU[Punish=0,Holes=1,AddTurn=0,MustSurr=1,MinArea=1,Pass=0,Stop=1,LastSafe=0,ScoreTerr=0,InstantWin=0]",
        "KM[0.5]PB[a\\]b\\\\]RE[W+T]AB[cb][bc][dc]AW[cc]TM[300]OT[0+2.5]\n;B[cd.cbdccdbccb]BL[299.1])\n",
    );
    assert_eq!(sgf(&record), expected);
}

#[test]
fn variations_comments_and_unknown_properties_are_kept() {
    let body =
        ";B[aa]BL[9]WL[8]TR[aa][bb](;W[bb]ZZ[x\\]y]C[main];)(;W[cc]LB[cc:A](;B[dd])(;AB[ee]C[study])))";
    let record = loaded(format!("(;SZ[5]RU[russian]DTDT[2010.03.15]{body}")).record;
    assert_eq!(tree(&record), body);
    assert!(sgf(&record).contains("RU[russian]DTDT[2010.03.15]"));
    assert!(!record.fits_history());
}

#[test]
fn any_comment_survives_a_file_and_a_reply() {
    let mut random = Rng::with_seed(1);
    for _ in 0..2000 {
        let mut record = loaded("(;SZ[5])").record;
        let comment: String = (0..8)
            .map(|_| random.choice(['\n', '\n', ' ', '\t', '\\', ']', '[', ')', 'я']).unwrap())
            .collect();
        record[Record::ROOT].comment.clone_from(&comment);
        let reply = record.sgf_reply(Format::Sgf).unwrap();
        assert!(reply.split('\n').all(|line| !line.trim().is_empty()), "{reply:?}");
        for text in [sgf(&record), reply] {
            assert_eq!(loaded(text).record[Record::ROOT].comment, comment);
        }
    }
    let record = loaded("(;C[one \\\r\nline\x1b[2J])").record;
    assert!(record.sgf_reply(Format::Sgf).unwrap().ends_with("C[one line\u{fffd}[2J])"));
}

#[test]
fn a_file_is_replaced_whole_and_leaves_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let (path, snapshot) = (folder.path().join("моя игра.sgf"), folder.path().join("snapshot"));
    replace_file(&path, b"old").unwrap();
    std::fs::hard_link(&path, &snapshot).unwrap();
    replace_file(&path, b"new").unwrap();
    assert_eq!([&path, &snapshot].map(|path| std::fs::read(path).unwrap()), [b"new", b"old"]);
    assert!(
        replace_file(&folder.path().join("no/such.sgf"), b"").is_err()
            && replace_file(folder.path(), b"").is_err()
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_permissions_and_its_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (path, link) = (folder.path().join("game"), folder.path().join("link"));
    std::fs::write(&path, "old").unwrap();
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o640)).unwrap();
    symlink(&path, &link).unwrap();
    replace_file(&link, b"new").unwrap();
    assert_eq!(
        (std::fs::read(&path).unwrap(), path.metadata().unwrap().permissions().mode() & 0o777),
        (b"new".into(), 0o640)
    );
}
