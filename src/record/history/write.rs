//! From a record's main line to a text history.

use super::{VERSION, switches};
use crate::board::{Player, Point, Scoring};
use crate::game::{Chain, Move, Step};
use crate::record::tree::{Node, seconds};
use crate::record::{Record, encoding, result};

pub fn write(record: &Record) -> String {
    let (game, written) = (record.game(), record.has_written_captures());
    let mut lines = header(record, written, game.is_over());
    let mut moves = 0;
    for node in record.line(Record::ROOT).map(|id| &record[id]) {
        for step in &node.steps {
            moves += usize::from(step.turn().is_some());
            lines.push(step_line(step, node, moves, written));
        }
        if !node.comment.is_empty() {
            let comment = encoding::unix_lines(&node.comment);
            lines.extend(comment.split('\n').map(|line| format!("comment {line}").trim_end().into()));
        }
    }
    if game.is_over() && !game.steps().iter().any(|step| matches!(step, Step::Verdict(_))) {
        lines.push(step_line(&Step::Verdict(game.outcome()), &Node::default(), moves, written));
    }
    lines.join("\n") + "\n"
}

fn header(record: &Record, written: bool, is_over: bool) -> Vec<String> {
    let mut rules = record.rules;
    let options = switches(&mut rules).map(|(name, on)| format!("{name}={}", if *on { "on" } else { "off" }));
    let scoring = if rules.scoring == Scoring::Territory { "territory" } else { "dots" };
    let capture = if written { " capture=written" } else { "" };
    let mut lines = vec![
        format!("tochki history {VERSION}"),
        format!("size {}", record.size),
        format!("players {}", rules.players),
        format!("rules {} scoring={scoring} komi={}{capture}", options.join(" "), rules.komi),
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

fn step_line(step: &Step, node: &Node, number: usize, written: bool) -> String {
    let time = node.time_left.map_or(String::new(), |time| format!(" time {}", seconds(time)));
    match step {
        Step::Move(player, Move::Dot(point)) if written => format!("{number}. {player} {point} auto{time}"),
        Step::Move(player, action) => format!("{number}. {player} {action}{time}"),
        Step::Written(player, point, list) => format!("{number}. {player} {point}{}{time}", chains(list)),
        Step::Captures(list) => format!("capture{}", chains(list)),
        Step::Position(list) => format!("position{}", dots(list)),
        Step::Setup(list) => format!("setup{}", dots(list)),
        Step::Turn(player) => format!("turn {player}"),
        Step::Count(list) => format!("territory{}", chains(list)),
        Step::Verdict(outcome) => format!("result {}", result::spell(*outcome, |player| player.to_string())),
    }
}

fn dots(dots: &[(Player, Point)]) -> String {
    dots.iter().map(|(player, point)| format!(" {player} {point}")).collect()
}

fn chains(chains: &[Chain]) -> String {
    let points = |chain: &Chain| chain.iter().map(|point| format!(" {point}")).collect::<String>();
    chains.iter().map(|chain| format!(" chain{}", points(chain))).collect()
}
