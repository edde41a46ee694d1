//! The loop of a GTP session.

use std::io::{self, Read, Write};

use super::VERSION;
use super::commands::{self, Call};
use super::input;
use super::parse::Command;
use super::reply::{Reply, fixed_text};
use super::session::{Next, Session};
use crate::board::Point;
use crate::refusal::Refusal;

/// Answers the commands of `input` until `quit`, the end of input or a failure to write.
///
/// If a `person` is typing, they are told there how to begin, and why a move, a size or a command was refused.
pub fn speak_gtp(
    mut session: Session,
    input: impl Read + Send + 'static,
    mut output: impl Write,
    mut person: Option<impl Write>,
) -> io::Result<()> {
    if let Some(person) = &mut person {
        writeln!(person, "{}", greeting(&session))?;
    }
    for line in input::lines(input) {
        log::debug!("> {}", line.text);
        let command = Command::of(&line.text);
        let mut reply = Reply::new(&mut output, command.id);
        let answer = if line.too_long {
            Err(Refusal::LineTooLong)
        } else {
            let mut call = Call { arguments: command.arguments, line: &line, reply: &mut reply };
            commands::run(command.name, &mut session, &mut call)
        };
        if let Some(cause) = answer.as_ref().err().filter(|refusal| fixed_text(refusal).is_some()) {
            log::info!("refused: {cause}");
            if let Some(person) = &mut person {
                writeln!(person, "{cause}")?;
            }
        }
        reply.finish(&answer)?;
        match std::mem::take(&mut session.next) {
            Next::Wait => {}
            Next::Ponder => session.ponder(&line.followed),
            Next::Quit => break,
        }
    }
    Ok(())
}

fn greeting(session: &Session) -> String {
    let (game, dialect) = (session.game(), session.dialect);
    let size = game.size();
    let centre = Point::at(size.width().div_ceil(2), size.height().div_ceil(2));
    let free = game.board().legal_points(game.to_move()).min_by_key(|point| point.distance(centre));
    let play = format!("play P1 {}", dialect.point(free.unwrap_or(centre)));
    format!(
        "tochki {VERSION} plays Dots, now on a field of {size}. Type one command a line:
  {play:15} put your dot: the column from the left, the row from the bottom
  genmove P2      let the engine answer
  showboard       draw the field
  explain         see the best moves, and why
  help            list all commands; `quit` leaves
To play in the browser, run `tochki serve` instead. `tochki --help` lists all uses."
    )
}
