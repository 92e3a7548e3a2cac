//! Feeds libFuzzer's inputs to the reader of the extension in `READER`. `fuzz/run` builds and runs it.
#![no_main]

use std::sync::LazyLock;

static READER: LazyLock<String> =
    LazyLock::new(|| std::env::var("READER").expect("READER names an extension"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = undercroft::bench::readers::read(&READER, bytes);
});
