//! Reviews as one HTML page that needs nothing else.

use super::{Habits, Review, TurningPoint};
use crate::board::{Player, Point};
use crate::catalogue::{Language, Message};
use crate::coach::{Standing, after};
use crate::game::{Game, Move};
use crate::render::{SvgStyle, escaped, svg_detail};

const STYLE: &str = "\
body{font:17px/1.5 system-ui,sans-serif;color:#2b3440;background:#fdfcf7;max-width:1100px;margin:auto;padding:1em;\
overflow-wrap:anywhere}h1{font-size:1.5em;line-height:1.2}h2{font-size:1.15em;margin:2em 0 .3em}\
article+article{margin-top:4em}figure{margin:0}figcaption p{margin:.3em 0}small{color:#6b7785}\
.graph>svg{overflow:visible;margin:12px 12px 12px 44px;width:calc(100% - 56px)}\
.pair{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(100%,420px),1fr));gap:1.5em}\
.pair svg{max-width:100%;height:auto}.whole{white-space:nowrap}";

/// The longest word with a hyphen that is kept on one line, as a vertex must be.
const LONGEST_WHOLE: usize = 8;

/// `text` as HTML in which no vertex breaks.
fn unbroken(text: &str) -> String {
    let word = |word: &str| match word.contains('-') && word.len() <= LONGEST_WHOLE {
        true => format!("<span class=\"whole\">{}</span>", escaped(word)),
        false => escaped(word),
    };
    Vec::from_iter(text.split(' ').map(word)).join(" ")
}

fn paragraph(text: &str) -> String {
    format!("<p>{}</p>", unbroken(text))
}

fn paragraphs(messages: &[Message], language: Language) -> String {
    messages.iter().map(|message| paragraph(&message.say(language))).collect()
}

/// `words`, and the part of the field that shows `marked` dots and `line`, which began at move `number` and led to `end`.
fn figure(words: String, end: &Game, number: usize, line: &[(Player, Move)], marked: Vec<Point>) -> String {
    let subject: Vec<_> =
        line.iter().filter_map(|turn| turn.1.point()).chain(marked.iter().copied()).collect();
    let style = SvgStyle { numbers_after: Some(number - 1), marked, ..SvgStyle::default() };
    format!("<figure><figcaption>{words}</figcaption>{}</figure>", svg_detail(end, &style, &subject))
}

/// The page of `reviews`, after what they say of their players.
pub(crate) fn page(reviews: &[&Review], habits: &Habits, language: Language) -> String {
    let title = match reviews {
        [only] => only.title(language),
        _ => Message::new("review-many").with("n", reviews.len()).say(language),
    };
    let habits = habits
        .messages()
        .into_iter()
        .map(|player| format!("<article>{}</article>\n", paragraphs(&player, language)));
    let articles =
        reviews.iter().zip(1..).map(|(review, game)| review.article(&format!("game-{game}-move-"), language));
    format!(
        "<!doctype html>\n<html lang=\"{language}\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n\
         <title>{}</title>\n<style>{STYLE}</style>\n{}</html>\n",
        escaped(&title),
        habits.chain(articles).collect::<String>(),
    )
}

impl Review {
    /// An HTML page with graphs of the course, and two diagrams for each turning point. It loads nothing.
    pub fn page(&self, language: Language) -> String {
        page(&[self], &Habits::default(), language)
    }

    fn article(&self, anchor: &str, language: Language) -> String {
        let title = |id| Message::new(id).with("name", self.name(Player::P1)).say(language);
        let reach = self.course().iter().map(|standing| standing.lead.abs()).fold(2.0, f32::max).ceil();
        let chance = |standing: Standing| 2.0 * standing.win_rate - 1.0;
        let chances =
            self.graph(&title("page-chance"), chance, ["100%", "50%", "0%"].map(String::from), anchor);
        let scale = [reach, 0.0, -reach].map(|lead| lead.to_string());
        let leads = self.graph(&title("page-lead"), |standing| standing.lead / reach, scale, anchor);
        let sections = self.turning_points().iter().map(|point| self.section(point, anchor, language));
        let sections: String = sections.chain(self.rescue_section(language)).collect();
        let legend = if sections.is_empty() { String::new() } else { escaped(&title("page-legend")) };
        let [headline, accuracy] = self.summary(language).map(|text| paragraph(&text));
        format!(
            "<article>\n<h1>{}</h1>\n{headline}\n{accuracy}\n{chances}{leads}<small>{legend}</small>\n\
             {sections}</article>\n",
            escaped(&self.title(language)),
        )
    }

    fn rescue_section(&self, language: Language) -> Option<String> {
        let (rescue, dots) = (self.untold_rescue()?, &self.findings.largest_loss.as_ref()?.dots);
        let (start, [heading, line]) = (self.position(rescue.number - 1), rescue.messages());
        let marked = dots.iter().copied().filter(|&dot| !start.board().is_free(dot)).collect();
        let (end, words) = (after(&start, &rescue.line).ok()?, paragraphs(&[line], language));
        let figure = figure(words, &end, rescue.number, &rescue.line, marked);
        Some(format!("<h2>{}</h2>\n<div class=\"pair\">{figure}</div>\n", unbroken(&heading.say(language))))
    }

    fn section(&self, point: &TurningPoint, anchor: &str, language: Language) -> String {
        let half = |is_better: bool, foreseen: &[(Player, Move)], words: Vec<Message>| {
            let reasons = || point.reasons_for_better(is_better);
            let proof = reasons()
                .map(|reason| &reason.line[..])
                .find(|line| line.len() > 2 && line[0] == foreseen[0]);
            let line = proof.unwrap_or(foreseen);
            // The played move keeps the rings that it closed in the game.
            let made = usize::from(!is_better);
            let start = self.position(point.number - 1 + made);
            let game: Game = after(&start, &line[made..]).unwrap_or(start);
            let marked = reasons().flat_map(|reason| reason.dots.iter().copied()).collect();
            figure(paragraphs(&words, language), &game, point.number, line, marked)
        };
        format!(
            "<h2 id=\"{anchor}{}\">{}</h2>\n<div class=\"pair\">{}{}</div>\n",
            point.number,
            unbroken(&self.heading(point).say(language)),
            half(false, &point.played, point.about_played()),
            half(true, &point.better, point.about_better()),
        )
    }
}
