//! Records for dots-game and KataGoDots, and from Go's controllers.

use super::{GAME, piped};

const TWOGTP: &str = "(;FF[4]CA[UTF-8]AP[gogui-twogtp:1.6.0]SZ[20]KM[6.5]RE[B+2]\
    C[Black command: tochki --dialect go --start cross];B[aa];W[];B[])";
const RINGMASTER: &str = "(;FF[4]AP[gomill:0.8.3]GM[1]KM[7.5]RE[B+2]SZ[9];B[aa];W[tt];B[tt])";

fn for_katago(sgf: &str) -> super::Run {
    piped(&["convert", "-", "-", "--to", "katago"], sgf)
}

fn history(sgf: &str, flags: &str) -> super::Run {
    piped(&Vec::from_iter("convert - -".split(' ').chain(flags.split_whitespace())), sgf)
}

#[test]
fn katagos_form_has_its_name_and_rules_and_no_chains() {
    let written = for_katago(GAME).out;
    assert!(
        written.contains("AP[katago:") && written.contains("RU[dotsCaptureEmptyBase0sui1]KM[0]"),
        "{written}"
    );
    assert!(
        written.contains("(;B[cd])")
            && piped(&["convert", "-", "-", "--to", "sgf"], GAME).out.contains("B[cd.")
    );
    assert_eq!(history(&written, "").out, history(GAME, "").out);
    assert!(
        for_katago("(;GM[40]SZ[5]RU[BaseMode=1,Suicide=0])").out.contains("RU[dotsCaptureEmptyBase1sui0]")
    );
}

#[test]
fn in_katagos_form_a_forfeit_is_a_resignation_to_others_only() {
    let written = for_katago("(;GM[40]SZ[5]RE[B+F];B[aa])").out;
    assert!(written.contains("RE[B+R]"), "{written}");
    assert!(history(&written, "").out.contains("P1+F"));
}

#[test]
fn what_katago_would_misread_is_refused() {
    for (sgf, cause) in
        [("(;GM[40]SZ[5]RU[polish])", "the rule"), ("(;GM[40]SZ[5];B[aa];AW[bb])", "the setup")]
    {
        let run = for_katago(sgf);
        assert!(run.code == 1 && run.out.is_empty() && run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn a_controllers_record_replays_to_its_result_once_the_terms_are_told() {
    for sgf in [TWOGTP, RINGMASTER] {
        for flags in ["--start cross --komi 0", "--rules bbs --komi 0"] {
            let run = history(sgf, flags);
            assert!(run.out.contains("result P1+2") && run.err.is_empty(), "{}{}", run.out, run.err);
        }
    }
    assert!(history(TWOGTP, "").err.contains("without the engines' --start, --komi"));
    assert!(history(RINGMASTER, "").err.contains("give the engines' --start"));
    assert!(history(RINGMASTER, "--empty-bases").out.contains("empty-bases=on"));
    assert_eq!(piped(&["show", "-", "--start", "cross"], RINGMASTER).code, 0);
}

#[test]
fn a_pattern_is_not_laid_twice() {
    for sgf in ["(;SZ[20];B[jj];W[kj];B[kk];W[jk])", "(;SZ[20]AB[jj][kk]AW[kj][jk])"] {
        assert_eq!(history(sgf, "--start cross").out, history(sgf, "").out);
    }
}

#[test]
fn terms_that_cannot_hold_are_refused() {
    for (file, flags, cause) in [
        (RINGMASTER, "--komi 0.3", "komi is a multiple"),
        ("(;SZ[3])", "--start four-crosses", "does not fit"),
        ("size 9x9", "--komi 1", "only SGF"),
    ] {
        let run = history(file, flags);
        assert!(run.code != 0 && run.err.contains(cause), "{}", run.err);
    }
}
