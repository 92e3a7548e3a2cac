//! Round trips through each format, and files that are malformed or too large.

use std::io::{Read, Write};
use std::sync::{Arc, LazyLock};

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::drawing::{Drawing, Limit};
use super::import::Importer;

use super::world::WorldFile;
use super::{json, png, read_drawings, ron};
use crate::content::{Asset, Id, Kind, Meaning, Prefab, Preset, Role};
use crate::error::Result;
use crate::export::{Export, ExportSource, Format, PictureOptions};
use crate::generate::Blueprint;
use crate::level::Level;
use crate::play::Options;
use crate::progress::Progress;
use crate::project::Opened;
use crate::testing::{cases, library, preset, sketch, typed, world};

fn exported(level: &Level, prefab: Option<&Arc<Prefab>>, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    let export = ExportSource {
        level,
        library: &library(),
        preset: &Preset::default(),
        prefab,
    };
    let options = PictureOptions::default();
    Export::new(export, format, &options)
        .unwrap()
        .write(&mut bytes, &Progress::default())
        .unwrap();
    bytes
}

fn export_prefab(prefab: &Prefab, format: Format) -> Vec<u8> {
    let level = preset("garrison", "").as_painted(prefab).unwrap();
    exported(&level, Some(&Arc::new(prefab.clone())), format)
}

fn imported(bytes: &[u8], extension: &str) -> Result<Prefab> {
    let drawings = read_drawings(bytes, extension, Limit::Prefab, &|path| {
        crate::error::fail!("there is no {path}")
    })?;
    let importer = Importer {
        drawing: &drawings[0],
        library: &library(),
        readings: &[],
        otherwise: None,
    };
    importer.prefab(None)
}

/// A prefab after it has been exported and imported again.
fn round_trip(prefab: &Prefab, format: Format) -> Prefab {
    imported(&export_prefab(prefab, format), format.extension()).unwrap()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn unzipped(bytes: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    GzDecoder::new(bytes).read_to_end(&mut plain).unwrap();
    plain
}

fn starter_prefab(index: usize) -> Prefab {
    let library = library();
    let count = library.names(Kind::Prefab).count();
    let (_, prefab) = library.all::<Prefab>().nth(index % count).unwrap();
    Prefab::clone(prefab)
}

#[test]
fn text_as_people_save_it_gives_the_same_prefab_or_names_the_cause() {
    let clean = " ####\n#.R+#\n#. ##\n";
    let rows =
        |bytes: &[u8]| imported(bytes, "txt").map(|prefab| (prefab.terrain, prefab.machines));
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}")
            .encode_utf16()
            .flat_map(unit)
            .collect::<Vec<u8>>()
    };
    let texts = [
        clean.replace('\n', "\r\n"),
        format!("\u{feff}\n\n{clean}\n  \n"),
        clean.replace(' ', "\u{a0}"),
        " ###\n#.R+\n#. ##".to_owned(),
        format!("The guard room\n\n{clean}"),
        format!("NAME: one\nTAGS: x\nMAP\n{clean}ENDMAP\n\nNAME: two\nMAP\n.\nENDMAP\n"),
    ];
    let mut files = texts.map(String::into_bytes).to_vec();
    files.extend([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]);
    for bytes in files {
        assert_eq!(
            rows(&bytes).unwrap(),
            rows(clean.as_bytes()).unwrap(),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
    assert_eq!(
        Vec::<String>::from(imported(clean.as_bytes(), "txt").unwrap().terrain),
        [" ####", "#..+#", "#. ##"]
    );
    let refusals: [(&[u8], &str); 4] = [
        (b"##\n#\t#", "line 2, column 2: there is a tab"),
        (b"##\n\n##", "empty line"),
        (b"MAP\n#", "no ENDMAP"),
        (b"#\xdb", "'█' × 1, first at (1, 0)"),
    ];
    for (bytes, words) in refusals {
        let error = rows(bytes).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn lying_headers_and_swollen_data_are_refused_by_the_limit() {
    let xp = |header: &[i32], padding: usize| {
        let mut bytes: Vec<u8> = header
            .iter()
            .flat_map(|number| number.to_le_bytes())
            .collect();
        bytes.resize(bytes.len() + padding, 0);
        gzipped(&bytes)
    };
    let tmx = |size: &str, data: &str| {
        format!("<map orientation='orthogonal' {size}><layer name='a'>{data}</layer></map>")
            .into_bytes()
    };
    let swollen = BASE64_STANDARD.encode(gzipped(&vec![0; 1 << 20]));
    let far = "<data encoding='csv'><chunk x='0' y='0' width='1' height='1'>1</chunk><chunk x='9000000000000000000' y='0' width='1' height='1'>1</chunk></data>";
    let files = [
        ("xp", xp(&[-1, 1, 60_000, 60_000], 0)),
        ("xp", xp(&[-1, 9, 4096, 4096], 0)),
        ("xp", xp(&[-1, i32::MAX], 0)),
        ("xp", xp(&[-1, 1, 1, 1], 1 << 20)),
        (
            "tmx",
            tmx("width='99999' height='2'", "<data encoding='csv'>1</data>"),
        ),
        (
            "tmx",
            tmx(
                "width='2' height='2'",
                &format!("<data encoding='base64' compression='gzip'>{swollen}</data>"),
            ),
        ),
        ("tmx", tmx("infinite='1'", far)),
        ("tmx", "<group>".repeat(100_000).into_bytes()),
        ("tmx", b"<!DOCTYPE map [<!ENTITY a 'b'>]><map/>".to_vec()),
        (
            "tmj",
            br#"{"orientation": "orthogonal", "width": 1e30, "height": 1}"#.to_vec(),
        ),
        ("txt", "#\n".repeat(5000).into_bytes()),
        ("txt", "#".repeat(1025).into_bytes()),
    ];
    for (extension, bytes) in files {
        let error = imported(&bytes, extension).unwrap_err().to_string();
        assert!(error.contains("limit"), "{error}");
    }
}

#[test]
fn parts_that_are_each_within_the_limit_are_held_to_it_together() {
    let vault = format!("name:a\nD:{}\n{}", "%".repeat(4096), "D:%\n".repeat(4095));
    let error = imported(vault.repeat(5).as_bytes(), "txt").unwrap_err();
    assert!(error.to_string().contains("together"), "{error}");

    let template = format!("<template><object/></template>{}", " ".repeat(1 << 20));
    let map = format!(
        "<map width='1' height='1'><layer><data encoding='csv'>1</data></layer><objectgroup>{}</objectgroup></map>",
        "<object template='a.tx'/>".repeat(300)
    );
    let error = read_drawings(map.as_bytes(), "tmx", Limit::Prefab, &|_| {
        Ok(template.clone())
    })
    .unwrap_err();
    assert!(error.to_string().contains("together"), "{error}");
}

#[test]
fn the_bounds_of_a_map_files_objects_are_held_to_the_limit_together() {
    let read = |count: usize| {
        let pipe = json!({"kind": "machine", "name": "pipe", "cells": [[0, 0], [255, 255]], "blocks": true});
        let map = json!({
            "kind": "map", "version": 1, "preset": "horde", "seed": "0", "width": 256, "height": 256,
            "rows": vec![".".repeat(256); 256],
            "legend": {".": {"name": "floor", "walkable": true, "opaque": false}},
            "start": [1, 1], "exits": [], "objects": vec![pipe; count],
        });
        Opened::parse(map.to_string().as_bytes(), "map", &library()).map(|_| ())
    };
    read(1024).unwrap();
    let error = read(1025).unwrap_err().to_string();
    assert!(
        error.contains("\"pipe\" at (0, 0) spans 256×256") && error.contains("limit"),
        "{error}"
    );
}

#[test]
fn an_xp_export_keeps_its_layers_when_rexpaint_has_saved_it_again() {
    let prefab = Prefab::clone(library().find("pressure-plate").unwrap());
    let saved_again = gzipped(&unzipped(&export_prefab(&prefab, Format::Xp)));
    let again = imported(&saved_again, "xp").unwrap();
    assert_eq!(
        (again.terrain, again.machines, again.script, again.role),
        (prefab.terrain, prefab.machines, prefab.script, Role::Room)
    );
}

#[test]
fn awkward_names_stay_text_in_every_format() {
    const NAME: &str = "../é \"a\" <b> & 'c'\\";
    let mut library = library();
    library.insert(NAME, typed("Species", ""));
    let refs = format!("'é': (place: [(what: Creature({NAME:?}))])");
    let prefab = Prefab {
        notes: format!("{NAME}\n]]>"),
        ..sketch("Level", "@éX", &refs)
    };
    library.insert(NAME, prefab.into());
    let level = Blueprint::of(&library, &Id::new(Kind::Prefab, NAME))
        .unwrap()
        .generate(0)
        .unwrap();
    let xml = String::from_utf8(exported(&level, None, Format::Tmx)).unwrap();
    let document = roxmltree::Document::parse(&xml).unwrap();
    assert!(
        document
            .descendants()
            .any(|node| node.attribute("name") == Some(NAME))
    );
    for format in [Format::Json, Format::Tmj, Format::Ldtk] {
        let written: Value = serde_json::from_slice(&exported(&level, None, format)).unwrap();
        assert!(written.to_string().contains(&json!(NAME).to_string()));
    }
    let prefab = library.find::<Prefab>(NAME).unwrap();
    for format in [Format::Xp, Format::Tmx, Format::Tmj] {
        assert_eq!(round_trip(prefab, format), **prefab);
    }
    let drawing = Drawing {
        name: NAME.into(),
        ..Drawing::default()
    };
    assert_eq!(drawing.file_name("x".as_ref()), "é--a---b-----c");
}

#[test]
fn a_map_too_large_for_plain_numbers_comes_back_from_tiled() {
    let level = preset("horde", "width=300 height=230").generate(1).unwrap();
    for format in [Format::Tmx, Format::Tmj] {
        let again = imported(&exported(&level, None, format), format.extension()).unwrap();
        let rows = Vec::<String>::from(again.terrain);
        assert_eq!(rows, level.rows().collect::<Vec<_>>());
    }
}

/// Stands for an `.xp` file before it is gzipped, so that changes to it get past the gzip checksum.
const RAW_XP: &str = "raw-xp";

/// One file of each kind that is read, with its extension.
static SAMPLES: LazyLock<Vec<(&str, Vec<u8>)>> = LazyLock::new(|| {
    let mut samples = Vec::new();
    let prefab = sketch("Room", "#R# a.+ ###", "'a': (place: [(what: Cache)])");
    for format in [
        Format::Xp,
        Format::Tmx,
        Format::Tmj,
        Format::Text,
        Format::Ron,
    ] {
        samples.push((format.extension(), export_prefab(&prefab, format)));
    }
    let level = preset("horde", "width=7 height=7").generate(1).unwrap();
    for format in [Format::Ron, Format::Json, Format::Png] {
        samples.push((format.extension(), exported(&level, None, format)));
    }
    samples.push((RAW_XP, unzipped(&export_prefab(&prefab, Format::Xp))));

    let two_places = world(
        r#"places: [(preset: "field"), (preset: "field", name: "b")], links: [(from: "field", to: "b")]"#,
        "",
    );
    let world_map = two_places.world_map(1, &Progress::default()).unwrap();
    let world_file = json::write(&WorldFile::new(&world_map)).unwrap();
    samples.push(("json", world_file.into_bytes()));

    let expedition = Asset::Preset(preset("expedition", "").preset);
    samples.push(("ron", ron::write_asset(&expedition).unwrap().into_bytes()));
    samples
});

/// Hands a file to every reader, and starts a game on what opens. Each may fail, but none may panic.
fn read_in_every_way(bytes: &[u8], extension: &str) {
    let library = library();
    for drawing in
        read_drawings(bytes, extension, Limit::Map, &|_| Ok(String::new())).unwrap_or_default()
    {
        let importer = Importer {
            drawing: &drawing,
            library: &library,
            readings: &[],
            otherwise: Some(&Meaning::Nothing),
        };
        _ = importer.prefab(None);
    }
    _ = png::read(bytes);
    match Opened::parse(bytes, "file", &library) {
        Ok(Opened::Map(level)) => {
            _ = preset("horde", "").play_map(level.into(), Options::default());
        }
        Ok(Opened::World(world_map)) => {
            _ = preset("expedition", "").play_world(world_map.into(), Options::default());
        }
        _ => {}
    }
}

proptest! {
    #![proptest_config(cases(30))]

    #[test]
    fn a_prefab_comes_back_whole_from_rexpaint_tiled_and_ron_and_its_terrain_from_text(
        index in any::<usize>(),
    ) {
        let prefab = starter_prefab(index);
        for format in [Format::Xp, Format::Tmx, Format::Tmj] {
            prop_assert_eq!(&round_trip(&prefab, format), &prefab);
        }
        prop_assert_eq!(round_trip(&prefab, Format::Text).terrain, prefab.terrain.clone());
        let text = String::from_utf8(export_prefab(&prefab, Format::Ron)).unwrap();
        prop_assert!(ron::read_asset(&text, None).unwrap() == prefab.into());
    }

    #[test]
    fn a_map_comes_back_whole_from_ron_and_json(
        name in prop::sample::select(vec!["crypt", "garrison", "horde", "plane-evil"]),
        seed in any::<u64>(),
        as_ron in any::<bool>(),
    ) {
        let level = preset(name, "").generate(seed).unwrap();
        let format = if as_ron { Format::Ron } else { Format::Json };
        let bytes = exported(&level, None, format);
        let Opened::Map(again) = Opened::parse(&bytes, "map", &library()).unwrap() else {
            panic!("not a map")
        };
        prop_assert_eq!(exported(&again, None, format), bytes);
        prop_assert_eq!(again.objects, level.objects);
    }
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn no_reader_panics_on_a_truncated_or_mutated_file(
        sample in any::<usize>(),
        cut in any::<Option<usize>>(),
        changes in prop::collection::vec(
            (any::<usize>(), prop_oneof![any::<u8>(), b'0'..=b'9']),
            0..4,
        ),
    ) {
        let (extension, mut bytes) = SAMPLES[sample % SAMPLES.len()].clone();
        let length = bytes.len();
        for (at, byte) in changes {
            bytes[at % length] = byte;
        }
        if let Some(cut) = cut {
            bytes.truncate(cut % length);
        }
        if extension == RAW_XP {
            bytes = gzipped(&bytes);
        }
        read_in_every_way(&bytes, extension);
    }
}
