//! From a record to SGF that other programs read.

use super::points::{spell_chains, spell_point};
use super::rules::{self, RulesProperty};
use super::setup_order::position_after;
use super::{APPLICATION, AS_KATAGO, colour, letter, private};
use crate::board::{Player, Point, PointSet, Rules};
use crate::game::{Chain, Ending, Game, Move, Outcome, Step};
use crate::record::error::Unwritable;
use crate::record::tree::{NodeId, seconds};
use crate::record::{Format, Record, WriteError, result};
use crate::text::unix_lines;

/// A line is broken between nodes once it is this long.
const LINE_LENGTH: usize = 72;

enum Task {
    /// A node, and the number of steps before it.
    Node(NodeId, usize),
    Bracket(char),
}

struct Writer<'a> {
    record: &'a Record,
    written: bool,
    for_katago: bool,
    game: Game,
    text: String,
    line_start: usize,
}

pub fn write(record: &Record, format: Format) -> Result<String, WriteError> {
    if record.rules.players != 2 {
        return Err(WriteError(Unwritable::Players));
    }
    let (written, for_katago) = (record.rules.has_optional_capture(), format == Format::KataGoSgf);
    let mut writer =
        Writer { record, written, for_katago, game: record.empty_game(), text: String::new(), line_start: 0 };
    if for_katago {
        writer.check_for_katago().map_err(WriteError)?;
    }
    let last = record.end_of(Record::ROOT);
    let mut pending = vec![Task::Bracket(')'), Task::Node(Record::ROOT, 0), Task::Bracket('(')];
    while let Some(task) = pending.pop() {
        match task {
            Task::Bracket(bracket) => writer.text.push(bracket),
            Task::Node(id, depth) => {
                writer.game.rewind(depth);
                let children = &record[id].children[..];
                writer.node(id);
                let next = |child| Task::Node(child, writer.game.steps().len());
                match *children {
                    [only] if only == last && writer.is_told_by_result(only) => {}
                    [only] => pending.push(next(only)),
                    _ => pending.extend(
                        children
                            .iter()
                            .rev()
                            .flat_map(|&child| [Task::Bracket(')'), next(child), Task::Bracket('(')]),
                    ),
                }
            }
        }
    }
    Ok(writer.text + "\n")
}

/// Ends each blank line, which can only be in a text, with a soft line break.
pub fn without_blank_lines(sgf: &str) -> String {
    let line = |line: &str| if line.trim().is_empty() { format!("{line}\\") } else { line.into() };
    sgf.lines().map(line).collect::<Vec<_>>().join("\n")
}

impl Writer<'_> {
    fn check_for_katago(&mut self) -> Result<(), Unwritable> {
        let record = self.record;
        if let Some(rule) = rules::foreign_to_katago(&record.rules) {
            return Err(Unwritable::Rule(rule));
        }
        let mut later = record.node_ids().skip(1).flat_map(|id| &record[id].steps);
        let is_ordered = |step: &Step| matches!(step, Step::Position(dots) if self.order_matters(dots));
        if later.any(|step| !step.setup().is_empty()) || record[Record::ROOT].steps.iter().any(is_ordered) {
            return Err(Unwritable::Setup);
        }
        Ok(())
    }

    /// The result that `RE` gives. KataGoDots knows no win without a margin but by resignation.
    fn stated(&self, outcome: Outcome) -> Outcome {
        let is_foreign = self.for_katago && outcome.winner.is_some() && outcome.margin.is_none();
        if is_foreign { Outcome::declared(outcome.winner, Ending::Resignation) } else { outcome }
    }

    fn property<T: AsRef<str>>(&mut self, name: &str, values: impl IntoIterator<Item = T>) {
        let escaped = |value: T| format!("[{}]", value.as_ref().replace('\\', "\\\\").replace(']', "\\]"));
        let values: String = values.into_iter().map(escaped).collect();
        if !values.is_empty() {
            self.text.extend([name, &unix_lines(&values)]);
        }
    }

    /// Whether the next node is only an ending that `RE` gives as well. Other programs know no other way to say it.
    fn is_told_by_result(&self, id: NodeId) -> bool {
        let node = &self.record[id];
        let ends = match node.steps[..] {
            [Step::Move(_, Move::Resign)] => true,
            [Step::Verdict(outcome)] => {
                (outcome.winner.is_none() || outcome.margin.is_none()) && self.stated(outcome) == outcome
            }
            _ => false,
        };
        ends && !self.game.is_over() && node.comment.is_empty() && node.properties.is_empty()
    }

    fn begin_node(&mut self) {
        if self.text.len() - self.line_start > LINE_LENGTH && !self.text.ends_with('(') {
            self.text.push('\n');
            self.line_start = self.text.len();
        }
        self.text.push(';');
    }

    fn node(&mut self, id: NodeId) {
        let node = &self.record[id];
        self.begin_node();
        if id == Record::ROOT {
            self.header();
        }
        node.steps.iter().for_each(|step| self.step(step));
        if let Some(((player, _), time)) = node.turn().zip(node.time_left) {
            self.property(&(letter(player) + "L"), [seconds(time)]);
        }
        for property in &node.properties {
            if id != Record::ROOT || !matches!(property.name.as_str(), "RU" | "RE") {
                self.property(&property.name, &property.values);
            }
        }
        self.property("C", Some(&node.comment).filter(|comment| !comment.is_empty()));
        let is_told = || self.game.steps().iter().any(|step| matches!(step, Step::Count(_)));
        if node.children.is_empty() && self.game.is_counted() && !is_told() {
            self.begin_node();
            self.step(&Step::Count(self.game.board().pool_chains()));
        }
    }

    fn header(&mut self) {
        let Record { size, rules, .. } = *self.record;
        let (width, height) = (size.width(), size.height());
        let application = if self.for_katago { AS_KATAGO } else { APPLICATION };
        self.text += &format!("FF[4]GM[40]CA[UTF-8]AP[{application}{}]", env!("CARGO_PKG_VERSION"));
        self.property("SZ", [if width == height { width.to_string() } else { format!("{width}:{height}") }]);
        self.property("RU", [self.rules_text()]);
        self.property("KM", (rules.komi != 0.0 || self.for_katago).then(|| rules.komi.to_string()));
        self.property("PB", self.record.name(Player::P1));
        self.property("PW", self.record.name(Player::P2));
        let outcome = self.record.game().outcome();
        let computed = outcome.ending.map(|_| outcome);
        let kept = self.record.property("RE");
        // Of the file's own words, KataGoDots gets only what is a result.
        let outcome =
            computed.or(kept.filter(|_| self.for_katago).and_then(|text| result::parse(text, colour)));
        let spelled = outcome.map(|outcome| result::spell(self.stated(outcome), letter));
        self.property("RE", spelled.as_deref().or(kept.filter(|_| !self.for_katago)));
    }

    /// The file's own `RU`, which may say more than the rules can hold, as long as it gives these rules.
    fn rules_text(&self) -> String {
        let rules = Rules { komi: 0.0, ..self.record.rules };
        if self.for_katago {
            return rules::spell_for_katago(&rules);
        }
        let still_true = |text: &&str| {
            let mut spelled = RulesProperty::default();
            spelled.read(text).is_ok() && spelled.tells_capture && spelled.settle(false, false) == rules
        };
        self.record.property("RU").filter(still_true).map_or_else(|| rules::spell(&rules), String::from)
    }

    /// Writes a step, and takes it.
    fn step(&mut self, step: &Step) {
        let size = self.record.size;
        let order_matters = matches!(step, Step::Position(dots) if self.order_matters(dots));
        let in_bases = *self.game.board().in_bases();
        self.game.apply(step.clone()).expect("a record is legal");
        match step {
            Step::Move(player, Move::Dot(point)) => {
                let chains = self.new_outlines(&in_bases);
                self.property(&letter(*player), [spell_point(*point, size) + &spell_chains(&chains, size)]);
                self.property(private::AUTOMATIC, self.written.then_some(""));
            }
            Step::Move(player, Move::Pass | Move::Ground) => self.property(&letter(*player), [""]),
            Step::Move(_, Move::Resign) | Step::Verdict(_) => {
                self.property(private::ENDING, [result::spell(self.game.outcome(), letter)]);
            }
            Step::Written(player, point, chains) => {
                self.property(&letter(*player), [spell_point(*point, size) + &spell_chains(chains, size)]);
            }
            Step::Captures(chains) => {
                let owner = chains.first().and_then(|chain| self.owner(chain)).unwrap_or(Player::P1);
                self.property(&letter(owner), [spell_chains(chains, size)]);
            }
            Step::Position(dots) | Step::Setup(dots) | Step::WrittenSetup(dots) => {
                for player in self.record.rules.seats() {
                    let points =
                        dots.iter().filter(|dot| dot.0 == player).map(|dot| spell_point(dot.1, size));
                    self.property(&format!("A{}", letter(player)), points);
                }
                let ordered = dots
                    .iter()
                    .map(|&(player, point)| format!("{}:{}", letter(player), spell_point(point, size)));
                self.property(private::ORDER, ordered.filter(|_| order_matters));
            }
            Step::Turn(player) => self.property("PL", [letter(*player)]),
            Step::Count(chains) => {
                for player in self.record.rules.seats() {
                    let own =
                        spell_chains(chains.iter().filter(|chain| self.owner(chain) == Some(player)), size);
                    self.property(&format!("T{}", letter(player)), [own]);
                }
            }
        }
    }

    fn owner(&self, chain: &Chain) -> Option<Player> {
        self.game.board().dot(*chain.first()?)
    }

    /// The outlines of the bases that the last move made. Viewers without rules draw captures from them;
    /// KataGoDots refuses them.
    fn new_outlines(&self, in_bases_before: &PointSet) -> Vec<Chain> {
        let board = self.game.board();
        if self.for_katago || board.in_bases() == in_bases_before {
            return Vec::new();
        }
        let new = board
            .bases()
            .into_iter()
            .filter(|base| base.points.iter().any(|&point| !in_bases_before.contains(point)));
        new.map(|base| base.outline).collect()
    }

    /// Whether placing `dots` all at once would give another position than placing them in order.
    fn order_matters(&mut self, dots: &[(Player, Point)]) -> bool {
        position_after(&mut self.game, Step::unordered(dots.to_vec(), self.written))
            != position_after(&mut self.game, Step::Position(dots.to_vec()))
    }
}
