//! The AI through the library's API.

mod explanations;
mod handicap;
mod play;
mod release_1;
mod search;
mod strengths;
mod tactics;
mod time;
mod weight_files;

use tochki::{Analysis, Engine, Game, Limits, Player, Rules, Settings, Size, Start, Stop};

fn engine(level: u8, seed: u64) -> Engine {
    let mut settings = Settings::default();
    (settings.level, settings.seed) = (level, seed);
    Engine::new(settings)
}

fn visits(visits: u64) -> Limits {
    let mut limits = Limits::default();
    limits.visits = Some(visits);
    limits
}

fn think(engine: &mut Engine, game: &Game, player: Player, limits: &Limits) -> Analysis {
    engine.think(game, player, limits, &Stop::default(), &mut |_| {}).unwrap()
}

/// `X` is the first player and `O` the second.
fn diagram(rows: &[&str], rules: Rules) -> Game {
    let size = Size::new(rows[0].len(), rows.len()).unwrap();
    let dot = |(mark, point)| Some((Player::ALL["XO".find::<char>(mark)?], point));
    let dots: Vec<_> = rows.concat().chars().zip(size.points()).filter_map(dot).collect();
    let mut game = Game::new(size, rules).unwrap();
    game.set_position(&dots).unwrap();
    game
}

fn cross(size: &str) -> Game {
    let mut game = Game::new(size.parse().unwrap(), Rules::default()).unwrap();
    game.set_position(&Start::Cross.dots(game.size(), 2).unwrap()).unwrap();
    game
}
