use fluent_bundle::FluentArgs;

use super::{Language, Message};
use crate::board::Point;

/// Each id, attributes included, with its text.
fn entries(language: Language) -> Vec<(String, String)> {
    let (mut entries, mut message) = (Vec::<(String, String)>::new(), "");
    for line in language.texts().lines().filter(|line| !line.starts_with('#')) {
        match line.split_once(" =") {
            Some((id, text)) if !id.starts_with(' ') => {
                message = id;
                entries.push((id.into(), text.into()));
            }
            Some((id, text)) if id.trim().starts_with('.') => {
                entries.push((format!("{message}{}", id.trim()), text.into()))
            }
            _ => entries.last_mut().into_iter().for_each(|entry| entry.1 += line),
        }
    }
    entries
}

#[test]
fn every_language_says_every_message_from_the_same_values() {
    let english = entries(Language::English);
    assert!(english.len() > 80);
    for (id, text) in &english {
        let named = text.split('$').skip(1).filter_map(|rest| rest.split([' ', '}']).next());
        let is_counted = ["{ dots }", "{ points }", "{ moves }"].iter().any(|noun| text.contains(noun));
        let mut names: Vec<_> = named.chain(is_counted.then_some("n")).collect();
        names.extend(text.contains("{ status-line }").then_some(["n", "line"]).into_iter().flatten());
        for &language in Language::ALL {
            for number in [0, 1, 3, 5] {
                let values: FluentArgs = names.iter().map(|&name| (name, number)).collect();
                assert!(language.format(id, &values).is_some(), "{language} cannot say {id}");
            }
        }
    }
}

#[test]
fn counts_take_each_languages_plurals() {
    let captures = |language, n: usize| Message::new("fact-capture-takes").with("n", n).say(language);
    assert_eq!([1, 2].map(|n| captures(Language::English, n)), ["captures 1 dot", "captures 2 dots"]);
    assert_eq!(
        [21, 22, 12].map(|n| captures(Language::Russian, n)),
        ["захватывает 21 точку", "захватывает 22 точки", "захватывает 12 точек"]
    );
    assert_eq!(
        [1, 22, 21].map(|n| captures(Language::Polish, n)),
        ["zbija 1 kropkę", "zbija 22 kropki", "zbija 21 kropek"]
    );
}

#[test]
fn long_lists_are_cut_and_an_unknown_id_has_its_fallback() {
    let dots = Vec::from_iter((1..=6).map(|x| Point::at(x, 2)));
    let listed = Message::new("and-more").with("dots", &dots[..]).with("n", 9_usize);
    assert_eq!(listed.to_string(), "1-2 2-2 3-2 4-2 and 2 more and 9 more");
    assert_eq!(Message::new("no-such-id").or("as it is").say(Language::Polish), "as it is");
}

#[test]
fn a_locale_names_its_language() {
    assert_eq!(
        ["pl_PL.UTF-8", "RU", "en-GB"].map(|text| text.parse::<Language>().unwrap().code()),
        ["pl", "ru", "en"]
    );
    assert!("de".parse::<Language>().is_err());
}
