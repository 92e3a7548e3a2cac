//! Carrying a game in progress over to an edited map, or to edited rules, and saying what changed.

use std::sync::Arc;

use super::action::Refusal;
use super::edit::{MapChanges, edit_map, refit_party};
use super::game::Game;
use super::map::MapState;
use super::resolve::refuse;
use super::sentences::spoken;
use super::setup::READ_BY_PLAY;
use crate::generate::Blueprint;
use crate::grid::Pos;
use crate::level::Gate;
use crate::words::counted;

/// A summary names no more assets than this.
const MOST_NAMED: usize = 3;

pub struct Edited {
    pub game: Game,
    /// What changed, for the log.
    pub summary: String,
    /// The cells that changed, on the map that the party is on.
    pub cells: Vec<Pos>,
}

impl Game {
    /// What the whole game was made from.
    pub(crate) fn blueprint(&self) -> &Blueprint {
        self.journey_setup()
            .map_or(&self.setup().blueprint, |world| &world.blueprint)
    }

    /// Whether two games have the same maps and rules, however far each has been played.
    pub(crate) fn is_made_like(&self, other: &Self) -> bool {
        if Arc::ptr_eq(self.setup(), other.setup()) {
            return true;
        }
        let has_same_maps = match (self.journey_setup(), other.journey_setup()) {
            (Some(ours), Some(theirs)) => {
                Arc::ptr_eq(ours, theirs) || ours.world_map == theirs.world_map
            }
            (None, None) => self.level() == other.level(),
            _ => false,
        };
        has_same_maps
            && self.blueprint().preset == other.blueprint().preset
            && self.edited_assets(other).is_empty()
    }

    fn edited_assets(&self, other: &Self) -> Vec<String> {
        let (ours, theirs) = (&self.blueprint().library, &other.blueprint().library);
        READ_BY_PLAY
            .into_iter()
            .flat_map(|kind| ours.differences(theirs, kind))
            .map(spoken)
            .collect()
    }

    /// This game as it goes on with the maps and the rules that `fresh` was made from.
    pub(crate) fn edited(&self, fresh: &Self) -> Result<Edited, Refusal> {
        if self.map.has_ended() {
            return refuse("the run is over");
        }
        let mut game = self.clone();
        let setup = match (&mut game.journey, fresh.journey_setup()) {
            (Some(journey), Some(world)) => journey.edit(world)?,
            (None, None) => fresh.setup().clone(),
            _ => return refuse("a single map and a world cannot change into one another"),
        };
        let changes = edit_map(&mut game.map, &mut game.rules, setup)?;
        check_footing(&game.map)?;
        refit_party(&mut game.map, &self.map.setup.kit);
        game.map.update_sight();
        Ok(Edited {
            game,
            summary: self.summary(fresh, &changes),
            cells: [changes.terrain, changes.things].concat(),
        })
    }

    fn summary(&self, fresh: &Self, changes: &MapChanges) -> String {
        let mut parts = Vec::new();
        for (cells, noun) in [(&changes.terrain, "cell"), (&changes.things, "thing")] {
            if !cells.is_empty() {
                parts.push(counted(cells.len(), noun));
            }
        }
        if self.blueprint().preset != fresh.blueprint().preset {
            parts.push("the preset".to_owned());
        }
        match self.edited_assets(fresh) {
            assets if assets.len() > MOST_NAMED => parts.push(counted(assets.len(), "asset")),
            assets => parts.extend(assets),
        }
        let headline = if parts.is_empty() {
            "Edited.".to_owned()
        } else {
            format!("Edited: {}.", parts.join(", "))
        };
        [&[headline], &changes.remarks[..]].concat().join(" ")
    }
}

/// Refuses a map that has no room for the party where it stands.
fn check_footing(map: &MapState) -> Result<(), Refusal> {
    let at = map.saved.party.at;
    let terrain = map.terrain();
    let obstacle = if let Some(&machine) = terrain.floor.machine_at.get(&at) {
        format!("the {}", spoken(&terrain.level.objects[machine].name))
    } else if !terrain.tile(at).walkable {
        format!(
            "the {}",
            spoken(terrain.level.legend.name(terrain.tile_id(at)))
        )
    } else if terrain
        .barrier(at)
        .is_some_and(|barrier| barrier.gate == Some(Gate::Shut))
    {
        "a shut gate".to_owned()
    } else if terrain.is_held_shut(at) {
        "a lock".to_owned()
    } else {
        return Ok(());
    };
    refuse(format!(
        "the party stands at {at}, which is now blocked by {obstacle}"
    ))
}
