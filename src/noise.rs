//! Smooth noise, worked out a row at a time.
//!
//! It is OpenSimplex2 in layers, and gives the very numbers that FastNoise Lite does. They decide stored maps, so neither
//! a constant nor the order of any arithmetic here may change.
//!
//! The compiler turns the loop over a row into vector instructions, for each kind of processor that `dispatch!` knows.
//! It can only while all that the loop calls is inlined, and the slopes are constant. Explicit vector types would be no
//! faster, and take nine times as long in a debug build. The benchmark's count of instructions shows if it has stopped.

use fearless_simd::{Level, dispatch};

use crate::grid::Pos;
use crate::random::Rng;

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

/// The sines of the first six points of a compass of 24, which are 7.5°, 22.5° and so on.
const SINES: [f32; 6] = [
    0.130_526_19,
    0.382_683_43,
    0.608_761_4,
    0.793_353_3,
    0.923_879_5,
    0.991_444_9,
];

/// The slope at a corner, along each axis, by the low byte of its hash. Of the 128 slopes, 120 go round the compass five
/// times, and the rest are every third point of it.
static SLOPES: [[f32; 2]; 256] = {
    let mut slopes = [[0.0; 2]; 256];
    let mut byte = 0;
    while byte < 256 {
        let point = match byte / 2 {
            slope @ ..120 => slope,
            slope => (slope - 120) * 3 + 1,
        };
        slopes[byte] = [sine(point), sine(point + 6)];
        byte += 1;
    }
    slopes
};

/// The sine of a point of the compass.
const fn sine(point: usize) -> f32 {
    match point % 24 {
        point @ ..6 => SINES[point],
        point @ ..12 => SINES[11 - point],
        point => -sine(point - 12),
    }
}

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
        row.fill(0.0);
        dispatch!(Level::new(), _ => self.add_layers(first, row));
    }

    #[inline(always)]
    fn add_layers(&self, first: Pos, row: &mut [f32]) {
        // The layers' weights add up to one.
        let mut weight = 1.0 / (2.0 - 2.0 / (1 << self.layers) as f32);
        let mut frequency = self.frequency;
        for seed in self.seed..self.seed + self.layers {
            let y = first.y as f32 * frequency;
            for (step, value) in row.iter_mut().enumerate() {
                let x = (first.x + step as i32) as f32 * frequency;
                let skew = (x + y) * SKEW;
                *value += layer(seed, x + skew, y + skew) * weight;
            }
            (frequency, weight) = (frequency * 2.0, weight * 0.5);
        }
    }
}

/// One layer, at a point of the sheared plane: the sum of what the three corners of its triangle give it.
#[inline(always)]
fn layer(seed: i32, u: f32, v: f32) -> f32 {
    let ((column, u), (row, v)) = (split(u), split(v));
    let west = column.wrapping_mul(KEY_STEPS[0]);
    let north = row.wrapping_mul(KEY_STEPS[1]);
    let east = west.wrapping_add(KEY_STEPS[0]);
    let south = north.wrapping_add(KEY_STEPS[1]);
    let (west, east) = (west ^ seed, east ^ seed);

    let unskew = (u + v) * UNSKEW;
    let (x, y) = (u - unskew, v - unskew);
    let near_first = 0.5 - x * x - y * y;
    let first = from_corner(west ^ north, x, y, near_first);

    let near_last =
        unskew * (2.0 * DIAGONAL * (1.0 / UNSKEW - 2.0)) + (near_first - 2.0 * DIAGONAL * DIAGONAL);
    let last = from_corner(east ^ south, x - DIAGONAL, y - DIAGONAL, near_last);

    let (key, x, y) = if y > x {
        (west ^ south, x + UNSKEW, y + (UNSKEW - 1.0))
    } else {
        (east ^ north, x + (UNSKEW - 1.0), y + UNSKEW)
    };
    let middle = from_corner(key, x, y, 0.5 - x * x - y * y);

    (first + middle + last) * GAIN
}

/// The height of a corner's slope at an offset from it, which fades to nothing as `nearness` falls to zero.
#[inline(always)]
fn from_corner(key: i32, x: f32, y: f32, nearness: f32) -> f32 {
    let hash = key.wrapping_mul(MIXER);
    let [along_x, along_y] = SLOPES[usize::from((hash ^ (hash >> 15)) as u8)];
    let nearness = if nearness > 0.0 { nearness } else { 0.0 };
    (nearness * nearness) * (nearness * nearness) * (x * along_x + y * along_y)
}

/// The line of the lattice before a number, and how far past it the number is.
#[inline(always)]
fn split(number: f32) -> (i32, f32) {
    // Floats of this size count in ones, so adding it puts a whole number in the low bits. `as i32` is not vectorised.
    const WHOLE: f32 = (3 << 22) as f32;
    let line = number.trunc() - if number < 0.0 { 1.0 } else { 0.0 };
    let index = (line + WHOLE).to_bits().wrapping_sub(WHOLE.to_bits());
    (index.cast_signed(), number - line)
}

#[cfg(test)]
mod tests {
    use fastnoise_lite::{FastNoiseLite, FractalType};

    use super::Noise;
    use crate::grid::Pos;
    use crate::random::Rng;

    #[test]
    fn every_value_is_fastnoise_lites() {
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
            let mut row = vec![1.0; expected.len()];
            noise.fill_row(first, &mut row);
            assert_eq!(row, expected, "{noise:?} from {first}");
            assert_eq!(noise.at(first), expected[0]);
        }
    }
}
