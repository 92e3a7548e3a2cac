//! Places and angles on the field. The maths is `libm`'s, which is the same on every platform.

/// In cells from the egg.
pub use crate::grid::Point;

impl Point {
    pub const EGG: Self = Self { x: 0.0, y: 0.0 };

    /// One cell's length towards a bearing, in degrees clockwise from north.
    pub fn heading(bearing: f64) -> Self {
        Self {
            x: libm::sin(bearing.to_radians()),
            y: -libm::cos(bearing.to_radians()),
        }
    }

    pub fn bearing(self) -> f64 {
        libm::atan2(self.x, -self.y).to_degrees()
    }

    /// Moves up to a distance towards a goal, and says whether it has arrived.
    pub fn approach(&mut self, goal: Self, distance: f64) -> bool {
        let left = (goal - *self).length();
        if left <= distance {
            *self = goal;
            return true;
        }
        *self = *self + (goal - *self) * (distance / left);
        false
    }
}

/// The shorter turn from one bearing to another, positive for clockwise.
pub fn turn(from: f64, to: f64) -> f64 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}
