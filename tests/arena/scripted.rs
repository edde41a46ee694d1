//! A scripted engine. It is this test program, run again with only [`engine`] selected.
//!
//! It knows just the four required commands in one dialect, and puts its dot on the first legal point.
//! Its script is a list of `key=value`:
//!
//! - `dialect=go`, `brittle-go` to die of the other dialect, or `careless-go` to say yes to it
//! - `fault=KIND`, at `genmove` or at the command `on=NAME`; `after=N` spares the first N games
//! - `until=FILE`: the fault ends once the file exists; `once=FILE` also makes the file
//! - `lists=A,B`: commands to list and acknowledge; `transcript=FILE` records all commands
//! - `lock=FILE`: a child of the engine locks the file for as long as it lives

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::{self, Command};
use std::thread::sleep;
use std::time::Duration;

use tochki::{Game, Move, Player, Point, Rules, Size};

const SELECT: [&str; 5] = ["--exact", "--ignored", "--quiet", "--nocapture", "scripted::engine"];
const COLUMNS: &str = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
/// As good as for ever, yet a failed test leaves nothing behind for long.
const AGES: Duration = Duration::from_secs(120);

/// The command of an engine with this script.
pub fn scripted(script: &[&str]) -> String {
    let program = std::env::current_exe().unwrap();
    // The harness takes the script for more names of tests, and finds none.
    super::quoted(
        [program.to_str().unwrap()]
            .into_iter()
            .chain(SELECT)
            .chain(["role=engine"])
            .chain(script.iter().copied()),
    )
}

#[test]
#[ignore = "not a test, but the engine that the tests run"]
fn engine() {
    let setting = |word: String| word.split_once('=').map(|(key, value)| (key.to_owned(), value.to_owned()));
    let game = Game::new(Size::default(), Rules::default()).unwrap();
    let mut engine = Scripted { script: std::env::args().filter_map(setting).collect(), game, games: 0 };
    match engine.get("role") {
        "engine" => engine.serve(),
        "child" => {
            let file = File::create(engine.get("lock")).unwrap();
            file.lock().unwrap();
            sleep(AGES);
        }
        _ => return,
    }
    process::exit(0);
}

struct Scripted {
    script: HashMap<String, String>,
    game: Game,
    /// The games in which it has been asked for a move.
    games: usize,
}

impl Scripted {
    fn get(&self, key: &str) -> &str {
        self.script.get(key).map_or("", String::as_str)
    }

    fn is_go(&self) -> bool {
        self.get("dialect").ends_with("go")
    }

    fn serve(&mut self) {
        if let Some(lock) = self.script.get("lock") {
            let mut child = Command::new(std::env::current_exe().unwrap());
            let mut child = child.args(SELECT).args(["role=child", &format!("lock={lock}")]).spawn().unwrap();
            std::thread::spawn(move || child.wait());
            super::wait_until("the child has its lock", || is_locked(lock.as_ref()));
        }
        let mut transcript = self.script.get("transcript").map(|path| File::create(path).unwrap());
        let mut has_moved = false;
        for line in io::stdin().lines().map_while(Result::ok) {
            if let Some(file) = &mut transcript {
                writeln!(file, "{line}").unwrap();
            }
            let words: Vec<_> = line.split(' ').collect();
            self.games += usize::from(words[0] == "genmove" && !has_moved);
            has_moved = words[0] == "genmove" || (has_moved && words[0] != "clear_board");
            match self.misbehave(words[0]).or_else(|| self.answer(&words)) {
                Some(text) => println!("= {text}\n"),
                None => println!("? refused\n"),
            }
        }
    }

    fn misbehave(&self, command: &str) -> Option<String> {
        let is_due = command == self.script.get("on").map_or("genmove", String::as_str)
            && self.get("after").parse().map_or(true, |spared: usize| self.games > spared)
            && !Path::new(self.get("until")).exists();
        if !is_due || self.script.get("once").is_some_and(|path| File::create_new(path).is_err()) {
            return None;
        }
        match self.get("fault") {
            "" => {}
            "crash" => {
                eprintln!("out of dots");
                process::exit(3);
            }
            "hang" => sleep(AGES),
            "wait" => super::wait_until("the engine may move", || Path::new(self.get("until")).exists()),
            "slow" => sleep(Duration::from_millis(300)),
            "flood" => while io::stdout().write_all(&[b'='; 4096]).is_ok() {},
            "babble" => println!("let me think"),
            "chatter" => eprint!("{}", "thinking\n".repeat(20_000)),
            "occupied" => return Some(self.game.moves().first()?.1.to_string()),
            answer => return Some(answer.to_owned()),
        }
        None
    }

    fn answer(&mut self, words: &[&str]) -> Option<String> {
        match *words {
            ["list_commands"] => return self.script.get("lists").map(|names| names.replace(',', "\n")),
            ["boardsize", size] => {
                self.game =
                    Game::new(size.parse().ok().filter(|size: &Size| size.width() <= 25)?, Rules::default())
                        .ok()?
            }
            ["clear_board"] => self.game.set_position(&[]).ok()?,
            ["play", player, vertex] => {
                let turn = self.player(player).zip(self.point(vertex));
                assert!(turn.is_some() || self.get("dialect") != "brittle-go");
                if turn.is_none() && self.get("dialect") == "careless-go" {
                    return Some(String::new());
                }
                self.game.play(turn?.0, Move::Dot(turn?.1)).ok()?;
            }
            ["genmove", player] => {
                let player =
                    self.player(player).or((self.get("dialect") == "careless-go").then_some(Player::P2))?;
                let point = self.game.board().legal_points(player).next()?;
                self.game.play(player, Move::Dot(point)).ok()?;
                let go = format!("{}{}", &COLUMNS[point.x() - 1..point.x()], point.y());
                return Some(if self.is_go() { go } else { point.to_string() });
            }
            _ => self.get("lists").split(',').find(|&name| name == words[0]).map(drop)?,
        }
        Some(String::new())
    }

    fn player(&self, word: &str) -> Option<Player> {
        let names = if self.is_go() { ["b", "w"] } else { ["P1", "P2"] };
        names.iter().position(|name| name.eq_ignore_ascii_case(word)).map(|index| Player::ALL[index])
    }

    fn point(&self, word: &str) -> Option<Point> {
        if self.is_go() {
            return Point::new(COLUMNS.find(&word[..1])? + 1, word[1..].parse().ok()?);
        }
        let (x, y) = word.split_once('-')?;
        Point::new(x.parse().ok()?, y.parse().ok()?)
    }
}

/// Whether the child that locks `path` is alive.
pub fn is_locked(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| file.try_lock_shared().is_err())
}
