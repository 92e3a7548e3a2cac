//! Makes a sketch of some cells, and the region that samples it.

use crate::content::passes::{Ends, Habitat, Pass, Sample, TypedPass, Vegetation};
use crate::content::{
    FLOOR_GLYPH, Layer, Layout, Library, Prefab, Preset, Ref, Region, Role, WALL_GLYPH,
};
use crate::grid::{BitGrid, Rect};

fn passes_of(preset: &Preset) -> impl Iterator<Item = &Pass> {
    let steps = preset.map.steps();
    steps
        .iter()
        .filter(|step| !step.muted)
        .map(|step| &step.pass)
}

/// The terrain of some cells of a preset's map. What the preset scatters at random is left out,
/// since it makes nearly every window different; [`region_like`] scatters it again.
pub fn sketch_of(
    terrain: &Layer,
    cells: &BitGrid,
    source: &Preset,
    library: &Library,
) -> Option<Prefab> {
    let bounds = Rect::bounding(cells.iter())?;
    let mut terrain = Layer::from_fn(bounds.size(), |cell| {
        if cells.get(cell + bounds.min) {
            terrain.at(cell + bounds.min)
        } else {
            Layer::BLANK
        }
    });
    for pass in passes_of(source) {
        if let Pass::Vegetation(Vegetation { tile, on, .. }) = pass
            && let Ok(tile) = library.get(tile)
            && ![WALL_GLYPH, FLOOR_GLYPH].contains(&tile.glyph)
        {
            terrain.replace(
                tile.glyph,
                if *on == Habitat::Walls {
                    WALL_GLYPH
                } else {
                    FLOOR_GLYPH
                },
            );
        }
    }
    Some(Prefab::with_terrain(Role::Sketch, terrain))
}

/// A region that samples a sketch, and is dressed, filled and played as `source` is.
pub fn region_like(source: &Preset, sketch: &str) -> Preset {
    let is_inherited = |pass: &&Pass| match pass {
        Pass::Vegetation(_) => true,
        Pass::Ends(_) => false,
        pass => {
            matches!(TypedPass::from(Pass::clone(pass)), TypedPass::Fill(_))
                && pass.rooms().is_empty()
        }
    };
    let first = [
        Pass::Sample(Sample {
            prefab: Ref::to(sketch),
            ..Sample::default()
        }),
        Pass::Ends(Ends::default()),
    ];
    let passes = first
        .into_iter()
        .chain(passes_of(source).filter(is_inherited).cloned());
    let mut region = Region::of_passes(passes);
    if let Layout::Region(own) = &source.map {
        (region.width, region.height) = (own.width, own.height);
    }
    Preset {
        notes: String::new(),
        map: Layout::Region(region),
        garrison: None,
        horde: None,
        waves: None,
        exports: Vec::new(),
        ..source.clone()
    }
}
