//! Rebuilds the program when the starter project, which is built into it, changes. Also sets how it starts on Windows.

use std::env;

fn main() {
    for folder in ["presets", "prefabs", "assets"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    if env::var("CARGO_CFG_TARGET_ENV").as_deref() == Ok("msvc") {
        // The main thread gets the 8 MiB that it has on Linux and macOS, and not 1.
        println!("cargo::rustc-link-arg-bins=/STACK:{}", 8 << 20);
    }
}
