//! The scene of a game in progress, as far as its view shows it.

use std::sync::Arc;

use super::appearance::{Light, Visibility};
use super::art_set::ArtSet;
use super::icon::Icon;
use super::scene::Scene;
use crate::content::{Marker, Omen};
use crate::grid::Grid;
use crate::level::{Mist, ObjectKind};
use crate::play::{Mark, Seen, Sensors, Token, View};

impl Scene {
    pub fn of_view(view: View<'_>, art_set: Arc<ArtSet>) -> Self {
        let terrain = Grid::from_fn(view.size(), |pos| view.tile(pos));
        let mut scene = Self::new(art_set, Arc::new(terrain));
        scene.dark_is_unseen = true;
        for placed in view.decoration() {
            scene.decorate(placed, Light::Lit);
        }
        scene.open = view.open_ways().collect();
        scene.visibility = Some(Grid::from_fn(view.size(), |pos| match view.seen(pos) {
            Seen::Now => Visibility {
                light: Light::Lit,
                mist: view.mist(pos),
            },
            Seen::Before => Visibility {
                light: Light::Remembered,
                mist: Mist::None,
            },
            Seen::Never => Visibility {
                light: Light::Dark,
                mist: Mist::None,
            },
        }));

        for (at, mark) in view.marks() {
            for icon in mark_icons(&mark, view) {
                scene.add(at, icon);
            }
        }
        for machine in view.machines() {
            scene.add_piece(
                &machine.cells,
                &Icon::of(view.library(), machine.kind, &machine.name),
            );
        }
        for token in view.tokens() {
            scene.add(token.at, token_icon(&token, view));
        }
        if let Sensors::Clear(blips) = view.sensors() {
            for at in blips {
                scene.add(at, Icon::marker(Marker::Blip));
            }
        }
        let party = view.party();
        scene.add(
            party.at,
            Icon {
                health: health_bar(party.hp, party.max_hp),
                ..Icon::party(view.kit())
            },
        );
        scene
    }
}

fn mark_icons(mark: &Mark, view: View<'_>) -> Vec<Icon> {
    let in_garrison = view.garrison().is_some();
    let marker = match mark {
        Mark::Plain(kind, name) => return vec![Icon::of(view.library(), *kind, name)],
        Mark::Barrier(barrier) => return Icon::of_barrier(barrier).collect(),
        Mark::Start | Mark::Exit { locked: true } if in_garrison => Marker::LockedAccess,
        Mark::Exit { .. } if in_garrison => Marker::Access,
        Mark::Start => Marker::Start,
        Mark::Exit { .. } => Marker::Exit,
        Mark::Trap => Marker::Trap,
        Mark::Treasure => Marker::Treasure,
        Mark::Event(None) => Marker::Event,
        Mark::Event(Some(Omen::Good)) => Marker::GoodEvent,
        Mark::Event(Some(Omen::Bad)) => Marker::BadEvent,
        Mark::Event(Some(Omen::Neutral)) => Marker::NeutralEvent,
    };
    vec![Icon::marker(marker)]
}

fn token_icon(token: &Token, view: View<'_>) -> Icon {
    let (hp, max_hp) = token.hp;
    let icon = Icon::of(view.library(), ObjectKind::Creature, &token.species)
        .with_stance(token.stance, token.squad.map(|(count, _)| count))
        .with_template(view.library(), token.template.as_ref());
    Icon {
        elite: token.elite.is_some(),
        health: health_bar(hp, max_hp),
        ..icon
    }
}

/// The eighths that are full. A bar is shown only for the hurt, and is never empty.
fn health_bar(hp: i32, max_hp: i32) -> Option<u8> {
    (hp < max_hp).then(|| (hp * 8 / max_hp).max(1) as u8)
}
