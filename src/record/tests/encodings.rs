use encoding_rs::{Encoding, ISO_8859_2, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251};

use super::*;

fn named(label: &str, name: &str, encoding: &'static Encoding) -> Loaded {
    loaded(encoding.encode(&format!("(;{ATARI}{label}PB[{name}];B[cd])")).0)
}

#[test]
fn a_file_is_read_in_the_encoding_that_it_names() {
    for (label, name, encoding) in [
        ("CA[windows-1251]", "Лёв", WINDOWS_1251),
        ("CA[ANSI]", "Лёв", WINDOWS_1251),
        ("ca \r\n[CP1251]", "Ёжик", WINDOWS_1251),
        ("CA[windows-1250]", "RÓŻA Łoś", WINDOWS_1250),
        ("CA[ISO-8859-2]", "Łucja", ISO_8859_2),
        // Its last byte is a backslash.
        ("CA[Shift_JIS]", "能", SHIFT_JIS),
    ] {
        let Loaded { record, notes } = named(label, name, encoding);
        assert_eq!((record.name(P1), captures(&record.game()), notes.len()), (Some(name), [1, 0], 0));
    }
}

#[test]
fn an_encoding_that_is_not_named_is_guessed_and_reported() {
    for (name, encoding) in [("Łukasz", WINDOWS_1250), ("Александр", WINDOWS_1251)] {
        let Loaded { record, notes } = named("", name, encoding);
        assert_eq!(record.name(P1), Some(name));
        assert!(notes[0].to_string().ends_with("which is a guess"), "{notes:?}");
    }
    let history = loaded(WINDOWS_1251.encode("size 5\rname P1 Александр\r3-3").0);
    assert_eq!(history.record.name(P1), Some("Александр"));
    assert!(history.notes[0].to_string().contains("windows-1251"));
}

#[test]
fn unicode_is_read_whatever_the_label_says() {
    for label in ["", "CA[UTF-8]", "CA[CP1251]", "CA[ANSI]"] {
        let text = format!("Привет (; глянь ;B[cd] (;\r\n(;{ATARI}{label}PB[Ёжик];B[cd])\r\nпока");
        let marked = format!("\u{feff}{text}");
        for bytes in [
            text.clone().into_bytes(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.clone().into_bytes(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ] {
            let record = loaded(bytes).record;
            assert_eq!((record.name(P1), captures(&record.game())), (Some("Ёжик"), [1, 0]));
        }
    }
}

#[test]
fn text_that_belies_its_label_is_reported() {
    // The two letters together happen to be one of UTF-8.
    let notes = named("CA[windows-1250]", "RÓŻA", WINDOWS_1250).notes;
    assert_eq!(said(&notes), ["CA names windows-1250, but the file is valid UTF-8 and is read as that"]);
    assert!(
        named("CA[UTF-8]", "Ёжик", WINDOWS_1251).notes[0].to_string().starts_with("some bytes are not UTF-8")
    );
    let mixed = loaded(b"(;CA[CP1251]PB[\xff])(;CA[UTF-8]PB[\xd1\x8f])").notes;
    assert!(mixed[0].to_string().starts_with("the games name both windows-1251 and UTF-8"), "{mixed:?}");
}
