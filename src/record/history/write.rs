//! From a record's main line to a text history.

use super::{FIRST_VERSION, VERSION};
use crate::board::rule_options::{CAPTURE, INSTANT_WIN, RuleOption, RuleValue};
use crate::board::{Player, Point};
use crate::game::{Chain, Ending, Game, Move, Outcome, Step, spell_chain};
use crate::record::tree::{Node, seconds};
use crate::record::{Record, result};
use crate::text::unix_lines;

pub fn write(record: &Record) -> String {
    let mut game = record.empty_game();
    // Only version 1's spelling of optional capture has moves that capture by themselves.
    let mut steps = record.line(Record::ROOT).flat_map(|id| &record[id].steps);
    let written =
        record.rules.has_optional_capture() && steps.any(|step| matches!(step, Step::Move(_, Move::Dot(_))));
    let mut lines = Vec::new();
    for node in record.line(Record::ROOT).map(|id| &record[id]) {
        for step in &node.steps {
            lines.push(step_line(step, node, &game, written));
            game.apply(step.clone()).expect("a record is legal");
        }
        if !node.comment.is_empty() {
            let comment = unix_lines(&node.comment);
            lines.extend(comment.split('\n').map(|line| format!("comment {line}").trim_end().into()));
        }
    }
    if game.is_over() && !game.steps().iter().any(|step| matches!(step, Step::Verdict(_))) {
        lines.push(format!("result {}", spell(game.outcome())));
    }
    [header(record, written, game.is_over()), lines].concat().join("\n") + "\n"
}

fn spell(outcome: Outcome) -> String {
    result::spell(outcome, |player| player.to_string())
}

fn header(record: &Record, written: bool, is_over: bool) -> Vec<String> {
    let rules = record.rules;
    let option = |option: &RuleOption| {
        let value = match option.get(&rules) {
            RuleValue::Switch(on) => if on { "on" } else { "off" }.into(),
            _ if option.name == CAPTURE && written => "written".into(),
            RuleValue::Points(points) => points.to_string(),
            value => value.to_string(),
        };
        format!("{}={value}", option.hyphenated_name())
    };
    // A game that version 1 can hold is written in it.
    let is_told =
        |option: &&RuleOption| ![CAPTURE, INSTANT_WIN].contains(&option.name) || !option.is_default(&rules);
    let options: Vec<_> = RuleOption::besides_players().filter(is_told).map(option).collect();
    let has_forfeit = record.line(Record::ROOT).any(|id| record[id].forfeit.is_some());
    let mut lines = vec![
        format!(
            "tochki history {}",
            if rules.outgrow_version_1() || has_forfeit { VERSION } else { FIRST_VERSION }
        ),
        format!("size {}", record.size),
        format!("players {}", rules.players),
        format!("rules {}", options.join(" ")),
    ];
    lines.extend(rules.seats().filter_map(|player| Some(format!("name {player} {}", record.name(player)?))));
    for property in &record[Record::ROOT].properties {
        if !(property.name == "RU" || property.name == "RE" && is_over) {
            let line = |value: &String| format!("tag {} {}", property.name, value.replace(['\r', '\n'], " "));
            lines.extend(property.values.iter().map(|value| line(value).trim_end().into()));
        }
    }
    lines
}

/// The line for a step that comes after `game`.
fn step_line(step: &Step, node: &Node, game: &Game, written: bool) -> String {
    let number = game.moves().len() + 1;
    let time = node.time_left.map_or(String::new(), |time| format!(" time {}", seconds(time)));
    match step {
        Step::Move(player, Move::Dot(point)) if written => format!("{number}. {player} {point} auto{time}"),
        Step::Move(player, Move::Resign) if node.forfeit == Some(Ending::Time) => {
            format!("{number}. {player} timeout{time}")
        }
        Step::Move(player, Move::Resign) if node.forfeit.is_some() => {
            format!("{number}. {player} forfeit{time}")
        }
        Step::Move(player, action) => format!("{number}. {player} {action}{time}"),
        Step::Written(player, point, list) => format!("{number}. {player} {point}{}{time}", chains(list)),
        Step::Captures(list) => format!("capture{}", chains(list)),
        Step::Position(list) => format!("position{}", dots(list)),
        Step::Setup(list) | Step::WrittenSetup(list) => format!("setup{}", dots(list)),
        Step::Turn(player) => format!("turn {player}"),
        Step::Count(list) => format!("territory{}", chains(list)),
        Step::Verdict(outcome) if game.is_over() => format!("verdict {}", spell(*outcome)),
        Step::Verdict(outcome) => format!("result {}", spell(*outcome)),
    }
}

fn dots(dots: &[(Player, Point)]) -> String {
    dots.iter().map(|(player, point)| format!(" {player} {point}")).collect()
}

fn chains(chains: &[Chain]) -> String {
    chains.iter().map(|chain| format!(" {}", spell_chain(chain, |dot| dot.to_string()))).collect()
}
