//! `tochki show`.

use std::path::PathBuf;

use super::Failure;
use super::files::{about, check_apart, check_picture, read_input, stdout_wants_colour, tell, write_output};
use super::language::LanguageOption;
use super::options::{EngineOptions, parse_game_number};
use super::terms::TermsFlags;
use crate::{Engine, Game, GroupStatus, Palette, Picture, Stop};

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
    /// Draw an analyser's layer for the side to move as a heat map; `total` is the sum of all.
    /// Amber is for a move, and violet against it
    #[arg(long, value_name = "ANALYSER", requires = "output")]
    heat: Option<String>,
    /// Say how each group stands; in a drawing, tint those that are in danger or lost
    #[arg(long)]
    status: bool,
    #[command(flatten)]
    language: LanguageOption,
    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    terms: TermsFlags,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let input = &arguments.file;
    arguments.output.as_deref().map_or(Ok(()), check_picture)?;
    let bytes = read_input(input)?;
    let file = arguments.terms.game(input, &bytes, arguments.game)?;
    arguments.output.iter().try_for_each(|output| check_apart(&bytes, output))?;
    let game = arguments.moves.map_or_else(|| Ok(file.record.game()), |moves| file.record.game_after(moves));
    let game = game.map_err(|cause| Failure::failed(about(input, cause)))?;
    file.notes.iter().for_each(|note| tell(&note.to_string()));
    let mut picture = Picture::of(&game).with_palette(arguments.palette).with_names(&file.record);
    if arguments.numbers {
        picture = picture.with_numbers(0);
    }
    if let Some(analyser) = &arguments.heat {
        picture = picture.with_heat(
            &format!("{analyser} for {}", game.to_move()),
            heat(&game, analyser, arguments.engine.engine()?)?,
        );
    }
    let (mut words, language) = (String::from("\n"), arguments.language.chosen());
    if arguments.status {
        check_unfinished(&game)?;
        let groups =
            arguments.engine.engine()?.status(&game, None, &arguments.engine.limits(), &Stop::default());
        let groups = groups.map_err(Failure::failed)?;
        picture = picture.with_status(&groups, language);
        words += &GroupStatus::text(&groups, |message| message.say(language));
    }
    match &arguments.output {
        Some(path) => write_output(path, &picture.svg()),
        None if stdout_wants_colour() => super::print(&(picture.coloured_text() + &words)),
        None => super::print(&(picture.text() + &words)),
    }
}

fn check_unfinished(game: &Game) -> Result<(), Failure> {
    const OVER: &str = "the game is over, so there is nothing to judge; choose a position with --move";
    if game.is_over() { Err(Failure::failed(OVER)) } else { Ok(()) }
}

fn heat(game: &Game, analyser: &str, mut engine: Engine) -> Result<Vec<f32>, Failure> {
    check_unfinished(game)?;
    engine.layer(game, game.to_move(), analyser).map_err(|cause| {
        let known: Vec<_> = engine.analysers().into_iter().map(|analyser| analyser.name).collect();
        Failure::misuse(format!("{cause}; use total, or one of {}", known.join(", ")))
    })
}
