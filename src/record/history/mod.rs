//! The text history: a plain format that a person can read and type.

mod read;
mod split;
mod write;

pub use read::read;
pub use split::{Place, has_remarks, is_history, next_game};
pub use write::write;

use crate::board::Rules;

const VERSION: &str = "1";

/// The rule options that are on or off.
fn switches(rules: &mut Rules) -> [(&'static str, &mut bool); 4] {
    [
        ("suicide", &mut rules.suicide),
        ("empty-bases", &mut rules.empty_bases),
        ("extra-turn", &mut rules.extra_turn),
        ("grounding", &mut rules.grounding),
    ]
}
