//! The picture of a game in progress, as far as its view shows it.

use std::sync::Arc;

use super::{ArtSet, Icon, Light, Marker, Scene};
use crate::content::Omen;
use crate::grid::Grid;
use crate::level::ObjectKind;
use crate::play::{Mark, Seen, Sensors, Token, View};

impl Icon {
    pub fn of_mark(mark: &Mark, view: View<'_>) -> Self {
        let by_hatch = view.garrison().is_some();
        Self::marker(match *mark {
            Mark::Plain(kind, ref name) => return Self::of(view.library(), kind, name),
            Mark::Start | Mark::Exit { locked: true } if by_hatch => Marker::LockedAccess,
            Mark::Exit { .. } if by_hatch => Marker::Access,
            Mark::Start => Marker::Start,
            Mark::Exit { .. } => Marker::Exit,
            Mark::Trap => Marker::Trap,
            Mark::Treasure => Marker::Treasure,
            Mark::Event(None) => Marker::Event,
            Mark::Event(Some(Omen::Good)) => Marker::GoodEvent,
            Mark::Event(Some(Omen::Bad)) => Marker::BadEvent,
            Mark::Event(Some(Omen::Neutral)) => Marker::NeutralEvent,
        })
    }

    pub fn of_token(token: &Token, view: View<'_>) -> Self {
        let icon = Self::of(view.library(), ObjectKind::Creature, &token.species)
            .doing(token.stance, token.squad.map(|(count, _)| count));
        Self {
            elite: token.elite.is_some(),
            health: eighths(token.hp),
            ..icon
        }
        .templated(view.library(), token.template.as_ref())
    }
}

/// A health bar is shown only for the hurt, and is never empty.
fn eighths((hp, most): (i32, i32)) -> Option<u8> {
    (hp < most).then(|| (hp * 8 / most).max(1) as u8)
}

impl Scene {
    pub fn of_view(view: View<'_>, art_set: Arc<ArtSet>) -> Self {
        let party = view.party();
        let size = view.size();
        let mut scene = Self::new(art_set, Arc::new(Grid::from_fn(size, |pos| view.tile(pos))));
        scene.open = view.open_ways().collect();
        let air = Grid::from_fn(size, |pos| match view.seen(pos) {
            Seen::Now => (Light::Lit, view.mist(pos)),
            Seen::Before => (Light::Remembered, Default::default()),
            Seen::Never => (Light::Dark, Default::default()),
        });
        view.marks()
            .for_each(|(at, mark)| scene.add(at, Icon::of_mark(&mark, view)));
        view.machines().for_each(|machine| {
            scene.add_piece(
                &machine.cells,
                &Icon::of(view.library(), machine.kind, &machine.name),
            )
        });
        view.tokens()
            .for_each(|token| scene.add(token.at, Icon::of_token(&token, view)));
        if let Sensors::Clear(blips) = view.sensors() {
            blips
                .into_iter()
                .for_each(|at| scene.add(at, Icon::marker(Marker::Blip)));
        }
        scene.add(
            party.at,
            Icon {
                health: eighths((party.hp, party.max_hp)),
                ..Icon::party(view.kit())
            },
        );
        scene.air = Some(air);
        scene
    }
}
