use super::*;

const HISTORY: &str = "\
tochki history 1
size 6x5
players 2
rules suicide=on empty-bases=off extra-turn=off grounding=on scoring=dots komi=0.5
name P1 Анна К.
tag TM 60
setup P1 3-4 P1 2-3 P1 4-3 P2 3-3
1. P1 3-2 time 58.25
comment Taken. #1
comment
comment Now what?
2. P1 1-1
3. P2 resign
result P1+R
";

#[test]
fn a_history_is_written_as_it_is_read() {
    let record = loaded(HISTORY).record;
    assert_eq!(record.write(Format::History).unwrap(), HISTORY);
    assert_eq!(loaded(sgf(&record)).record.write(Format::History).unwrap(), HISTORY);
    assert_eq!(record[record.move_nodes()[0]].comment, "Taken. #1\n\nNow what?");
}

#[test]
fn typed_variations_read_the_same() {
    let expected = portrait(&game(HISTORY));
    for typed in [
        HISTORY.to_uppercase(),
        HISTORY.replace('\n', "\r\n\r\n"),
        HISTORY.replace('\n', "\r"),
        HISTORY.replace(' ', " \t ").replace('\n', "  \n  ").replace('=', " = "),
        HISTORY.replace("1. P1", "b").replace("2. ", "").replace("3. P2", "3)"),
        HISTORY.replace("tochki history 1\n", "\u{feff}# mine\n").replace("6x5", "6 x 5"),
        HISTORY.replace("size 6x5", "Size: 6 5").replace("1-1", "1 - 1 # far away"),
        HISTORY.replace("3. P2 resign\n", ""),
        format!("Here it is (; \n\n{}", HISTORY.trim_end()),
    ] {
        assert_eq!(portrait(&game(&typed)), expected, "{typed}");
    }
}

#[test]
fn a_short_history_needs_little() {
    let game = game("size 8\nplayers 3\nstart cross\n1-1\n2-1\npass\n");
    assert_eq!((game.setup().len(), moves(&game)), (3, "P1 1-1 P2 2-1 P3 pass".into()));
    assert!(Record::from_game(&game).write(Format::Sgf).is_err());
}

#[test]
fn a_komi_of_minus_zero_is_no_komi() {
    for file in ["size 5\nkomi -0", "(;SZ[5]KM[-0])"] {
        assert!(loaded(file).record.write(Format::History).unwrap().ends_with("komi=0\n"));
    }
}

#[test]
fn a_mistake_names_its_line() {
    for (from, to, expected) in [
        ("history 1", "history 3", "line 1: this is version 3"),
        ("6x5", "60x5", "line 2: a field size"),
        ("players 2", "players 5", "line 3: a game has 2 to 4 players"),
        ("suicide=on", "suicide=maybe", "line 4: expected on or off for suicide"),
        ("suicide=on", "gravity=on", "line 4: expected russian, polish"),
        ("tag TM", "tag SZ", "line 6: expected the name of an SGF property"),
        ("2. P1 1-1", "size 9", "line 12: size must come before"),
        ("2. P1 1-1", "2. P1 3-3", "line 12: move 2 (P1 3-3) is illegal"),
        ("2. P1 1-1", "2. P1 1-1 2-1", "line 12: expected one move"),
        ("2. P1 1-1", "", "line 13: this is move 2, not 3"),
    ] {
        let message = refusal(HISTORY.replace(from, to));
        assert!(message.starts_with(expected), "{message}");
    }
    let two = format!("{HISTORY}\n{}", HISTORY.replace("1-1", "one"));
    assert!(
        read(two.as_bytes(), 1).unwrap_err().to_string().starts_with("game 2: line 27: expected a point")
    );
}

#[test]
fn the_moves_outrank_a_typed_score() {
    let Loaded { record, notes } = loaded("size 5\n3-3\nground\nresult P1+9");
    assert_eq!(record.game().outcome().to_string(), "0");
    assert_eq!(said(&notes), ["the file gives the result P1+9.0, but the moves give 0"]);
}

#[test]
fn a_decimal_comma_and_a_remark_after_the_size_are_understood() {
    let game = game("size 7 # small\nrules suicide=off,komi=0,5\n1. P1 3-3\nresult P1+2,5");
    assert_eq!((game.rules().komi, game.outcome().to_string()), (0.5, "P1+2.5".into()));
}

#[test]
fn a_rule_set_is_named_under_the_options_and_lays_its_own_start() {
    use crate::board::Rules;
    assert_eq!(
        *game("size 9\nkomi 1\nrules Polish instant-win=15").rules(),
        Rules { komi: 1.0, instant_win: 15, ..Rules::POLISH }
    );
    for (rest, dots) in [("", 4), ("1-1", 4), ("start empty\n1-1", 0), ("position P1 1-1", 1)] {
        assert_eq!(game(format!("size 9\nrules name=bbs\n{rest}")).setup().len(), dots, "{rest}");
    }
    assert!(refusal("size 9\nrules czech").contains("russian, polish"));
}
