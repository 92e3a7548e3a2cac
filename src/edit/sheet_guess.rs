//! A first guess at how an image is cut into pictures.

use crate::content::{Image, Rgb, Sheet};
use crate::grid::{Pos, Size};

/// The sides that artists draw tiles at.
const SIDES: [i32; 12] = [8, 10, 12, 16, 18, 20, 24, 32, 48, 64, 96, 128];
const USUAL_SIDE: i32 = 16;
const WIDEST_GAP: i32 = 4;
/// What art from before transparency uses for it.
const MAGENTA: Rgb = Rgb::hex(0xff00ff);
/// Of a large image, only so many rows and columns are looked along.
const LINES_SAMPLED: i32 = 512;

/// The sheet that an image most likely is. `name` is the image's.
pub fn guess_sheet(name: &str, image: &Image) -> Sheet {
    let seams = Seams::of(image);
    let mut sheet = with_gaps(image, &seams).unwrap_or_else(|| Sheet {
        cell: side_without_gaps(image.size(), &seams),
        ..Sheet::default()
    });
    sheet.image = name.to_owned();
    let pixels = || image.rows().flatten();
    if pixels().all(|pixel| pixel[3] == u8::MAX) && pixels().any(|pixel| pixel[..3] == MAGENTA.0) {
        sheet.transparent = Some(MAGENTA);
    }
    sheet
}

/// A column or a row of pixels.
#[derive(Clone, Copy)]
struct Line {
    /// How much it differs from the one before, on average.
    step: f64,
    is_one_colour: bool,
}

/// The columns of an image, and its rows.
struct Seams([Vec<Line>; 2]);

impl Seams {
    fn of(image: &Image) -> Self {
        let Size { width, height } = image.size();
        let pixel = |pos: Pos| {
            image
                .get(pos)
                .filter(|pixel| pixel[3] > 0)
                .unwrap_or_default()
        };
        Self([
            lines(width, height, |x, y| pixel(Pos::new(x, y))),
            lines(height, width, |y, x| pixel(Pos::new(x, y))),
        ])
    }

    /// The mean step at the edges of cells of a side, as a multiple of the mean step anywhere. The edges
    /// that cells of twice or three times the side have too are left out.
    fn strength(&self, side: i32) -> f64 {
        let side = side as usize;
        let at_edges = self
            .0
            .iter()
            .flat_map(|lines| lines.iter().step_by(side).enumerate())
            .filter(|(edge, _)| edge % 2 != 0 && edge % 3 != 0)
            .map(|(_, line)| line);
        // Art that has been enlarged has no steps within its pixels.
        let anywhere = self
            .0
            .iter()
            .flat_map(|lines| lines.iter().skip(1))
            .filter(|line| line.step > 0.0);
        mean_step(at_edges) / mean_step(anywhere)
    }
}

fn mean_step<'a>(lines: impl Iterator<Item = &'a Line> + Clone) -> f64 {
    lines.clone().map(|line| line.step).sum::<f64>() / lines.count() as f64
}

fn lines(count: i32, length: i32, pixel: impl Fn(i32, i32) -> [u8; 4]) -> Vec<Line> {
    let sampled = (0..length).step_by((length / LINES_SAMPLED + 1) as usize);
    let line = |index: i32| {
        let difference = |along| {
            pixel(index, along)
                .into_iter()
                .zip(pixel(index - 1, along))
                .map(|(a, b)| f64::from(a.abs_diff(b)))
        };
        Line {
            step: sampled.clone().flat_map(difference).sum::<f64>() / sampled.len() as f64,
            is_one_colour: sampled
                .clone()
                .all(|along| pixel(index, along) == pixel(index, 0)),
        }
    };
    (0..count).map(line).collect()
}

/// A grid whose gaps are all plain, or all repeat the edges of the pictures beside them.
fn with_gaps(image: &Image, seams: &Seams) -> Option<Sheet> {
    if seams.0.iter().flatten().all(|line| line.is_one_colour) {
        return None;
    }
    let mut sheets = Vec::new();
    for spacing in 1..=WIDEST_GAP {
        // A gap that makes up a round number is more likely room round small sprites.
        for cell in SIDES.into_iter().filter(|cell| (cell + spacing) % 8 != 0) {
            sheets.extend((0..=WIDEST_GAP).map(|margin| Sheet {
                cell,
                margin,
                spacing,
                ..Sheet::default()
            }));
        }
    }
    sheets.into_iter().find(|sheet| {
        let are_all_gaps = |is_gap: &dyn Fn(&[Line], usize) -> bool| {
            seams.0.iter().all(|lines| {
                let between =
                    sheet.margin as usize..lines.len().saturating_sub(sheet.margin as usize);
                let mut gaps = between.filter(|&index| {
                    (index as i32 - sheet.margin) % (sheet.cell + sheet.spacing) >= sheet.cell
                });
                gaps.all(|index| is_gap(lines, index))
            })
        };
        let repeats = |lines: &[Line], index: usize| {
            lines[index..].iter().take(2).any(|line| line.step == 0.0)
        };
        sheet.fits(image.size())
            && sheet.grid(image.size()).cells.area() >= 4
            && (are_all_gaps(&|lines, index| lines[index].is_one_colour)
                || (sheet.margin > 0 && are_all_gaps(&repeats)))
    })
}

/// Pictures that have nothing to do with each other meet in sharp steps, and the sixteen of a dual grid
/// meet in none at all.
fn side_without_gaps(image: Size, seams: &Seams) -> i32 {
    const SEAMLESS: f64 = 0.1;
    const SHARP: f64 = 1.1;
    let fitting = || {
        SIDES
            .into_iter()
            .filter(|side| image.width % side == 0 && image.height % side == 0)
    };

    let seamless = fitting()
        .find(|&side| image == Size::new(side * 4, side * 4) && seams.strength(side) < SEAMLESS);
    let sharp = fitting().find(|&side| seams.strength(side) > SHARP);
    let usual = fitting().min_by_key(|side| side.abs_diff(USUAL_SIDE));
    seamless.or(sharp).or(usual).unwrap_or(USUAL_SIDE)
}
