//! Lays a region's kept cells before any pass runs, and says where they do not work.

use super::stamps::{barred_cells, stamp_room};
use crate::content::{Kept, Layer, Prefab, Waiver};
use crate::error::{Error, ErrorKind, Result, fail};
use crate::generate::GeneratorContext;
use crate::generate::draft::{Draft, Stamped};
use crate::generate::variation::Variant;
use crate::grid::{Areas, BitGrid, Pos};
use crate::level::Level;
use crate::words::counted;

/// What the map file calls kept cells that are no prefab of the project.
const UNNAMED: &str = "kept";

/// Later pieces lie over earlier ones. It leaves out the cells that do not fit, and gives them.
pub fn lay(context: &GeneratorContext<'_>, pieces: &[Kept], draft: &mut Draft) -> Result<Vec<Pos>> {
    let (size, mut misfits) = (draft.size(), Vec::new());
    for (index, piece) in pieces.iter().enumerate().rev() {
        let (name, mut variant) = variant_of(context, piece, index)
            .map_err(|error| error.within(format!("kept no. {}", index + 1)))?;
        let prefab = &mut variant.prefab;
        for cell in prefab.size().cells() {
            let (at, is_painted) = (cell + piece.at, prefab.terrain.at(cell) != Layer::BLANK);
            let is_open = context.legend[context.legend.tile_in(prefab, cell)].walkable;
            let fits = size.is_inner(at) || (size.contains(at) && !is_open);
            misfits.extend((is_painted && !fits).then_some(at));
            if !fits || draft.kept.get(at) {
                prefab
                    .layers()
                    .for_each(|layer| prefab[layer].set(cell, Layer::BLANK));
            } else if is_painted {
                // It may be the doorstep of another piece.
                draft.editable.set(at, true);
            }
        }
        stamp_room(context, prefab, piece.at, draft);
        let floor = &Level::as_painted(prefab, context.library, &context.legend).party_floor()
            - &barred_cells(prefab);
        for (cell, _) in prefab.terrain.marks() {
            draft.open.set(cell + piece.at, floor.get(cell));
            draft.protected.set(cell + piece.at, true);
            draft.kept.set(cell + piece.at, true);
        }
        draft.stamped.push(Stamped {
            name: name.to_owned(),
            variant,
            origin: piece.at,
        });
    }
    Ok(misfits)
}

fn variant_of<'a>(
    context: &GeneratorContext<'_>,
    piece: &'a Kept,
    index: usize,
) -> Result<(&'a str, Variant)> {
    let stream = format!("kept/{index}");
    match (&piece.prefab, &piece.cells) {
        (Some(name), None) => {
            context.validate_prefab(name)?;
            Ok((name.name(), context.vary(name.name(), &stream)?))
        }
        (None, Some(cells)) => {
            context.validate(cells)?;
            Ok((UNNAMED, context.vary_own(UNNAMED, cells, &stream)?))
        }
        (None, None) => fail!("it names no prefab"),
        (Some(_), Some(_)) => fail!("it has both a prefab and cells of its own; list them apart"),
    }
}

pub fn refuse_misfits(mut misfits: Vec<Pos>, draft: &Draft) -> Result<()> {
    misfits.sort();
    let Some(&first) = misfits.first() else {
        return Ok(());
    };
    let place = if draft.size().contains(first) {
        "would open the border of"
    } else {
        "lies outside"
    };
    let cause = format!(
        "what is kept no longer fits: the cell at {first} {place} the {} map ({} in all); move or release it, or make the map larger",
        draft.size(),
        counted(misfits.len(), "cell")
    );
    Err(Error::of_kind(ErrorKind::KeptMisfit(misfits.into()), cause))
}

/// Refuses a level on which the party cannot get to some kept floor, unless that is meant as a vault.
pub fn refuse_cut_off(context: &GeneratorContext<'_>, level: &Level, draft: &Draft) -> Result<()> {
    if draft.kept.is_empty() {
        return Ok(());
    }
    let reached = context.reach_over_exits(level);
    let mut cut_off = &(&draft.kept & &level.party_floor()) - &reached;
    if (&reached & &draft.open).is_empty() {
        // It is the start that is shut in.
        cut_off = reached;
    } else {
        cut_off = &cut_off
            - &Areas::of(&cut_off).holding(
                draft
                    .stamped
                    .iter()
                    .flat_map(|piece| vaults(&piece.variant.prefab, piece.origin)),
            );
    }
    let cells: Vec<Pos> = cut_off.iter().collect();
    let Some(&first) = cells.first() else {
        return Ok(());
    };
    let cause = format!(
        "what is kept cannot be joined: no way leads to the floor at {first} ({} in all); paint a way to it, release some cells beside it, or allow it as a sealed vault",
        counted(cells.len(), "cell")
    );
    Err(Error::of_kind(ErrorKind::KeptCutOff(cells.into()), cause))
}

/// The cells of the map where a prefab allows a sealed vault.
fn vaults(prefab: &Prefab, origin: Pos) -> Vec<Pos> {
    let waivers = prefab
        .allow
        .iter()
        .filter(|exception| exception.rule == Waiver::Vault);
    let cells = waivers.flat_map(|exception| match exception.at {
        Some(at) => vec![at],
        None => prefab.terrain.marks().map(|(cell, _)| cell).collect(),
    });
    cells.map(|cell| cell + origin).collect()
}

impl GeneratorContext<'_> {
    /// Where the party can get to, if it may step over ways out.
    pub(in crate::generate) fn reach_over_exits(&self, level: &Level) -> BitGrid {
        let mut ground = self.ground(level);
        ground.ways_out = BitGrid::new(level.size());
        ground.reach_from(level.start()).cells()
    }
}
