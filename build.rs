//! Rebuilds the program when the starter project, which is built into it, changes. Also sets how it starts on Windows.

use std::env;
use std::path::Path;

fn main() {
    for folder in ["presets", "prefabs", "assets"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    if env::var("CARGO_CFG_TARGET_ENV").as_deref() == Ok("msvc") {
        // The main thread gets the 8 MiB that it has on Linux and macOS, and not 1.
        println!("cargo::rustc-link-arg-bins=/STACK:{}", 8 << 20);
        // From Windows 11 24H2, the program uses a terminal's console, and opens none of its own behind the editor.
        let manifest =
            Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap()).join("windows.manifest");
        println!("cargo::rerun-if-changed=windows.manifest");
        println!("cargo::rustc-link-arg-bins=/MANIFEST:EMBED");
        println!(
            "cargo::rustc-link-arg-bins=/MANIFESTINPUT:{}",
            manifest.display()
        );
    }
}
