//! The word-at-a-time operations against plain cell-by-cell definitions.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::random::Rng;
use crate::testing::cases;

fn grids() -> impl Strategy<Value = BitGrid> {
    let widths = prop_oneof![1..20, 62..67, 127..130];
    (widths, 1..12, any::<u64>(), 0.3..0.9).prop_map(|(width, height, seed, share)| {
        let mut rng = Rng::new(seed, "grid");
        BitGrid::from_words(Size::new(width, height), || rng.bits_with_chance(share))
    })
}

fn seen_from(origin: Pos, open: &BitGrid) -> BTreeSet<Pos> {
    let mut seen = BTreeSet::new();
    let see = |pos| {
        seen.insert(pos);
    };
    field_of_view(origin, 6, |pos| !open.get(pos), see);
    seen
}

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    fn crowding_counts_each_block(grid in grids(), least in 0..=10) {
        let count = |pos: Pos| pos.within(1).filter(|&near| grid.get(near)).count() as i32;
        let expected = BitGrid::from_fn(grid.size(), |pos| count(pos) >= least);
        prop_assert_eq!(grid.crowded(least), expected);
    }

    #[test]
    fn a_grid_keeps_the_cells_that_lie_on_those_of_another(grid in grids(), corners in [(0..130, 0..12), (0..130, 0..12)]) {
        let Size { width, height } = grid.size();
        let [a, b] = corners.map(|(x, y)| Pos::new(x % width, y % height));
        let area = Rect::spanning(a, b);
        let mut laid = BitGrid::from_fn(area.size(), |pos| (pos.x + pos.y) % 5 > 0);
        let expected = BitGrid::from_fn(area.size(), |pos| laid.get(pos) && grid.get(area.min + pos));
        laid.keep_overlap(&grid, area.min);
        prop_assert_eq!(laid, expected);
    }

    #[test]
    fn an_area_is_what_a_walk_reaches(grid in grids()) {
        let areas = Areas::of(&grid);
        prop_assert_eq!(&areas.mask(|_| true), &grid);
        for (area, cells) in areas.lists().into_iter().enumerate() {
            let walked = Distances::new(&grid, [cells[0]], Moves::Four);
            prop_assert_eq!(walked.iter().map(|(pos, _)| pos).collect::<Vec<_>>(), cells.clone());
            prop_assert!(cells.iter().all(|&pos| areas.at(pos) == Some(area)));
        }
        prop_assert!((!&grid).iter().all(|pos| areas.at(pos).is_none()));
    }

    #[test]
    fn sight_is_symmetric(grid in grids()) {
        for origin in grid.iter().step_by(17) {
            for other in seen_from(origin, &grid).into_iter().filter(|&pos| grid.get(pos)) {
                prop_assert!(seen_from(other, &grid).contains(&origin), "{origin} sees {other}");
            }
        }
    }

    #[test]
    fn found_paths_are_shortest(grid in grids()) {
        let Some(from) = grid.iter().next() else { return Ok(()) };
        let distances = Distances::new(&grid, [from], Moves::Eight);
        let (goal, steps) = distances.farthest().unwrap();
        let path = find_path(from, goal, 100_000, |pos| grid.get(pos).then_some(1));
        prop_assert_eq!(path.len(), steps as usize);
        prop_assert_eq!(distances.path_from(goal).len(), steps as usize + 1);
    }

    #[test]
    fn lines_have_no_gaps(x in -40..40, y in -40..40) {
        let cells: Vec<Pos> = shapes::line(Pos::new(3, 2), Pos::new(x, y)).collect();
        prop_assert_eq!((cells[0], cells[cells.len() - 1]), (Pos::new(3, 2), Pos::new(x, y)));
        prop_assert!(cells.windows(2).all(|pair| pair[0].range(pair[1]) == 1));
    }
}

#[test]
fn a_right_edge_meets_the_next_quarters_bottom_edge() {
    let size = Size::new(25, 25);
    assert_eq!(
        Transform::CLOCKWISE.apply(Pos::new(7, 24), size),
        Pos::new(0, 7)
    );
    assert_eq!(
        Transform::FLIP_ACROSS.apply(Pos::new(1, 2), Size::new(5, 3)),
        Pos::new(3, 2)
    );
    assert_eq!(
        Transform::FLIP_DOWN.apply(Pos::new(1, 2), Size::new(5, 3)),
        Pos::new(1, 0)
    );
}

#[test]
fn every_way_of_listing_a_set_agrees_with_asking_cell_by_cell() {
    let mut rng = Rng::new(1, "test");
    for width in [1, 62, 63, 64, 65, 128, 131] {
        let size = Size::new(width, 3);
        let set = BitGrid::from_words(size, || rng.bits() | 1 << 63);
        let cells: Vec<Pos> = size.cells().filter(|&pos| set.get(pos)).collect();
        assert_eq!(set.iter().collect::<Vec<_>>(), cells);
        assert_eq!(set.to_vec(), cells);
        let in_row = |y| set.runs(y).flatten().map(move |x| Pos::new(x, y));
        assert_eq!((0..3).flat_map(in_row).collect::<Vec<_>>(), cells);
        let flags = Grid::from_fn(size, |pos| set.get(pos));
        assert_eq!(flags.mask(|flag| flag), set);
        let with_frame = size.rect().grown(1).cells();
        let framed: Vec<u32> = with_frame.map(|pos| set.get(pos).into()).collect();
        assert_eq!(set.framed(1, 0), framed);
    }
}

#[test]
fn a_stored_set_of_cells_has_to_fit_a_map() {
    let read =
        |text: &str| serde_json::from_str::<BitGrid>(text).map_err(|error| error.to_string());
    let grid = read(r#"{"size": [70, 2], "runs": [[1, 60, 70]]}"#).unwrap();
    assert_eq!(
        grid.to_vec(),
        Vec::from_iter((60..70).map(|x| Pos::new(x, 1)))
    );

    let huge = read(r#"{"size": [30000, 30000], "runs": []}"#);
    assert!(huge.unwrap_err().contains("within the largest map"));
    let negative = read(r#"{"size": [-1, 2], "runs": []}"#);
    assert!(negative.unwrap_err().contains("no map is -1 by 2"));
    for run in [
        "[2, 0, 1]",
        "[-1, 0, 1]",
        "[0, -1, 1]",
        "[0, 0, 71]",
        "[0, 3, 3]",
    ] {
        let outside = read(&format!(r#"{{"size": [70, 2], "runs": [{run}]}}"#));
        assert!(outside.unwrap_err().contains("off the map"), "{run}");
    }
}
