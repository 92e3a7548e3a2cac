//! The scenes of a level and of a prefab, as their designer sees them.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::appearance::Light;
use super::art_set::{ArtSet, MapStyle};
use super::icon::Icon;
use super::scene::{Owner, Scene};
use crate::content::{Layer, LayerId, Layers, Library, Marker, Prefab, Response};
use crate::grid::Grid;
use crate::level::{Level, Object};

impl Scene {
    /// A level as its designer sees it, with nothing hidden.
    pub fn of_level(level: &Level, library: &Library, style: MapStyle) -> Self {
        let mut scene = Self::new(
            Arc::new(ArtSet::of(level, library, style)),
            level.terrain.clone(),
        );
        for placed in &level.decoration {
            scene.decorate(placed, Light::Lit);
        }
        let (start_marker, exit_marker) = if level.quarters().is_empty() {
            (Marker::Start, Marker::Exit)
        } else {
            (Marker::LockedAccess, Marker::Access)
        };
        if let Some(start) = level.start {
            scene.add_owned(Owner::Start, &[start], &Icon::marker(start_marker));
        }
        for &exit in &level.exits {
            let has_own_icon = level
                .objects
                .iter()
                .any(|object| object.kind.is_way() && object.at() == exit);
            if !has_own_icon {
                let mut icon = Icon::marker(exit_marker);
                icon.inert |= level.held_exits.contains(&exit);
                scene.add_owned(Owner::Exit(exit), &[exit], &icon);
            }
        }
        for (at, barrier) in level.barriers() {
            if level.is_walkable(at) {
                Icon::of_barrier(&barrier)
                    .for_each(|icon| scene.add_owned(Owner::Barrier(at), &[at], &icon));
            }
        }
        for (index, object) in level.objects.iter().enumerate() {
            if !object.kind.is_terrain() {
                scene.add_owned(
                    Owner::Object(index),
                    &object.cells,
                    &object_icon(object, library),
                );
            }
        }
        scene
    }

    /// A prefab as it is painted, with each of its layers lit, dimmed or hidden.
    #[cfg(feature = "gui")]
    pub fn of_prefab(prefab: &Prefab, art_set: &Arc<ArtSet>, lights: Layers<Light>) -> Self {
        Self::of_prefab_with(prefab, art_set, lights, |icon, _| icon)
    }

    /// A prefab as it is exported, with the character on each cell of its script.
    pub fn of_lettered_prefab(prefab: &Prefab, art_set: &Arc<ArtSet>) -> Self {
        Self::of_prefab_with(prefab, art_set, Layers::default(), Icon::lettered)
    }

    fn of_prefab_with(
        prefab: &Prefab,
        art_set: &Arc<ArtSet>,
        lights: Layers<Light>,
        label: fn(Icon, char) -> Icon,
    ) -> Self {
        let library = &art_set.library;
        let level = Level::as_painted(prefab, library, &art_set.legend);
        let mut scene = Self::new(art_set.clone(), level.terrain);
        scene.lights = Some(Grid::from_fn(prefab.size(), |pos| {
            let is_outside = prefab.terrain.at(pos) == Layer::BLANK;
            if is_outside {
                Light::Dark
            } else {
                lights[LayerId::Terrain]
            }
        }));

        for (index, placed) in (0..).zip(&level.decoration) {
            scene.decorate(placed, lights[LayerId::Decoration(index)]);
        }
        if lights[LayerId::Machines] != Light::Dark {
            for (index, machine) in level.objects.iter().enumerate() {
                let mut icon = Icon::of(library, machine.kind, &machine.name);
                icon.inert |= lights[LayerId::Machines] == Light::Dimmed;
                scene.add_owned(Owner::Object(index), &machine.cells, &icon);
            }
        }
        if lights[LayerId::Script] != Light::Dark {
            let triggers = prefab
                .refs
                .values()
                .flat_map(|reference| &reference.triggers);
            let gates: BTreeSet<char> = triggers
                .filter(|trigger| trigger.effect == Response::Toggle)
                .map(|trigger| trigger.target)
                .collect();
            for (pos, letter) in prefab.script.marks() {
                let mut icon = Icon::of_script(library, letter, prefab.refs.get(&letter));
                if icon.marker == Some(Marker::Waypoint) && gates.contains(&letter) {
                    icon = Icon::marker(Marker::Portcullis);
                    // One that starts open is faint.
                    icon.inert = art_set.legend[scene.terrain[pos]].is_open_ground();
                }
                let mut icon = label(icon, letter);
                icon.inert |= lights[LayerId::Script] == Light::Dimmed;
                scene.add_owned(Owner::Script(pos), &[pos], &icon);
            }
        }
        scene
    }
}

fn object_icon(object: &Object, library: &Library) -> Icon {
    let mut icon = Icon::of(library, object.kind, &object.name);
    if let Some(squad) = &object.squad {
        icon = icon
            .with_stance(squad.stance, Some(squad.count as usize))
            .with_template(library, squad.template.as_ref());
        icon.elite = squad.elite.is_some();
    }
    icon.inert |= object.held;
    icon
}
