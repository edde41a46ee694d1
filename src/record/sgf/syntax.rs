//! SGF's syntax: text to a tree of properties, without recursion.

use std::ops::Range;

use super::{APPLICATION, AS_KATAGO};
use crate::record::error::Flaw;
use crate::record::{MAX_ITEMS, ReadError};
use crate::text::{excerpt, unix_lines};

const MAX_DEPTH: usize = 10_000;

pub struct RawProperty<'a> {
    /// In capitals.
    pub name: String,
    /// With their escapes.
    pub values: Vec<&'a str>,
    line: usize,
}

#[derive(Default)]
pub struct RawNode<'a> {
    pub properties: Vec<RawProperty<'a>>,
    pub children: Vec<usize>,
}

impl<'a> RawNode<'a> {
    pub fn all<'s>(&'s self, name: &'s str) -> impl Iterator<Item = &'s RawProperty<'a>> {
        self.properties.iter().filter(move |property| property.name == name)
    }
}

/// One game of a file. The first node is its root.
pub struct RawTree<'a> {
    pub nodes: Vec<RawNode<'a>>,
    /// Whether this program wrote it.
    pub written_here: bool,
    /// Its place in the file.
    pub span: Range<usize>,
}

impl RawTree<'_> {
    /// The values of a property as text.
    pub fn texts<'s>(&'s self, property: &'s RawProperty) -> impl Iterator<Item = String> + 's {
        property.values.iter().map(|value| unescape(value))
    }

    /// The values of a root property, trimmed, each with the property that holds it.
    pub fn in_root<'s>(&'s self, name: &'s str) -> impl Iterator<Item = (&'s RawProperty<'s>, String)> {
        self.nodes[0]
            .all(name)
            .flat_map(|property| self.texts(property).map(move |text| (property, text.trim().into())))
    }

    /// An error that shows `value` of `property`, and names its line.
    pub fn error(&self, property: &RawProperty, value: &str, cause: impl Into<Flaw>) -> ReadError {
        let (name, value, cause) = (excerpt(&property.name), excerpt(value), Box::new(cause.into()));
        ReadError::Line { line: property.line, cause: Flaw::InProperty { name, value, cause } }
    }
}

/// How far a file has been read. Lines are counted on the way, since a file may have very many errors.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    offset: usize,
    line_ends: usize,
}

impl Place {
    fn advance(&mut self, file: &[u8], offset: usize) {
        let ends_line =
            |at: &usize| file[*at] == b'\n' || file[*at] == b'\r' && file.get(at + 1) != Some(&b'\n');
        self.line_ends += (self.offset..offset).filter(ends_line).count();
        self.offset = offset;
    }

    fn line(self) -> usize {
        self.line_ends + 1
    }
}

/// An error that ends the reading of a file.
fn error_at(file: &[u8], offset: usize, cause: Flaw) -> ReadError {
    let mut place = Place::default();
    place.advance(file, offset);
    ReadError::Line { line: place.line(), cause }
}

/// A soft line break joins two lines, except after a blank one: that is how a protocol reply carries it.
fn unescape(value: &str) -> String {
    if !value.contains(['\\', '\r']) {
        return value.into();
    }
    let value = unix_lines(value);
    let (mut text, mut chars, mut blank_line) = (String::new(), value.chars(), false);
    while let Some(c) = chars.next() {
        let (escaped, c) = if c == '\\' { (true, chars.next().unwrap_or(c)) } else { (false, c) };
        if !escaped || c != '\n' || blank_line {
            text.push(c);
            blank_line = c == '\n' || blank_line && c.is_whitespace();
        }
    }
    text
}

/// The name that `text` starts with, if `[` follows it.
fn property_name(text: &[u8]) -> Option<&[u8]> {
    let (name, rest) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count());
    (!name.is_empty() && rest.trim_ascii_start().starts_with(b"[")).then_some(name)
}

/// Where the first game starts. In a pasted message `(;` may be a smile, so a property must follow it,
/// unless the text has nothing else.
pub fn find_start(text: &[u8]) -> Option<usize> {
    // The first and the last ( of a run of brackets and empty nodes.
    let mut openings: Option<(usize, usize)> = None;
    let mut has_node = false;
    for (offset, &byte) in text.iter().enumerate().filter(|(_, byte)| !byte.is_ascii_whitespace()) {
        match byte {
            b'(' => {
                (openings, has_node) =
                    (Some((openings.filter(|_| has_node).map_or(offset, |run| run.0), offset)), false)
            }
            b';' => has_node = openings.is_some(),
            _ => match openings.zip(has_node.then(|| property_name(&text[offset..])).flatten()) {
                // Variations may follow an empty root, but a header starts a game.
                Some(((first, _), b"B" | b"W" | b"R" | b"AB" | b"AW" | b"C")) => return Some(first),
                Some(((_, last), _)) => return Some(last),
                None => (openings, has_node) = (None, false),
            },
        }
    }
    let start = text.trim_ascii_start();
    let bare = start.iter().all(|byte| b"(;)".contains(byte) || byte.is_ascii_whitespace());
    (bare && start.starts_with(b"(")).then_some(text.len() - start.len())
}

/// Text outside a game is skipped, but a node there is a game that has lost a bracket.
pub fn stray_node(file: &[u8], outside: Range<usize>) -> Option<ReadError> {
    let starts_node = |&at: &usize| {
        file[at] == b';' && property_name(file[at + 1..outside.end].trim_ascii_start()).is_some()
    };
    outside.clone().find(starts_node).map(|offset| error_at(file, offset, Flaw::StrayNode))
}

/// Parses the first game after `place`, and moves `place` past it.
pub fn parse_next<'a>(text: &'a str, place: &mut Place) -> Result<Option<RawTree<'a>>, ReadError> {
    let file = text.as_bytes();
    let start_after = |offset: usize| find_start(&file[offset..]).map(|start| offset + start);
    let Some(start) = start_after(place.offset) else { return Ok(None) };
    let mut parser = Parser { text, file, offset: start, place: *place, nodes: Vec::new(), items: 0 };
    parser.game()?;
    let Parser { offset: end, nodes, .. } = parser;
    // A message may quote a move above a game that is whole.
    let has_header = ["GM", "SZ"].iter().any(|name| nodes[0].all(name).next().is_some());
    let above = if has_header { start } else { place.offset }..start;
    place.advance(file, end);
    let below = end..start_after(end).unwrap_or(file.len());
    if let Some(error) = stray_node(file, above).or_else(|| stray_node(file, below)) {
        return Err(error);
    }
    let written_here = nodes[0]
        .all("AP")
        .any(|name| [APPLICATION, AS_KATAGO].iter().any(|own| name.values[0].starts_with(own)));
    Ok(Some(RawTree { nodes, written_here, span: start..end }))
}

struct Parser<'a> {
    text: &'a str,
    file: &'a [u8],
    offset: usize,
    /// The start of the last property.
    place: Place,
    nodes: Vec<RawNode<'a>>,
    /// The nodes and values so far.
    items: usize,
}

impl<'a> Parser<'a> {
    fn error(&self, cause: Flaw) -> ReadError {
        error_at(self.file, self.offset.min(self.file.trim_ascii_end().len()), cause)
    }

    /// The next byte that is no white space.
    fn peek(&mut self) -> Option<u8> {
        self.offset = self.file.len() - self.file[self.offset..].trim_ascii_start().len();
        self.file.get(self.offset).copied()
    }

    fn count_item(&mut self) -> Result<(), ReadError> {
        self.items += 1;
        if self.items > MAX_ITEMS {
            return Err(self.error(Flaw::TooManyNodes { most: MAX_ITEMS }));
        }
        Ok(())
    }

    fn game(&mut self) -> Result<(), ReadError> {
        // The node that each open variation branches from.
        let mut open: Vec<Option<usize>> = Vec::new();
        let mut last = None;
        loop {
            match self.peek() {
                Some(b'(') if open.len() == MAX_DEPTH => {
                    return Err(self.error(Flaw::TooDeep { most: MAX_DEPTH }));
                }
                Some(b'(') => {
                    open.push(last);
                    self.offset += 1;
                    if self.peek() != Some(b';') {
                        return Err(self.unexpected("; after ("));
                    }
                }
                Some(b';') => last = Some(self.node(last)?),
                Some(b')') => {
                    last = open.pop().flatten();
                    self.offset += 1;
                    if open.is_empty() {
                        return Ok(());
                    }
                    if !matches!(self.peek(), Some(b'(' | b')')) {
                        return Err(self.unexpected("( or ) after a variation"));
                    }
                }
                _ => return Err(self.unexpected("a property, or one of ; ( )")),
            }
        }
    }

    fn unexpected(&self, expected: &str) -> ReadError {
        let rest = &self.file[self.offset..];
        // Enough bytes for twelve characters, so that none is cut in two.
        let text = String::from_utf8_lossy(&rest[..rest.len().min(48)]);
        let found: String = text.chars().take(12).take_while(|&letter| !"\r\n".contains(letter)).collect();
        self.error(if rest.is_empty() { Flaw::CutShort } else { Flaw::unexpected(expected, &found) })
    }

    fn node(&mut self, parent: Option<usize>) -> Result<usize, ReadError> {
        self.count_item()?;
        self.offset += 1;
        let (id, mut node) = (self.nodes.len(), RawNode::default());
        while self.peek().is_some_and(|byte| byte.is_ascii_alphabetic()) {
            node.properties.push(self.property()?);
        }
        self.nodes.push(node);
        if let Some(parent) = parent {
            self.nodes[parent].children.push(id);
        }
        Ok(id)
    }

    fn property(&mut self) -> Result<RawProperty<'a>, ReadError> {
        let offset = self.offset;
        self.place.advance(self.file, offset);
        self.offset += self.file[offset..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        let name = canonical_name(&self.file[offset..self.offset]);
        let mut values = Vec::new();
        while self.peek() == Some(b'[') {
            self.count_item()?;
            values.push(self.value()?);
        }
        if values.is_empty() {
            return Err(self.unexpected(&format!("[ after {}", excerpt(&name))));
        }
        Ok(RawProperty { name, values, line: self.place.line() })
    }

    fn value(&mut self) -> Result<&'a str, ReadError> {
        let start = self.offset + 1;
        let mut end = start;
        loop {
            match self.file.get(end) {
                Some(b']') => break,
                Some(b'\\') => end += 2,
                Some(_) => end += 1,
                None => return Err(self.error(Flaw::OpenValue)),
            }
        }
        self.offset = end + 1;
        Ok(&self.text[start..end])
    }
}

/// Old SGF ignores small letters, as in `PlayerBlue`. A name that has only those was typed so.
fn canonical_name(name: &[u8]) -> String {
    let typed_small = !name.iter().any(u8::is_ascii_uppercase);
    let kept = name.iter().filter(|byte| typed_small || !byte.is_ascii_lowercase());
    kept.map(|byte| char::from(byte.to_ascii_uppercase())).skip_while(char::is_ascii_digit).collect()
}
