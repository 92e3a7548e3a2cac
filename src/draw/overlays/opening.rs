//! The overlay that colours a map by the order in which it opens.

use super::{OUT_OF_REACH, OverlayInput, PLAIN};
use crate::content::Rgb;
use crate::draw::{Label, Overlay};
use crate::grid::{Areas, BitGrid, Rect};

/// Past the last, the stages share it. Their numbers still tell them apart.
const COLOURS: [u32; 8] = [
    0x48d888, 0x38c0d8, 0x4878f0, 0xf8e040, 0xf89830, 0xf05050, 0xf088c8, 0xf4f0e6,
];

pub(super) fn draw(overlay: &mut Overlay, subject: OverlayInput<'_>) {
    let (level, ground) = (subject.level, subject.ground());
    let stages = match subject.analysis {
        Some(analysis) => analysis.stages(&ground),
        None => ground.stages(level.start(), &[]),
    };

    for (index, &colour) in COLOURS.iter().enumerate().take(stages.len()) {
        let is_shared = index + 1 == COLOURS.len() && stages.len() > COLOURS.len();
        let tinted = if is_shared {
            &stages[index..]
        } else {
            &stages[index..=index]
        };
        let meaning = format!("{}{}", index + 1, if is_shared { " and on" } else { "" });
        overlay.tint(
            &meaning,
            Rgb::hex(colour),
            tinted.iter().flat_map(BitGrid::iter),
        );
    }
    let mut taken = level.taken();
    taken |= &level.where_tile(|tile| !tile.is_open_ground());
    for (number, stage) in (1..).zip(&stages) {
        for cells in Areas::with_corners(stage).lists() {
            // The number goes in the middle, but hides nothing if it can help it.
            let centre = Rect::bounding(cells.iter().copied())
                .map(Rect::centre)
                .unwrap_or_default();
            let middle = cells
                .into_iter()
                .min_by_key(|&at| (taken.get(at), at.distance_squared(centre)));
            overlay.labels.extend(middle.map(|at| Label {
                at,
                text: format!("{number}"),
                colour: PLAIN,
                in_cell: false,
            }));
        }
    }
    let never = stages
        .iter()
        .fold(level.party_floor(), |left, stage| &left - stage);
    if !never.is_empty() {
        overlay.tint("never", OUT_OF_REACH, never.iter());
    }
}
