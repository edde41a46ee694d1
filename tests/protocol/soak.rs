//! Seeded floods of good, bad and mutated input. `TOCHKI_SOAK` sets their length, `TOCHKI_SEED` their seed.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::process::Process;
use crate::transcripts::example_commands;

#[rustfmt::skip]
const ODD_WORDS: &[&str] = &[
    "0", "-1", "1", "2", "3", "52", "53", "0.5", "1e308", "-1e308", "1e-320", "nan", "inf", "4294967296",
    "99999999999999999999999", "P1", "P2", "P3", "P4", "ground", "pass", "resign", "true", "false", "total",
    "players", "chain", "auto", "1-1", "52-52", "0-0", "ZZ9", "\"", "#", "ё", "\u{212a}", "\u{2028}", "[", "{", "null", "",
];

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("a whole number"))
}

fn pick<'a>(random: &mut Rng, words: &[&'a str]) -> &'a str {
    words[random.usize(..words.len())]
}

/// The examples that are JSON, or those that are not.
fn documented(is_json: bool) -> Vec<&'static str> {
    example_commands().filter(|line| line.starts_with('{') == is_json).collect()
}

/// Changes words or bytes. It adds no line break, and no separator that could lead a path out of its folder.
fn mutate(random: &mut Rng, line: &str) -> Vec<u8> {
    let mut words: Vec<_> = line.split_inclusive([' ', ':', ',']).map(String::from).collect();
    for _ in 0..random.usize(..3) {
        let word = random.choice(&mut words).unwrap();
        let end = word.chars().last().filter(|end| " :,".contains(*end));
        *word = pick(random, ODD_WORDS).chars().chain(end).collect();
    }
    let mut bytes = words.concat().into_bytes();
    for _ in 0..random.usize(..4) {
        let place = random.usize(..=bytes.len());
        let end = bytes.len().min(place + random.usize(..3));
        let filler = match random.u8(..3) {
            0 => vec![random.u8(..)],
            1 => bytes[random.usize(..=place)..place].to_vec(),
            _ => vec![],
        };
        bytes.splice(place..end, filler);
    }
    bytes.retain(|byte| !b"\n/\\".contains(byte));
    bytes
}

fn command(random: &mut Rng, documented: &[&str]) -> String {
    let player = pick(random, &["P1", "P2", "P1", "P2", "P3", "P4"]);
    match random.u8(..100) {
        0..50 => {
            let (x, y) = (random.u8(1..8), random.u8(1..8));
            let ring = format!(" chain {x}-{y} {}-{} {x}-{} {}-{}", x - 1, y + 1, y + 2, x + 1, y + 1);
            format!("play {player} {x}-{y}{}", pick(random, &["", "", "", "", " auto", " open", &ring]))
        }
        50..58 => format!("genmove {player}"),
        58..62 => format!("{} {}", pick(random, &["undo", "back", "forward", "goto"]), random.u8(..4)),
        62 => format!("boardsize {}:{}", random.u8(1..54), random.u8(1..10)),
        63..66 => {
            let rules =
                ["players", "suicide", "empty_bases", "extra_turn", "grounding", "scoring", "capture"];
            let values = ["true", "false", "2", "3", "4", "dots", "territory", "zagram", "optional"];
            format!("set_rule {} {}", pick(random, &rules), pick(random, &values))
        }
        66 => format!("set_rules {}", pick(random, &["russian", "polish", "standard"])),
        _ => pick(random, documented).into(),
    }
}

/// Fails if the memory in use at the end is well above that of a tenth of the way.
fn flood(engine: &mut Process, rounds: u64, mut round: impl FnMut(&mut Process, u64)) {
    const SLACK_KIB: u64 = 16 << 10;
    (0..rounds / 10).for_each(|number| round(engine, number));
    let early = engine.memory();
    (rounds / 10..rounds).for_each(|number| round(engine, number));
    let late = engine.memory();
    println!("{rounds} rounds; memory in KiB: {early:?}, then {late:?}");
    assert!(late <= early.map(|early| early + SLACK_KIB));
}

fn soak_gtp(dialect: &str, seed: u64) {
    let (mut random, documented) = (Rng::with_seed(seed), documented(false));
    let mut engine = Process::start(&format!("--dialect {dialect} --size 7 --visits 8 --memory 16"));
    let mut before = engine.ask("state");
    flood(&mut engine, setting("TOCHKI_SOAK", 1500), |engine, number| {
        let line = command(&mut random, &documented);
        let line = if random.u8(..3) == 0 { mutate(&mut random, &line) } else { line.into_bytes() };
        let shown = String::from_utf8_lossy(&line).into_owned();
        if shown.replace(|c: char| !c.is_alphabetic(), "").to_lowercase().contains("quit") {
            return;
        }
        // The id makes even a blank line a command, and the interrupt cuts short any limit that was raised.
        let reply =
            engine.exchange([format!("{number} ").as_bytes(), &line, b"\n# interrupt\nstate"].concat());
        let after = engine.reply().split_off("= ".len());
        let case = format!("seed {seed}, `{shown}` got `{reply}`");
        assert!(reply[1..].starts_with(&number.to_string()) && after.starts_with('{'), "{case}");
        assert!(reply.starts_with('=') || after == before, "a refusal changed the game: {case}");
        assert!(!(shown.starts_with("genmove") && reply.ends_with("illegal move")), "{case}");
        assert!(!reply.contains(|c: char| c.is_control() && c != '\n'), "{case}");
        before = after;
    });
    engine.finish();
}

#[test]
fn every_command_gets_one_reply_and_a_refusal_changes_nothing() {
    let seed = setting("TOCHKI_SEED", 1);
    soak_gtp("dots", seed);
    soak_gtp("go", seed + 1);
}

#[test]
fn every_query_is_answered_in_json() {
    let seed = setting("TOCHKI_SEED", 1);
    let (mut random, documented) = (Rng::with_seed(seed), documented(true));
    let mut engine = Process::start("analysis --visits 8 --memory 16");
    flood(&mut engine, setting("TOCHKI_SOAK", 1500), |engine, number| {
        let turn = |random: &mut Rng| {
            json!([pick(random, &["P1", "P2"]), format!("{}-{}", random.u8(1..6), random.u8(1..6))])
        };
        let full = json!({
            "id": "q", "boardXSize": random.u8(4..9), "boardYSize": 6, "komi": 0.5, "playerToMove": "P2",
            "rules": {"players": 2, "suicide": random.bool(), "scoring": pick(&mut random, &["dots", "territory", "zagram"]),
                "capture": pick(&mut random, &["automatic", "optional"])},
            "initialStones": [turn(&mut random)], "moves": [turn(&mut random), turn(&mut random)],
            "analyzeTurns": [0, 2], "includeOwnership": true, "reportDuringSearchEvery": 1, "priority": 1,
            "overrideSettings": {"maxTime": 1, "maxPlayouts": 4}, "timeControl": {"mainTime": 9, "perMoveTime": 1},
        })
        .to_string();
        let line = if random.bool() { &full } else { pick(&mut random, &documented) };
        engine.send(mutate(&mut random, line));
        // Now and then nothing is cancelled before a reply, so that searches get to run.
        if random.bool() {
            engine.send(r#"{"id":"plain","boardXSize":3,"boardYSize":3}"#);
            while engine.json()["id"] != "plain" {}
        }
        engine.send(json!({"id": format!("round {number}"), "action": "terminate_all"}).to_string());
        let is_echo = |reply: Value| {
            assert!(
                ["error", "warning", "action", "turnNumber"].iter().any(|key| reply.get(key).is_some()),
                "{reply}"
            );
            reply["id"] == format!("round {number}")
        };
        while !is_echo(engine.json()) {}
    });
    engine.finish_after_replies();
}
