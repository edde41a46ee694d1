//! SGF for Dots, `GM[40]`.

mod controller;
mod grounding;
mod header;
mod node;
mod points;
mod read;
mod rules;
mod setup_order;
mod syntax;
mod write;

pub use node::is_interpreted;
pub use read::read;
pub use syntax::{Place, find_start, parse_next, stray_node};
pub use write::{without_blank_lines, write};

use crate::board::Player;

/// How `AP` begins in the files that this program writes.
const APPLICATION: &str = "tochki:";
/// The same in KataGo's form. Under any other name dots-game ignores `RU`.
const AS_KATAGO: &str = "katago:tochki ";

/// Private properties, for what SGF has no word for.
mod private {
    /// The move captures automatically, in a game where capture was optional.
    pub const AUTOMATIC: &str = "XA";
    /// The game ends here with this result.
    pub const ENDING: &str = "XE";
    /// The setup dots in the order of placing, where that matters.
    pub const ORDER: &str = "XO";
    /// Put before the name of a property that is kept but not played.
    pub const SHELVED: &str = "XX";
}

/// Old VPoints files write `R` for red.
pub(super) fn colour(name: &str) -> Option<Player> {
    match name {
        "B" | "b" => Some(Player::P1),
        "W" | "w" | "R" | "r" => Some(Player::P2),
        _ => None,
    }
}

fn letter(player: Player) -> String {
    if player == Player::P1 { "B" } else { "W" }.into()
}
