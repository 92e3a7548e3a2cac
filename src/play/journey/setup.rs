//! What a journey starts from, and never changes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Journey, JourneyProgress, Parked};
use crate::content::{Rules, Stance};
use crate::error::{Result, fail};
use crate::generate::Blueprint;
use crate::level::Squad;
use crate::play::map::MapState;
use crate::play::{Game, Options, RuleSets, Setup};
use crate::random::Rng;
use crate::world_map::{LinkKind, PlaceId, WorldMap};

#[derive(Debug)]
pub struct JourneySetup {
    pub blueprint: Blueprint,
    pub world_map: Arc<WorldMap>,
    pub options: Options,
    /// The world's own rule book, which has the numbers of the journey.
    pub rules: Arc<Rules>,
    pub setups: Vec<Arc<Setup>>,
    /// Each map as it is before the party has come.
    pub(super) fresh: Vec<Arc<Parked>>,
}

impl JourneySetup {
    /// Readies every map, so that no crossing can fail.
    pub fn new(
        blueprint: &Blueprint,
        world_map: Arc<WorldMap>,
        options: Options,
    ) -> Result<Arc<Self>> {
        let (library, preset, graph) = (&blueprint.library, &blueprint.preset, &world_map.graph);
        let first = options.place.unwrap_or(PlaceId::START);
        if first.0 >= graph.places.len() {
            fail!(
                "there is no place {} to start at; the world has {}",
                first.0,
                graph.places.len()
            );
        }
        let invaders = graph
            .links
            .iter()
            .filter(|link| link.by == LinkKind::Invasion)
            .filter_map(|link| graph[link.to?].preset.plane.as_ref());
        let templates = invaders
            .filter_map(|plane| plane.denizens.template())
            .map(|template| template.id());
        let disasters = preset
            .tower
            .iter()
            .flat_map(|tower| &tower.disasters)
            .map(|disaster| disaster.id());
        library
            .closure(templates.chain(disasters))
            .map_err(|error| blueprint.attach_file(error))?;

        let (mut setups, mut fresh) = (Vec::new(), Vec::new());
        for place in graph.ids() {
            let party = options.party.clone().or_else(|| Some(preset.party.clone()));
            let options = Options {
                party,
                start: options.start.filter(|_| place == first),
                ..options.clone()
            };
            let made = Setup::in_journey(
                &blueprint.of_place(graph, place),
                world_map.map(place).clone(),
                options,
            )
            .and_then(Game::new);
            let Game { map, rules, .. } =
                made.map_err(|error| error.within(format!("the place \"{}\"", graph[place].name)))?;
            setups.push(map.setup);
            fresh.push(Parked::new(map.core, rules, None, map.events));
        }
        let rules = library.get(&preset.rules)?.clone();
        Ok(Arc::new(Self {
            blueprint: blueprint.clone(),
            world_map,
            options,
            rules,
            setups,
            fresh,
        }))
    }

    pub(super) fn unpack(&self, place: PlaceId, parked: &Parked) -> (MapState, RuleSets) {
        (
            MapState::resume(self.setups[place.0].clone(), parked.core.clone()),
            parked.rules.clone(),
        )
    }
}

impl Game {
    /// Begins a journey, with a party of the level of its first place and the keys that lie behind that.
    pub(crate) fn set_out(journey_setup: Arc<JourneySetup>) -> Self {
        let (graph, here) = (
            &journey_setup.world_map.graph,
            journey_setup.options.place.unwrap_or(PlaceId::START),
        );
        let progress = JourneyProgress {
            here,
            came_from: PlaceId::START,
            rng: Rng::new(
                journey_setup.world_map.seed ^ journey_setup.options.luck,
                "journey",
            ),
            turns: 0,
            clock: 0,
            level: 1,
            points: 0,
            keys: if here == PlaceId::START {
                BTreeSet::new()
            } else {
                graph.keys_behind(here)
            },
            visited: BTreeSet::from([here]),
            named: BTreeSet::new(),
            puzzled: BTreeMap::new(),
            opened: BTreeSet::new(),
            weariness: Default::default(),
            tower: Default::default(),
        };
        let (mut map, rules) = journey_setup.unpack(here, &journey_setup.fresh[here.0]);
        let mut journey = Journey {
            journey_setup: journey_setup.clone(),
            progress,
            parked: BTreeMap::new(),
            bound: None,
        };
        while journey.progress.level < graph[here].level.min(journey_setup.rules.travel.top_level) {
            journey.grow(&mut map);
        }
        for ally in &map.setup.kit.clone().allies {
            map.spawn(
                ally.name(),
                map.core.party.at,
                &Squad::lone(Stance::Allied),
                graph[here].level,
            );
        }
        map.narrate(format!(
            "A party of level {} sets out from {}.",
            journey.progress.level, graph[here].name
        ));
        map.events
            .extend_from_slice(&journey_setup.fresh[here.0].opening);
        journey.review(&mut map);
        Self {
            map,
            rules,
            journey: Some(journey),
        }
    }
}
