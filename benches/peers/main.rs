//! Runs Undercroft and each peer on the same work, and prints the ratios.
//!
//! `cargo bench --bench peers [-- WORD]` runs the groups whose name has the word.
//! The picture and the scaling need Tiled's `tmxrasterizer` and GNU `time`, and the presets need Valgrind.

mod art;
mod checks;
mod dungeons;
mod frames;
mod generators;
mod locks;
mod maps;
mod measure;
mod paths;
mod picture;
mod presets;
mod samples;
mod scaling;
mod table;

use std::env;

fn main() {
    let word = env::args()
        .skip(1)
        .find(|argument| !argument.starts_with('-'))
        .unwrap_or_default();
    let groups: [(&str, fn()); 13] = [
        ("presets", presets::compare),
        ("generators", generators::compare),
        ("dungeons", dungeons::compare),
        ("samples", samples::compare),
        ("paths", paths::compare),
        ("checks", checks::compare),
        ("art", art::compare),
        ("picture", picture::compare),
        ("canvas", frames::compare_canvas),
        ("editor", frames::compare_editor),
        ("play", frames::compare_play),
        ("scaling", scaling::compare_sizes),
        ("threads", scaling::compare_surveys),
    ];
    table::print_header();
    for (name, compare) in groups {
        if name.contains(&word) {
            compare();
        }
    }
}
