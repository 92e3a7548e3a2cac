use std::io::{Read, Write};

use base64::Engine as _;
use proptest::prelude::*;

use super::drawing::{Drawing, Limit};
use super::import::Importer;
use super::*;
use crate::content::{Asset, Id, Kind, Meaning, Prefab, Role};
use crate::project::Opened;
use crate::testing::{cases, library, preset};
use crate::{Blueprint, Project};

fn exported(level: &Level, prefab: Option<&std::sync::Arc<Prefab>>, format: Format) -> Vec<u8> {
    let (mut bytes, library) = (Vec::new(), library());
    let export = Export {
        level,
        library: &library,
        preset: &Preset::default(),
        prefab,
    };
    export
        .write(
            format,
            &PictureOptions::default(),
            "sheet.png",
            &mut bytes,
            &Progress::default(),
        )
        .unwrap();
    bytes
}

fn export_prefab(prefab: &Prefab, format: Format) -> Vec<u8> {
    exported(
        &preset("garrison", "").as_painted(prefab).unwrap(),
        Some(&prefab.clone().into()),
        format,
    )
}

fn imported(bytes: &[u8], extension: &str) -> Result<Prefab> {
    Importer {
        drawing: &Drawing::read(bytes, extension, Limit::Prefab)?[0],
        library: &library(),
        readings: &[],
        otherwise: None,
    }
    .prefab(None)
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn unzipped(bytes: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    flate2::read::GzDecoder::new(bytes)
        .read_to_end(&mut plain)
        .unwrap();
    plain
}

fn starter_prefab(index: usize) -> Prefab {
    let library = library();
    Prefab::clone(
        library
            .all::<Prefab>()
            .nth(index % library.names(Kind::Prefab).count())
            .unwrap()
            .1,
    )
}

#[test]
fn text_as_people_save_it_gives_the_same_prefab_or_names_the_cause() {
    let clean = " ####\n#.R+#\n#. ##\n";
    let rows = |bytes: &[u8]| imported(bytes, "txt").map(|it| (it.terrain, it.machines));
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
        format!(
            "name:One\nrating:5\n{}",
            clean
                .lines()
                .map(|row| format!("D:{row}\n"))
                .collect::<String>()
        ),
    ];
    for bytes in texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
    {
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
    let xp = |numbers: &[i32], padding: usize| {
        gzipped(
            &[
                numbers.iter().flat_map(|it| it.to_le_bytes()).collect(),
                vec![0; padding],
            ]
            .concat(),
        )
    };
    let tmx = |size: &str, data: &str| {
        format!("<map orientation='orthogonal' {size}><layer name='a'>{data}</layer></map>")
            .into_bytes()
    };
    let swollen = base64::prelude::BASE64_STANDARD.encode(gzipped(&vec![0; 1 << 20]));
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
fn an_xp_export_keeps_its_layers_when_rexpaint_has_saved_it_again() {
    let prefab = Prefab::clone(library().find("pressure-plate").unwrap());
    let again = imported(
        &gzipped(&unzipped(&export_prefab(&prefab, Format::Xp))),
        "xp",
    )
    .unwrap();
    assert_eq!(
        (again.terrain, again.machines, again.script, again.role),
        (prefab.terrain, prefab.machines, prefab.script, Role::Room)
    );
}

#[test]
fn awkward_names_stay_text_in_every_format() {
    const NAME: &str = "../é \"a\" <b> & 'c'\\";
    let mut library = library();
    library.insert(NAME, crate::testing::typed("Species", ""));
    let refs = format!("'é': (place: [(what: Creature({NAME:?}))])");
    library.insert(
        NAME,
        Prefab {
            notes: format!("{NAME}\n]]>"),
            ..crate::testing::sketch("Level", "@éX", &refs)
        }
        .into(),
    );
    let level = Blueprint::of(&library, &Id::new(Kind::Prefab, NAME))
        .unwrap()
        .generate(0)
        .unwrap();
    let xml = String::from_utf8(exported(&level, None, Format::Tmx)).unwrap();
    assert!(
        roxmltree::Document::parse(&xml)
            .unwrap()
            .descendants()
            .any(|node| node.attribute("name") == Some(NAME))
    );
    for format in [Format::Json, Format::Tmj, Format::Ldtk] {
        let json: serde_json::Value =
            serde_json::from_slice(&exported(&level, None, format)).unwrap();
        assert!(
            json.to_string()
                .contains(&serde_json::json!(NAME).to_string())
        );
    }
    let prefab = library.find::<Prefab>(NAME).unwrap();
    assert!(
        [Format::Xp, Format::Tmx, Format::Tmj]
            .into_iter()
            .all(|it| imported(&export_prefab(prefab, it), it.extension()).unwrap() == **prefab)
    );
    assert_eq!(
        Drawing {
            name: NAME.into(),
            ..Drawing::default()
        }
        .file_name("x".as_ref()),
        "é--a---b-----c"
    );
}

#[test]
fn a_map_too_large_for_plain_numbers_comes_back_from_tiled() {
    let level = preset("horde", "width=300 height=230").generate(1).unwrap();
    for format in [Format::Tmx, Format::Tmj] {
        let rows = Vec::<String>::from(
            imported(&exported(&level, None, format), format.extension())
                .unwrap()
                .terrain,
        );
        assert_eq!(rows, level.rows().collect::<Vec<_>>());
    }
}

/// One file of each kind that is read, with its extension.
fn samples() -> &'static [(&'static str, Vec<u8>)] {
    static SAMPLES: std::sync::LazyLock<Vec<(&str, Vec<u8>)>> = std::sync::LazyLock::new(|| {
        let (prefab, level) = (
            crate::testing::sketch("Room", "#R# a.+ ###", "'a': (place: [(what: Cache)])"),
            preset("horde", "width=7 height=7").generate(1).unwrap(),
        );
        let of_prefab = [
            Format::Xp,
            Format::Tmx,
            Format::Tmj,
            Format::Text,
            Format::Ron,
        ]
        .map(|it| (it.extension(), export_prefab(&prefab, it)));
        let of_map = [Format::Ron, Format::Json, Format::Png]
            .map(|it| (it.extension(), exported(&level, None, it)));
        let world = crate::testing::world(
            r#"places: [(preset: "field"), (preset: "field", name: "b")], links: [(from: "field", to: "b")]"#,
            "",
        );
        let world = map::to_json(&world::WorldFile::new(
            &world.world_map(1, &Progress::default()).unwrap(),
        ))
        .unwrap();
        let preset = ron::write_asset(&Asset::Preset(preset("expedition", "").preset)).unwrap();
        let others = [
            ("raw-xp", unzipped(&of_prefab[0].1)),
            ("json", world.into_bytes()),
            ("ron", preset.into_bytes()),
        ];
        of_prefab.into_iter().chain(of_map).chain(others).collect()
    });
    &SAMPLES
}

proptest! {
    #![proptest_config(cases(30))]

    #[test]
    fn a_prefab_comes_back_whole_from_rexpaint_tiled_and_ron_and_its_terrain_from_text(index: usize) {
        let prefab = starter_prefab(index);
        for format in [Format::Xp, Format::Tmx, Format::Tmj] {
            prop_assert_eq!(&imported(&export_prefab(&prefab, format), format.extension()).unwrap(), &prefab);
        }
        prop_assert_eq!(imported(&export_prefab(&prefab, Format::Text), "txt").unwrap().terrain, prefab.terrain.clone());
        let text = String::from_utf8(export_prefab(&prefab, Format::Ron)).unwrap();
        prop_assert!(ron::read_asset(&text, None).unwrap() == prefab.into());
    }

    #[test]
    fn a_map_comes_back_whole_from_ron_and_json(name in prop::sample::select(vec!["crypt", "garrison", "horde", "plane-evil"]), seed: u64, as_ron: bool) {
        let (level, format) = (preset(name, "").generate(seed).unwrap(), if as_ron { Format::Ron } else { Format::Json });
        let Opened::Map(again) = Opened::parse(&exported(&level, None, format), "map", &library()).unwrap() else { panic!("not a map") };
        prop_assert_eq!(exported(&again, None, format), exported(&level, None, format));
        prop_assert_eq!(again.objects, level.objects);
    }
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn no_reader_panics_on_a_truncated_or_mutated_file(sample: usize, cut: Option<usize>, changes in prop::collection::vec((any::<usize>(), prop_oneof![any::<u8>(), b'0'..=b'9']), 0..4)) {
        let (extension, mut bytes) = samples()[sample % samples().len()].clone();
        let length = bytes.len();
        changes.into_iter().for_each(|(at, byte)| bytes[at % length] = byte);
        bytes.truncate(cut.map_or(length, |cut| cut % length));
        let (bytes, library) = (if extension == "raw-xp" { gzipped(&bytes) } else { bytes }, Project::starter().library);
        for drawing in Drawing::read(&bytes, extension, Limit::Map).iter().flatten() {
            _ = Importer { drawing, library: &library, readings: &[], otherwise: Some(&Meaning::Nothing) }.prefab(None);
        }
        _ = png::read(&bytes);
        match Opened::parse(&bytes, "file", &library) {
            Ok(Opened::Map(level)) => _ = preset("horde", "").play_map(level.into(), <_>::default()),
            Ok(Opened::World(world_map)) => _ = preset("expedition", "").play_world(world_map.into(), <_>::default()),
            _ => {}
        }
    }
}
