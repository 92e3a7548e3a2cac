//! Symmetric shadowcasting: if one clear cell sees another, the other sees it.

use super::{Direction, Pos};

/// A slope as a fraction with a positive denominator, so that no rounding breaks the symmetry.
#[derive(Clone, Copy)]
struct Slope {
    across: i32,
    out: i32,
}

/// The cells at one distance from the origin that lie between two slopes.
struct Row {
    depth: i32,
    start: Slope,
    end: Slope,
}

/// Calls `see` for each cell visible from `origin` within a range. It may name a cell twice.
pub fn field_of_view(
    origin: Pos,
    range: i32,
    opaque: impl Fn(Pos) -> bool,
    mut see: impl FnMut(Pos),
) {
    see(origin);
    let mut rows = Vec::new();
    for facing in Direction::SIDES {
        let out = facing.offset();
        let across = facing.turned(2).offset();
        rows.push(Row {
            depth: 1,
            start: Slope { across: -1, out: 1 },
            end: Slope { across: 1, out: 1 },
        });
        while let Some(Row {
            depth,
            mut start,
            end,
        }) = rows.pop()
        {
            if depth > range {
                continue;
            }
            // The columns where the slopes cross this row, with halves rounded inwards.
            let first = (2 * depth * start.across + start.out).div_euclid(2 * start.out);
            let last = -(end.out - 2 * depth * end.across).div_euclid(2 * end.out);
            let mut was_wall = None;
            for column in first..=last {
                let pos = origin + out * depth + across * column;
                let wall = opaque(pos);
                let centre_lit = column * start.out >= depth * start.across
                    && column * end.out <= depth * end.across;
                if wall || centre_lit {
                    see(pos);
                }
                let edge = Slope {
                    across: 2 * column - 1,
                    out: 2 * depth,
                };
                match (was_wall, wall) {
                    (Some(true), false) => start = edge,
                    (Some(false), true) => rows.push(Row {
                        depth: depth + 1,
                        start,
                        end: edge,
                    }),
                    _ => {}
                }
                was_wall = Some(wall);
            }
            if was_wall == Some(false) {
                rows.push(Row {
                    depth: depth + 1,
                    start,
                    end,
                });
            }
        }
    }
}
