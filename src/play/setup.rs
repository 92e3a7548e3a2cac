//! What a game starts from, and never changes.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::storage::is_default;
#[cfg(feature = "authoring")]
use crate::content::Kind;
use crate::content::{Gimmick, Id, Library, Party, Ref, Rules, Species};
use crate::error::{Result, fail};
use crate::generate::Blueprint;
use crate::grid::Pos;
use crate::level::{Level, Object};
use crate::world_map::PlaceId;

/// The kinds of asset that a turn depends on.
#[cfg(feature = "authoring")]
pub const READ_BY_PLAY: [Kind; 7] = [
    Kind::Tile,
    Kind::Machine,
    Kind::Species,
    Kind::Template,
    Kind::Feature,
    Kind::Party,
    Kind::Rules,
];

/// A designer's changes to how a map is played.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// No hostiles, traps or events.
    pub peaceful: bool,
    /// The party takes no damage, and temptation does not end the run.
    pub invulnerable: bool,
    pub start: Option<Pos>,
    /// A kit other than the preset's.
    pub party: Option<Ref<Party>>,
    /// The damage that the party has already taken.
    pub wounds: u16,
    /// Rolls other dice on the same map.
    #[serde(skip_serializing_if = "is_default")]
    pub luck: u64,
    /// On a journey, the place to start at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<PlaceId>,
    /// Outlasting a goal arena wins without the goal's keys, as it did under version 1 of the rules.
    #[serde(skip_serializing_if = "is_default")]
    pub arena_needs_no_key: bool,
}

#[derive(Debug)]
pub struct Setup {
    pub blueprint: Blueprint,
    pub level: Arc<Level>,
    pub options: Options,
    /// Where the party starts, which the options may have moved.
    pub(super) start: Pos,
    pub kit: Arc<Party>,
    pub rules: Arc<Rules>,
    pub(super) senses: Senses,
    /// The map is one of a journey's, so leaving it does not end the run.
    pub(super) in_journey: bool,
    /// The world has a use for essence, so the party takes it along.
    pub(super) keeps_essence: bool,
}

/// How seeing and meeting work, which the crawl changes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Senses {
    pub party: i32,
    /// One range for every species.
    pub enemies: Option<i32>,
    /// The longest sight that anyone has.
    pub longest: i32,
    /// Hostiles move every turn, chase only what they see, and fight in battles; squads' numbers
    /// and treasure are hidden until scouted.
    pub crawling: bool,
}

impl Setup {
    /// Checks that everything the game will need is in the project, so that play cannot fail later.
    pub fn new(blueprint: &Blueprint, level: Arc<Level>, options: Options) -> Result<Arc<Self>> {
        Self::checked(blueprint, level, options).map(Arc::new)
    }

    pub(super) fn in_journey(
        blueprint: &Blueprint,
        level: Arc<Level>,
        options: Options,
        keeps_essence: bool,
    ) -> Result<Arc<Self>> {
        Ok(Arc::new(Self {
            keeps_essence,
            in_journey: true,
            ..Self::checked(blueprint, level, options)?
        }))
    }

    fn checked(blueprint: &Blueprint, level: Arc<Level>, options: Options) -> Result<Self> {
        let library = &blueprint.library;
        let preset = &blueprint.preset;
        let party = options.party.as_ref().unwrap_or(&preset.party);
        let mut needed: BTreeSet<Id> = level.objects.iter().flat_map(Object::definitions).collect();
        needed.extend([party.id(), preset.rules.id()]);
        if let Some(garrison) = &preset.garrison {
            needed.extend([garrison.carrier.id(), garrison.scrap.id()]);
            needed.extend(garrison.parts.iter().map(Ref::id));
        }
        needed.extend(preset.gimmicks.iter().flat_map(Gimmick::tiles).map(Ref::id));
        library
            .with_dependencies(needed)
            .map_err(|error| blueprint.attach_file(error))?;

        let Some(start) = options.start.or(level.start) else {
            fail!("the map has no start")
        };
        if !level.party_floor().get(start) {
            fail!("the party cannot start at {start}, where it could not stand");
        }

        let kit = library.get(party)?.clone();
        let senses = match &preset.crawl {
            Some(crawl) => Senses {
                party: crawl.sight,
                enemies: Some(crawl.enemy_sight),
                longest: crawl.sight.max(crawl.enemy_sight),
                crawling: true,
            },
            None => {
                let sights = library.all::<Species>().map(|(_, species)| species.sight);
                Senses {
                    party: kit.sight,
                    enemies: None,
                    longest: sights.fold(kit.sight, i32::max),
                    crawling: false,
                }
            }
        };
        Ok(Self {
            blueprint: blueprint.clone(),
            level,
            kit,
            rules: library.get(&preset.rules)?.clone(),
            options,
            start,
            senses,
            in_journey: false,
            keeps_essence: false,
        })
    }

    pub fn library(&self) -> &Library {
        &self.blueprint.library
    }
}
