//! The page's files, built into the binary.

use axum::Json;
use axum::extract::Path;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse, Response};
use rust_embed::Embed;

use crate::catalogue::Language;
use crate::refusal::Refusal;

#[derive(Embed)]
#[folder = "src/serve/page"]
struct Files;

pub const INDEX: Html<&str> = Html(include_str!("page/index.html"));

pub async fn file(Path(name): Path<String>) -> Result<Response, Refusal> {
    let file = Files::get(&name).ok_or(Refusal::NotFound)?;
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => return Err(Refusal::NotFound),
    };
    Ok(([(CONTENT_TYPE, kind)], file.data).into_response())
}

pub async fn words(Path(language): Path<String>) -> Result<Response, Refusal> {
    let language: Language = language.parse().map_err(|_| Refusal::NotFound)?;
    Ok(Json(language.page_phrases()).into_response())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::rule_options::{Field, RuleOption};
    use crate::game::RuleSet;

    /// What stands in `text` between each `opening` and the next quotation mark.
    fn quoted_after<'a>(text: &'a str, opening: &'a str) -> impl Iterator<Item = &'a str> {
        text.split(opening).skip(1).filter_map(|rest| rest.split('"').next())
    }

    #[test]
    fn the_catalogue_has_each_phrase_that_the_page_names_and_each_rule() {
        let text_of =
            |name: std::borrow::Cow<str>| String::from_utf8(Files::get(&name).unwrap().data.into()).unwrap();
        let page: String = Files::iter().map(text_of).collect();
        let openings = ["say(\"", "data-text=\"", "data-label=\"", "data-placeholder=\""];
        let mut ids = Vec::from_iter(
            openings.iter().flat_map(|opening| quoted_after(&page, opening)).map(String::from),
        );
        assert!(ids.len() > 150);
        for RuleOption { name, field, .. } in RuleOption::besides_players() {
            let words = if let Field::Choice(choices) = field { choices.words } else { &[] };
            ids.extend(
                words.iter().map(|word| format!("rule-{name}-{}", word.0)).chain([format!("rule-{name}")]),
            );
        }
        ids.extend(
            RuleSet::ALL.iter().flat_map(|set| ["", "-about"].map(|end| format!("set-{}{end}", set.name))),
        );
        let phrases = Language::Polish.page_phrases();
        ids.retain(|id| !phrases.contains_key(id.as_str()));
        assert_eq!(ids, [""; 0]);
        assert_eq!(phrases["wins"], "Wygrywa {$name}");
    }

    #[test]
    fn each_error_and_note_that_the_page_can_meet_is_in_all_languages() {
        let refusals = include_str!("../refusal.rs").split_once("// A game between players.").unwrap().1;
        let sources = [
            refusals,
            include_str!("../record/error.rs"),
            include_str!("../record/note.rs"),
            include_str!("../board/codes.rs"),
        ];
        let codes = sources
            .iter()
            .flat_map(|source| quoted_after(source, "= \"").chain(quoted_after(source, "=> \"")));
        let codes =
            Vec::from_iter(codes.filter(|code| code.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'-')));
        assert!(codes.len() > 100);
        for language in [Language::Russian, Language::Polish] {
            let lacks = |code: &&&str| !language.texts().contains(&format!("\nerror-{code} = "));
            assert_eq!(Vec::from_iter(codes.iter().filter(lacks)), [&""; 0], "{language}");
        }
    }
}
