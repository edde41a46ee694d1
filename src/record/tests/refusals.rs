use super::*;
use crate::file::{MAX_BYTES, read_file};
use crate::record::MAX_ITEMS;

#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, start: &str) {
    let message = refusal(file);
    assert!(message.starts_with(start), "{message}");
}

#[test]
fn bad_syntax_names_its_line() {
    assert_refused("(;SZ[5]\r\n;B[aa]\r\n;W[bb]\r\n", "line 3: the file ends inside the game");
    assert_refused("(;SZ[5]\r;B[aa]C[open\r\r", "line 2: this [ has no ]");
    assert_refused("(;SZ[5]\n;B[aa]\n;W bb]\n)", "line 3: expected [ after W");
    assert_refused(
        "(;SZ[5]\n;B[aa]\x1b[2J)",
        "line 2: expected a property, or one of ; ( ), but found \"\u{fffd}[2J)\"",
    );
    assert_refused(
        "(;SZ[5]Ход белых и выигрыш)",
        "line 1: expected a property, or one of ; ( ), but found \"Ход белых и\"",
    );
    assert_refused("(;SZ[5]\n\n;B[a])", "line 3: B[a]: move 1: a point is two letters");
    assert_refused("\n(;SZ[53])", "line 2: SZ[53]: a field size");
    assert_refused("(;SZ[5]SZ[6])", "line 1: SZ[6]: the game already has another size");
}

#[test]
fn nothing_is_cut_short_in_silence() {
    assert_refused("(;SZ[5];B[aa])\n;W[bb])", "line 2: this node is outside any game");
    assert_refused(";SZ[5];B[aa]\n(;W[bb])(;W[cc]))", "line 1: this node is outside any game");
    assert_refused("(;SZ[5](;B[aa])\n;W[bb])", "line 2: expected ( or ) after a variation");
    assert_refused("(;SZ[5];B[aa]W[bb])", "line 1: W[bb]: a node has one move");
    assert_refused("(;SZ[5];B[aa][bb];W[cc])", "line 1: B[aa]: move 1: only the last move");
    assert_refused("(;SZ[5];B[aa];AE[aa])", "line 1: AE[aa]: taking dots off the field is not supported");
    assert_refused("(;SZ[5];B[aa]\n(;SZ[5];B[bb]))", "line 2: SZ[]: the size belongs in the first node");
    assert_refused("(;RU[Border=1])", "line 1: RU[Border=1]: captures along the field's edge");
    assert_refused("(;RU[BaseMode=2])", "line 1: RU[BaseMode=2]: captures of filled regions");
}

#[test]
fn an_illegal_move_names_its_number_and_vertex() {
    assert_eq!(
        refusal("(;SZ[5];B[aa];C[hm];W[bb];B[bb])"),
        "move 3 (P1 2-4) is illegal: 2-4 already has a dot"
    );
    assert_refused("(;SZ[5];B[fa])", "move 1 (P1 6-5) is illegal: 6-5 is off the field");
    assert_refused("(;SZ[5];B[aa];W[tt])", "line 1: W[tt]: move 2: the point is off the field of 5x5");
    assert_refused("(;SZ[5];B[];W[aa])", "move 2 (P2 1-5) is illegal: the game is over");
    assert_refused(format!("(;{ATARI};B[aa.cdbccbdccd])"), "move 1 (P1 1-5) is illegal: the capture chain");
    assert_refused("(;SZ[5]AB[aa]AW[aa])", "the setup is illegal: 1-5 already has a dot");
    assert_refused(sav(&[(1, 1, true), (1, 1, false)]), "move 2 (P1 2-31) is illegal");
    assert_eq!(read(b"(;SZ[5])(;SZ[5];B[fa])", 1).unwrap_err().to_string()[..14], *"game 2: move 1");
}

#[test]
fn an_illegal_variation_is_reported_and_kept_unplayed() {
    let Loaded { record, notes } = loaded("(;SZ[5];B[aa](;W[bb])(;W[cc];B[aa]C[oops];W[dd]))");
    assert!(notes[0].to_string().contains("move 3 (P1 1-5) is illegal"), "{notes:?}");
    assert_eq!(tree(&record), ";B[aa](;W[bb])(;W[cc];XXB[aa]C[oops];XXW[dd]))");
}

#[test]
fn other_files_are_refused_as_what_they_are() {
    for go in ["(;GM[1]SZ[19];B[pd])", "(;FF[4]RU[Japanese];B[pd])", "(;SZ[19]KM[6.5];B[pd])"] {
        assert_refused(go, "this is a Go record");
    }
    assert_refused("(;GM[11])", "line 1: GM[11]: this is another game");
    assert_refused("\u{feff} \n", "the file is empty");
    assert_refused("yes (; really", "this is no SGF");
    assert_refused(
        &sav(&[(1, 1, true), (2, 1, false)])[..80],
        "damaged PointsXT file: its 2 moves take 84 bytes",
    );
    assert_refused(sav(&[(1, 32, true)]), "damaged PointsXT file: move 1 is off the field");
}

#[test]
fn limits_are_far_off_and_then_firm() {
    let nested = |depth: usize| format!("(;SZ[5]{}{}", "(;C[x]".repeat(depth - 1), ")".repeat(depth));
    assert_eq!(sgf(&loaded(nested(10_000)).record).matches("C[x]").count(), 9_999);
    assert_refused(nested(10_001), "line 1: variations are nested deeper than the limit of 10000");
    assert_refused(format!("(;SZ[5]{})", ";".repeat(MAX_ITEMS)), "line 1: the game is past the limit");
    assert_refused(
        format!("(;SZ[52]AB{})", "[aa:ZZ]".repeat(400)),
        "line 1: AB[aa:ZZ]: the game is past the limit",
    );
    let huge = tempfile::NamedTempFile::new().unwrap();
    huge.as_file().set_len(MAX_BYTES + 1).unwrap();
    assert!(read_file(huge.path()).unwrap_err().to_string().contains("larger than the limit of 256 MiB"));
}

#[test]
fn very_many_faulty_variations_or_games_are_read_in_one_pass() {
    let notes = loaded(format!("(;GM[40]SZ[9](;W[aa]){})", "\n(;W[?])".repeat(140_000))).notes;
    assert!(
        notes[0].to_string().starts_with("in a variation, line 2: W[?]")
            && notes[0].to_string().ends_with("(140000 in all)")
    );
    let games = "(;GM[40]SZ[2](;W[aa])\r\n(;W[?]))\r".repeat(20_000);
    let last = crate::record::Collection::new(games.as_bytes()).unwrap().last().unwrap().unwrap();
    assert!(last.notes[0].to_string().starts_with("in a variation, line 40000: "), "{:?}", last.notes);
}
