//! Runs a dungeon's passes, in such a way that they open nothing and cut nothing off.

use std::sync::Arc;

use super::build::Built;
use super::mission::Mission;
use super::piece::Piece;
use crate::content::passes::{TerrainPass, TypedPass};
use crate::error::{Result, fail};
use crate::generate::draft::Draft;
use crate::generate::passes::fill::{Filler, Zone};
use crate::generate::region::Stage;
use crate::generate::{GeneratorContext, passes};
use crate::grid::BitGrid;
use crate::grid::shapes::can_be_walked_round;
use crate::level::{Level, TileId};
use crate::progress::Progress;
use crate::random::Rng;

pub fn refuse_digging(stages: &[Stage]) -> Result<()> {
    for stage in stages {
        if let TypedPass::Terrain(pass) = &stage.pass
            && !matches!(
                pass,
                TerrainPass::Vegetation(_)
                    | TerrainPass::Lakes(_)
                    | TerrainPass::Rivers(_)
                    | TerrainPass::Doors(_)
            )
        {
            fail!(
                "{}: a dungeon's graph says where its walls are, so it takes only passes that dress or fill",
                stage.key
            );
        }
    }
    Ok(())
}

/// Only plain floor and plain wall are dressed.
pub fn dress(
    context: &GeneratorContext<'_>,
    built: &mut Built,
    stages: &[Stage],
    stream: &str,
) -> Result<()> {
    let (level, legend) = (&mut built.level, &context.legend);
    for stage in stages {
        let TypedPass::Terrain(pass) = &stage.pass else {
            continue;
        };
        let mut draft = Draft::new(level.size(), legend.clone());
        let plain = level
            .terrain
            .mask(|tile| tile == TileId::FLOOR || tile == TileId::WALL);
        draft.editable = &(&(&draft.editable & &plain) - &built.kept) - &level.blocked();
        draft.open = level.party_floor();
        let mut open = &draft.open - &BitGrid::of(level.size(), level.ways_out());
        let mut rng = Rng::new(context.seed, &format!("{stream}/{}", stage.key));
        passes::apply(context, pass, &mut draft, &mut rng, &Progress::default())
            .map_err(|error| error.within(&stage.key))?;

        let terrain = Arc::make_mut(&mut level.terrain);
        for cell in (&draft.editable - &draft.plain()).iter() {
            let tile = draft.tile(cell);
            if terrain[cell] == TileId::WALL {
                if legend[tile].is_sheer_wall() {
                    terrain[cell] = tile;
                }
            } else if legend[tile].walkable || can_be_walked_round(&open, cell) {
                open.set(cell, legend[tile].walkable);
                terrain[cell] = tile;
            } else {
                terrain[cell] = draft.crossing(tile);
            }
        }
    }
    Ok(())
}

pub fn fill(
    context: &GeneratorContext<'_>,
    built: Built,
    (mission, pieces): (&Mission, &[Piece<'_>]),
    stages: &[Stage],
    stream: &str,
) -> Result<Level> {
    let Built {
        level,
        floors,
        kept,
    } = built;
    if stages
        .iter()
        .all(|stage| matches!(stage.pass, TypedPass::Terrain(_)))
    {
        return Ok(level);
    }
    let mut zones = Vec::new();
    for ((room, placed), cells) in mission.rooms.iter().zip(level.rooms()).zip(floors) {
        let own = pieces
            .iter()
            .filter(|piece| piece.name == placed.prefab)
            .flat_map(|piece| &piece.prefab.tags);
        let tags = room.tags.iter().chain(own).cloned().collect();
        zones.push(Zone {
            cells,
            tags,
            danger: if room.start { 0.0 } else { room.danger },
        });
    }
    for (passage, &(from, to)) in level.passages().iter().zip(&mission.ends) {
        let danger = zones[from].danger.min(zones[to].danger);
        zones.push(Zone {
            cells: passage.cells.clone(),
            tags: Vec::new(),
            danger,
        });
    }
    let mut filler = Filler::of_zones(context, level, zones, &kept);
    for stage in stages {
        if let TypedPass::Fill(pass) = &stage.pass {
            let mut rng = Rng::new(context.seed, &format!("{stream}/{}", stage.key));
            filler
                .apply(pass, &mut rng)
                .map_err(|error| error.within(&stage.key))?;
        }
    }
    Ok(filler.finish())
}
