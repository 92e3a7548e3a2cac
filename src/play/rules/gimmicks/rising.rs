//! The slain, who rise again once.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::content::{Ref, Rising, Stance};
use crate::grid::Pos;
use crate::level::Squad;
use crate::play::actor::ActorId;
use crate::play::event::{Creature, GimmickNews, Happening};
use crate::play::map::MapState;
use crate::play::spawn;
use crate::play::storage::by_cell;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Graves {
    #[serde(with = "by_cell")]
    pub by_cell: BTreeMap<Pos, Grave>,
    /// Those that walk again, and will not a second time.
    risen: BTreeSet<ActorId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grave {
    species: String,
    template: Option<String>,
    level: Option<i32>,
    /// It rises as this turn ends.
    pub due: u32,
}

impl Graves {
    pub(super) fn bury(
        &mut self,
        rising: &Rising,
        victim: &Creature,
        level: Option<i32>,
        map: &mut MapState,
    ) {
        if !self.risen.remove(&victim.id) && map.saved.rng.chance(rising.chance) {
            let grave = Grave {
                species: victim.species.clone(),
                template: victim.template.clone(),
                level,
                due: map.saved.turn + rising.after as u32,
            };
            self.by_cell.insert(victim.at, grave);
        }
    }

    pub(super) fn end_turn(&mut self, map: &mut MapState) {
        if self.by_cell.remove(&map.saved.party.at).is_some() {
            map.report_here(Happening::Gimmick(GimmickNews::LaidToRest));
        }
        let turn = map.saved.turn;
        for (at, grave) in self.by_cell.extract_if(.., |_, grave| grave.due <= turn) {
            let squad = Squad {
                template: grave.template.map(Ref::to),
                ..Squad::lone(Stance::Wandering)
            };
            let id = match grave.level {
                Some(level) => spawn::add_encounter(map, &grave.species, at, &squad, level),
                None => spawn::summon(map, &grave.species, at, &squad, map.setup.level.depth)
                    .map(|actor| actor.id),
            };
            if let Some(risen) = id
                .and_then(|id| map.saved.actors.get(id))
                .map(Creature::from)
            {
                self.risen.insert(risen.id);
                map.report_if_seen(risen.at, Happening::Gimmick(GimmickNews::Rose(risen)));
            }
        }
    }
}
