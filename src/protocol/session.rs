//! What a GTP session remembers between commands.

use std::time::Duration;

use super::dialect::Dialect;
use super::timing::{Caps, Clocks};
use super::viewpoint::Viewpoint;
use crate::ai::closing;
use crate::board::{IllegalMove, Player, Point, Rules, Size};
use crate::catalogue::{Language, Message};
use crate::engine::{Engine, Limits, Seeds, Stop};
use crate::game::{FullMove, Game, Move, RuleSet, Start};
use crate::record::{Cursor, Format, Origin, Terms};
use crate::refusal::Refusal;
use crate::render::{Columns, Palette, TextStyle};

/// What the command line chooses, besides the first game and the engine.
pub struct SessionOptions {
    pub dialect: Dialect,
    /// The pattern that each new game begins with.
    pub start: Start,
    pub(crate) rule_set: &'static RuleSet,
    /// The fixed handicap that comes with the pattern.
    pub handicap: usize,
    pub limits: Limits,
    pub language: Language,
    /// For the varied play of each game; `None` to play the best move always.
    pub seeds: Option<Seeds>,
    /// How long to think on the opponent's time, if at all.
    pub ponder: Option<Duration>,
    pub viewpoint: Viewpoint,
    /// The form of SGF to write, if not the dialect's.
    pub sgf: Option<Format>,
    pub palette: Palette,
    /// Whether the output is a terminal that wants colour.
    pub colour: bool,
}

/// What to do once a reply is out.
#[derive(Default)]
pub(super) enum Next {
    #[default]
    Wait,
    Ponder,
    Quit,
}

/// Where a Go controller's list of moves differs from the game's, once the game is over.
#[derive(Clone, Copy, Default)]
struct GoEndgame {
    /// Passes that it played after the end, and may take back.
    idle_passes: usize,
    /// The engine resigned. To the controller that is no move, and its user may play on.
    engine_resigned: bool,
}

/// A game, an engine and their settings.
pub struct Session {
    pub(super) dialect: Dialect,
    pub(super) language: Language,
    pub(super) cursor: Cursor,
    /// The file that the game was loaded from.
    pub(super) origin: Option<Origin>,
    pub(super) start: Start,
    /// The set that was last asked for. Single options may have changed since.
    pub(super) rule_set: &'static RuleSet,
    /// The size given on the command line, which GoGui knows by its width alone.
    pub(super) launch_size: Size,
    /// The komi given on the command line, which a Go controller cannot set again.
    launch_komi: f32,
    pub(super) engine: Engine,
    pub(super) caps: Caps,
    pub(super) clocks: Clocks,
    pub(super) style: TextStyle,
    pub(super) next: Next,
    pub(super) viewpoint: Viewpoint,
    pub(super) sgf: Option<Format>,
    /// The seed of this game's varied play.
    pub(super) game_seed: Option<u64>,
    seeds: Option<Seeds>,
    handicap: usize,
    ponder_time: Option<Duration>,
    go_endgame: GoEndgame,
}

impl Session {
    pub fn new(game: Game, engine: Engine, options: &SessionOptions) -> Self {
        let columns = if options.dialect == Dialect::Go { Columns::Letters } else { Columns::Numbers };
        let mut session = Self {
            dialect: options.dialect,
            language: options.language,
            start: options.start,
            rule_set: options.rule_set,
            launch_size: game.size(),
            launch_komi: game.rules().komi,
            cursor: Cursor::from(&game),
            origin: None,
            engine,
            caps: Caps::of(&options.limits),
            clocks: Clocks::default(),
            style: TextStyle { palette: options.palette, colour: options.colour, columns },
            next: Next::Wait,
            viewpoint: options.viewpoint,
            sgf: options.sgf,
            game_seed: None,
            seeds: options.seeds.clone(),
            handicap: options.handicap,
            ponder_time: options.ponder,
            go_endgame: GoEndgame::default(),
        };
        session.begin_with_handicap(&game, options.handicap);
        session
    }

    pub(super) fn game(&self) -> &Game {
        self.cursor.game()
    }

    pub(super) fn say(&self, message: &Message) -> String {
        message.spell(self.language, &self.dialect)
    }

    /// The player named, who must be in the game, or else the one whose turn it is.
    pub(super) fn player_or_mover(&self, named: Option<Player>) -> Result<Player, Refusal> {
        let player = named.unwrap_or(self.game().to_move());
        if self.game().rules().seats().any(|seat| seat == player) {
            Ok(player)
        } else {
            Err(Refusal::spelled_out(IllegalMove::NoSuchPlayer(player)))
        }
    }

    pub(super) fn limits(&self, player: Player) -> Limits {
        self.caps.with_clock(self.clocks.of(player))
    }

    /// Drops the game for another.
    pub(super) fn begin(&mut self, cursor: Cursor) {
        (self.cursor, self.origin) = (cursor, None);
        self.go_endgame = GoEndgame::default();
        self.clocks.restart();
        self.forget_searches();
        self.draw_seed();
    }

    fn draw_seed(&mut self) {
        self.game_seed = self.seeds.as_mut().map(Seeds::draw);
    }

    /// Begins `game`, of whose setup so many dots are a handicap.
    fn begin_with_handicap(&mut self, game: &Game, handicap: usize) {
        self.begin(Cursor::from(game));
        self.cursor.edit(|record| record.set_handicap(handicap));
    }

    pub(super) fn add_handicap(&mut self, points: &[Point]) -> Result<(), Refusal> {
        let mut game = self.game().clone();
        game.add_handicap(points)?;
        self.begin_with_handicap(&game, points.len());
        Ok(())
    }

    /// Makes the next search independent of those before it.
    pub(super) fn forget_searches(&mut self) {
        self.engine = self.engine.fresh();
    }

    /// The empty field of a new game.
    pub(super) fn empty_game(&self, size: Size, mut rules: Rules) -> Result<Game, Refusal> {
        if self.dialect == Dialect::Go && rules.players == 2 {
            rules.komi = self.launch_komi;
        }
        Ok(Game::new(size, rules)?)
    }

    /// Begins a game from `start`, which later games then begin from too.
    pub(super) fn begin_from(&mut self, start: Start, size: Size, rules: Rules) -> Result<(), Refusal> {
        let game = self.lay_out(start, size, rules)?;
        self.start = start;
        self.begin_with_handicap(&game, self.handicap);
        Ok(())
    }

    /// A new game with its pattern and its handicap.
    fn lay_out(&self, start: Start, size: Size, rules: Rules) -> Result<Game, Refusal> {
        let mut game = self.empty_game(size, rules)?;
        game.set_position(&self.seeded(start).dots(size, rules.players)?).map_err(Refusal::spelled_out)?;
        game.give_handicap(self.handicap)?;
        Ok(game)
    }

    /// A random pattern is the same in every game, since GoGui lays it again for each move.
    fn seeded(&self, start: Start) -> Start {
        start.or_seeded(self.engine.settings().seed)
    }

    /// In the go dialect the engine's flags are the terms of a game, and so of the controller's record of it.
    pub(super) fn controllers_terms(&self) -> Terms {
        let terms = Terms { if_controlled: true, ..Terms::default() };
        if self.dialect != Dialect::Go {
            return terms;
        }
        // An empty start is the default, and says nothing of the engines that played.
        let start = Some(self.seeded(self.start)).filter(|&start| start != Start::Empty);
        Terms { start, ..terms }.with_rules(*self.game().rules()).with_komi(self.launch_komi)
    }

    /// Whether the game's setup is the start pattern.
    pub(super) fn began_from_pattern(&self) -> bool {
        let game = self.game();
        self.lay_out(self.start, game.size(), *game.rules()).is_ok_and(|new| new.setup() == game.setup())
    }

    /// The name of the rules in force, or `custom`.
    pub(super) fn rule_set_name(&self) -> &'static str {
        let (set, rules) = (self.rule_set, self.game().rules());
        let is_kept = set.has(rules) && set.begins_from(self.start) && self.began_from_pattern();
        if is_kept { set.name } else { RuleSet::name_of(rules) }
    }

    /// The engine's move as a reply has it, with the rings that it would close now.
    pub(super) fn spell_own(&self, player: Player, action: Move) -> String {
        self.dialect.told(&closing::completed(self.game(), player, action.into()))
    }

    /// Whether the game is over and the controller, which waits for two passes, does not know.
    pub(super) fn only_passes_remain(&self) -> bool {
        self.dialect == Dialect::Go && self.game().is_over()
    }

    /// What the controller means by `full` in `game`.
    pub(super) fn meant(&self, game: &Game, player: Player, full: FullMove) -> FullMove {
        let full = FullMove { action: self.dialect.meant(full.action, game.rules()), ..full };
        if self.dialect.knows_only_vertices() { closing::completed(game, player, full) } else { full }
    }

    /// Makes all of the moves or none.
    pub(super) fn play(&mut self, turns: &[(Player, FullMove)]) -> Result<(), Refusal> {
        let plays_on =
            self.go_endgame.engine_resigned && turns.iter().any(|turn| turn.1.action != Move::Pass);
        let mut trial = self.game().clone();
        if plays_on {
            trial.undo();
        }
        let mut idle_passes = if plays_on { 0 } else { self.go_endgame.idle_passes };
        for (player, full) in turns.iter().cloned() {
            if self.dialect == Dialect::Go && full.action == Move::Pass && trial.is_over() {
                idle_passes += 1;
            } else {
                trial.play_in_full(player, &self.meant(&trial, player, full))?;
            }
        }
        self.cursor.follow(&trial);
        self.go_endgame =
            GoEndgame { idle_passes, engine_resigned: self.go_endgame.engine_resigned && !plays_on };
        Ok(())
    }

    /// Makes the move that the engine chose.
    pub(super) fn play_own(&mut self, player: Player, action: Move) -> Result<(), Refusal> {
        self.play(&[(player, closing::completed(self.game(), player, action.into()))])?;
        self.go_endgame.engine_resigned |= action == Move::Resign && self.only_passes_remain();
        self.next = Next::Ponder;
        Ok(())
    }

    /// Takes back `count` moves as the controller counts them, or none.
    pub(super) fn undo(&mut self, count: usize) -> Result<(), Refusal> {
        let GoEndgame { idle_passes, engine_resigned } = self.go_endgame;
        let Some(real) = count.checked_sub(idle_passes).filter(|&real| real > 0) else {
            self.go_endgame.idle_passes -= count;
            return Ok(());
        };
        let played = self.game().moves().len() - usize::from(engine_resigned);
        if real > played {
            return Err(Refusal::CannotUndo { moves: played + idle_passes });
        }
        for _ in 0..real + usize::from(engine_resigned) {
            self.cursor.undo();
        }
        // The GUI begins a new game by taking back the moves of the last.
        if self.dialect == Dialect::DotsGame {
            self.draw_seed();
        }
        self.go_endgame = GoEndgame::default();
        Ok(())
    }

    /// Goes to the position after so many moves of the record's current line, which becomes its main line.
    pub(super) fn go_to(&mut self, moves: usize) -> Result<(), Refusal> {
        let node = self.cursor.node();
        self.cursor.go_to(moves)?;
        self.cursor.promote_node(node);
        self.go_endgame = GoEndgame::default();
        Ok(())
    }

    /// Enters the main time that `player` has left in the record.
    pub(super) fn note_clock(&mut self, player: Player) {
        if let Some(clock) = self.clocks.of(player) {
            self.cursor.note_time_left(player, clock.main);
        }
    }

    /// Thinks for whoever is to move until `stop` or the limit. The engine keeps what it finds for its next search.
    pub(super) fn ponder(&mut self, stop: &Stop) {
        let game = self.cursor.game();
        let Some(time) = self.ponder_time.filter(|_| !game.is_over()) else { return };
        let limits = Limits::default().with_move_time(time);
        match self.engine.think(game, game.to_move(), &limits, stop, &mut |_| {}) {
            Ok(analysis) => log::info!("pondered for {}: {} visits", game.to_move(), analysis.visits),
            Err(error) => log::warn!("cannot ponder: {error}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Player::{P1, P2};
    use crate::board::Point;
    use crate::engine::Settings;

    const DOT: Move = Move::Dot(Point::at(3, 3));

    /// A session in which P1 has put a dot, and the engine has resigned for P2.
    fn resigned(dialect: Dialect) -> Session {
        let (start, limits, palette, language, viewpoint) = Default::default();
        let options = SessionOptions {
            dialect,
            start,
            rule_set: &RuleSet::ALL[0],
            limits,
            language,
            palette,
            viewpoint,
            sgf: None,
            handicap: 0,
            seeds: None,
            ponder: None,
            colour: false,
        };
        let game = Game::new(Size::default(), Rules::default()).unwrap();
        let mut session = Session::new(game, Engine::new(Settings::default()), &options);
        session.play(&[(P1, DOT.into())]).unwrap();
        session.play_own(P2, Move::Resign).unwrap();
        session
    }

    #[test]
    fn to_a_go_controller_the_engines_resignation_is_no_move() {
        let another = Move::Dot(Point::at(4, 4));
        let mut session = resigned(Dialect::Go);
        session.play(&[(P1, Move::Pass.into())]).unwrap();
        assert!(session.play(&[(P2, DOT.into())]).is_err());
        assert_eq!(session.game().outcome().to_string(), "P1+R");
        session.play(&[(P2, another.into())]).unwrap();
        assert_eq!(session.game().moves(), [(P1, DOT), (P2, another)]);

        for (dialect, moves_left) in [(Dialect::Go, 0), (Dialect::Dots, 1)] {
            let mut session = resigned(dialect);
            session.undo(1).unwrap();
            assert_eq!(session.game().moves().len(), moves_left);
        }
        assert!(resigned(Dialect::Dots).play(&[(P2, another.into())]).is_err());
    }
}
