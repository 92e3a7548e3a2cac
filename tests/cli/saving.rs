//! Saves that are killed, or that find the disk full.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use crate::Sandbox;

/// A prefab of one glyph, large enough that saving it takes a while.
fn large_prefab(glyph: &str) -> String {
    format!(
        "Prefab(version: 1, role: Level, terrain: {:?})",
        vec![glyph.repeat(200); 200]
    )
}

/// Starts to save over `file.ron`, the only file in a folder, and kills the program this long after
/// it has begun to write. Gives whether the save was still under way.
fn kill_a_save(folder: &Path, delay: Duration) -> bool {
    let mut save = Command::new(env!("CARGO_BIN_EXE_undercroft"))
        .current_dir(folder)
        .args(["convert", "../new.ron", "-o", "file.ron"])
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let has_temporary_file = || fs::read_dir(folder).unwrap().count() > 1;
    while !has_temporary_file() && save.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_micros(20));
    }
    thread::sleep(delay);
    save.kill().unwrap();
    save.wait().unwrap();
    has_temporary_file()
}

#[test]
fn two_hundred_killed_saves_each_leave_the_old_file_or_the_new_one_whole() {
    let sandbox = Sandbox::new();
    for (name, glyph) in [("old", "#"), ("new", ".")] {
        sandbox.write("typed.ron", large_prefab(glyph));
        sandbox.run(&format!("convert typed.ron -o {name}.ron"));
    }
    let old = sandbox.bytes("old.ron");
    let new = sandbox.bytes("new.ron");
    let mut interrupted = 0;
    for round in 0..200u64 {
        let folder = sandbox.path(&round.to_string());
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("file.ron"), &old).unwrap();
        if kill_a_save(&folder, Duration::from_micros(round % 4 * round)) {
            interrupted += 1;
        }
        let found = fs::read(folder.join("file.ron")).unwrap();
        assert!(
            found == old || found == new,
            "round {round} left {} bytes",
            found.len()
        );
    }
    assert!(interrupted > 0, "no kill landed within a save");
}

#[test]
fn a_file_is_replaced_while_another_program_reads_it() {
    let sandbox = Sandbox::new();
    sandbox.run("generate horde --size 7x7 -o map.txt");
    let old = sandbox.read("map.txt");
    let reader = fs::File::open(sandbox.path("map.txt")).unwrap();
    sandbox.run("generate horde --size 9x9 -o map.txt");
    assert_eq!(sandbox.read("map.txt").lines().count(), 9);
    assert_eq!(std::io::read_to_string(reader).unwrap(), old);
}

#[test]
#[cfg(unix)]
fn a_full_disk_leaves_the_old_file_whole_and_inner_comments_are_kept_in_a_copy() {
    let sandbox = Sandbox::new();
    let old = "Prefab(version: 1, role: Room, /* mine */ terrain: [\"//\"])";
    sandbox.write("old.ron", old);
    sandbox.write("new.ron", large_prefab("."));
    let script = format!(
        "trap '' XFSZ; ulimit -f 4; exec {} convert new.ron -o old.ron",
        env!("CARGO_BIN_EXE_undercroft")
    );
    let output = Command::new("sh")
        .current_dir(sandbox.path(""))
        .args(["-c", &script])
        .output()
        .unwrap();
    assert!(output.status.code() == Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("old.ron: cannot write it"));
    assert_eq!(sandbox.read("old.ron"), old);
    sandbox.run("convert old.ron -o old.ron");
    assert!(sandbox.read("old.ron.bak") == old);
    assert!(!sandbox.read("old.ron").contains("mine"));
}

#[test]
#[cfg(unix)]
fn new_on_a_full_disk_leaves_nothing_of_its_own_and_can_be_tried_again() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("old")).unwrap();
    sandbox.write("old/notes.txt", "mine");
    for folder in ["fresh/game", "old"] {
        let script = format!(
            "trap '' XFSZ; ulimit -f 1; exec {} new {folder}",
            env!("CARGO_BIN_EXE_undercroft")
        );
        let output = Command::new("sh")
            .current_dir(sandbox.path(""))
            .args(["-c", &script])
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot create it"));
    }
    assert!(!sandbox.path("fresh").exists());
    assert_eq!(fs::read_dir(sandbox.path("old")).unwrap().count(), 1);
    sandbox.run("new fresh/game");
    sandbox.run("new old");
    assert_eq!(sandbox.read("old/notes.txt"), "mine");
}

#[test]
#[cfg(unix)]
fn an_interrupted_export_leaves_no_file_and_dies_of_the_signal() {
    use std::os::unix::process::ExitStatusExt as _;

    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let sandbox = Sandbox::new();
        let count_files = || fs::read_dir(sandbox.path("")).unwrap().count();
        // A picture of billions of pixels is still being written when the signal comes.
        let mut export = Command::new(env!("CARGO_BIN_EXE_undercroft"))
            .current_dir(sandbox.path(""))
            .args("generate horde --size 200x200 --tile-size 256 -o huge.png".split(' '))
            .spawn()
            .unwrap();
        while count_files() == 0 {
            assert!(export.try_wait().unwrap().is_none(), "it wrote nothing");
            thread::sleep(Duration::from_millis(1));
        }
        let kill = format!("kill -{name} {}", export.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
        assert_eq!(export.wait().unwrap().signal(), Some(number));
        assert_eq!(count_files(), 0);
    }
}
