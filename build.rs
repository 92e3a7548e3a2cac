//! Rebuilds the program when the starter project, which is built into it, changes.

fn main() {
    for folder in ["presets", "prefabs", "assets"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
