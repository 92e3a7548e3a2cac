//! Words for what the player sees.

use crate::content::field::Choice;
use crate::grid::Pos;
use crate::gui::panes::describe_tile;
use crate::level::{Mist, ObjectKind};
use crate::play::{Game, KnownLink, Mark, Seen, Token, View, key_phrase};

/// What the party knows to be on a cell, topmost first.
pub fn cell_text(view: View<'_>, at: Pos) -> String {
    if view.seen(at) == Seen::Never {
        return format!("{at} unexplored");
    }
    let mut parts = Vec::new();
    for token in view.tokens().filter(|token| token.at == at) {
        parts.push(token_text(&token));
    }
    for machine in view
        .machines()
        .filter(|machine| machine.cells.contains(&at))
    {
        parts.push(machine.name.clone());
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

pub fn token_text(token: &Token) -> String {
    let affix = token
        .elite
        .map(|affix| affix.variant().key() + " ")
        .unwrap_or_default();
    let squad = match token.squad {
        None => ", number unknown".to_owned(),
        Some((1, _)) => String::new(),
        Some((count, formation)) => format!(" × {count} in {}", formation.variant().key()),
    };
    let template = token
        .template
        .as_ref()
        .map(|template| format!("{template} "))
        .unwrap_or_default();
    format!(
        "{affix}{template}{}{squad}, {}, {}/{} hp",
        token.species, token.doing, token.hp.0, token.hp.1
    )
}

/// The way off the map that the party knows to be on a cell.
pub fn link_at(view: View<'_>, at: Pos) -> Option<KnownLink> {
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
        Mark::Plain(_, name) => name.replace('-', " "),
    }
}

/// The figures of a run that has ended.
pub fn summary(game: &Game) -> String {
    let view = game.view(false);
    let mut parts = vec![
        format!("{} turns", game.turn()),
        format!("{} slain", view.party().kills),
        format!("{} gold", view.party().gold),
    ];
    if let Some(journey) = view.journey() {
        let progress = journey.progress();
        parts.push(format!(
            "level {}, {} places",
            progress.level,
            progress.visited.len()
        ));
    }
    if let Some(horde) = view.horde() {
        parts.push(format!("wave {}, {} essence", horde.wave, horde.essence));
    }
    if let Some(garrison) = view.garrison() {
        parts.push(format!(
            "{} relays, score {}, security {}",
            garrison.relays,
            garrison.score,
            view.security()
        ));
    }
    format!(
        "{}\nF5 plays again. Esc goes back to editing.",
        parts.join(" · ")
    )
}
