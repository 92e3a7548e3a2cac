//! A jump from the tower into a saved run of another world.

use std::sync::Arc;

use super::setup::{JourneySetup, ParkedMap};
use super::state::Journey;
use super::tower::fare;
use crate::content::{Asset, Feature, Party, Ref, Species};
use crate::error::{Error, Result, fail};
use crate::play::event::{Happening, Travel};
use crate::play::map::MapState;
use crate::play::party::PartyState;
use crate::play::rules::RuleSets;
use crate::play::setup::Options;
use crate::play::{features, spawn};

/// A journey, with the map that its party is on.
pub type Underway = (Journey, MapState, RuleSets);

impl Journey {
    /// The other run, with this one's party, allies, level and tower in the place of its own. Its
    /// maps, keys and clock stay as they were saved.
    pub fn jump_into(
        &self,
        map: &MapState,
        (other, other_map, mut rules): Underway,
    ) -> Result<Underway> {
        let refused = |refusal| Error::new(format!("{refusal}"));
        let tower = self.cleared_tower().map_err(refused)?;
        let price = fare(tower.chosen_price, map).map_err(refused)?;
        let (ours, theirs) = (&self.setup, &other.setup);
        if (&ours.blueprint.name, ours.world_map.seed)
            == (&theirs.blueprint.name, theirs.world_map.seed)
        {
            fail!("that run is of this same world");
        }
        let Some(inside) = other.graph().tower() else {
            fail!("the tower does not stand in \"{}\"", theirs.blueprint.name);
        };
        let mut left = self.clone();
        let disaster = left.roll_disaster(tower);

        let setup = with_visitors(theirs, map, disaster.as_ref())?;
        let mut arrived =
            MapState::resume(setup.maps[other.progress.here.0].clone(), other_map.saved);
        let mut journey = Self { setup, ..other };
        journey.progress.level = left.progress.level;
        journey.progress.points = left.progress.points;
        journey.progress.tower = left.progress.tower;
        journey.progress.crawl_meters = left.progress.crawl_meters;
        if journey.is_in_tower() {
            empty_of_hostiles(&mut arrived);
        } else {
            let parked = journey
                .parked
                .get(&inside)
                .unwrap_or(&journey.setup.fresh[inside.0]);
            let (mut hall, hall_rules) = journey.setup.unpark(inside, parked);
            empty_of_hostiles(&mut hall);
            let cleared = ParkedMap::new(
                hall.saved,
                hall_rules,
                Some(journey.progress.clock),
                Vec::new(),
            );
            journey.parked.insert(inside, cleared);
        }

        let at = arrived.saved.party.at;
        arrived.saved.actors.remove_allies();
        arrived.saved.party = PartyState {
            rubies: map.saved.party.rubies - price,
            relay_bonus: 0.0,
            ..map.saved.party.clone()
        };
        spawn::set_party_down(&mut arrived, at, map.saved.actors.clone().remove_allies());
        if let Some(crawl) = &mut rules.crawl {
            let (exhaustion, temptation) = journey.progress.crawl_meters;
            crawl.carry_over(exhaustion, temptation, &mut arrived);
        }
        arrived.report_here(Happening::Travel(Travel::TowerJumped { price }));
        arrived.report_here(Happening::Travel(Travel::CameFrom(
            ours.blueprint.name.clone(),
        )));
        if let Some(disaster) = disaster {
            features::apply(&mut arrived, disaster.name());
        }
        Ok((journey, arrived, rules))
    }
}

/// A world's setup with the kit of the party on `map`, and with what its allies and its disaster need.
fn with_visitors(
    world: &JourneySetup,
    map: &MapState,
    disaster: Option<&Ref<Feature>>,
) -> Result<Arc<JourneySetup>> {
    let (ours, mut blueprint) = (map.setup.library(), world.blueprint.clone());
    let kit = map.setup.options.party.clone().unwrap_or_default();
    let allies = map.saved.actors.iter().filter(|actor| actor.is_ally());
    let species = allies.map(|ally| Ref::<Species>::to(&ally.species).id());
    for id in ours.with_dependencies(species.chain([kit.id()]).chain(disaster.map(Ref::id)))? {
        if !blueprint.library.contains(&id) {
            blueprint.library.insert(&id.name, ours.asset(&id)?.clone());
        }
    }
    blueprint
        .library
        .insert(kit.name(), Asset::from(Party::clone(&map.setup.kit)));
    let options = Options {
        party: Some(kit),
        ..world.options.clone()
    };
    JourneySetup::new(&blueprint, world.world_map.clone(), options)
}

fn empty_of_hostiles(map: &mut MapState) {
    let actors = &mut map.saved.actors;
    for id in actors.ids() {
        if actors.get(id).is_some_and(|actor| actor.is_hostile()) {
            actors.remove(id);
        }
    }
}
