//! Bytes in and bytes out: odd input, the ends of the streams, and what goes to stderr.

use std::io::{BufRead, BufReader, Write};

use crate::process::{Process, command};

#[test]
fn an_empty_success_keeps_its_space_and_a_last_line_needs_no_end() {
    let mut child = command("").spawn().unwrap();
    let input = b"\xef\xbb\xbf1 clear_board\r\n\r\n \t\n# nothing\n\tget_\x07moves\n007\tname";
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), "=1 \n\n= \n\n=007 tochki\n\n");
    assert!(output.stderr.is_empty() && output.status.success());
}

#[test]
fn broken_and_overlong_lines_are_refused_and_the_session_goes_on() {
    let mut engine = Process::start("");
    assert_eq!(engine.exchange(b"\xff\xfe\x00play"), "? unknown command");
    assert!(engine.exchange(b"play P1 \xc3\x28").starts_with("? syntax error"));
    assert!(engine.exchange(format!("play {}", "Ж".repeat(100_000))).len() < 300);
    let overlong = format!("5 play P1 1-1{}", " ".repeat(3 << 20));
    assert_eq!(engine.exchange(overlong), "?5 the line is longer than 1 MiB");
    assert_eq!(engine.ask("get_moves"), "");
    engine.finish();
}

#[test]
fn nothing_after_quit_is_answered() {
    let mut engine = Process::start("");
    assert_eq!(engine.exchange("quit\nname"), "= ");
    engine.finish();
}

#[test]
fn the_cause_of_a_bare_error_goes_to_the_log() {
    let mut engine = Process::start("gtp -v");
    assert_eq!(engine.exchange("play P1 3-3 P2 3-3"), "? illegal move");
    assert!(engine.log_line().ends_with("3-3 already has a dot"));
}

#[test]
fn a_closed_output_ends_an_endless_search_quietly() {
    let query = r#"{"id":"1","boardXSize":9,"boardYSize":9,"maxTime":1,"reportDuringSearchEvery":0.01}"#;
    for (arguments, request) in [("gtp", "kata-analyze 1"), ("analysis", &format!("{query}\n").repeat(200))] {
        let mut child = command(arguments).spawn().unwrap();
        // The input stays open, so only the failed write can end the process.
        let mut input = child.stdin.take().unwrap();
        let output = child.stdout.take().unwrap();
        writeln!(input, "{request}").unwrap();
        BufReader::new(output).read_line(&mut String::new()).unwrap();
        let ended = child.wait_with_output().unwrap();
        assert!(ended.status.success() && ended.stderr.is_empty(), "{ended:?}");
    }
}

#[test]
fn only_time_and_threads_are_taken_from_a_config_and_flags_come_first() {
    for (flags, time) in [("", "7.5"), ("-override-config maxTime=3", "3"), ("--move-time 2", "2")] {
        let folder = tempfile::tempdir().unwrap();
        let config =
            b"\xef\xbb\xbfmaxTime = 7.5 # long\r\n# maxTime = 9\nmaxVisits=5\n\xff\rnumSearchThreads=3";
        std::fs::write(folder.path().join("gtp.cfg"), config).unwrap();
        let mut engine = Process::start_in(folder, &format!("gtp -model . -config gtp.cfg {flags}"));
        assert_eq!(engine.ask("kata-get-param maxTime"), time);
        assert_eq!(engine.ask("kata-get-param numSearchThreads"), "3");
        assert_ne!(engine.ask("kata-get-param maxVisits"), "5");
    }
}
