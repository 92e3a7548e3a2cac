//! Positions, grids and the geometry on them: areas, distances, paths and sight.

mod areas;
mod bits;
mod dense;
mod distance;
mod fov;
mod point;
mod pos;
mod rect;
pub mod shapes;
#[cfg(test)]
mod tests;
mod transform;

pub use areas::Areas;
pub use bits::BitGrid;
pub use dense::Grid;
#[cfg(feature = "gui")]
pub use distance::find_path_by_steps;
pub use distance::{Distances, Moves, can_step, find_path};
pub use fov::field_of_view;
pub use point::Point;
pub use pos::{Direction, Pos};
pub use rect::{Rect, Size};
pub use transform::Transform;
