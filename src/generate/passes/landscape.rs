//! Smooth random height fields, cut at whatever level gives the share asked for.

#[cfg(feature = "authoring")]
use rayon::prelude::*;

use crate::content::passes::Mist;
use crate::grid::{BitGrid, Grid, Pos, Size};
use crate::noise::Noise;
use crate::random::Rng;

/// A map of more cells than this is shared among threads, in bands of about so many.
#[cfg(feature = "authoring")]
const BAND_CELLS: usize = 1 << 17;

/// The lowest `share` of a new landscape.
pub fn lowlands(size: Size, share: f64, scale: i32, layers: i32, rng: &mut Rng) -> BitGrid {
    if share >= 1.0 {
        return !&BitGrid::new(size);
    }
    let mut heights = vec![0; size.area()];
    let counts = raise(&Noise::new(scale, layers, rng), size, &mut heights);
    let shoreline = shoreline(&counts, (share * size.area() as f64) as usize);
    match u8::try_from(shoreline) {
        Ok(shoreline) => Grid::from_cells(size, heights).mask(|height| height < shoreline),
        Err(_) => !&BitGrid::new(size),
    }
}

/// How many cells there are of each height.
type Counts = [usize; 256];

/// Gives every cell of a map its height. The runtime, which is built without `authoring`, starts no threads.
fn raise(noise: &Noise, size: Size, heights: &mut [u8]) -> Counts {
    let width = size.width as usize;
    #[cfg(feature = "authoring")]
    if heights.len() > BAND_CELLS {
        let rows = BAND_CELLS.div_ceil(width);
        return heights
            .par_chunks_mut(rows * width)
            .enumerate()
            .map(|(index, band)| raise_band(noise, (index * rows) as i32, width, band))
            .reduce(
                || [0; 256],
                |a, b| std::array::from_fn(|height| a[height] + b[height]),
            );
    }
    raise_band(noise, 0, width, heights)
}

/// Gives the cells of some rows their heights, from row `top` down.
fn raise_band(noise: &Noise, top: i32, width: usize, band: &mut [u8]) -> Counts {
    let mut values = vec![0.0; width];
    let mut counts = [0; 256];
    for (y, row) in (top..).zip(band.chunks_mut(width)) {
        noise.fill_row(Pos::new(0, y), &mut values);
        for (height, &value) in row.iter_mut().zip(&values) {
            *height = floor_of_byte(value * 127.0 + 128.0);
        }
        for &height in &*row {
            counts[usize::from(height)] += 1;
        }
    }
    counts
}

/// What `as u8` gives for a number from 0 to 255, in a form that is compiled to vector instructions.
#[inline]
fn floor_of_byte(number: f32) -> u8 {
    // Floats of this size have no fraction, so adding it leaves the nearest whole number in the low bits.
    const WHOLE: f32 = (1 << 23) as f32;
    let nearest = number + WHOLE;
    (nearest.to_bits() - u32::from(nearest - WHOLE > number)) as u8
}

/// The height that has about `wanted` cells below it, given how many cells there are of each.
fn shoreline(counts: &[usize], wanted: usize) -> usize {
    let mut cells = 0;
    for (height, &count) in counts.iter().enumerate() {
        cells += count;
        if cells - count / 2 >= wanted {
            return height;
        }
    }
    counts.len()
}

/// The cells that a new bank of mist covers.
pub fn mist(mist: &Mist, size: Size, rng: &mut Rng) -> BitGrid {
    lowlands(size, mist.cover, mist.scale, 2, rng)
}

#[cfg(test)]
mod tests {
    use super::{floor_of_byte, raise};
    use crate::grid::{Pos, Size};
    use crate::noise::Noise;
    use crate::random::Rng;

    #[test]
    fn a_height_is_rounded_down() {
        for whole in 1..=255_u8 {
            let whole = f32::from(whole);
            for number in [whole.next_down(), whole, whole.next_up(), whole + 0.5] {
                assert_eq!(floor_of_byte(number), number as u8, "{number}");
            }
        }
    }

    #[test]
    fn the_bands_of_a_large_map_meet_without_a_seam() {
        let size = Size::new(301, 450);
        let noise = Noise::new(9, 1, &mut Rng::new(1, "test"));
        let mut heights = vec![0; size.area()];
        let counts = raise(&noise, size, &mut heights);
        for y in 0..size.height {
            let expected = (noise.at(Pos::new(7, y)) * 127.0 + 128.0) as u8;
            assert_eq!(heights[y as usize * 301 + 7], expected, "row {y}");
        }
        assert_eq!(counts.iter().sum::<usize>(), size.area());
    }
}
