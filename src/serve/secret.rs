//! The random parts of links. A link ends in `ID` to look, and in `ID-KEY` to act.

use subtle::ConstantTimeEq;

use crate::refusal::Refusal;

/// An id or a key is this many random hexadecimal digits.
const DIGITS: usize = 32;

pub fn draw() -> Result<String, Refusal> {
    let mut bytes = [0; DIGITS / 2];
    getrandom::fill(&mut bytes).map_err(Refusal::internal)?;
    Ok(format!("{:0DIGITS$x}", u128::from_be_bytes(bytes)))
}

/// The id and the key in a link's last segment. The id is safe as a file's name.
pub fn split(token: &str) -> Result<(&str, Option<&str>), Refusal> {
    let (id, key) = token.split_once('-').map_or((token, None), |(id, key)| (id, Some(key)));
    let is_id = id.len() == DIGITS && id.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'));
    is_id.then_some((id, key)).ok_or(Refusal::NoSuchGame)
}

pub fn matches(known: &str, given: &str) -> bool {
    known.as_bytes().ct_eq(given.as_bytes()).into()
}
