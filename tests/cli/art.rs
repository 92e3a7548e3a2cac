//! Blank projects, a designer's own sheets, and what is said when they are wrong.

use std::fs;

use image::RgbImage;

use crate::{SAMPLES, Sandbox};

const CAVE_TILES: &[u8] = include_bytes!("../../examples/cave-tiles.png");
const PALETTE: &str = "assets/palettes/plain.ron";
const SHEET: &str = "assets/tiles.ron";

impl Sandbox {
    /// A blank project whose palette draws one picture everywhere.
    fn tiled() -> Self {
        let sandbox = Self::blank();
        sandbox.write("assets/tiles.png", CAVE_TILES);
        sandbox.write(SHEET, r#"Sheet(version: 1, image: "tiles.png")"#);
        sandbox.write(PALETTE, r#"Palette(version: 1, layers: [(rules: [(pictures: [(picture: (sheet: "tiles", number: 48))])])])"#);
        sandbox
    }
}

#[test]
fn a_blank_project_has_nothing_of_the_starter_and_can_be_played() {
    let sandbox = Sandbox::blank();
    sandbox.run("check");
    assert!(!sandbox.run("list").contains("grove"));
    assert!(
        sandbox
            .run("play cave --bot rusher")
            .to_lowercase()
            .contains("won")
    );
    sandbox.fails("generate cavern", &["cavern"]);

    // In the starter these are water's glyph, and a tile that is not walkable.
    sandbox.write(
        "assets/tiles/tree.ron",
        "Tile(version: 1, glyph: '~', walkable: true)",
    );
    sandbox.write(
        "prefabs/hall.ron",
        r#"Prefab(version: 1, role: Room, terrain: ["+~+"])"#,
    );
    sandbox.run("check");
    sandbox.run("convert prefabs/hall.ron -o hall.png");
    sandbox.fails("new . --blank", &["undercroft.ron"]);
}

#[test]
fn what_a_project_hides_frees_its_name_and_glyph() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("assets")).unwrap();
    fs::create_dir_all(sandbox.path("presets")).unwrap();
    sandbox.write("presets/it.ron", r#"Preset(version: 1, map: Region(passes: [(pass: Caves()), (pass: Lakes()), (pass: Ends())]))"#);
    sandbox.run("generate it");
    sandbox.write(
        "undercroft.ron",
        r#"(version: 1, hidden: [(kind: Tile, name: "water")])"#,
    );
    sandbox.fails("generate it", &["water"]);
    sandbox.write("assets/acid.ron", "Tile(version: 1, glyph: '~')");
    assert!(
        sandbox
            .run("generate it --set lakes.tile=acid --set lakes.crossing=floor")
            .contains('~')
    );
}

#[test]
fn a_name_that_can_hide_nothing_is_a_problem() {
    let sandbox = Sandbox::blank();
    for (name, said) in [("flor", "the nearest is \"floor\""), ("wall", "needs")] {
        let manifest =
            format!(r#"(version: 1, blank: true, hidden: [(kind: Tile, name: "{name}")])"#);
        sandbox.write("undercroft.ron", &manifest);
        sandbox.fails("check", &["undercroft.ron", "hidden", name, said]);
    }
}

#[test]
fn each_fault_of_art_is_a_located_problem_and_the_map_is_still_drawn() {
    let sheet = |fields: &str| format!("Sheet(version: 1, {fields})").into_bytes();
    let palette =
        |rule: &str| format!("Palette(version: 1, layers: [(rules: [({rule})])])").into_bytes();
    let mut huge = CAVE_TILES.to_vec();
    huge[16..24].copy_from_slice(&[0, 0, 255, 0, 0, 0, 255, 0]);
    let mut checksum = flate2::Crc::new();
    checksum.update(&huge[12..29]);
    huge[29..33].copy_from_slice(&checksum.sum().to_be_bytes());
    let picture = r#"pictures: [(picture: (sheet: "tiles", number: 0))]"#;
    for (file, bytes, said) in [
        (
            SHEET,
            sheet(r#"image: "tilez.png""#),
            &["tiles.ron", "tilez.png"][..],
        ),
        (
            "assets/tiles.png",
            CAVE_TILES[..900].to_vec(),
            &["tiles.png", "not a PNG"],
        ),
        ("assets/tiles.png", huge, &["tiles.png", "65280×65280"]),
        (
            SHEET,
            sheet(r#"image: "tiles.png", cell: 200"#),
            &["tiles.ron", "do not fit"],
        ),
        (
            PALETTE,
            palette(r#"pictures: [(picture: (sheet: "tiles", number: 72))]"#),
            &["plain.ron", "layers.1.rules.1", "no picture 72"],
        ),
        (
            PALETTE,
            palette(r#"pictures: [(picture: (sheet: "tils", number: 0))]"#),
            &["plain.ron", "tils"],
        ),
        (
            PALETTE,
            palette(&format!(r#"pattern: [(is: Tile("wal"))], {picture}"#)),
            &["plain.ron", "wal"],
        ),
        (
            PALETTE,
            palette(&format!(r#"pattern: [(is: Group("rock"))], {picture}"#)),
            &["plain.ron", "rock"],
        ),
    ] {
        let sandbox = Sandbox::tiled();
        sandbox.write(file, bytes);
        sandbox.fails("check", said);
        sandbox.run("generate cave -o cave.png");
    }
    let sandbox = Sandbox::tiled();
    sandbox.write(SHEET, sheet(r#"image: "tiles.png", cell: 14"#));
    assert!(sandbox.run("check").contains("10 px are left over"));
}

#[test]
fn art_that_can_have_no_effect_is_a_warning() {
    let rule = |rule: &str| format!("Palette(version: 1, layers: [(rules: [({rule})])])");
    let sprite = |frames: &str| format!("Sprite(version: 1, frames: [{frames}])");
    let picture = r#"picture: (sheet: "tiles", number: 0)"#;
    let lone_corner = r#"joins: (kind: Blob, with: [Ground], sheet: "tiles", cases: [(around: "01000000", number: 0)])"#;
    let decals = format!("(glyph: 'a', {picture}), (glyph: 'a', {picture})");
    for (file, text, said) in [
        (
            SHEET,
            r#"Sheet(version: 1, image: "tiles.png", names: ["party", "start", "", "wal"])"#
                .to_owned(),
            "named \"wal\"",
        ),
        (
            PALETTE,
            rule(&format!("pictures: [({picture}, weight: 0)]")),
            "a weight of 0",
        ),
        (PALETTE, rule(lone_corner), "the case \"01000000\""),
        ("assets/rat.ron", sprite(""), "there are none"),
        (
            "assets/rat.ron",
            r#"Sprite(version: 1, inks: [(glyph: '3')], frames: [["3"]])"#.to_owned(),
            "inks.1: '3' has a meaning",
        ),
        (
            "assets/rat.ron",
            sprite(r#"["0."], [",z"]"#),
            "frames.2: no ink has the character 'z'",
        ),
        (
            "assets/rat.ron",
            sprite(&format!("[{:?}]", "0".repeat(257))),
            "the first 256",
        ),
        (
            "prefabs/hall.ron",
            format!(
                r#"Prefab(version: 1, role: Room, terrain: ["+.+"], decoration: [(name: "props", decals: [{decals}])])"#
            ),
            "two pictures for 'a'",
        ),
    ] {
        let sandbox = Sandbox::tiled();
        sandbox.write(file, text);
        let report = sandbox.run("check");
        assert!(
            report.contains(said) && report.contains("0 errors, 1 warning"),
            "{report}"
        );
    }
}

#[test]
fn two_images_of_one_name_are_a_warning_that_checking_either_shows() {
    let sandbox = Sandbox::tiled();
    assert!(sandbox.run("check assets/tiles.png").contains("0 warnings"));
    fs::create_dir(sandbox.path("assets/old")).unwrap();
    sandbox.write("assets/old/tiles.png", CAVE_TILES);
    for path in ["undercroft.ron", "assets/tiles.png", "assets/old/tiles.png"] {
        let report = sandbox.run(&format!("check {path}"));
        assert!(report.contains("has the same name"), "{path}: {report}");
    }
}

#[test]
fn a_picture_that_lacks_art_is_written_with_one_warning() {
    let sandbox = Sandbox::tiled();
    assert_eq!(sandbox.notes("generate cave -o cave.png -o cave.json"), "");
    let notes = sandbox.notes("generate cave --set palette=plane -o cave.png");
    assert!(notes.contains("no palette named \"plane\""), "{notes}");

    fs::remove_file(sandbox.path("assets/tiles.png")).unwrap();
    assert_eq!(sandbox.notes("generate cave -o cave.txt"), "");
    for command in [
        "generate cave --seeds 3..6 -o cave.png",
        "convert cave.json -o cave.tmx",
    ] {
        let notes = sandbox.notes(command);
        assert_eq!(notes.matches("some art is missing").count(), 1, "{notes}");
        assert!(
            notes.contains("plain.ron") && notes.contains("tiles.png"),
            "{notes}"
        );
    }
}

#[test]
fn a_project_without_its_wall_or_its_manifest_is_told_so_once() {
    let sandbox = Sandbox::blank();
    sandbox.write("assets/tiles/wall.ron", "Tile(");
    sandbox.fails("check", &["wall.ron", "1 error,"]);
    fs::remove_file(sandbox.path("assets/tiles/wall.ron")).unwrap();
    sandbox.fails("check", &["wall.ron: every project needs"]);
    sandbox.write("undercroft.ron", "Project(version: 1, blanc: true)");
    sandbox.fails(
        "check undercroft.ron",
        &["\"blanc\"", "inherits all of the starter"],
    );
}

/// An Aseprite file with an ICC profile and one red pixel, in a cel that claims to have this side.
fn aseprite(cel_side: u16) -> Vec<u8> {
    aseprite_with_cel(0, cel_side, &[255, 0, 0, 255])
}

/// The same, with so many red pixels compressed into a cel of one.
fn compressed_aseprite(pixels: usize) -> Vec<u8> {
    aseprite_with_cel(2, 1, &deflated(&[255_u8, 0, 0, 255].repeat(pixels)))
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, bytes).unwrap();
    encoder.finish().unwrap()
}

fn aseprite_with_cel(cel_type: u16, cel_side: u16, data: &[u8]) -> Vec<u8> {
    let profile = ase_block(0x2007, &words(&[2, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0xabcd]));
    let cel = ase_cel(
        0,
        cel_type,
        &[&words(&[cel_side, cel_side])[..], data].concat(),
    );
    ase_file(&[vec![profile, ase_layer(), cel]])
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// A chunk or a frame.
fn ase_block(kind: u16, body: &[u8]) -> Vec<u8> {
    let length = body.len() as u32 + 6;
    [&length.to_le_bytes()[..], &kind.to_le_bytes()[..], body].concat()
}

fn ase_layer() -> Vec<u8> {
    ase_block(0x2004, &words(&[1, 0, 0, 0, 0, 0, 255, 0, 0]))
}

fn ase_cel(layer: u16, cel_type: u16, data: &[u8]) -> Vec<u8> {
    let opening = words(&[layer, 0, 0, 255 + 256 * cel_type, 0, 0, 0, 0]);
    ase_block(0x2005, &[&opening[..], data].concat())
}

/// A file of frames of 4×4 pixels, each given as its chunks.
fn ase_file(frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let mut file = words(&[0, 0, 0xa5e0, frames.len() as u16, 4, 4, 32, 1]);
    file.resize(128, 0);
    file[34..36].fill(1);
    for chunks in frames {
        let count = chunks.len() as u16;
        let body = [words(&[count, 100, 0, count, 0]), chunks.concat()].concat();
        file.extend(ase_block(0xf1fa, &body));
    }
    let length = file.len() as u32;
    file[..4].copy_from_slice(&length.to_le_bytes());
    file
}

/// A project whose palette draws one picture, by its number, of `assets/dot.aseprite`.
fn aseprite_project(picture: &str) -> Sandbox {
    let sandbox = Sandbox::tiled();
    sandbox.write(
        SHEET,
        r#"Sheet(version: 1, image: "dot.aseprite", cell: 4)"#,
    );
    sandbox.write(PALETTE, sandbox.read(PALETTE).replace("48", picture));
    sandbox
}

#[test]
fn linked_cels_are_drawn_and_an_aseprite_file_that_takes_too_much_merging_is_refused() {
    let sandbox = aseprite_project("2");
    let write = |frames: &[Vec<Vec<u8>>]| {
        sandbox.write("assets/dot.aseprite", ase_file(frames));
    };
    let linked = |side: u16, count: usize| {
        let red = [255_u8, 0, 0, 255].repeat(usize::from(side).pow(2));
        let cel = ase_cel(0, 0, &[words(&[side, side]), red].concat());
        let mut frames = vec![vec![ase_cel(0, 1, &words(&[0]))]; count];
        frames[0] = vec![ase_layer(), cel];
        frames
    };
    write(&linked(1, 3));
    sandbox.run("generate cave -o cave.png");
    assert_eq!(sandbox.picture("cave.png").get_pixel(0, 0).0, [255, 0, 0]);

    write(&linked(256, 4097));
    sandbox.fails("check", &["dot.aseprite", "links and tiles"]);

    // A map of 256×256 tiles, each of 256×256 pixels.
    let tile_set = ase_block(0x2023, &words(&[0, 0, 0, 0, 1, 0, 256, 256]));
    write(&[vec![
        ase_layer(),
        tile_set,
        ase_cel(0, 3, &words(&[256, 256])),
    ]]);
    sandbox.fails("check", &["dot.aseprite", "links and tiles"]);

    write(&[vec![ase_layer(), ase_cel(u16::MAX, 1, &words(&[0]))]]);
    sandbox.fails("check", &["dot.aseprite", "65536 layers"]);

    let mut frames = vec![Vec::new(); 1025];
    frames[0] = vec![ase_layer(); 1024];
    write(&frames);
    sandbox.fails("check", &["dot.aseprite", "1025 frames of 1024 layers"]);
}

#[test]
fn an_aseprite_file_is_drawn_whatever_its_profile_and_refused_if_its_sizes_are_wrong() {
    let sandbox = aseprite_project("0");
    sandbox.write("assets/dot.aseprite", aseprite(1));
    sandbox.run("check");
    sandbox.run("generate cave -o cave.png");
    assert_eq!(sandbox.picture("cave.png").get_pixel(0, 0).0, [255, 0, 0]);

    sandbox.write("assets/dot.aseprite", compressed_aseprite(1));
    sandbox.run("check");
    sandbox.write("assets/dot.aseprite", compressed_aseprite(1000));
    sandbox.fails("check", &["dot.aseprite", "damaged"]);

    sandbox.write("assets/dot.aseprite", aseprite(u16::MAX));
    sandbox.fails("check", &["dot.aseprite", "once inflated"]);
    for length_at in [128, 144] {
        let mut bytes = aseprite(1);
        bytes[length_at + 3] = 0xff;
        sandbox.write("assets/dot.aseprite", bytes);
        sandbox.fails("check", &["dot.aseprite", "damaged"]);
    }
}

#[test]
fn an_aseprite_tile_map_is_drawn_unless_a_visible_tile_is_flipped() {
    let sandbox = aseprite_project("0");
    // A map of one tile, from a set of the empty tile and a red one.
    let write = |is_visible: bool, tile: u32| {
        let pixels = deflated(&[vec![0_u8; 4 * 16], [255, 0, 0, 255].repeat(16)].concat());
        let set = words(&[0, 0, 6, 0, 2, 0, 4, 4, 1, 0, 0, 0, 0, 0, 0, 0, 0]);
        let length = words(&[pixels.len() as u16, 0]);
        let layer = words(&[u16::from(is_visible), 2, 0, 0, 0, 0, 255, 0, 0, 0, 0]);
        let masks = words(&[0xffff, 0x1fff, 0, 0x8000, 0, 0x4000, 0, 0x2000]);
        let tiles = deflated(&tile.to_le_bytes());
        let chunks = vec![
            ase_block(0x2023, &[set, length, pixels].concat()),
            ase_block(0x2004, &layer),
            ase_cel(
                0,
                3,
                &[words(&[1, 1, 32]), masks, vec![0; 10], tiles].concat(),
            ),
        ];
        sandbox.write("assets/dot.aseprite", ase_file(&[chunks]));
    };
    write(true, 1);
    sandbox.run("generate cave -o cave.png");
    assert_eq!(sandbox.picture("cave.png").get_pixel(0, 0).0, [255, 0, 0]);
    for tile in [0x8000_0001, 0x4000_0001, 0x2000_0001] {
        write(true, tile);
        sandbox.fails("check", &["dot.aseprite", "flipped or turned"]);
    }
    for (is_visible, tile) in [(false, 0x8000_0001), (true, 0x8000_0000)] {
        write(is_visible, tile);
        sandbox.run("check");
    }
}

#[test]
fn a_tile_set_is_held_against_its_image_and_what_is_left_out_is_said() {
    let sandbox = Sandbox::blank();
    sandbox.write("set.png", CAVE_TILES);
    let write = |columns: i32, tile: i32| {
        sandbox.write("set.tsx", format!(r#"<tileset tilewidth="16" tileheight="16" columns="{columns}"><tileoffset x="0" y="4"/>
            <transformations hflip="1"/><image source="set.png"/><wangsets><wangset name="ways"><wangcolor name="Door"/>
            <wangtile tileid="{tile}" wangid="1,0,1,0,1,0,1,0"/></wangset></wangsets></tileset>"#));
    };
    write(11, 0);
    sandbox.fails("import set.tsx -o .", &["set.tsx", "11 columns", "has 12"]);
    write(12, 72);
    sandbox.fails("import set.tsx -o .", &["set.tsx", "tile 72", "only 72"]);
    write(12, 71);
    let notes = sandbox.notes("import set.tsx -o .");
    for said in [
        "drawing offset",
        "not flipped",
        "no colour draws the tile \"wall\"",
    ] {
        assert!(notes.contains(said), "{notes}");
    }
}

#[test]
fn a_wall_that_vanishes_when_alone_still_has_a_picture_in_a_tiled_export() {
    let sandbox = Sandbox::tiled();
    let wall = r#"Tile("wall")"#;
    let walls = format!(
        r#"(pattern: [(is: {wall}), (x: 1, is: {wall})], pictures: [(picture: (sheet: "tiles", number: 0))])"#
    );
    sandbox.write(
        PALETTE,
        sandbox
            .read(PALETTE)
            .replace("rules: [", &format!("rules: [{walls}, ")),
    );
    sandbox.run("generate cave -o cave.tmx -o cave.png");
    let corner = |file| image::imageops::crop_imm(&sandbox.picture(file), 0, 0, 16, 16).to_image();
    assert!(corner("cave-tiles.png") == corner("cave.png"));
}

#[test]
fn decoration_comes_back_from_every_format_that_can_be_read_again() {
    let sandbox = Sandbox::tiled();
    let decoration = r#"[(name: "props", cells: ["", " a"], decals: [(glyph: 'a', picture: (sheet: "tiles", number: 66))])]"#;
    sandbox.write("prefabs/hall.ron", format!(r#"Prefab(version: 1, role: Level, terrain: ["...", "...", "..."], decoration: {decoration})"#));
    sandbox.run("convert prefabs/hall.ron -o hall.png");
    let painted = sandbox.picture("hall.png");
    assert_ne!(painted.get_pixel(24, 24), painted.get_pixel(8, 8));
    for format in ["xp", "tmx", "tmj"] {
        sandbox.run(&format!("convert prefabs/hall.ron -o hall.{format}"));
        sandbox.run(&format!("import hall.{format} -o prefabs/back.ron"));
        sandbox.run("convert prefabs/back.ron -o back.png");
        assert!(sandbox.picture("back.png") == painted, "{format}");
    }
    sandbox.write(
        "presets/hall.ron",
        r#"Preset(version: 1, map: Level(prefab: "hall"))"#,
    );
    sandbox.run("generate hall -o hall.png");
    let painted = sandbox.picture("hall.png");
    sandbox.run("generate hall -o hall.json");
    sandbox.run("convert hall.json -o back.png");
    assert!(sandbox.picture("back.png") == painted);
}

/// Whether a pixel of a picture in the colours of these tests' Wang sets is of the wall's.
fn is_yellow(picture: &RgbImage, x: usize, y: usize) -> bool {
    let [red, _, blue] = picture.get_pixel(x as u32, y as u32).0;
    red > blue
}

#[test]
fn a_tile_set_with_gaps_and_a_corner_set_becomes_a_palette() {
    let sandbox = Sandbox::blank();
    // Tile N has rock in the corners that are the bits of N, clockwise from the north-east.
    let sheet = RgbImage::from_fn(16 * 18, 18, |x, y| {
        let corner = [[3, 0], [2, 1]][usize::from(y >= 9)][usize::from(x % 18 >= 9)];
        let is_gap = [x % 18, y].iter().any(|along| [0, 17].contains(along));
        image::Rgb(if is_gap {
            [0, 255, 0]
        } else if (x / 18) >> corner & 1 == 1 {
            [255, 255, 0]
        } else {
            [0, 0, 255]
        })
    });
    sheet.save(sandbox.path("Rock.png")).unwrap();
    let tiles: Vec<String> = (0..16)
        .map(|id| {
            let [a, b, c, d] = [0, 1, 2, 3].map(|corner| 1 + (id >> corner & 1));
            format!(r#"<wangtile tileid="{id}" wangid="0,{a},0,{b},0,{c},0,{d}"/>"#)
        })
        .collect();
    sandbox.write("My_Rock.tsx", format!(r#"<tileset tilewidth="16" tileheight="16" margin="1" spacing="2"><image source="Rock.png"/>
        <wangsets><wangset name="cave" type="corner"><wangcolor name="Mud"/><wangcolor name="Rock"/>{}</wangset></wangsets></tileset>"#, tiles.concat()));
    sandbox.fails("import My_Rock.tsx -o . --as Rok=wall", &["Rok", "Rock"]);
    sandbox.run("import My_Rock.tsx -o . --as Rock=wall --as Mud=floor");
    sandbox.run("check");
    sandbox.run("generate cave --set palette=My_Rock -o cave.png");
    let picture = sandbox.picture("cave.png");
    for (y, row) in sandbox.run("generate cave").lines().enumerate() {
        for (x, glyph) in row
            .chars()
            .enumerate()
            .filter(|(_, glyph)| "#.".contains(*glyph))
        {
            for (right, down) in [(0, 0), (15, 0), (7, 8), (15, 15)] {
                assert_eq!(
                    is_yellow(&picture, x * 16 + right, y * 16 + down),
                    glyph == '#',
                    "({x}, {y})"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs other people's sample files, which are not in the repository"]
fn the_sample_blob_set_joins_exactly_where_the_map_has_wall() {
    let sandbox = Sandbox::blank();
    sandbox.run(&format!(
        "import {SAMPLES}/sheets/wangblob.tsx -o . --as Yellow=wall --as Blue=floor"
    ));
    let options = "cave --set caves.steps=0 --set caves.walls=0.4";
    sandbox.run(&format!(
        "generate {options} --set palette=wangblob --tile-size 32 -o cave.png"
    ));
    let picture = sandbox.picture("cave.png");
    let text = sandbox.run(&format!("generate {options}"));
    let rows: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
    for y in 1..rows.len() - 1 {
        for x in (1..rows[y].len() - 1).filter(|&x| rows[y][x] == b'#') {
            for (right, down) in [
                (0, 0),
                (1, 0),
                (2, 0),
                (0, 1),
                (2, 1),
                (0, 2),
                (1, 2),
                (2, 2),
            ] {
                let (near_x, near_y) = (x + right - 1, y + down - 1);
                let joins = [rows[near_y][near_x], rows[y][near_x], rows[near_y][x]] == [b'#'; 3];
                assert_eq!(
                    is_yellow(&picture, x * 32 + 2 + right * 13, y * 32 + 2 + down * 13),
                    joins,
                    "({x}, {y})"
                );
            }
        }
    }
}
