//! A sheet whose pictures say which they are, and maps that are drawn in it.

use std::array;
use std::ops::Index;
use std::sync::Arc;

use super::{library, typed};
use crate::content::{Asset, Image, Library, Prefab, Preset, Ref, Rgb};
use crate::draw::{Art, Atlas, MapStyle, Scene};
use crate::grid::{Grid, Pos, Size};
use crate::{Blueprint, Level};

/// How many pictures the sheet `numbers` has in a row.
pub const COLUMNS: i32 = 12;

/// One cell of a map, as it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellPixels([[Rgb; 16]; 16]);

impl Index<Pos> for CellPixels {
    type Output = Rgb;
    fn index(&self, pos: Pos) -> &Rgb {
        &self.0[pos.y as usize][pos.x as usize]
    }
}

/// In each pixel, red is its picture's number plus one, and green and blue are its place in the picture.
pub fn numbered_image() -> Image {
    Image::from_fn(Size::new(COLUMNS * 16, 8 * 16), |Pos { x, y }| {
        [
            (y / 16 * COLUMNS + x / 16 + 1) as u8,
            (x % 16) as u8,
            (y % 16) as u8,
            255,
        ]
    })
}

/// The starter's content, the sheet `numbers`, and a palette `own` with these fields and a black
/// backdrop. In them, `#7` stands for the sheet's picture 7.
pub fn library_with_palette(fields: &str) -> Library {
    let mut library = library();
    library.insert_image("numbers.png".to_owned(), Ok(numbered_image()));
    library.insert("numbers", typed("Sheet", r#"image: "numbers.png""#));
    let mut fields = fields.to_owned();
    for number in (0..COLUMNS * 8).rev() {
        fields = fields.replace(
            &format!("#{number}"),
            &format!(r#"picture: (sheet: "numbers", number: {number})"#),
        );
    }
    library.insert(
        "own",
        typed("Palette", &format!(r##"backdrop: "#000000", {fields}"##)),
    );
    library
}

/// A prefab as it is painted, in the palette `own`.
pub fn level_in(library: &Library, prefab: &Prefab) -> Level {
    let preset = Preset {
        palette: Ref::to("own"),
        ..Preset::default()
    };
    Blueprint::new(library, "", preset.into())
        .as_painted(prefab)
        .unwrap()
}

/// A prefab of these rows of terrain, with spaces between them.
pub fn terrain(rows: &str) -> Prefab {
    let rows: Vec<&str> = rows.split_whitespace().collect();
    let Asset::Prefab(prefab) = typed("Prefab", &format!("role: Level, terrain: {rows:?}")) else {
        unreachable!()
    };
    Prefab::clone(&prefab)
}

/// The pixels of each cell of a level.
pub fn drawn(level: &Level, library: &Library) -> Grid<CellPixels> {
    let mut art = Art::new(Arc::new(Scene::of_level(level, library, MapStyle::Tiles)));
    drawn_from(&mut art, &mut Atlas::default(), level.size())
}

pub fn drawn_from(art: &mut Art, atlas: &mut Atlas, size: Size) -> Grid<CellPixels> {
    let stacks = Grid::from_fn(size, |pos| art.stack_at(pos));
    atlas.update(art);
    Grid::from_fn(size, |pos| {
        let cell = &atlas.cells()[stacks[pos].index()];
        CellPixels(array::from_fn(|y| {
            array::from_fn(|x| cell[Pos::new(x as i32, y as i32)])
        }))
    })
}

/// The number of the picture that a pixel is from. The backdrop has none.
pub fn number_of(Rgb([red, ..]): Rgb) -> Option<i32> {
    (red > 0).then(|| i32::from(red) - 1)
}

/// The picture in the middle of each cell, or `-`, with `/` between the rows.
pub fn numbers(cells: &Grid<CellPixels>) -> String {
    let text = |cell: &CellPixels| {
        number_of(cell[Pos::new(8, 8)]).map_or("-".to_owned(), |number| number.to_string())
    };
    let rows: Vec<String> = cells
        .rows()
        .map(|row| row.iter().map(text).collect::<Vec<_>>().join(" "))
        .collect();
    rows.join(" / ")
}
