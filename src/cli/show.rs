//! `tochki show`.

use std::path::PathBuf;

use super::Failure;
use super::files::{about, check_apart, check_picture, read_input, stdout_wants_colour, tell, write_output};
use super::options::parse_game_number;
use crate::record::{self, Record};
use crate::render::{self, Heat, Palette, SvgStyle, TextStyle};
use crate::{Engine, Game, Player, Settings};

/// Print or draw a position from a game file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tochki show game.sgf --move 40
  tochki show game.sgf -o game.svg --numbers --palette green,purple
  tochki show game.sgf --move 40 -o why.svg --heat total")]
pub struct Arguments {
    /// SGF, PointsXT .sav or a text history; - for stdin
    file: PathBuf,
    /// Show the position after this many moves [default: all]
    #[arg(long = "move", value_name = "N")]
    moves: Option<usize>,
    /// Which game of a collection to show
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_game_number)]
    game: usize,
    /// Draw the position as SVG into this file; - for stdout
    #[arg(short, long, value_name = "FILE.svg")]
    output: Option<PathBuf>,
    /// The players' colours in turn order, as names or hex codes
    #[arg(long, value_name = "COLOURS", default_value_t)]
    palette: Palette,
    /// Draw move numbers on the dots
    #[arg(long, requires = "output")]
    numbers: bool,
    /// Draw an analyser's layer for the side to move as a heat map; `total` is the sum of all
    #[arg(long, value_name = "ANALYSER", requires = "output")]
    heat: Option<String>,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let input = &arguments.file;
    arguments.output.as_deref().map_or(Ok(()), check_picture)?;
    let bytes = read_input(input)?;
    let loaded =
        record::read(&bytes, arguments.game).map_err(|cause| Failure::failed(about(input, cause)))?;
    arguments.output.iter().try_for_each(|output| check_apart(&bytes, output))?;
    let names = names(&loaded.record);
    let game =
        arguments.moves.map_or_else(|| Ok(loaded.record.game()), |moves| loaded.record.game_after(moves));
    let game = game.map_err(|cause| Failure::failed(about(input, cause)))?;
    loaded.notes.iter().for_each(|note| tell(note));
    let (game, palette) = (&game, arguments.palette);
    match &arguments.output {
        Some(path) => {
            let heat = arguments.heat.map(|analyser| heat(game, &analyser)).transpose()?;
            write_output(
                path,
                &render::svg(
                    game,
                    &SvgStyle {
                        palette,
                        numbers_after: arguments.numbers.then_some(0),
                        heat,
                        names,
                        marked: Vec::new(),
                    },
                ),
            )
        }
        None => print(game, &names, palette),
    }
}

fn names(record: &Record) -> [Option<String>; 4] {
    Player::ALL.map(|player| record.name(player).map(String::from))
}

fn heat(game: &Game, analyser: &str) -> Result<Heat, Failure> {
    if game.is_over() {
        return Err(Failure::failed(
            "the game is over, so there is nothing to judge; choose a position with --move",
        ));
    }
    let mut engine = Engine::new(Settings::default());
    let values = engine.layer(game, game.to_move(), analyser).map_err(|cause| {
        let known: Vec<_> = engine.analysers().into_iter().map(|analyser| analyser.name).collect();
        Failure::misuse(format!("{cause}; use total, or one of {}", known.join(", ")))
    })?;
    Ok(Heat { title: format!("{analyser} for {}", game.to_move()), values })
}

fn print(game: &Game, names: &[Option<String>], palette: Palette) -> Result<(), Failure> {
    let colour = stdout_wants_colour();
    let named =
        game.rules().seats().zip(names).filter_map(|(player, name)| {
            Some(format!("{player} {}\n", crate::text::printable(name.as_ref()?)))
        });
    let picture = render::text(game, &TextStyle { palette, colour, ..TextStyle::default() });
    super::print(&format!("{}{picture}\n", named.collect::<String>()))
}
