//! Makes a dungeon: a mission, Rooms laid out along it, and a proof of the map.

mod build;
mod finish;
mod grow;
mod layout;
mod mission;
mod piece;
mod pools;
mod proof;
#[cfg(test)]
mod tests;
mod walk;

use self::build::Builder;
use self::layout::{Brief, Stuck};
use self::mission::Mission;
use self::piece::Piece;
use self::pools::Pools;
use self::proof::{Flaw, prove};
use super::GeneratorContext;
use super::region::stages;
use crate::content::Dungeon;
use crate::error::{Error, Result, fail};
use crate::level::Level;
use crate::limits::MAP_SIDE;
use crate::progress::Progress;
use crate::random::Rng;

/// How many maps are made of one mission while something in a prefab keeps them from being proved.
const TRIES: usize = 8;
/// Rooms never pack so tightly that they could fill more of the largest map than one part in this.
const LOOSENESS: usize = 8;

pub(super) fn generate(
    context: &GeneratorContext<'_>,
    dungeon: &Dungeon,
    progress: &Progress,
) -> Result<Level> {
    let whole = whole_mission(dungeon, context.seed)?;
    refuse_if_unworkable(context, &whole)?;
    make(context, dungeon, &whole.rolled(context.seed)?, progress)
}

/// With every optional room.
pub fn whole_mission(dungeon: &Dungeon, seed: u64) -> Result<Mission> {
    match &dungeon.grown {
        Some(growth) => grow::grow(growth, seed),
        None => Mission::new(dungeon.rooms.clone(), dungeon.links.clone()),
    }
}

/// A graph with optional rooms is refused on every seed if it fails with all of them, with none, or without any one.
fn refuse_if_unworkable(context: &GeneratorContext<'_>, whole: &Mission) -> Result<()> {
    let optional: Vec<usize> = whole.optional_rooms().collect();
    if !optional.is_empty() {
        whole.blocks()?;
        Pools::new(context, whole)?;
        for absent in [&[][..]]
            .into_iter()
            .chain(optional.chunks(1))
            .chain([&optional[..]])
        {
            whole.without(absent)?;
        }
    }
    Ok(())
}

fn make(
    context: &GeneratorContext<'_>,
    dungeon: &Dungeon,
    mission: &Mission,
    progress: &Progress,
) -> Result<Level> {
    let stages = stages(&dungeon.passes);
    finish::refuse_digging(&stages)?;
    let (graph, blocks, pools) = (
        mission.graph(),
        mission.blocks()?,
        Pools::new(context, mission)?,
    );
    let outlines: Vec<_> = pools.pieces.iter().map(Piece::outlines).collect();
    let mut attempt = 0;
    loop {
        let stream = &format!("dungeon/{attempt}");
        let rng = &mut Rng::new(context.seed, stream);
        let brief = Brief {
            outlines: &outlines,
            pools: &pools.of_rooms,
            prefabs: &pools.deal(rng),
            links: &mission.ends,
            longest_corridor: if dungeon.corridors {
                dungeon.longest_corridor
            } else {
                0
            },
        };
        if brief.area() * LOOSENESS > MAP_SIDE.pow(2) as usize {
            fail!(
                "its rooms are too large between them for a map's limit of {MAP_SIDE}×{MAP_SIDE}"
            );
        }
        let plan = brief
            .lay_out(&graph, &blocks, rng, progress)?
            .map_err(|stuck| advise(&stuck, dungeon, mission))?;
        let pieces = &pools.pieces;
        let mut built = Builder {
            context,
            dungeon,
            mission,
            pieces,
            stream,
        }
        .build(plan)?;
        finish::dress(context, &mut built, &stages, stream)?;
        let level = finish::fill(context, built, (mission, pieces), &stages, stream)?;
        attempt += 1;
        match prove(context, mission, &level) {
            Ok(()) => return Ok(level),
            Err(Flaw::OfRoom(_)) if attempt < TRIES => {}
            Err(Flaw::OfRoom(error) | Flaw::OfGraph(error)) => return Err(error),
        }
    }
}

/// Says what did not fit, and what would help.
fn advise(stuck: &Stuck, dungeon: &Dungeon, mission: &Mission) -> Error {
    let corridors = if dungeon.corridors {
        "allow longer corridors"
    } else {
        "switch corridors on"
    };
    match stuck {
        Stuck::Cycle(rooms) => mission.along(&[&rooms[..], &rooms[..1]].concat(), |cycle| {
            format!("the cycle {cycle} did not fit; {corridors}, add a room to it, or give its rooms more doors or more prefabs")
        }),
        Stuck::Around(room) => mission.at_room(*room, format!("the rooms that it is linked to did not fit round it; {corridors}, or give it fewer links, a larger prefab or more doors")),
    }
}

#[cfg(feature = "authoring")]
impl super::Blueprint {
    /// Makes a dungeon's map with all its optional rooms, and with none. Any other preset passes.
    pub(crate) fn prove_dungeon(&self, progress: &Progress) -> Result<()> {
        let Some(dungeon) = self.preset.map.dungeon() else {
            return Ok(());
        };
        self.run(0, |context| {
            let whole = whole_mission(dungeon, context.seed)?;
            refuse_if_unworkable(context, &whole)?;
            let optional: Vec<usize> = whole.optional_rooms().collect();
            for absent in [Vec::new()]
                .into_iter()
                .chain((!optional.is_empty()).then_some(optional))
            {
                make(context, dungeon, &whole.without(&absent)?, progress)?;
            }
            Ok(())
        })
    }
}

/// A point for each room of a graph, about one apart where they are linked, for a diagram of it.
#[cfg(feature = "gui")]
pub fn diagram_points(rooms: usize, links: impl Iterator<Item = (usize, usize)>) -> Vec<[f32; 2]> {
    let graph = layout::planar::Neighbours::new(rooms, links);
    let points = layout::sketch::of_graph(&graph, &mut Rng::new(0, "diagram"));
    points
        .into_iter()
        .map(|point| [point.x as f32, point.y as f32])
        .collect()
}
