//! Positions, grids and the geometry on them: areas, distances, paths and sight.

mod areas;
mod bits;
mod dense;
mod distance;
mod fov;
mod pos;
pub mod shapes;

pub use areas::Areas;
pub use bits::BitGrid;
pub use dense::Grid;
pub use distance::{Distances, Moves, can_step, find_path};
pub use fov::field_of_view;
pub use pos::{Direction, Pos, Rect, Size, Transform};

#[cfg(test)]
mod tests;
