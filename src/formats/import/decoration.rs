//! Another tool's layers of pictures as a prefab's decoration.

use std::collections::HashMap;

use crate::content::{
    DECORATION_LAYERS, Decal, Decoration, Layer, Picture, Ref, Sheet, SheetGrid, script_letters,
};
use crate::formats::drawn::{DrawnLayer, DrawnPicture};
use crate::grid::{Pos, Rect, Size};

/// A sheet that is in the project now.
#[derive(Clone)]
pub struct KnownSheet {
    pub name: Ref<Sheet>,
    pub grid: SheetGrid,
}

impl KnownSheet {
    pub fn picture(&self, cell: Pos, cells: Size) -> Picture {
        Picture {
            width: cells.width,
            height: cells.height,
            ..Picture::single(&self.name, self.grid.number(cell))
        }
    }
}

/// One of the layers that a drawn one becomes.
struct Stacked {
    decoration: Decoration,
    /// The character of each decal, by its debug text.
    glyphs: HashMap<String, char>,
    unused: Box<dyn Iterator<Item = char>>,
}

impl Stacked {
    fn new(decoration: Decoration) -> Self {
        Self {
            decoration,
            glyphs: HashMap::new(),
            unused: Box::new(script_letters()),
        }
    }

    fn paint(&mut self, at: Pos, decal: Decal) {
        let key = format!("{decal:?}");
        let glyph = *self.glyphs.entry(key).or_insert_with(|| {
            let glyph = self.unused.next().unwrap_or('?');
            self.decoration.decals.push(Decal { glyph, ..decal });
            glyph
        });
        self.decoration.cells.set(at, glyph);
    }
}

/// A layer that has several pictures on a cell becomes several. `sheets` lacks those that could not be had.
pub fn decoration(
    layers: &[DrawnLayer],
    sheets: &[Option<KnownSheet>],
    size: Size,
    remarks: &mut Vec<String>,
) -> Vec<Decoration> {
    let mut all = Vec::new();
    for layer in layers {
        let mut stacked: Vec<Stacked> = Vec::new();
        let mut lost = 0;
        for picture in &layer.pictures {
            let sheet = sheets.get(picture.sheet).and_then(Option::as_ref);
            let is_free =
                |known: &Stacked| known.decoration.cells.get(picture.at) == Some(Layer::BLANK);
            let depth = stacked.iter().position(is_free).unwrap_or(stacked.len());
            let decal = sheet.and_then(|sheet| decal(picture, sheet));
            let Some(decal) = decal
                .filter(|_| size.contains(picture.at) && all.len() + depth < DECORATION_LAYERS)
            else {
                lost += 1;
                continue;
            };
            if depth == stacked.len() {
                stacked.push(Stacked::new(empty(layer, depth, size)));
            }
            stacked[depth].paint(picture.at, decal);
        }
        all.extend(stacked.into_iter().map(|known| known.decoration));
        if lost > 0 {
            remarks.push(format!(
                "{lost} of the pictures of \"{}\" are left out: they are off the map or their sheet, or past the limit of {DECORATION_LAYERS} layers",
                layer.name
            ));
        }
    }
    all
}

fn empty(layer: &DrawnLayer, depth: usize, size: Size) -> Decoration {
    Decoration {
        name: if depth == 0 {
            layer.name.clone()
        } else {
            format!("{} {}", layer.name, depth + 1)
        },
        overhead: layer.overhead,
        opacity: layer.opacity.clamp(0.0, 1.0),
        under: layer.under.clone().unwrap_or_default(),
        cells: Layer::filled(size, Layer::BLANK),
        decals: Vec::new(),
    }
}

/// A decal stands on the middle of its bottom row, and is moved before it is turned about its cell.
fn decal(drawn: &DrawnPicture, sheet: &KnownSheet) -> Option<Decal> {
    let (picture, side) = (
        sheet.picture(drawn.cell, drawn.cells),
        sheet.grid.cell.width,
    );
    sheet
        .grid
        .block(picture.number, drawn.cells)
        .filter(|block| block.min == drawn.cell)?;
    let cell = Size::new(side, side);
    let pixels = Size::new(
        drawn.cells.width * side,
        drawn.cells.height * sheet.grid.cell.height,
    );
    let turned = drawn.flips.size(pixels);
    let corner = drawn.offset + Pos::new(0, side - turned.height);
    let back = |pixel| drawn.flips.inverse().apply(pixel, cell);
    let wanted = Rect::spanning(back(corner), back(corner + turned.rect().max)).min;
    let offset = wanted - Pos::new(-((drawn.cells.width - 1) / 2) * side, side - pixels.height);
    (offset.range(Pos::default()) <= 256).then_some(Decal {
        picture,
        mirrored: drawn.flips.mirrored,
        turns: drawn.flips.turns.into(),
        x: offset.x,
        y: offset.y,
        ..Decal::default()
    })
}
