//! Guessing a sheet's grid, dressing a palette from it, and painting decoration.

use std::collections::BTreeSet;
use std::fs;

use super::stroke;
use crate::Blueprint;
use crate::content::{
    Around, Decal, Id, Image, JoinKind, JoinLayout, Kind, Library, Palette, Picture, PictureSheet,
    Prefab, Ref, Rgb, Role, Sheet,
};
use crate::edit::{Boxed, Clip, Dressing, Ink, Painter, dress, guess_sheet};
use crate::formats::read_image;
use crate::formats::ron::{read_asset, write_asset};
use crate::grid::{Grid, Pos, Rect, Size, Transform};
use crate::project::files;
use crate::random::Rng;
use crate::testing::art::{
    COLUMNS, CellPixels, drawn, level_in, library_with_palette, number_of, numbered_image, numbers,
    terrain,
};
use crate::testing::typed;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/samples");

/// Six by five speckled pictures, with `gap` giving what lies round them from the nearest pixel of one.
fn speckled(sheet: &Sheet, gap: impl Fn([u8; 4]) -> [u8; 4]) -> Image {
    let length =
        |cells: i32| 2 * sheet.margin + cells * (sheet.cell + sheet.spacing) - sheet.spacing;
    let size = Size::new(length(6), length(5));
    let grid = sheet.grid(size);
    Image::from_fn(size, |pos| {
        let cell = grid.cell_at(pos + Pos::new(sheet.spacing / 2, sheet.spacing / 2));
        let Rect { min, max } = grid.pixels(cell);
        let nearest = Pos::new(pos.x.clamp(min.x, max.x), pos.y.clamp(min.y, max.y));
        let random = |pos: Pos, most| Rng::new(1, &pos.to_string()).below(most) as u8;
        let pixel = [random(cell, 200), random(nearest, 30), 90, 255];
        if nearest == pos { pixel } else { gap(pixel) }
    })
}

#[test]
fn the_grid_of_a_sheet_is_guessed_with_its_gaps_and_its_transparent_colour() {
    let sheet = |cell, margin, spacing| Sheet {
        cell,
        margin,
        spacing,
        ..Sheet::default()
    };
    for cell in [8, 12, 16, 24, 32, 48] {
        for plain in [
            sheet(cell, 0, 0),
            sheet(cell, 0, 1),
            sheet(cell, 1, 1),
            sheet(cell, 2, 2),
        ] {
            assert_eq!(guess_sheet("", &speckled(&plain, |_| [0; 4])), plain);
        }
        let extruded = sheet(cell, 1, 2);
        assert_eq!(guess_sheet("", &speckled(&extruded, |edge| edge)), extruded);
    }
    let keyed = Sheet {
        transparent: Some(Rgb::hex(0xff00ff)),
        ..sheet(16, 1, 1)
    };
    assert_eq!(
        guess_sheet("", &speckled(&keyed, |_| [255, 0, 255, 255])),
        keyed
    );
    assert_eq!(
        guess_sheet("", &Image::new(Size::new(1, 1), [0; 4])),
        Sheet::default()
    );
}

#[test]
#[ignore = "needs other people's sample files, which are not in the repository"]
fn the_cell_of_every_sample_sheet_is_guessed() {
    let mut count = 0;
    for folder in ["sheets", "ldtk/atlas"] {
        for entry in fs::read_dir(format!("{SAMPLES}/{folder}")).unwrap() {
            let path = entry.unwrap().path();
            let cell = match files::name(&path).as_str() {
                "wangblob.tsx" => continue,
                "wangblob.png" => 32,
                "Cavernas_by_Adam_Saltsman.png" => 8,
                _ => 16,
            };
            let image = read_image(&fs::read(&path).unwrap(), &files::extension(&path)).unwrap();
            assert_eq!(
                guess_sheet("", &image),
                Sheet {
                    cell,
                    ..Sheet::default()
                },
                "{path:?}"
            );
            count += 1;
        }
    }
    assert_eq!(count, 13);
}

/// Dresses the palette `own` with a box of the sheet `numbers`.
fn dress_in(library: &mut Library, tile: &str, dressing: Dressing, cells: Rect) {
    let name = Ref::to("numbers");
    let sheet = PictureSheet::load(&name, library).unwrap();
    let mut palette = Palette::clone(library.find("own").unwrap());
    dress(
        &mut palette,
        tile,
        dressing,
        &Boxed {
            name: &name,
            sheet: &sheet,
            cells,
        },
        library,
    );
    library.insert("own", palette.into());
}

/// A wall with these neighbours, in the layout of a name.
fn wall_in(layout: &str, rows: &str) -> Grid<CellPixels> {
    let layout = JoinLayout::ALL
        .iter()
        .find(|known| known.name == layout)
        .unwrap();
    let mut library = library_with_palette("");
    dress_in(
        &mut library,
        "floor",
        Dressing::Variants,
        Rect::at(Pos::new(11, 7), Size::new(1, 1)),
    );
    dress_in(
        &mut library,
        "wall",
        Dressing::Layout(layout),
        layout.size().rect(),
    );
    drawn(&level_in(&library, &terrain(rows)), &library)
}

#[test]
fn a_square_of_wall_takes_the_square_that_each_layout_has() {
    let square = "..... .###. .###. .###. .....";
    for (layout, expected) in [
        ("47-picture blob, 12×4", "8 10 11 / 20 33 35 / 44 45 47"),
        ("47-picture blob, 7×7", "39 3 30 / 36 52 16 / 74 49 65"),
        ("16 by corners", "37 3 0 / 1 14 27 / 24 25 39"),
        ("16 by edges", "1 2 3 / 13 14 15 / 25 26 27"),
        ("3×3 with inner corners", "0 1 2 / 12 13 14 / 24 25 26"),
        ("DawnLike floor", "0 1 2 / 12 13 14 / 24 25 26"),
        ("DawnLike wall", "0 1 2 / 12 - 12 / 24 1 26"),
    ] {
        let cells = wall_in(layout, square);
        let inner = Grid::from_fn(Size::new(3, 3), |pos| cells[pos + Pos::new(1, 1)]);
        assert_eq!(numbers(&inner), expected, "{layout}");
    }
}

#[test]
fn full_layouts_have_each_case_once() {
    for layout in JoinLayout::ALL
        .iter()
        .filter(|layout| layout.name.starts_with(['1', '4', 'D']))
    {
        let mut cases: Vec<Around> = layout
            .cases(|_| Some(0))
            .iter()
            .map(|case| case.around)
            .collect();
        let mut all = layout.kind.cases();
        cases.sort();
        all.sort();
        assert_eq!(cases, all, "{}", layout.name);
    }
    assert_eq!(JoinKind::Blob.cases().len(), 47);
}

/// The pictures in a cell's corners, clockwise from the north-east.
fn corners(cell: &CellPixels) -> [i32; 4] {
    [(15, 0), (15, 15), (0, 15), (0, 0)].map(|(x, y)| number_of(cell[Pos::new(x, y)]).unwrap())
}

#[test]
fn a_case_with_no_picture_is_put_together_from_quarters_and_a_dual_grid_lies_on_corners() {
    let (lone, middle) = ("... .#. ...", Pos::new(1, 1));
    assert_eq!(corners(&wall_in("3×3", lone)[middle]), [2, 26, 24, 0]);
    assert_eq!(
        corners(&wall_in("RPG Maker A2", lone)[middle]),
        [13, 25, 24, 12]
    );
    assert_eq!(
        corners(&wall_in("RPG Maker A2", "##. ### ###")[middle])[0],
        1
    );
    assert_eq!(
        corners(&wall_in("RPG Maker A2", "### ### ###")[middle]),
        [24, 12, 13, 25]
    );
    assert_eq!(
        corners(&wall_in("16 as a dual grid", lone)[middle]),
        [0, 39, 24, 37]
    );
}

#[test]
fn dressing_again_replaces_its_own_rule_and_skips_empty_pictures() {
    let mut library = library_with_palette(
        r#"layers: [(name: "wall", rules: [(name: "mine", pattern: [(is: Tile("water"))], pictures: [(#7)])])]"#,
    );
    let mut image = numbered_image();
    image.paste(&Image::new(Size::new(16, 16), [0; 4]), Pos::new(16, 0));
    library.insert_image("numbers.png".to_owned(), Ok(image));
    dress_in(
        &mut library,
        "wall",
        Dressing::Variants,
        Rect::at(Pos::new(4, 4), Size::new(1, 1)),
    );
    dress_in(
        &mut library,
        "wall",
        Dressing::Variants,
        Size::new(2, 1).rect(),
    );
    dress_in(
        &mut library,
        "door",
        Dressing::Variants,
        Rect::at(Pos::new(0, 1), Size::new(1, 1)),
    );
    let cells = drawn(
        &level_in(&library, &terrain("#+#~ .#.. .+.. .#..")),
        &library,
    );
    assert_eq!(
        numbers(&cells),
        format!("0 {COLUMNS} 0 7 / - 0 - - / - {COLUMNS} - - / - 0 - -")
    );
    assert!(
        cells[Pos::new(1, 0)] != cells[Pos::new(1, 2)],
        "a door turns"
    );
}

#[test]
fn scattering_again_replaces_only_the_tiles_sets_that_share_a_picture() {
    let mut library = library_with_palette("");
    for (tile, first, count) in [
        ("floor", 0, 2),
        ("floor", 5, 1),
        ("wall", 0, 2),
        ("floor", 1, 2),
        ("floor", 1, 2),
    ] {
        let cells = Rect::at(Pos::new(first, 0), Size::new(count, 1));
        dress_in(&mut library, tile, Dressing::Scattered, cells);
    }
    let palette = library.find::<Palette>("own").unwrap();
    let sets: Vec<String> = palette
        .rules()
        .map(|rule| {
            let pictures: Vec<i32> = rule
                .pictures
                .iter()
                .map(|variant| variant.picture.number)
                .collect();
            format!("{} {pictures:?}", rule.name)
        })
        .collect();
    assert_eq!(sets, ["on floor [1, 2]", "on wall [0, 1]", "on floor [5]"]);
}

/// A room with picture 5 painted on one cell.
fn decorated_room() -> Prefab {
    let room = Prefab {
        role: Role::Room,
        ..terrain("##### +...# #...# #####")
    }
    .with_more_decoration();
    let mut painter = Painter::default();
    painter.choose(Ink::Decal(
        0,
        Some(Decal {
            picture: Picture::single(&Ref::to("numbers"), 5),
            ..Decal::default()
        }),
    ));
    stroke(&mut painter, &room, (1, 1), (1, 1))
}

#[test]
fn decoration_is_saved_and_travels_when_it_is_turned_or_pasted() {
    let library = library_with_palette("layers: [(rules: [(pictures: [(#0)])])]");
    let draw = |prefab: &Prefab| drawn(&level_in(&library, prefab), &library);
    let room = decorated_room();
    let asset = room.clone().into();
    assert_eq!(
        read_asset(&write_asset(&asset).unwrap(), None).unwrap(),
        asset
    );
    assert_eq!(draw(&room)[Pos::new(1, 1)][Pos::default()], Rgb([6, 0, 0]));
    assert_eq!(
        draw(&room.transformed(Transform::CLOCKWISE))[Pos::new(2, 1)][Pos::default()],
        Rgb([6, 0, 15])
    );

    let mut painter = Painter::default();
    painter.choose(Ink::Stamp(Clip::of(&room)));
    let pasted = stroke(
        &mut painter,
        &terrain(&"....... ".repeat(6)),
        (3, 3),
        (3, 3),
    );
    assert_eq!(numbers(&draw(&pasted)).matches('5').count(), 1);
    assert_eq!(
        pasted.decoration[0].cells.marks().next().unwrap().0,
        pasted
            .terrain
            .marks()
            .find(|&(_, glyph)| glyph == '+')
            .unwrap()
            .0
            + Pos::new(1, 0)
    );
}

#[test]
fn a_stamped_room_brings_its_decoration_which_changes_nothing_else() {
    let generate = |room: Prefab, seed| {
        let mut library = library_with_palette("layers: [(rules: [(pictures: [(#0)])])]")
            .without(&[Kind::Prefab]);
        library.insert("room", room.into());
        let passes =
            "(pass: Caves()), (pass: Stamps(density: 1.0)), (pass: Connect()), (pass: Ends())";
        library.insert(
            "it",
            typed(
                "Preset",
                &format!(
                    r#"palette: "own", map: Region(width: 40, height: 25, passes: [{passes}])"#
                ),
            ),
        );
        let level = Blueprint::of(&library, &Id::new(Kind::Preset, "it"))
            .unwrap()
            .generate(seed)
            .unwrap();
        (drawn(&level, &library), level)
    };
    let mut orientations = BTreeSet::new();
    for seed in 0..12 {
        let (cells, level) = generate(decorated_room(), seed);
        let (_, plain) = generate(
            Prefab {
                decoration: Vec::new(),
                ..decorated_room()
            },
            seed,
        );
        assert!(level.terrain == plain.terrain && level.start == plain.start);
        let decal = level
            .size()
            .cells()
            .find(|&pos| number_of(cells[pos][Pos::default()]) == Some(5))
            .unwrap();
        // The picture's left edge is painted beside the door.
        let door = decal
            .sides()
            .into_iter()
            .find(|&side| level.tile_name(side) == Some("door"))
            .unwrap();
        let Rgb([_, across, _]) = cells[decal][Pos::new(8, 8) + (door - decal) * 7];
        assert!(across <= 1, "seed {seed}");
        orientations.insert(door - decal);
    }
    assert!(orientations.len() > 1);
}
