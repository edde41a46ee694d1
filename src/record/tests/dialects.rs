use super::*;
use crate::board::{Rules, Scoring};
use crate::record::Collection;

const POLISH: &str = "GM[40]SZ[6]RU[MustSurr=0,MinArea=0,Stop=0]";

fn result(file: impl AsRef<[u8]>) -> String {
    let game = game(file);
    assert!(game.is_over());
    game.outcome().to_string()
}

#[test]
fn points_reach_52_and_colours_need_not_alternate() {
    assert_eq!(moves(&game("(;GM[40]SZ[52:40];W[tt];W[Za];B[aN])")), "P2 20-21 P2 52-40 P1 1-1");
    assert_eq!(moves(&game("(;SZ[39:32]RU[russian];B[{a];W[a|.a|b|])")), "P1 27-32 P2 1-5");
    assert_eq!(tree(&loaded("(;(;B[aa])(;W[bb]))").record), "(;B[aa])(;W[bb]))");
    assert_eq!(game("(;)").size().to_string(), "39x32");
}

#[test]
fn setup_dots_are_all_placed_before_any_is_captured() {
    for setup in ["AB[bb:db][bc][ec][bd:dd]AW[cc:dc]", "AW[dc:cc]AB[db:bb]AB[bc][ec][bd:dd][bc]"] {
        assert_eq!(captures(&game(format!("(;GM[40]SZ[6]{setup})"))), [2, 0]);
    }
    // Each side has ringed a dot of the other's ring, and the smaller capture breaks the larger.
    assert_eq!(captures(&game("(;SZ[7]AB[cb][db][bc][ec][cd][dd]AW[cc][dc][eb][fc][ed])")), [0, 1]);
    let mut study = game("(;GM[40]SZ[5]AB[cb][bc];W[cc];AB[dc][cd]PL[W])");
    assert_eq!((captures(&study), study.to_move(), study.setup().len()), ([1, 0], P2, 4));
    study.undo();
    assert_eq!((captures(&study), study.setup().len()), ([0, 0], 2));
}

#[test]
fn every_spelling_of_the_rules_is_read() {
    let sport = Rules::default();
    let played_out = Rules { grounding: false, ..sport };
    for (spelling, rules, automatic) in [
        ("russian", sport, true),
        ("Особый", sport, true),
        (
            "Punish=0,Holes=1,AddTurn=1,MustSurr=1,MinArea=1,Pass=0,Stop=1",
            Rules { extra_turn: true, ..sport },
            true,
        ),
        (
            "MustSurr=1, MinArea=1, Stop=0, ScoreTerr=1",
            Rules { scoring: Scoring::Territory, ..played_out },
            true,
        ),
        ("MustSurr=0,MinArea=0,Stop=0,InstantWin=15", Rules { instant_win: 15, ..Rules::POLISH }, false),
        ("2", Rules::POLISH, false),
        (
            "dotsCaptureEmptyBase1startPosIsRandom1sui0",
            Rules { empty_bases: true, suicide: false, ..sport },
            true,
        ),
        ("Border=0,BaseMode=1,Suicide,StartIsRandom=1", Rules { empty_bases: true, ..sport }, true),
        ("holes,mustsurround,minimalarea,additionalturn", Rules { extra_turn: true, ..played_out }, true),
    ] {
        let Loaded { record, notes } = loaded(format!("(;{ATARI}RU[{spelling}];B[cd])"));
        assert_eq!(
            (*record.game().rules(), captures(&record.game())[0]),
            (rules, automatic.into()),
            "{spelling}"
        );
        assert!(notes.is_empty(), "{spelling}");
    }
    assert_eq!(said(&loaded("(;GM[40]RU[lunar])").notes), ["RU names rules that are not applied: lunar"]);
}

#[test]
fn without_rules_the_chains_decide_whether_capture_is_automatic() {
    assert_eq!(captures(&game(format!("(;{ATARI};B[cd])"))), [1, 0]);
    let late = format!("(;{ATARI};B[cd];W[aa];B[ee.cdbccbdccd])");
    let mut cursor = crate::record::Cursor::new(loaded(&late).record);
    assert_eq!(captures(cursor.game()), [1, 0]);
    cursor.go_to(2).unwrap();
    assert_eq!(captures(cursor.game()), [0, 0]);
    assert_eq!(*game(late).rules(), Rules::POLISH);
}

#[test]
fn a_chain_belongs_to_its_dots_and_needs_no_move() {
    let house = format!("(;{POLISH}AB[cb][bc][dc][cd]");
    for (rest, taken) in
        [("AW[cc])", 0), (";W[cc])", 0), (";W[cc.cdbccbdccd])", 1), (";W[cc];B[.cdbccb\ndc])", 1)]
    {
        let game = game(house.clone() + rest);
        assert_eq!((captures(&game), game.moves().len()), ([taken, 0], rest.matches(";W").count()), "{rest}");
    }
}

#[test]
fn a_closing_node_counts_territory_and_rounds_against_the_side_to_move() {
    // The chain holds one red dot and one free point; a dot on `aa` leaves 27 points neutral.
    let pool = format!("(;{POLISH}AB[cb][db][bc][ec][cd][dd];W[cc]");
    let count = ";TB[.cbdbecddcdbccb]TW[])";
    assert_eq!(result(format!("{pool};B[aa]{count}")), "P1+1.0");
    assert_eq!(result(format!("{pool};W[aa]{count}")), "P1+2.0");
    assert_eq!(result(format!("{pool};W[dc]{count}")), "P1+2.0");
    assert_eq!(result(format!("{pool};B[aa.cbdbecddcdbccb]{count}")), "P1+1.0");
    assert_eq!(captures(&game(format!("{pool};B[aa]{count}"))), [0, 0]);
}

#[test]
fn a_setup_is_rounded_by_whose_turn_it_is_and_not_by_its_order() {
    let (blue, red) = ("AB[cb][db][bc][ec][cd][dd]", "AW[cc]");
    for setup in [format!("{blue}{red}"), format!("{red}{blue}"), format!("{red};{blue}")] {
        assert_eq!(result(format!("(;{POLISH}{setup};TB[.cbdbecddcdbccb])")), "P1+2.0", "{setup}");
        assert_eq!(result(format!("(;{POLISH}{setup}PL[B];TB[.cbdbecddcdbccb])")), "P1+1.0", "{setup}");
    }
}

#[test]
fn pools_are_in_the_same_order_after_saving() {
    let pools = "AB[ba][ab][cb][bc]AW[ed][de][fe][ef];TB[.edfeefde]TW[.bacbbcab]";
    let record = loaded(format!("(;{POLISH}{pools})")).record;
    assert_eq!(portrait(&game(sgf(&record))), portrait(&record.game()));
}

#[test]
fn all_four_notations_of_grounding_give_the_same_game() {
    let start = "GM[40]SZ[6]AB[cc][dd]AW[dc][cd]";
    for (header, end) in [
        ("RU[dotsCaptureEmptyBase0sui1]", ";W[]"),
        ("RU[russian]RE[W+9]", ";B[ce][bd][db][ec]"),
        ("RU[MustSurr=1,Stop=1]RE[W+R]", "C[B: hi\nW pressed STOP];B[ce];B[bd]C[bye]"),
        ("RE[B+G]", ""),
        ("", ";W[grounding]"),
        ("", ";W[];B[]"),
    ] {
        let record = loaded(format!("(;{start}{header};B[aa]{end})")).record;
        for game in [record.game(), game(sgf(&record))] {
            assert_eq!(
                (moves(&game), game.outcome().to_string()),
                ("P1 1-6 P2 ground".into(), "P1+2.0".into()),
                "{end}"
            );
        }
    }
    assert!(!game("(;SZ[5];W[aa]C[what if W pressed STOP];B[bb];W[cc])").is_over());
    assert_eq!(moves(&game("(;AP[notAgo:4]SZ[5]RE[Draw];B[aa])")), "P1 1-5 P2 ground");
    assert_eq!(moves(&game("(;SZ[5]RU[MustSurr=1,Pass=1];B[];W[])")), "P1 pass P2 pass");
}

#[test]
fn re_tells_only_what_the_moves_cannot() {
    for (text, expected) in
        [("W+R", "P2+R"), ("R+Resign", "P2+R"), ("W+T", "P2+T"), ("B+F", "P1+F"), ("Draw", "0"), ("0", "0")]
    {
        assert_eq!(result(format!("(;{ATARI}RE[{text}];B[cd])")), expected);
        assert_eq!(result(format!("(;{ATARI}RE[{text}];B[cd];W[])")), "P1+1.0");
    }
    for text in ["W+30", "R+-5", "?", "B+?", ""] {
        let game = game(format!("(;{ATARI}KM[-0]RE[{text}];B[cd])"));
        assert_eq!((game.is_over(), game.outcome().to_string()), (false, "P1+1.0".into()));
    }
    for (word, expected) in [("resign", "P2+R"), ("time", "P2+T"), ("draw", "0")] {
        assert_eq!(result(format!("(;{ATARI};B[{word}])")), expected);
    }
}

#[test]
fn vpoints_has_spellings_of_its_own() {
    for size in ["SZ[15-20]", "SZ[pu]", "SZX[15] SZY[20]"] {
        let file = format!(
            "(;GM[40] FF[0] RUles[russian] RUAT[1] PlayerRed[Ola] {size} ; R[07-08] ;B[00-19] C[one ]\r\n[two] )"
        );
        let record = loaded(file).record;
        assert_eq!((record.size.to_string(), record.name(P2)), ("15x20".into(), Some("Ola")));
        assert_eq!(tree(&record), ";W[hi];B[at]C[one two])");
        assert!(game(sgf(&record)).rules().extra_turn);
    }
}

#[test]
fn a_collection_gives_any_of_its_games_and_says_how_many_it_has() {
    let file = b"(;SZ[5];B[aa])\n(;SZ[6](;W[bb])(;W[cc]))(;SZ[7])";
    let second = read(file, 1).unwrap();
    assert_eq!(moves(&second.record.game()), "P2 2-5");
    assert_eq!(said(&second.notes), ["this is game 2 of 3 in the file"]);
    assert_eq!(
        Collection::new(file).unwrap().map(|game| game.unwrap().record.size.width()).collect::<Vec<_>>(),
        [5, 6, 7]
    );
    assert_eq!(read(file, 8).unwrap_err().to_string(), "there is no game 9: the file holds 3");
    assert!(
        loaded("(;SZ[5])(;SZ[5];B[a").notes[0]
            .to_string()
            .starts_with("the rest of the file cannot be read: line 1")
    );
}

#[test]
fn pointsxt_files_carry_colours_and_names() {
    let record = loaded(sav(&[(19, 15, true), (0, 31, false), (38, 0, false)])).record;
    assert_eq!(moves(&record.game()), "P2 20-17 P1 1-1 P1 39-32");
    assert_eq!([record.name(P1), record.name(P2)], [Some("Blue"), Some("Оля")]);
}

#[test]
fn a_result_that_the_moves_overrule_is_reported() {
    let notes = |result: &str| said(&loaded(format!("(;GM[40]SZ[7]RE[{result}];B[cc];W[])")).notes);
    assert_eq!(notes("B+23"), ["the file gives the result P1+23.0, but the moves give 0"]);
    assert!(notes("0").is_empty());
}

#[test]
fn a_variation_that_leaves_the_field_on_any_side_is_kept_but_not_played() {
    for point in ["ha", "ah"] {
        let Loaded { record, notes } = loaded(format!("(;GM[40]SZ[7];B[cc];W[dd](;B[ee])(;B[{point}]))"));
        assert!(
            notes[0].to_string().contains("off the field") && sgf(&record).contains(&format!("XXB[{point}]")),
            "{notes:?}"
        );
    }
}

#[test]
fn a_grounding_after_the_last_free_point_is_a_formality() {
    for end in [";B[]", ";B[grounding]", ";B[];W[]"] {
        let game = game(format!("(;FF[4]GM[40]AP[DotsGame]SZ[2]RU[Suicide=0];B[aa];W[ab];B[ba];W[bb]{end})"));
        assert_eq!((game.moves().len(), game.ending()), (4, Some(crate::game::Ending::FullBoard)));
    }
}

#[test]
fn setup_dots_that_enclose_each_other_follow_their_writer_and_are_reported() {
    // Blue's ring round `cc` and `dc` is written first, and has a dot in red's smaller ring round `ec`.
    let dots = "AW[cc][dc]AB[cb][db][bc][ec][cd][dd]AW[eb][fc][ed]";
    for (writer, taken, note) in [
        ("vpoints:40305", [2, 0], "placed in the written order"),
        ("other", [0, 1], "smallest capture first"),
    ] {
        let Loaded { record, notes } = loaded(format!("(;GM[40]AP[{writer}]SZ[7];B[aa];{dots})"));
        assert_eq!((captures(&record.game()), notes.len()), (taken, 1));
        assert!(
            notes[0].to_string().starts_with("the setup dots after move 1")
                && notes[0].to_string().contains(note),
            "{notes:?}"
        );
        let saved = loaded(sgf(&record));
        assert_eq!((captures(&saved.record.game()), saved.notes.len()), (taken, 0));
    }
    let unplayable = loaded("(;AP[vpoints]SZ[7]AB[cb][db][bc][ec][cd][dd]AW[cc][dc][eb][fc][ed])");
    assert_eq!(
        said(&unplayable.notes),
        ["the setup dots enclose each other, and are settled smallest capture first"]
    );
    for plain in ["AB[cb][db][bc][ec][cd][dd]AW[cc][dc]", "AW[cc][dc]AB[cb][db][bc][ec][cd][dd]"] {
        assert!(loaded(format!("(;SZ[7]{plain})")).notes.is_empty());
    }
}
