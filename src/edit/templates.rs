//! What a new thing starts as.

use crate::content::passes::{Pass, Step};
use crate::content::{
    ACCESS, Arena, Asset, FLOOR_GLYPH, Function, Garrison, GarrisonRules, Horde, Kind, Layer,
    Layout, Library, Machine, Placement, Pool, Prefab, Preset, QUARTER_SIDES, Ref, Reference,
    Region, Role, Tile, WALL_GLYPH,
};
use crate::content::{Place, World};
use crate::grid::{Pos, Rect, Size};

const DOOR_GLYPH: char = '+';

/// The things that the editor can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewAsset {
    Quarter,
    /// A quarter that is solid wall.
    BlankQuarter,
    Room,
    Level,
    Region,
    Garrison,
    Arena,
    Siege,
    Plane,
    World,
    Asset(Kind),
}

impl NewAsset {
    pub fn all() -> impl Iterator<Item = Self> {
        let assets = Kind::ALL
            .iter()
            .filter(|kind| !matches!(kind, Kind::Preset | Kind::Prefab))
            .map(|&kind| Self::Asset(kind));
        [
            Self::Quarter,
            Self::BlankQuarter,
            Self::Room,
            Self::Level,
            Self::Region,
            Self::Garrison,
            Self::Arena,
            Self::Siege,
            Self::Plane,
            Self::World,
        ]
        .into_iter()
        .chain(assets)
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Quarter => "quarter",
            Self::BlankQuarter => "blank quarter",
            Self::Room => "room",
            Self::Level => "level",
            Self::Region => "region",
            Self::Garrison => "garrison",
            Self::Arena => "arena",
            Self::Siege => "siege",
            Self::Plane => "plane",
            Self::World => "world",
            Self::Asset(kind) => kind.noun(),
        }
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::Quarter | Self::BlankQuarter | Self::Room | Self::Level => Kind::Prefab,
            Self::Region
            | Self::Garrison
            | Self::Arena
            | Self::Siege
            | Self::Plane
            | Self::World => Kind::Preset,
            Self::Asset(kind) => kind,
        }
    }

    pub fn make(self, library: &Library) -> Asset {
        let side = Some(Pool::of(&Garrison::default(), library).side)
            .filter(|side| QUARTER_SIDES.contains(side))
            .unwrap_or(25);
        let preset = |palette, party, map| Preset {
            palette: Ref::to(palette),
            party: Ref::to(party),
            map,
            ..Preset::default()
        };
        match self {
            Self::Quarter => quarter(side, library).into(),
            Self::BlankQuarter => Prefab::with_terrain(
                Role::Quarter,
                Layer::filled(Size::new(side, side), WALL_GLYPH),
            )
            .into(),
            Self::Room => {
                let mut room = walled(Role::Room, Size::new(9, 7));
                room.terrain.set(Pos::new(4, 6), DOOR_GLYPH);
                room.into()
            }
            Self::Level => {
                let mut level = walled(Role::Level, Size::new(32, 20));
                for (letter, x, what) in [('s', 3, Placement::Start), ('e', 28, Placement::Exit)] {
                    level.script.set(Pos::new(x, 10), letter);
                    level.refs.insert(letter, Reference::placing(what));
                }
                level.into()
            }
            Self::Region => {
                let passes = [
                    Pass::Caves(<_>::default()),
                    Pass::Connect(<_>::default()),
                    Pass::Ends(<_>::default()),
                    Pass::Squads(<_>::default()),
                ];
                let region = Region {
                    passes: passes.map(|pass| Step { pass, muted: false }).into(),
                    ..Region::default()
                };
                preset("dungeon", "wanderers", Layout::Region(region)).into()
            }
            Self::Plane => {
                let passes = [
                    Pass::Noise(<_>::default()),
                    Pass::Connect(<_>::default()),
                    Pass::Ends(<_>::default()),
                ];
                let region = Region {
                    passes: passes.map(|pass| Step { pass, muted: false }).into(),
                    ..Region::default()
                };
                Preset {
                    depth: 18,
                    plane: Some(<_>::default()),
                    ..preset("plane-magic", "travellers", Layout::Region(region))
                }
                .into()
            }
            Self::World => {
                let regions = library
                    .all::<Preset>()
                    .filter(|(_, it)| matches!(it.map, Layout::Region(_)) && it.plane.is_none());
                let first = regions
                    .min_by_key(|(_, it)| it.depth)
                    .map(|(name, _)| Place {
                        name: name.to_owned(),
                        preset: Ref::to(name),
                        ..Place::default()
                    });
                preset(
                    "grove",
                    "travellers",
                    Layout::World(World {
                        places: first.into_iter().collect(),
                        ..World::default()
                    }),
                )
                .into()
            }
            Self::Garrison => Preset {
                garrison: Some(GarrisonRules::default()),
                ..preset(
                    "garrison",
                    "infiltrator",
                    Layout::Garrison(Garrison::default()),
                )
            }
            .into(),
            Self::Arena => Preset {
                horde: Some(Horde::default()),
                ..preset("arena", "champion", Layout::Arena(Arena::default()))
            }
            .into(),
            Self::Siege => Preset {
                waves: Some(<_>::default()),
                ..preset("crypt", "champion", Layout::Siege(<_>::default()))
            }
            .into(),
            Self::Asset(kind) => with_free_glyph(Asset::new(kind), library),
        }
    }
}

/// Gives a new or duplicated tile or machine a glyph that no other has.
pub fn with_free_glyph(mut asset: Asset, library: &Library) -> Asset {
    let free = |taken: Vec<char>| {
        crate::content::script_letters()
            .find(|glyph| !taken.contains(glyph))
            .unwrap_or('¤')
    };
    match &mut asset {
        Asset::Tile(tile) => {
            std::sync::Arc::make_mut(tile).glyph =
                free(library.all::<Tile>().map(|(_, tile)| tile.glyph).collect())
        }
        Asset::Machine(machine) => {
            std::sync::Arc::make_mut(machine).glyph = free(
                library
                    .all::<Machine>()
                    .map(|(_, machine)| machine.glyph)
                    .collect(),
            )
        }
        _ => {}
    }
    asset
}

fn walled(role: Role, size: Size) -> Prefab {
    Prefab::with_terrain(
        role,
        Layer::from_fn(size, |pos| {
            if size.is_inner(pos) {
                FLOOR_GLYPH
            } else {
                WALL_GLYPH
            }
        }),
    )
}

/// A hub, an arm to an access point, and a relay behind a checkpoint. It passes every check.
fn quarter(side: i32, library: &Library) -> Prefab {
    let mut quarter = Prefab::with_terrain(
        Role::Quarter,
        Layer::filled(Size::new(side, side), WALL_GLYPH),
    );
    let rect = |left, top, right, bottom| Rect {
        min: Pos::new(left, top),
        max: Pos::new(right, bottom),
    };
    let (last, middle) = (side - 1, side / 2);
    let hub = rect(last - 3, last - 3, last, last);
    let arm = [rect(1, last - 3, last, last - 1), rect(1, 1, 3, last - 1)];
    let side_path = [
        rect(middle, 3, middle, last - 4),
        rect(middle, 1, middle + 3, 3),
    ];
    let checkpoint = rect(middle + 2, 5, middle + 3, 6);
    for area in [hub, checkpoint].into_iter().chain(arm).chain(side_path) {
        area.cells()
            .for_each(|pos| quarter.terrain.set(pos, FLOOR_GLYPH));
    }
    quarter.terrain.set(Pos::new(middle + 1, 5), DOOR_GLYPH);
    quarter.script.set(Pos::new(2, 2), ACCESS);
    if let Some((_, relay)) = library
        .all::<Machine>()
        .find(|(_, machine)| machine.function == Function::Relay)
    {
        rect(middle + 2, 1, middle + 3, 2)
            .cells()
            .for_each(|pos| quarter.machines.set(pos, relay.glyph));
    }
    quarter
}
