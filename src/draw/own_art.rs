//! The designer's own sheets, as one map draws from them.

use std::collections::BTreeSet;

use super::placed::{ArtLayer, PlacedPicture, Source};
use crate::content::{
    Feature, Image, Kind, Library, Machine, Palette, Party, Picture, PictureSheet, Ref, Species,
    Tile,
};
use crate::grid::{Pos, Rect, Size};
use crate::level::Level;

/// The side of a cell in the built-in art, in pixels.
pub const ART_SIDE: i32 = 16;
/// Sheets of different cell sizes are all enlarged evenly if that takes no larger a cell than this.
const LARGEST_COMMON_SIDE: i32 = 64;

/// Where on a picture its cell is, from 0 to 1 across and down.
#[derive(Clone, Copy, Debug)]
pub struct Pivot(pub f64, pub f64);

impl Pivot {
    /// The middle of its bottom edge.
    pub const FOOT: Self = Self(0.5, 1.0);
}

#[derive(Clone, Debug)]
pub struct OwnArt {
    /// The side of a cell's art, in pixels.
    pub side: i32,
    /// The smallest cell of the sheets that are drawn from.
    #[cfg(feature = "gui")]
    pub smallest_cell: Option<i32>,
    /// Those that can be loaded, in order of name.
    sheets: Vec<(String, PictureSheet)>,
    /// The pictures that the preset's tile sheet has for names.
    named: Vec<(String, Source)>,
}

impl OwnArt {
    pub fn none() -> Self {
        Self {
            side: ART_SIDE,
            #[cfg(feature = "gui")]
            smallest_cell: None,
            sheets: Vec::new(),
            named: Vec::new(),
        }
    }

    pub fn of(level: &Level, palette: &Palette, library: &Library) -> Self {
        let mut art = Self::none();
        for name in library.names(Kind::Sheet) {
            if let Ok(sheet) = PictureSheet::load(&Ref::to(name), library) {
                art.sheets.push((name.to_owned(), sheet));
            }
        }
        let mut used = used_sheets(palette, library);
        let decals = level
            .decoration
            .iter()
            .flat_map(|placed| &placed.layer.decals);
        used.extend(decals.map(|decal| decal.picture.sheet.name()));
        let used = art
            .sheets
            .iter()
            .filter(|(name, _)| used.contains(name.as_str()));
        let sides: Vec<i32> = used.map(|(_, sheet)| sheet.grid.cell.width).collect();
        let mut art = Self {
            #[cfg(feature = "gui")]
            smallest_cell: sides.iter().copied().min(),
            side: common_side(sides),
            ..art
        };
        art.take_names(level, library);
        art
    }

    fn take_names(&mut self, level: &Level, library: &Library) -> Option<()> {
        let name = level.sheet.as_ref()?;
        let sheet = self.index(name.name())?;
        let PictureSheet { image, grid, .. } = &self.sheets[sheet].1;
        self.side = self.side.max(grid.cell.width);
        let columns = grid.cells.width.max(1);
        for (number, name) in (0..).zip(&library.get(name).ok()?.names) {
            let cell = Pos::new(number % columns, number / columns);
            if image.size().contains(grid.pixels(cell).min) {
                let block = Rect {
                    min: cell,
                    max: cell,
                };
                self.named
                    .push((name.trim().to_owned(), Source::Own { sheet, block }));
            }
        }
        Some(())
    }

    fn index(&self, name: &str) -> Option<usize> {
        self.sheets
            .binary_search_by(|(known, _)| known.as_str().cmp(name))
            .ok()
    }

    /// Whether the preset's tile sheet has pictures for any names.
    pub fn has_names(&self) -> bool {
        !self.named.is_empty()
    }

    pub fn name(&self, index: usize) -> &str {
        &self.sheets[index].0
    }

    pub fn sheet(&self, index: usize) -> &PictureSheet {
        &self.sheets[index].1
    }

    /// The picture that the preset's tile sheet has for a name.
    pub fn named(&self, name: &str) -> Option<Source> {
        let (_, source) = self.named.iter().find(|(listed, _)| listed == name)?;
        Some(*source)
    }

    pub fn source(&self, picture: &Picture) -> Source {
        if let Some(sheet) = self.index(picture.sheet.name())
            && let Some(block) = self.sheet(sheet).grid.block(picture.number, picture.size())
        {
            Source::Own { sheet, block }
        } else {
            Source::Missing
        }
    }

    /// So many pixels of a picture's sheet, as pixels of the art.
    pub fn scaled(&self, source: Source, pixels: i32) -> i32 {
        match source {
            Source::Own { sheet, .. } => pixels * self.side / self.sheet(sheet).grid.cell.width,
            _ => 0,
        }
    }

    /// Moves a picture by some pixels of its sheet.
    pub fn moved(&self, picture: PlacedPicture, by: Pos) -> PlacedPicture {
        picture.moved(Pos::new(
            self.scaled(picture.source, by.x),
            self.scaled(picture.source, by.y),
        ))
    }

    /// In pixels of the art.
    pub fn size(&self, source: Source) -> Size {
        let Source::Own { sheet, block } = source else {
            return Size::new(self.side, self.side);
        };
        let size = self.sheet(sheet).size_of(block);
        Size::new(
            self.scaled(source, size.width),
            self.scaled(source, size.height).max(1),
        )
    }

    /// A picture at its own size on a cell.
    pub fn place(
        &self,
        layer: ArtLayer,
        source: Source,
        Pivot(across, down): Pivot,
    ) -> PlacedPicture {
        let size = self.size(source);
        let start =
            |length: i32, pivot: f64| (f64::from(self.side - length) * pivot).round() as i32;
        PlacedPicture {
            area: Rect::at(
                Pos::new(start(size.width, across), start(size.height, down)),
                size,
            ),
            ..PlacedPicture::filling(layer, source, self.side)
        }
    }

    /// A copy of a picture, to bake with.
    pub fn image(&self, source: Source) -> Image {
        match source {
            Source::Own { sheet, block } => self.sheet(sheet).copy(block),
            _ => placeholder(),
        }
    }
}

/// Four squares, in colours that are not taken for art.
pub fn placeholder() -> Image {
    Image::from_fn(Size::new(2, 2), |pos| {
        if pos.x == pos.y {
            [0xc0, 0x30, 0xc0, 0xff]
        } else {
            [0x30, 0x18, 0x30, 0xff]
        }
    })
}

/// The names of the sheets that a palette, and all that can stand on a map, draw from.
fn used_sheets<'a>(palette: &'a Palette, library: &'a Library) -> BTreeSet<&'a str> {
    let of_assets = library
        .all::<Tile>()
        .map(|(_, tile)| &tile.picture)
        .chain(
            library
                .all::<Machine>()
                .map(|(_, machine)| &machine.picture),
        )
        .chain(
            library
                .all::<Species>()
                .map(|(_, species)| &species.picture),
        )
        .chain(
            library
                .all::<Feature>()
                .map(|(_, feature)| &feature.picture),
        )
        .chain(library.all::<Party>().map(|(_, party)| &party.picture))
        .chain(palette.markers.iter().map(|marker| &marker.picture));
    let mut names: BTreeSet<&str> = of_assets
        .flatten()
        .map(|picture| picture.sheet.name())
        .collect();
    for rule in palette.rules() {
        names.extend(rule.joins.iter().map(|joins| joins.sheet.name()));
        names.extend(
            rule.pictures
                .iter()
                .map(|variant| variant.picture.sheet.name()),
        );
    }
    names
}

/// The side that shows cells of all these sides in whole pixels, or else the largest of them.
fn common_side(sides: Vec<i32>) -> i32 {
    let largest = sides.iter().copied().fold(ART_SIDE, i32::max);
    (largest..=LARGEST_COMMON_SIDE)
        .find(|common| sides.iter().all(|side| common % side == 0))
        .unwrap_or(largest)
}
