//! The coach's answers as JSON, for commands and queries alike.

use serde_json::{Value, json};

use super::dialect::rounded;
use crate::catalogue::{Language, Message};
use crate::coach::{GroundingAdvice, GroupStatus, Plan, Reason, Why};

fn text(messages: &[Message], language: Language) -> Value {
    messages.iter().map(|message| message.say(language)).collect()
}

pub fn why(why: &Why, language: Language) -> Value {
    let reason = |reason: &Reason| {
        let mut value = json!(reason);
        value["text"] = json!(reason.message().say(language));
        value
    };
    json!({
        "player": why.player, "move": why.action, "winrate": rounded(why.win_rate, 4), "lead": rounded(why.lead, 2),
        "best": why.best, "best_winrate": rounded(why.best_win_rate, 4), "best_lead": rounded(why.best_lead, 2),
        "chains": why.chains, "best_chains": why.best_chains,
        "mistake": why.is_mistake, "reasons": Vec::from_iter(why.reasons.iter().map(reason)), "line": why.line,
        "grounding": why.grounding.as_ref().map(grounding), "text": text(&why.messages(), language),
    })
}

fn grounding(advice: &GroundingAdvice) -> Value {
    let way = advice.way.as_ref().map(|(dots, margin)| json!({"dots": dots, "margin": margin}));
    json!({
        "margin": advice.margin, "captured": advice.captured, "lost": advice.lost, "given_up": advice.given_up,
        "freed": advice.freed, "komi": advice.komi, "way": way,
    })
}

pub fn status(groups: &[GroupStatus], language: Language) -> Value {
    let plan = |plan: &Option<Plan>| {
        plan.as_ref().map(|plan| json!({"line": plan.line, "chains": plan.chains, "read": plan.is_read}))
    };
    let group = |group: &GroupStatus| {
        json!({
            "owner": group.owner, "size": group.dots.len(), "dots": group.dots, "status": group.fate.name(),
            "survival": rounded(group.survival, 2), "survival_if_attacked": rounded(group.survival_if_attacked, 2),
            "to_ground": group.to_ground, "to_close": group.to_close,
            "save": plan(&group.save), "kill": plan(&group.kill), "text": text(&group.messages(), language),
        })
    };
    groups.iter().map(group).collect()
}
