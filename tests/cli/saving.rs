//! Saves that are killed, or that find the disk full.

use std::process::{Command, Stdio};

use crate::Sandbox;

fn level(glyph: &str) -> String {
    format!(
        "Prefab(version: 1, role: Level, terrain: {:?})",
        vec![glyph.repeat(200); 200]
    )
}

#[test]
fn two_hundred_killed_saves_each_leave_the_old_file_or_the_new_one_whole() {
    let sandbox = Sandbox::new();
    for (name, glyph) in [("old", "#"), ("new", ".")] {
        sandbox.write("typed.ron", level(glyph));
        sandbox.run(&format!("convert typed.ron -o {name}.ron"));
    }
    let (old, new) = (sandbox.bytes("old.ron"), sandbox.bytes("new.ron"));
    let cut_short = |round: u64| {
        let folder = sandbox.path(&round.to_string());
        std::fs::create_dir(&folder).unwrap();
        std::fs::write(folder.join("file.ron"), &old).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_undercroft"));
        let mut save = command
            .current_dir(&folder)
            .args(["convert", "../new.ron", "-o", "file.ron"])
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        // The kill comes as soon as the save has begun to write, or a moment later.
        let is_writing = || std::fs::read_dir(&folder).unwrap().count() > 1;
        while !is_writing() && save.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_micros(20));
        }
        std::thread::sleep(std::time::Duration::from_micros(round % 4 * round));
        save.kill().and_then(|()| save.wait()).unwrap();
        let found = std::fs::read(folder.join("file.ron")).unwrap();
        assert!(
            found == old || found == new,
            "round {round} left {} bytes",
            found.len()
        );
        is_writing()
    };
    assert!(
        (0..200).filter(|&round| cut_short(round)).count() > 0,
        "no kill landed within a save"
    );
}

#[test]
#[cfg(unix)]
fn a_full_disk_leaves_the_old_file_whole_and_inner_comments_are_kept_in_a_copy() {
    let sandbox = Sandbox::new();
    let old = "Prefab(version: 1, role: Room, /* mine */ terrain: [\"//\"])";
    sandbox.write("old.ron", old);
    sandbox.write("new.ron", level("."));
    let script = format!(
        "trap '' XFSZ; ulimit -f 4; exec {} convert new.ron -o old.ron",
        env!("CARGO_BIN_EXE_undercroft")
    );
    let output = Command::new("sh")
        .current_dir(sandbox.path(""))
        .args(["-c", &script])
        .output()
        .unwrap();
    assert!(
        output.status.code() == Some(1)
            && String::from_utf8_lossy(&output.stderr).contains("old.ron: cannot write it")
    );
    assert_eq!(sandbox.read("old.ron"), old);
    sandbox.run("convert old.ron -o old.ron");
    assert!(sandbox.read("old.ron.bak") == old && !sandbox.read("old.ron").contains("mine"));
}
