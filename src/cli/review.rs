//! `tochki review`.

use std::path::{Path, PathBuf};

use super::Failure;
use super::files::{about, check_no_collection, check_output, is_source, unsaved, write_output};
use super::games::{Entry, Games, ReviewOptions, ending};
use super::reviewer::Reviewer;
use crate::record::replace_games;
use crate::review::{csv, page};
use crate::{Format, Habits, Language, Record, Review, SaveError};

/// Find where games were lost, and why
#[derive(clap::Args)]
#[command(after_help = "\
--move-time and --visits are those of the brief search of each position; the longer looks take three times as much again.
If a run over many games is stopped, the same command goes on where it was.

Examples:
  tochki review game.sgf
  tochki review game.sgf -o game.html --lang pl
  tochki review game.sav -o reviewed.sgf --time 300 --threads 4
  tochki review my-games/ --player Ann --time 20 -o moves.csv")]
pub struct Arguments {
    /// A .txt summary, an .sgf with comments and variations, an .html page, a .csv of the moves or .json lines
    /// [default: the summary, on stdout]
    #[arg(short, long, value_name = "OUT", default_value = "-", hide_default_value = true)]
    output: PathBuf,
    /// Print a line of JSON for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: ReviewOptions,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Text,
    Json,
    Sgf,
    Page,
    Table,
}

pub fn run(Arguments { output, json, options }: Arguments) -> Result<(), Failure> {
    let form = match ending(&output).as_str() {
        "" if json => Form::Json,
        "" | "txt" => Form::Text,
        "json" | "jsonl" => Form::Json,
        "sgf" => Form::Sgf,
        "html" | "htm" => Form::Page,
        "csv" => Form::Table,
        _ => {
            return Err(Failure::misuse(about(
                &output,
                "a review is written as .txt, .sgf, .html, .csv or .json",
            )));
        }
    };
    check_output(&output)?;
    let (games, language, is_printed) =
        (options.games(&output)?, options.language.chosen(), output.as_os_str() == "-");
    // Better refused now than after the work.
    if options.journal.as_ref() == Some(&output) {
        return Err(Failure::misuse(about(&output, "the journal needs a file of its own")));
    } else if form == Form::Sgf {
        sgf(&games, games.entries.iter().map(|entry| entry.record.clone()).collect(), &output)?;
    } else if games.overwritten.is_some() {
        return Err(unsaved(&output, SaveError::OtherFormat));
    } else {
        check_no_collection(&output)?;
    }
    let mut reviewer = Reviewer::new(&options, &games.entries, |record| options.limits(record))?;
    let (mut reviews, mut habits, is_one) = (Vec::new(), Habits::default(), games.entries.len() == 1);
    let as_json = |entry: &Entry, review: &Review| review.json(&entry.file, entry.index + 1, language);
    let as_text = |entry: &Entry, review: &Review| match review.text(language) {
        text if is_one => text,
        text => format!("== {}\n{text}\n", entry.label()),
    };
    for (place, entry) in games.entries.iter().enumerate() {
        let review = reviewer.review(place)?;
        if json || is_printed {
            let text = if json { as_json(entry, &review) } else { as_text(entry, &review) };
            reviewer.meter.suspend(|| write_output(Path::new("-"), &text))?;
        }
        habits.add(&review, entry.side);
        reviews.push(review);
    }
    let (all, summary) = (games.entries.iter().zip(&reviews), summary(&habits, language));
    let text = match form {
        _ if is_printed => String::new(),
        Form::Text => all.map(|(entry, review)| as_text(entry, review)).collect::<String>() + &summary,
        Form::Json => all.map(|(entry, review)| as_json(entry, review)).collect(),
        Form::Sgf => sgf(&games, reviews.iter().map(|review| review.annotated(language)).collect(), &output)?,
        Form::Page => page(&Vec::from_iter(&reviews), &habits, language),
        Form::Table => csv(all.map(|(entry, review)| (entry.file.as_str(), entry.index + 1, review))),
    };
    write_output(&output, &text)?;
    reviewer.finish();
    if !json {
        super::print(&summary)?;
    }
    games.finish()
}

fn summary(habits: &Habits, language: Language) -> String {
    let players = habits.messages().into_iter();
    players
        .map(|lines| Vec::from_iter(lines.iter().map(|line| line.say(language))).join("\n  ") + "\n")
        .collect()
}

/// What `output` is to hold, given a record for each game. In their own file they replace only themselves.
fn sgf(games: &Games, records: Vec<Record>, output: &Path) -> Result<String, Failure> {
    let write = |(entry, record): (&Entry, &Record)| {
        let text =
            record.write(Format::Sgf).map_err(|cause| Failure::failed(format!("{}: {cause}", entry.label())));
        Ok((entry.index, text?))
    };
    let texts = games.entries.iter().zip(&records).map(write).collect::<Result<Vec<_>, Failure>>()?;
    let Some(old) = &games.overwritten else {
        if let [only] = &records[..] {
            only.check_save(output, Format::Sgf, None).map_err(|cause| unsaved(output, cause))?;
        }
        return Ok(texts.into_iter().map(|text| text.1).collect());
    };
    if !is_source(old, output) {
        return Err(unsaved(output, SaveError::Changed));
    } else if games.files > 1 {
        return Err(Failure::misuse(about(
            output,
            "this is one of the files to review; choose another name",
        )));
    }
    let mut new = None::<String>;
    for run in texts.chunk_by(|a, b| a.0 + 1 == b.0) {
        let (file, run_texts) =
            (new.as_ref().map_or(&old[..], String::as_bytes), run.iter().map(|text| text.1.clone()));
        let replaced = replace_games(file, Format::Sgf, run[0].0, &Vec::from_iter(run_texts));
        new = Some(replaced.map_err(|cause| unsaved(output, cause))?);
    }
    Ok(new.unwrap_or_default())
}
