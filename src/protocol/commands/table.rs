//! The one list of commands, behind dispatch, `list_commands`, `known_command` and `help`.

use super::{
    Call, ai, analyze, basics, coach, gogui, handicap, limits, moves, new_game, position, records, rules,
};
use crate::protocol::dialect::joined;
use crate::protocol::parse::{self, unless_ended};
use crate::protocol::reply::Answer;
use crate::protocol::session::Session;
use crate::refusal::{Refusal, quoted};

type Handler = fn(&mut Session, &mut Call) -> Answer;

pub struct Entry {
    /// The name, and then the arguments.
    pub usage: &'static str,
    pub summary: &'static str,
    pub run: Handler,
}

impl Entry {
    pub fn name(&self) -> &'static str {
        self.usage.split_once(' ').map_or(self.usage, |(name, _)| name)
    }

    pub fn takes_arguments(&self) -> bool {
        self.usage.contains(' ')
    }
}

const fn entry(usage: &'static str, summary: &'static str, run: Handler) -> Entry {
    Entry { usage, summary, run }
}

/// The commands under the headings of `help`.
#[rustfmt::skip]
pub const GROUPS: &[(&str, &[Entry])] = &[
    ("Playing", &[
        entry("play COLOUR MOVE [COLOUR MOVE]...", "Make moves, such as P1 20-17", moves::play),
        entry("genmove [COLOUR] [COUNT]", "Let the engine make a move, or several", moves::genmove),
        entry("reg_genmove COLOUR", "Name the engine's move without making it", moves::reg_genmove),
        entry("undo [COUNT]", "Take moves back", moves::undo),
    ]),
    ("A new game", &[
        entry("boardsize SIZE", "Begin a game on a field such as 39:32", new_game::boardsize),
        entry("rectangular_boardsize WIDTH HEIGHT", "The same as boardsize", new_game::boardsize),
        entry("clear_board", "Begin a game on the same field", new_game::clear_board),
        entry("set_start PATTERN", "Begin this and later games from a pattern", new_game::set_start),
        entry("set_position [COLOUR VERTEX]...", "Begin a game from the dots given", new_game::set_position),
        entry("fixed_handicap COUNT", "Give P1 2 to 9 dots on the usual points", handicap::fixed),
        entry("place_free_handicap COUNT", "Give P1 dots where the engine likes", handicap::place_free),
        entry("set_free_handicap VERTEX...", "Give P1 these dots", handicap::set_free),
    ]),
    ("The position", &[
        entry("showboard", "Draw the field", position::showboard),
        entry("set_palette COLOURS", "Set the colours of showboard, such as blue,red", position::set_palette),
        entry("state", "The whole position as one line of JSON", position::state),
        entry("get_boardsize", "The width and the height", position::get_boardsize),
        entry("get_position", "The dots that stood before the first move", position::get_position),
        entry("get_moves", "The moves made", position::get_moves),
        entry("to_move", "Whose turn it is", position::to_move),
        entry("legal_moves [COLOUR]", "All legal moves but resigning", position::legal_moves),
        entry("open_rings [COLOUR] [VERTEX]", "The rings that could be closed, now or with a dot", position::open_rings),
        entry("captures COLOUR", "The number of dots that a player holds prisoner", position::captures),
        entry("ground_score [COLOUR]", "The result if a player grounded now", position::ground_score),
        entry("final_score", "The result, or the score so far", position::final_score),
    ]),
    ("Rules", &[
        entry("komi POINTS", "Set the points added to P2's score", rules::komi),
        entry("get_komi", "The komi", rules::get_komi),
        entry("set_rules NAME [RULE VALUE]...", "Take a rule set, such as polish", rules::set_rules),
        entry("set_rule RULE VALUE", "Set a rule option", rules::set_rule),
        entry("get_rule RULE", "One rule option", rules::get_rule),
        entry("get_rules", "All rule options, and the set's name", rules::get_rules),
        entry("kata-set-rule RULE VALUE", "The same as set_rule", rules::set_rule),
        entry("kata-set-rules NAME|JSON", "As set_rules, or by an object of options", rules::kata_set_rules),
        entry("kata-get-rules", "The rules as the dots-game GUI reads them", rules::kata_get_rules),
    ]),
    ("Records", &[
        entry("loadsgf FILE [NUMBER]", "Open a game file, at its end or before a move", records::loadsgf),
        entry("load_game FILE NUMBER", "Open one game of a collection", records::load_game),
        entry("printsgf [FILE]", "Print or save the game as SGF", records::printsgf),
        entry("print_history [FILE]", "Print or save the game as a text history", records::print_history),
        entry("goto NUMBER", "Go to the position after a move", records::goto),
        entry("forward [COUNT]", "Go forward along the record", records::forward),
        entry("back [COUNT]", "Go back, and keep the moves ahead", records::back),
        entry("move_number", "The moves made, and the moves in the line", records::move_number),
    ]),
    ("The AI", &[
        entry("why [COLOUR] [MOVE] [json]", "What a move, or the best one, wins, saves or loses", coach::why),
        entry("status [COLOUR] [VERTEX] [json]", "Which groups are safe, in danger or lost", coach::status),
        entry("explain [COLOUR] [VERTEX|ground]", "The arithmetic behind the best moves, or one move", ai::explain),
        entry("blackboard ANALYSER [COLOUR]", "What an analyser adds to each point", ai::blackboard),
        entry("list_analysers", "The analysers, their switches and weights", ai::list_analysers),
        entry("set_analyser ANALYSER on|off|WEIGHT", "Switch or reweight an analyser", ai::set_analyser),
        entry("set_level LEVEL", "Set the level, from 1 to 5", ai::set_level),
        entry("get_level", "The level", ai::get_level),
        entry("set_strength STRENGTH", "Set the strength, from 0 to 100", ai::set_strength),
        entry("get_strength", "The strength", ai::get_strength),
        entry("clear_cache", "Forget the earlier searches", ai::clear_cache),
    ]),
    ("Clocks and limits", &[
        entry("time_settings MAIN PERIOD [MOVES]", "Set the clocks", limits::time_settings),
        entry("kgs-time_settings KIND [NUMBER]...", "Set the clocks by kind", limits::time_settings_by_kind),
        entry("kata-time_settings KIND [NUMBER]...", "The same", limits::time_settings_by_kind),
        entry("time_left COLOUR SECONDS [EXTRA]", "Correct a player's clock", limits::time_left),
        entry("kata-set-param NAME VALUE", "Set a limit such as maxTime", limits::set_param),
        entry("kata-get-param NAME", "A limit", limits::get_param),
    ]),
    ("Live analysis", &[
        entry("kata-analyze [COLOUR] [INTERVAL] [KEY VALUE]...", "Analyse until the next line", analyze::kata),
        entry("kata-search_analyze [COLOUR] [INTERVAL] [KEY VALUE]...", "Analyse for one move's time", analyze::kata_search),
        entry("kata-genmove_analyze [COLOUR] [INTERVAL] [KEY VALUE]...", "Analyse, and make the move", analyze::kata_genmove),
        entry("lz-analyze [COLOUR] [INTERVAL] [KEY VALUE]...", "As kata-analyze, in Leela Zero's units", analyze::lz),
        entry("lz-genmove_analyze [COLOUR] [INTERVAL] [KEY VALUE]...", "As kata-genmove_analyze, likewise", analyze::lz_genmove),
    ]),
    ("GoGui", &[
        entry("gogui-rules_game_id", "The name of the game", gogui::game_id),
        entry("gogui-rules_board_size", "The size of GoGui's board", gogui::board_size),
        entry("gogui-rules_board", "The dots on that board", gogui::board),
        entry("gogui-rules_board_gfx", "Bases and prisoners, as graphics", gogui::board_gfx),
        entry("gogui-rules_legal_moves", "The legal moves", gogui::legal_moves),
        entry("gogui-rules_side_to_move", "Whose turn it is", gogui::side_to_move),
        entry("gogui-rules_captured_count", "Both players' captures", gogui::captured_count),
        entry("gogui-rules_final_result", "The result in words", gogui::final_result),
        entry("gogui-interrupt", "Declare that `# interrupt` ends a search", gogui::interrupt),
        entry("gogui-analyze_commands", "The menu of GoGui's analyse window", gogui::analyze_commands),
        entry("gogui-blackboard ANALYSER [COLOUR]", "An analyser's layer, as graphics", gogui::blackboard),
        entry("gogui-explain [COLOUR] [VERTEX]", "An explanation, as graphics", gogui::explain),
        entry("gogui-status", "The groups in danger or lost, as graphics", gogui::status),
        entry("gogui-ownership [COLOUR]", "Who will hold each point, as graphics", gogui::ownership),
    ]),
    ("The session", &[
        entry("help [COMMAND]", "Describe the commands", help),
        entry("list_commands", "The names of all commands", list_commands),
        entry("known_command COMMAND", "Whether there is such a command", known_command),
        entry("protocol_version", "The version of GTP", basics::protocol_version),
        entry("name", "The engine's name", basics::name),
        entry("version", "The engine's version", basics::version),
        entry("info", "The name, the version and the build, as KataGoDots lists them", basics::info),
        entry("quit", "End the session", basics::quit),
    ]),
];

pub fn entries() -> impl Iterator<Item = &'static Entry> {
    GROUPS.iter().flat_map(|group| group.1)
}

pub fn find(name: &str) -> Result<&'static Entry, Refusal> {
    let unknown = || Refusal::UnknownCommand { word: quoted(name) };
    entries().find(|entry| entry.name().eq_ignore_ascii_case(name)).ok_or_else(unknown)
}

fn known_command(_: &mut Session, call: &mut Call) -> Answer {
    Ok(find(call.parse(parse::name("a command"))?).is_ok().to_string())
}

fn list_commands(_: &mut Session, _: &mut Call) -> Answer {
    Ok(joined(entries().map(Entry::name), "\n"))
}

fn help(_: &mut Session, call: &mut Call) -> Answer {
    const COLUMN: usize = 36;
    if let Some(name) = call.parse(unless_ended(parse::name("a command")))? {
        let entry = find(name).map_err(Refusal::spelled_out)?;
        return Ok(format!("{}\n{}", entry.usage, entry.summary));
    }
    let line = |entry: &Entry| {
        let wrap = if entry.usage.len() > COLUMN { format!("\n  {:COLUMN$}", "") } else { String::new() };
        format!("  {:COLUMN$}{wrap} {}", entry.usage, entry.summary)
    };
    // The commands for people come first in the table, and last here, where they stay on the screen.
    let groups = GROUPS.iter().rev();
    let groups =
        groups.map(|(title, entries)| format!("{title}:\n{}", joined(entries.iter().map(line), "\n")));
    Ok(format!(
        "\n{}\nCOLOUR is P1 or P2. A vertex such as 20-17 is column 20 from the left, row 17 from the bottom.",
        joined(groups, "\n")
    ))
}
