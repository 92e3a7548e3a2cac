//! The cells of lines, ellipses and corridors.

#[cfg(feature = "gui")]
use super::Rect;
use super::{BitGrid, Direction, Grid, Pos};

/// A straight line with no gaps, both ends included.
pub fn line(from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
    let steps = from.range(to);
    let along = move |span: i32, step: i32| (2 * span * step + steps).div_euclid(2 * steps.max(1));
    (0..=steps)
        .map(move |step| from + Pos::new(along(to.x - from.x, step), along(to.y - from.y, step)))
}

/// Whether a cell lies in the ellipse that fills a rectangle.
#[cfg(feature = "gui")]
pub fn in_ellipse(bounds: Rect, pos: Pos) -> bool {
    let width = i64::from(bounds.size().width);
    let height = i64::from(bounds.size().height);
    let x = i64::from(2 * pos.x - bounds.min.x - bounds.max.x);
    let y = i64::from(2 * pos.y - bounds.min.y - bounds.max.y);
    // The middle rows and columns always reach the edge, so that thin ellipses keep their length.
    bounds.contains(pos)
        && (x.abs() <= 1
            || y.abs() <= 1
            || (x * height).pow(2) + (y * width).pow(2) <= (width * height).pow(2))
}

/// How wide the passage is at each cell: the side of the largest open square over it, up to
/// `most`.
pub fn widths(open: &BitGrid, most: u8) -> Grid<u8> {
    use Direction::*;
    let mut widths = Grid::new(open.size(), 0);
    // The top left corners of the open squares of the current width.
    let mut corners = open.clone();
    for width in 1..=most {
        let mut covered = corners.clone();
        for _ in 1..width {
            covered = &covered | &covered.beside(West);
            covered = &covered | &covered.beside(North);
        }
        for pos in covered.iter() {
            widths[pos] = width;
        }
        corners = &corners & &corners.beside(East);
        corners = &corners & &corners.beside(South);
    }
    widths
}

/// Whether a cell's open sides are still joined, through the ring around it, once it is blocked.
pub fn can_be_walked_round(open: &BitGrid, pos: Pos) -> bool {
    let ring = pos.around().map(|near| open.get(near));
    let ends_a_stretch = |side: &usize| ring[*side] && !(ring[side + 1] && ring[(side + 2) % 8]);
    (0..8).step_by(2).filter(ends_a_stretch).count() <= 1
}
