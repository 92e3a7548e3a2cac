//! Smooth noise, worked out eight cells at a time.
//!
//! It is OpenSimplex2 in layers, and gives the very numbers that FastNoise Lite does. They decide stored maps, so neither
//! a constant nor the order of any arithmetic here may change.
//!
//! Whatever takes a `Simd` has to be inlined, or it is compiled without the processor's wider instructions.

use std::array;
use std::f64::consts::TAU;
use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, i32x8};

use crate::grid::Pos;
use crate::random::Rng;

const LANES: usize = 8;

const ROOT_3: f32 = 1.732_050_8;
/// Shears the plane so that its triangles pair up into squares.
const SKEW: f32 = 0.5 * (ROOT_3 - 1.0);
/// Shears it back.
const UNSKEW: f32 = (3.0 - ROOT_3) / 6.0;
/// How far a square's last corner is from its first, along either axis, once it is sheared back.
const DIAGONAL: f32 = 1.0 - 2.0 * UNSKEW;
/// What a step along each axis of the lattice adds to a corner's key.
const KEY_STEPS: [i32; 2] = [501_125_321, 1_136_930_381];
/// Mixes the bits of a corner's key.
const MIXER: i32 = 0x27d4_eb2d;
/// Brings a layer to the range from -1 to 1.
const GAIN: f32 = 99.836_85;

/// The slope at a corner, along each axis, by the low byte of its hash.
type Slopes = [[f32; 2]; 256];

/// Of the 128 slopes, 120 go round a compass of 24 points five times, and the rest round one of eight.
static SLOPES: LazyLock<Slopes> = LazyLock::new(|| {
    array::from_fn(|byte| {
        let (point, points) = match byte / 2 {
            slope @ ..120 => (slope % 24, 24.0),
            slope => (slope - 120, 8.0),
        };
        let (along_x, along_y) = libm::sincos((point as f64 + 0.5) / points * TAU);
        [along_x as f32, along_y as f32]
    })
});

/// A value from -1 to 1 for every cell.
#[derive(Clone, Debug)]
pub struct Noise {
    seed: i32,
    frequency: f32,
    layers: i32,
}

impl Noise {
    /// With features about `scale` cells apart. Each further layer is twice as fine, and half as strong.
    pub fn new(scale: i32, layers: i32, rng: &mut Rng) -> Self {
        Self {
            // A small seed, because each layer adds to it.
            seed: rng.below(1 << 30) as i32,
            frequency: 0.8 / scale as f32,
            layers,
        }
    }

    pub fn at(&self, pos: Pos) -> f32 {
        let mut value = [0.0];
        self.fill_row(pos, &mut value);
        value[0]
    }

    /// The values of the cells from `first` eastward.
    pub fn fill_row(&self, first: Pos, row: &mut [f32]) {
        dispatch!(Level::new(), simd => self.fill_row_with(simd, first, row));
    }

    #[inline(always)]
    fn fill_row_with<S: Simd>(&self, simd: S, first: Pos, row: &mut [f32]) {
        let slopes = &*SLOPES;
        // The layers' weights add up to one.
        let first_weight = 1.0 / (2.0 - 2.0 / (1 << self.layers) as f32);
        let y = first.y as f32 * self.frequency;
        let mut columns = f32x8::from_fn(simd, |lane| (first.x + lane as i32) as f32);
        for cells in row.chunks_mut(LANES) {
            let x = columns * self.frequency;
            let skew = (x + y) * SKEW;
            let (mut u, mut v, mut weight) = (x + skew, skew + y, first_weight);
            let mut sum = f32x8::splat(simd, 0.0);
            for seed in self.seed..self.seed + self.layers {
                sum += layer(slopes, seed, u, v) * weight;
                (u, v, weight) = (u + u, v + v, weight * 0.5);
            }
            match cells.len() {
                LANES => sum.store_slice(cells),
                fewer => cells.copy_from_slice(&sum.as_slice()[..fewer]),
            }
            columns += LANES as f32;
        }
    }
}

/// One layer, at points of the sheared plane: the sum of what the three corners of each point's triangle give it.
#[inline(always)]
fn layer<S: Simd>(slopes: &Slopes, seed: i32, u: f32x8<S>, v: f32x8<S>) -> f32x8<S> {
    let ((column, u), (row, v)) = (split(u), split(v));
    let (west, north) = (column * KEY_STEPS[0], row * KEY_STEPS[1]);
    let (east, south) = (west + KEY_STEPS[0], north + KEY_STEPS[1]);
    let (west, east) = (west ^ seed, east ^ seed);

    let unskew = (u + v) * UNSKEW;
    let (x, y) = (u - unskew, v - unskew);
    let near_first = 0.5 - x * x - y * y;
    let first = from_corner(slopes, west ^ north, x, y, near_first);

    let near_last =
        unskew * (2.0 * DIAGONAL * (1.0 / UNSKEW - 2.0)) + (near_first - 2.0 * DIAGONAL * DIAGONAL);
    let last = from_corner(slopes, east ^ south, x - DIAGONAL, y - DIAGONAL, near_last);

    let is_south = y.simd_gt(x);
    let (short, long) = (
        f32x8::splat(u.simd, UNSKEW),
        f32x8::splat(u.simd, UNSKEW - 1.0),
    );
    let (x, y) = (
        x + is_south.select(short, long),
        y + is_south.select(long, short),
    );
    let key = is_south.select(west ^ south, east ^ north);
    let middle = from_corner(slopes, key, x, y, 0.5 - x * x - y * y);

    (first + middle + last) * GAIN
}

/// The height of a corner's slope at an offset from it, which fades to nothing as `nearness` falls to zero.
#[inline(always)]
fn from_corner<S: Simd>(
    slopes: &Slopes,
    key: i32x8<S>,
    x: f32x8<S>,
    y: f32x8<S>,
    nearness: f32x8<S>,
) -> f32x8<S> {
    let hash = key * MIXER;
    let hash = hash ^ (hash >> 15);
    let mut pairs = [[0.0; 2]; LANES];
    for (pair, &hash) in pairs.iter_mut().zip(hash.as_slice()) {
        *pair = slopes[usize::from(hash as u8)];
    }
    let (low, high) = pairs.as_flattened().split_at(LANES);
    let (along_x, along_y) =
        f32x8::from_slice(x.simd, low).deinterleave(f32x8::from_slice(x.simd, high));
    let nearness = nearness.max(0.0);
    (nearness * nearness) * (nearness * nearness) * (x * along_x + y * along_y)
}

/// The line of the lattice before each number, and how far past it the number is.
#[inline(always)]
fn split<S: Simd>(numbers: f32x8<S>) -> (i32x8<S>, f32x8<S>) {
    let whole: i32x8<S> = numbers.to_int();
    let line = numbers.simd_lt(0.0).select(whole - 1, whole);
    (line, numbers - line.to_float::<f32x8<S>>())
}

#[cfg(test)]
mod tests {
    use fastnoise_lite::{FastNoiseLite, FractalType};
    use fearless_simd::{Level, dispatch};

    use super::Noise;
    use crate::grid::Pos;
    use crate::random::Rng;

    #[test]
    fn every_value_is_fastnoise_lites_with_wide_instructions_and_without() {
        let mut rng = Rng::new(1, "test");
        for _ in 0..600 {
            let noise = Noise::new(rng.between(1, 60), rng.between(1, 6), &mut rng);
            let mut peer = FastNoiseLite::with_seed(noise.seed);
            peer.set_frequency(Some(noise.frequency));
            peer.set_fractal_type(Some(FractalType::FBm));
            peer.set_fractal_octaves(Some(noise.layers));

            let first = Pos::new(rng.between(-500, 4096), rng.between(-500, 4096));
            let columns = first.x..first.x + rng.between(1, 40);
            let expected: Vec<f32> = columns
                .map(|x| peer.get_noise_2d(x as f32, first.y as f32))
                .collect();
            for level in [Level::new(), Level::baseline()] {
                let mut row = vec![0.0; expected.len()];
                dispatch!(level, simd => noise.fill_row_with(simd, first, &mut row));
                assert_eq!(row, expected, "{noise:?} from {first}");
            }
            assert_eq!(noise.at(first), expected[0]);
        }
    }
}
