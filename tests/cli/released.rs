//! What users stored with a release gives the same results in this one.
//!
//! Each folder of `tests/stored` has a `pins.txt`. A line of it is a checksum and a command, which is run in that
//! folder. The checksum is of content and not of bytes, so an encoder may change and a map file may gain fields.

use std::io::Read as _;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::{Value, json};

use crate::{Sandbox, as_released};

/// Stands for the checksum of a pin that has none yet. `UPDATE=1` fills these in, and changes no other.
const UNPINNED: &str = "--------";

#[test]
fn what_a_release_stored_gives_the_same_values_maps_runs_and_pictures() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    for release in files_in(&stored) {
        let file = release.join("pins.txt");
        let pins = std::fs::read_to_string(&file).unwrap();
        let lines: Vec<&str> = pins.lines().collect();
        let found: Vec<String> = lines
            .par_iter()
            .map(|line| run_pin(&release, line))
            .collect();

        let may_fill = std::env::var_os("UPDATE").is_some();
        let mut changed = Vec::new();
        for (line, found) in lines.iter().zip(&found) {
            if line != found && !(may_fill && line.starts_with(UNPINNED)) {
                changed.push(*line);
            }
        }
        assert!(
            changed.is_empty(),
            "these differ from {}:\n{}",
            file.display(),
            changed.join("\n")
        );
        if pins.contains(UNPINNED) {
            std::fs::write(&file, found.join("\n") + "\n").unwrap();
        }
    }
}

/// Runs the command on a line of `pins.txt`, and gives the line with the checksum of what came out.
fn run_pin(release: &Path, line: &str) -> String {
    if line.is_empty() || line.starts_with('#') {
        return line.to_owned();
    }
    let (_, arguments) = line.split_once(' ').unwrap();
    let (command, output) = match arguments.split_once(" -o ") {
        Some((command, output)) => (command, Some(output)),
        None => (arguments, None),
    };

    let sandbox = Sandbox::new();
    let mut command = sandbox.command(command);
    command.current_dir(release);
    if let Some(output) = output {
        command.arg("-o").arg(sandbox.path(output));
    }
    let printed = command.assert().success().get_output().stdout.clone();

    let fields = std::fs::read_to_string(release.join("fields.txt")).unwrap();
    let fields: Vec<&str> = fields
        .lines()
        .filter(|line| !line.starts_with('#'))
        .flat_map(str::split_whitespace)
        .collect();
    let mut checksum = flate2::Crc::new();
    if output.is_some() {
        for file in files_in(&sandbox.path(".")) {
            // The sheet of the layers that later releases added.
            if file.to_str().unwrap().ends_with("-art.png") {
                continue;
            }
            checksum.update(&content(&file, &fields));
        }
    } else {
        for value in serde_json::Deserializer::from_slice(&printed).into_iter() {
            checksum.update(&only_fields(value.unwrap(), &fields));
        }
    }
    assert!(checksum.amount() > 0, "{arguments} gave nothing");
    format!("{:08x} {arguments}", checksum.sum())
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    files.sort();
    files
}

/// What a file says, apart from how it is encoded.
fn content(file: &Path, fields: &[&str]) -> Vec<u8> {
    let bytes = std::fs::read(file).unwrap();
    match file.extension().unwrap().to_str().unwrap() {
        "png" => pixels(&bytes),
        "json" => only_fields(serde_json::from_slice(&bytes).unwrap(), fields),
        // An export has no name in front. A project's own file does, and has to save as the same bytes.
        "ron" if bytes.starts_with(b"(") => {
            let value: ron::Value = ron::de::from_bytes(&bytes).unwrap();
            only_fields(json!(value), fields)
        }
        "tmj" => sorted(as_released::tmj(serde_json::from_slice(&bytes).unwrap())),
        "ldtk" => sorted(as_released::ldtk(serde_json::from_slice(&bytes).unwrap())),
        "tmx" => {
            let document = roxmltree::Document::parse(str::from_utf8(&bytes).unwrap()).unwrap();
            sorted(as_released::tmx(element(document.root_element())))
        }
        "xp" => {
            let mut decoder = flate2::read::GzDecoder::new(&bytes[..]);
            let mut content = decoder.header().unwrap().comment().unwrap().to_vec();
            decoder.read_to_end(&mut content).unwrap();
            content
        }
        _ => bytes,
    }
}

/// A picture's size, then its red, green and blue.
fn pixels(png: &[u8]) -> Vec<u8> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(png));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    [
        &frame.width.to_le_bytes()[..],
        &frame.height.to_le_bytes(),
        &pixels,
    ]
    .concat()
}

fn element(node: roxmltree::Node<'_, '_>) -> Value {
    let attributes: Value = node
        .attributes()
        .map(|attribute| (attribute.name(), attribute.value()))
        .collect();
    let children: Value = node
        .children()
        .filter(roxmltree::Node::is_element)
        .map(element)
        .collect();
    json!([
        node.tag_name().name(),
        attributes,
        node.text().unwrap_or_default().trim(),
        children
    ])
}

/// A value without the fields that later releases added.
fn only_fields(mut value: Value, fields: &[&str]) -> Vec<u8> {
    let mut waiting = vec![&mut value];
    while let Some(value) = waiting.pop() {
        match value {
            Value::Array(items) => waiting.extend(items),
            Value::Object(object) => {
                // A key of one character is a glyph in a legend.
                object.retain(|key, _| fields.contains(&key.as_str()) || key.chars().count() == 1);
                waiting.extend(object.values_mut());
            }
            _ => {}
        }
    }
    sorted(value)
}

fn sorted(mut value: Value) -> Vec<u8> {
    value.sort_all_objects();
    serde_json::to_vec(&value).unwrap()
}
