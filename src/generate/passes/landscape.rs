//! Smooth random height fields, cut at whatever level gives the share asked for.

use crate::content::passes::Mist;
use crate::grid::{BitGrid, Grid, Size};
use crate::random::{Rng, noise};

/// The lowest `share` of a new landscape.
pub fn lowlands(size: Size, share: f64, scale: i32, layers: i32, rng: &mut Rng) -> BitGrid {
    if share >= 1.0 {
        return !&BitGrid::new(size);
    }
    let noise = noise(scale, layers, rng);
    let heights = Grid::from_fn(size, |pos| {
        (noise.get_noise_2d(pos.x as f32, pos.y as f32) * 127.0 + 128.0) as u8
    });
    let mut counts = [0usize; 256];
    for row in heights.rows() {
        for &height in row {
            counts[usize::from(height)] += 1;
        }
    }
    let shoreline = shoreline(&counts, (share * size.area() as f64) as usize);
    heights.mask(|height| usize::from(height) < shoreline)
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
