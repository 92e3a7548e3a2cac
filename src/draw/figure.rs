//! Pictures on a clear ground, for what moves over a scene and what hangs above that.

use super::art::Art;
use super::art_set::{ArtSet, MapStyle};
use super::atlas::lay_picture;
use super::bake::{Badges, Recipe};
use super::icon::{Icon, Part};
use super::placed::ArtLayer;
use super::stacks::StackId;
use crate::content::{Image, Rgb};
use crate::grid::{Pos, Rect, Size};

impl ArtSet {
    /// An icon with its badges, and the cells that it covers when it stands at the origin.
    pub fn figure(&self, icon: &Icon) -> (Image, Rect) {
        let foot = Rect::spanning(Pos::default(), Pos::default());
        let overhang = self.overhang(icon, foot);
        let area = overhang.unwrap_or(foot);
        let Rgb([red, green, blue]) = self.backdrop;
        // A glyph hides the one under it.
        let ground = [
            red,
            green,
            blue,
            if self.style == MapStyle::Ascii {
                u8::MAX
            } else {
                0
            },
        ];
        let cells = area.size();
        let mut image = Image::new(
            Size::new(cells.width * self.side, cells.height * self.side),
            ground,
        );
        let mut lay = |recipe: Recipe, cell: Pos| {
            for (pos, pixel) in recipe.bake(self).iter() {
                cover(&mut image[cell * self.side + pos], pixel);
            }
        };
        for cell in cells.cells() {
            let part = Part {
                cell,
                of: cells,
                is_stretched: overhang.is_none(),
            };
            lay(
                Recipe::Icon(Icon {
                    part,
                    ..icon.unbadged()
                }),
                cell,
            );
        }
        lay(
            Recipe::Badges(Badges {
                badge: self.badge(icon),
                elite: icon.elite,
            }),
            foot.min - area.min,
        );
        (image, area)
    }
}

impl Art {
    /// What a stack has over the heads of tokens, if it has anything.
    pub fn overhead(&self, stack: StackId) -> Option<Image> {
        let side = self.scene().art_set.side;
        let mut image = None;
        for placed in self.stacks().pictures(stack.index()) {
            if placed.layer == ArtLayer::Overhead {
                let image = image.get_or_insert_with(|| Image::new(Size::new(side, side), [0; 4]));
                lay_picture(self, placed, |pos, pixel| cover(&mut image[pos], pixel));
            }
        }
        image
    }
}

/// Keeps the more opaque of two pixels, and of equals the upper.
fn cover(under: &mut [u8; 4], over: [u8; 4]) {
    if over[3] >= under[3] {
        *under = over;
    }
}
