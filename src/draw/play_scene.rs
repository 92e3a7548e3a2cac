//! The scene of a game in progress, as far as its view shows it.

use std::sync::Arc;

use super::appearance::Light;
use super::art_set::ArtSet;
use super::icon::Icon;
use super::scene::Scene;
use crate::content::{Library, Ref};
use crate::content::{Marker, Omen};
use crate::grid::Grid;
use crate::level::{ObjectKind, TileId};
use crate::play::{Creature, Mark, Seen, Sensors, Token, View};

impl Scene {
    /// A still picture of a game.
    pub fn of_view(view: View<'_>, art_set: Arc<ArtSet>) -> Self {
        let mut scene = Self::behind_tokens(view, art_set);
        for token in view.tokens() {
            scene.add(token.at, Icon::of_token(&token, view.library()));
        }
        scene.add(view.party().at, Icon::party(view.kit()));
        scene
    }

    /// All but the party and the other tokens, which the play pane moves over it.
    pub fn behind_tokens(view: View<'_>, art_set: Arc<ArtSet>) -> Self {
        let mut terrain = Grid::new(view.size(), TileId::WALL);
        let mut lights = Grid::new(view.size(), Light::Dark);
        for pos in view.known().iter() {
            terrain[pos] = view.tile(pos);
            lights[pos] = if view.seen(pos) == Seen::Now {
                Light::Lit
            } else {
                Light::Remembered
            };
        }
        let mut scene = Self::new(art_set, Arc::new(terrain));
        scene.dark_is_unseen = true;
        for placed in view.decoration() {
            scene.decorate(placed, Light::Lit);
        }
        scene.open = view.open_ways().collect();
        scene.lights = Some(lights);

        for (at, mark) in view.marks() {
            for icon in Icon::of_mark(&mark, view) {
                scene.add(at, icon);
            }
        }
        for machine in view.machines() {
            scene.add_piece(
                &machine.cells,
                &Icon::of(view.library(), machine.kind, &machine.name),
            );
        }
        if let Sensors::Clear(blips) = view.sensors() {
            for at in blips {
                scene.add(at, Icon::marker(Marker::Blip));
            }
        }
        scene
    }
}

impl Icon {
    /// From the bottom up.
    pub fn of_mark(mark: &Mark, view: View<'_>) -> Vec<Self> {
        let in_garrison = view.garrison().is_some();
        let marker = match mark {
            Mark::Plain(kind, name) => return vec![Self::of(view.library(), *kind, name)],
            Mark::Barrier(barrier) => return Self::of_barrier(barrier).collect(),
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
        vec![Self::marker(marker)]
    }

    pub fn of_token(token: &Token, library: &Library) -> Self {
        let icon = Self::of(library, ObjectKind::Creature, &token.species)
            .with_stance(token.stance, token.squad.map(|(count, _)| count))
            .with_template(library, token.template.as_ref());
        Self {
            elite: token.elite.is_some(),
            ..icon
        }
    }

    /// A creature as it was at an event, with no badge.
    pub fn of_creature(creature: &Creature, library: &Library) -> Self {
        let template = creature.template.as_ref().map(Ref::to);
        Self::of(library, ObjectKind::Creature, &creature.species)
            .with_template(library, template.as_ref())
            .unbadged()
    }
}
