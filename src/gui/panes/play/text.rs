//! Words for what the player sees.

use crate::content::field::Choice;
use crate::content::{Effect, Feature, Function, Machine};
use crate::grid::Pos;
use crate::gui::command::Command;
use crate::gui::panes::describe_tile;
use crate::level::{Mist, ObjectKind};
use crate::play::{
    Cause, KnownLink, Mark, Meter, MeterChange, Participant, Seen, Token, View, key_phrase, spoken,
};
use crate::words::{capitalised, counted};

/// What the party knows to be on a cell, topmost first.
pub fn cell_text(view: View<'_>, at: Pos) -> String {
    if view.seen(at) == Seen::Never {
        return format!("{at} unexplored");
    }
    let mut parts = Vec::new();
    for token in view.tokens().filter(|token| token.at == at) {
        parts.push(format!(
            "{}, {}/{} hp",
            token_text(&token),
            token.hp.0,
            token.hp.1
        ));
    }
    for machine in view
        .machines()
        .filter(|machine| machine.cells.contains(&at))
    {
        parts.push(machine_text(view, &machine.name));
    }
    for (_, mark) in view.marks().filter(|(cell, _)| *cell == at) {
        parts.push(mark_text(view, at, &mark));
    }
    if let Some(mist) = mist_text(view.mist(at)) {
        parts.push(mist.to_owned());
    }
    let legend = view.legend();
    let tile = view.tile(at);
    parts.push(describe_tile(legend.name(tile), &legend[tile]));
    format!("{at} {}", parts.join("  ·  "))
}

pub fn mist_text(mist: Mist) -> Option<&'static str> {
    match mist {
        Mist::None => None,
        Mist::Soft => Some("soft mist"),
        Mist::Hard => Some("hard mist"),
    }
}

/// As in "swift fiery wolf".
pub fn token_name(token: &Token) -> String {
    let affix = token.elite.map(|affix| affix.variant().key());
    let template = token.template.as_ref().map(ToString::to_string);
    let words: Vec<String> = [affix, template, Some(spoken(&token.species))]
        .into_iter()
        .flatten()
        .collect();
    words.join(" ")
}

pub fn token_text(token: &Token) -> String {
    let squad = match token.squad {
        None => ", number unknown".to_owned(),
        Some((1, _)) => String::new(),
        Some((count, formation)) => format!(" × {count} in a {}", formation.variant().key()),
    };
    format!("{}{squad}, {}", token_name(token), token.doing)
}

/// A machine's name, and what comes of destroying it.
pub fn machine_text(view: View<'_>, name: &str) -> String {
    let Some(machine) = view.library().find::<Machine>(name) else {
        return spoken(name);
    };
    let mut effects = Vec::new();
    match (machine.function, view.garrison()) {
        (Function::Relay, Some(garrison)) => effects.push(format!(
            "adds {} to hacking",
            percent(garrison.rules.relay_hacking)
        )),
        (Function::Generator, Some(_)) => effects.push("drops the phase walls".to_owned()),
        _ => {}
    }
    if machine.blast_radius > 0 {
        effects.push(format!(
            "explodes over {}",
            counted(machine.blast_radius, "cell")
        ));
    }
    if effects.is_empty() {
        spoken(name)
    } else {
        format!("{}: if destroyed, {}", spoken(name), effects.join(" and "))
    }
}

pub fn effects_text(effects: &[Effect]) -> String {
    let describe = |effect: &Effect| match effect {
        Effect::Hurt(by) => format!("hurts for {}", by.amount),
        Effect::Heal(by) => format!("heals {}", by.amount),
        Effect::Tire(by) => format!("exhaustion +{}", by.amount),
        Effect::Refresh(by) => format!("exhaustion -{}", by.amount),
        Effect::Tempt(by) => format!("temptation +{}", by.amount),
        Effect::Calm(by) => format!("temptation -{}", by.amount),
        Effect::Gold(by) => format!("{} gold", by.amount),
        Effect::Rubies(by) => counted(by.amount, "ruby"),
        Effect::Attack(by) => format!("attack +{}", by.amount),
        Effect::Defence(by) => format!("defence +{}", by.amount),
        Effect::Explosives(by) => counted(by.amount, "explosive"),
        Effect::MaxHealth(by) => format!("maximum health +{}", by.amount),
        Effect::Hacking(by) => format!("hacking +{} points", by.amount),
        Effect::Hold(by) => format!("holds for {}", counted(by.amount, "turn")),
        Effect::Alarm(_) => "sounds an alarm".to_owned(),
        Effect::Reveal(by) => format!("maps {} around", counted(by.amount, "cell")),
        Effect::Summon(species) => format!("summons a hostile {}", spoken(species.name())),
        Effect::Recruit(species) => format!("brings an allied {}", spoken(species.name())),
    };
    effects.iter().map(describe).collect::<Vec<_>>().join(", ")
}

/// Where the way that the party stands on leads, and which key takes it.
pub fn link_advice(ctx: &egui::Context, view: View<'_>) -> Option<String> {
    let link = link_at(view, view.party().at)?;
    let enter = Command::Enter.key_text(ctx);
    let advice = if !link.lacks.is_empty() {
        String::new()
    } else if link.shut {
        format!(" {} tries to.", Command::Hack.key_text(ctx))
    } else if link.to.is_none() && link.kind.is_portal() && !link.is_last {
        format!(" The way back may be hard to find. {enter} enters it.")
    } else {
        format!(" {enter} takes it.")
    };
    Some(format!("Here: {}.{advice}", link.text))
}

/// The way off the map that the party knows to be on a cell.
fn link_at(view: View<'_>, at: Pos) -> Option<KnownLink> {
    view.journey()?.known_links().find(|link| link.at == at)
}

pub fn mark_text(view: View<'_>, at: Pos, mark: &Mark) -> String {
    let is_locked_exit = *mark == Mark::Exit { locked: true };
    if !is_locked_exit && let Some(link) = link_at(view, at) {
        return link.text;
    }
    if let Mark::Plain(_, name) = mark
        && let Some(level) = view.journey().and_then(|journey| journey.site_level(at))
    {
        return format!("a {name} of level {level}");
    }
    match mark {
        Mark::Start => "the way in".to_owned(),
        Mark::Exit { locked: true } => "a locked exit".to_owned(),
        Mark::Exit { locked: false } => "an exit".to_owned(),
        Mark::Trap => "a trap".to_owned(),
        Mark::Treasure => "some treasure".to_owned(),
        Mark::Event(None) => "an event".to_owned(),
        Mark::Event(Some(omen)) => format!("a {} event", omen.variant().key()),
        Mark::Plain(ObjectKind::Portal, to) => format!("a portal to {to}"),
        Mark::Plain(ObjectKind::Key, name) => key_phrase(name),
        Mark::Barrier(barrier) => match (&barrier.lock, barrier.one_way) {
            (Some(lock), _) if lock.uses_up => {
                format!("a lock that uses up {}", key_phrase(&lock.key))
            }
            (Some(lock), _) => format!("a lock for {}", key_phrase(&lock.key)),
            (None, Some(heading)) => format!("a one-way door, {}", heading.variant().key()),
            (None, None) => "a gate that a lever opens".to_owned(),
        },
        Mark::Plain(kind, name) => match view.library().find::<Feature>(name) {
            Some(feature) if kind.is_feature() && !feature.effects.is_empty() => {
                format!("{} ({})", spoken(name), effects_text(&feature.effects))
            }
            _ => spoken(name),
        },
    }
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", share.min(1.0) * 100.0)
}

/// What a tally of damage calls its source.
pub fn source_name(source: &Participant) -> String {
    match source {
        Participant::Creature(creature) => spoken(&creature.species),
        Participant::Machine(machine) => spoken(&machine.name),
        Participant::Feature(name) => spoken(name),
        Participant::Explosion | Participant::Party => "explosions".to_owned(),
    }
}

pub fn meter_name(meter: Meter) -> &'static str {
    match meter {
        Meter::Health => "health",
        Meter::Exhaustion(_) => "exhaustion",
        Meter::Temptation => "temptation",
        Meter::Security => "security",
        Meter::Experience => "experience",
        Meter::Gold => "gold",
        Meter::Rubies => "rubies",
        Meter::Attack => "attack",
        Meter::Defence => "defence",
        Meter::Explosives => "explosives",
    }
}

pub fn cause_text(cause: &Cause) -> String {
    match cause {
        Cause::Feature(name) => return spoken(name),
        Cause::Told => "as told",
        Cause::Walking => "walking",
        Cause::Running => "running",
        Cause::Scouting => "scouting",
        Cause::Clearing => "clearing mist",
        Cause::Resting => "resting",
        Cause::Sleeping => "sleep",
        Cause::SoftMist => "soft mist",
        Cause::HardMist => "hard mist",
        Cause::Alarm => "the alarm",
        Cause::TimePassing => "time",
        Cause::Leaving => "leaving",
        Cause::Victory => "victory",
        Cause::NewLevel => "the new level",
    }
    .to_owned()
}

/// As in "Walking: exhaustion +1. Hard mist: temptation +2."
pub fn changes_text(changes: &[&MeterChange]) -> String {
    let sentence = |changes: &[&MeterChange]| {
        let figure = |change: &&MeterChange| {
            // The two bars of exhaustion mostly move together, and are then told as one.
            let moves_with = |bar| {
                changes
                    .iter()
                    .any(|other| (other.meter, other.by) == (Meter::Exhaustion(bar), change.by))
            };
            let whose = match change.meter {
                Meter::Exhaustion(0) if !moves_with(1) => "the scout's ",
                Meter::Exhaustion(1) if !moves_with(0) => "the clearer's ",
                _ => "",
            };
            format!("{whose}{} {:+}", meter_name(change.meter), change.by)
        };
        let mut figures: Vec<String> = changes.iter().map(figure).collect();
        figures.dedup();
        capitalised(&format!(
            "{}: {}.",
            cause_text(&changes[0].cause),
            figures.join(", ")
        ))
    };
    let sentences: Vec<String> = changes
        .chunk_by(|one, next| one.cause == next.cause)
        .map(sentence)
        .collect();
    sentences.join(" ")
}
