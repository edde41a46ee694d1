//! Replays the transcripts of protocol.md and of each dialect. protocol.md explains their notation.

use crate::process::Process;

const MANUAL: &str = include_str!("../../protocol.md");
const OTHER_COMMANDS: &str = include_str!("transcripts/commands.md");

struct Transcript<'a> {
    arguments: &'a str,
    /// Each line of input, with the patterns of the lines that answer it.
    exchanges: Vec<(&'a str, Vec<&'a str>)>,
}

fn transcripts(text: &str) -> Vec<Transcript<'_>> {
    fn read(block: &str) -> Transcript<'_> {
        let mut lines = block.lines().skip(1).take_while(|&line| line != "```");
        let arguments = lines.next().and_then(|line| line.strip_prefix("$ tochki")).expect("a command line");
        let mut exchanges: Vec<(&str, Vec<&str>)> = Vec::new();
        for line in lines {
            match line.strip_prefix("> ") {
                Some(input) => exchanges.push((input, Vec::new())),
                None => exchanges.last_mut().expect("input before output").1.push(line),
            }
        }
        Transcript { arguments, exchanges }
    }
    text.split("```transcript").skip(1).map(read).collect()
}

/// Lines of input, among which is every command.
pub fn example_commands() -> impl Iterator<Item = &'static str> {
    let all = [MANUAL, OTHER_COMMANDS].into_iter().flat_map(transcripts);
    all.flat_map(|transcript| transcript.exchanges).map(|exchange| exchange.0)
}

fn line_matches(pattern: &str, line: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == line };
    line.strip_prefix(start).is_some_and(|tail| {
        (0..=tail.len()).filter_map(|skipped| tail.get(skipped..)).any(|tail| line_matches(rest, tail))
    })
}

fn lines_match(patterns: &[&str], lines: &[&str]) -> bool {
    match (patterns, lines) {
        (["...", rest @ ..], _) => (0..=lines.len()).any(|skipped| lines_match(rest, &lines[skipped..])),
        ([pattern, rest @ ..], [line, tail @ ..]) => line_matches(pattern, line) && lines_match(rest, tail),
        _ => patterns.is_empty() && lines.is_empty(),
    }
}

fn replay(text: &str) {
    let transcripts = transcripts(text);
    assert!(!transcripts.is_empty());
    for Transcript { arguments, exchanges } in transcripts {
        let mut engine = Process::start(arguments);
        let is_json = arguments.starts_with(" analysis");
        if !is_json {
            exchanges.iter().for_each(|exchange| engine.send(exchange.0));
            engine.close_input();
        }
        for (input, patterns) in exchanges {
            let reply = if is_json {
                engine.send(input);
                Vec::from_iter(patterns.iter().map(|_| engine.line())).join("\n")
            } else {
                engine.reply()
            };
            let lines: Vec<_> = reply.lines().map(str::trim_end).collect();
            let wanted = patterns.join("\n");
            assert!(
                lines_match(&patterns, &lines),
                "tochki{arguments}\n> {input}\n{reply}\nbut not\n{wanted}"
            );
        }
        engine.finish();
    }
}

#[test]
fn the_wildcards_match_no_more_than_they_should() {
    assert!(lines_match(&["= *-*", "...", "end"], &["= 3-4", "a", "b", "end"]));
    assert!(!lines_match(&["= *-*"], &["= pass"]));
    assert!(!lines_match(&["= *"], &["= 1", "2"]));
    assert!(!lines_match(&["...", "end"], &["end", "more"]));
}

#[test]
fn the_manual_is_true() {
    replay(MANUAL);
    replay(OTHER_COMMANDS);
}

#[test]
fn every_command_has_its_usage_in_the_manual_and_a_transcript() {
    let shown: Vec<_> = example_commands().filter_map(|line| line.split(' ').next()).collect();
    let mut engine = Process::start("");
    for name in engine.ask("list_commands").lines() {
        let usage = engine.ask(&format!("help {name}")).lines().next().unwrap().replace('|', "\\|");
        assert!(MANUAL.contains(&format!("\n| `{usage}` |")), "protocol.md has no row for `{usage}`");
        assert!(shown.contains(&name), "there is no transcript of `{name}`");
    }
}

#[test]
fn the_dots_dialect() {
    replay(include_str!("transcripts/dots.md"));
}

#[test]
fn the_go_dialect() {
    replay(include_str!("transcripts/go.md"));
}

#[test]
fn the_dots_game_dialect() {
    replay(include_str!("transcripts/dots-game.md"));
}
