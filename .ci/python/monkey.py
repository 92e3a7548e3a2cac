"""Sends seeded random input to the editor. `.ci/monkey` runs it. Usage: monkey.py UNDERCROFT SEED SECONDS

A seed always gives the same input, but the editor's timing may differ. The temporary folder is left, with
the input, the editor's messages and a screenshot after each round.
"""

import ctypes
import os
import random
import shlex
import shutil
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# The document to open, and the keys that lead to its pane.
STARTS = [
    ("assets/palettes/plain.ron", ""),
    ("assets/sheets/spaced.ron", ""),
    ("assets/art/creatures/wolf.ron", ""),
    ("presets/stronghold.ron", ""),
    ("presets/kept.ron", "t"),
    ("prefabs/sketches/canals-sketch.ron", ""),
    ("prefabs/levels/gaol.ron", "v"),
    ("prefabs/quarters/roundhouse.ron", ""),
    ("presets/expedition.ron", ""),
    ("presets/siege.ron", "F6"),
    ("presets/garrison.ron", "F5"),
    ("prefabs/hall.ron", "4"),
]
KEPT = """Preset(version: 1, palette: "plain", map: Region(
    kept: [(at: [20, 8], cells: (version: 1, role: Stamp, terrain: [" .... ", "..~~..", "......"]))],
    passes: [(pass: Caves()), (pass: Connect()), (pass: Ends())],
))
"""
KEYS = """
    a b c e f g i k l m n o p r s t v w x y z 1 2 3 4 5 6 7 8 9 space bracketleft bracketright
    Up Down Left Right Home End Prior Next Tab Return Delete BackSpace F3 F6 F7 F9 F10
    shift+k shift+n shift+p shift+z shift+Left shift+Down
    ctrl+a ctrl+a ctrl+c ctrl+r ctrl+s ctrl+v ctrl+v ctrl+x ctrl+y ctrl+z ctrl+z ctrl+z
"""
# These leave the pane or cover it, so they are pressed less often.
RARE_KEYS = """
    F1 F2 F4 F5 shift+F5 F8 ctrl+Next ctrl+Prior ctrl+e ctrl+g ctrl+i ctrl+n ctrl+o ctrl+q ctrl+w
    ctrl+shift+e ctrl+shift+o ctrl+shift+p ctrl+shift+r ctrl+shift+s
"""
TEXTS = ["0", "1", "7", "-1", "300", "99999999999", "1e9", "nan", "wall", "door", "a b", "é中", '"', "con"]
# Left, top, right and bottom: the middle, the inspector, the dock, the tool bars and the whole window.
AREA_WEIGHTS = {
    (200, 110, 920, 560): 45,
    (935, 50, 1275, 690): 33,
    (200, 565, 920, 690): 8,
    (200, 68, 920, 110): 10,
    (0, 0, 1279, 719): 4,
}
ROUND = 40
PATIENCE_SECONDS = 30


def confine(folder: Path, program: Path) -> None:
    """Lets this process write only in a folder, and start only one program.

    Care in what is typed would not do, since clicks alone lead the editor's file chooser to any folder.
    """
    create_ruleset, add_rule, restrict_self, path_beneath, no_new_privileges = 444, 445, 446, 1, 38
    execute, write = 0x1, 0x7FF2
    libc = ctypes.CDLL(None, use_errno=True)

    def call(*arguments: int | bytes) -> int:
        result = int(libc.syscall(*(ctypes.c_long(a) if isinstance(a, int) else a for a in arguments)))
        if result < 0:
            raise OSError(ctypes.get_errno(), "Landlock cannot confine the editor")
        return result

    rules = call(create_ruleset, struct.pack("Q", execute | write), 8, 0)
    loaders = [(loader, execute) for loader in Path("/").glob("lib*/ld-linux*")]
    for path, rights in (folder, write), (program, execute), *loaders:
        call(add_rule, rules, path_beneath, struct.pack("=Qi", rights, os.open(path, os.O_PATH)), 0)
    libc.prctl(no_new_privileges, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    call(restrict_self, rules, 0)


def run(*command: str | Path) -> str:
    """Input may fail when the window has just closed, so the editor's state is what gets checked."""
    return subprocess.run(command, check=False, capture_output=True, text=True, timeout=60).stdout.strip()


def xdotool(words: str) -> str:
    return run("xdotool", *shlex.split(words))


def random_input(dice: random.Random) -> str:
    area = dice.choices(list(AREA_WEIGHTS), list(AREA_WEIGHTS.values()))[0]

    def move() -> str:
        return f"mousemove {dice.randint(area[0], area[2])} {dice.randint(area[1], area[3])} sleep 0.04"

    button = dice.choice("11111132")
    click = f"{move()} click {button}"
    drag = f"{move()} mousedown {button} sleep 0.04 {move()} {move()} mouseup {button}"
    held = dice.choice(["shift", "ctrl", "space"])
    inputs = {
        click: 40,
        f"{move()} click --repeat 2 --delay 40 1": 3,
        drag: 14,
        f"keydown {held} {dice.choice([click, drag])} keyup {held}": 4,
        f"{move()} click --repeat {dice.randint(1, 5)} --delay 10 {dice.choice('45')}": 7,
        f"key {dice.choice(KEYS.split())}": 20,
        f"key {dice.choice(RARE_KEYS.split())}": 1,
        "key Escape": 3,
        f"{move()} click 1 sleep 0.1 type -- {shlex.quote(dice.choice(TEXTS))}": 5,
    }
    return dice.choices(list(inputs), list(inputs.values()))[0]


class Editor:
    def __init__(self, program: Path, folder: Path, document: str) -> None:
        self.messages = folder / "messages.txt"
        # With no session bus, it cannot ask the desktop for a file dialog.
        environment = {name: os.environ[name] for name in ("DISPLAY", "XAUTHORITY")}
        environment |= {name: str(folder) for name in ("HOME", "TMPDIR", "XDG_RUNTIME_DIR")}
        for name in "CACHE", "CONFIG", "DATA":
            environment[f"XDG_{name}_HOME"] = str(folder / name.lower())
        environment |= {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "RUST_BACKTRACE": "1"}
        with self.messages.open("a") as messages:
            self.process = subprocess.Popen(
                [program, document if (folder / document).exists() else "game"],
                cwd=folder,
                env=environment,
                stdout=messages,
                stderr=messages,
                preexec_fn=lambda: confine(folder, program),  # noqa: PLW1509 (there are no threads)
            )
        self.window = ""

    def is_running(self) -> bool:
        """False after a quit. Any other end is a failure."""
        status = self.process.poll()
        messages = self.messages.read_text(errors="replace")
        if "panicked at" in messages:
            sys.exit(f"{messages}The editor panicked.")
        if status:
            sys.exit(f"{messages}The editor died, with status {status}.")
        return status is None

    def wait_for_window(self) -> None:
        self.window = xdotool("search --sync --onlyvisible --limit 1 --name Undercroft")
        xdotool(f"windowmove {self.window} 0 0 windowfocus --sync {self.window} sleep 2")

    def wait_for_answer(self) -> None:
        """Whatever is on show, a window that still answers draws itself anew at another size."""
        for size in "1200 680", "1280 720":
            before = self.fingerprint()
            xdotool(f"windowsize {self.window} {size} sleep 0.1")
            deadline = time.monotonic() + PATIENCE_SECONDS
            while self.is_running() and self.fingerprint() == before:
                if time.monotonic() > deadline:
                    sys.exit(f"The editor has not answered for {PATIENCE_SECONDS} seconds.")

    def fingerprint(self) -> str:
        return run("import", "-silent", "-window", "root", "-crop", "1200x680+0+0", "-format", "%#", "info:")


def make_project(program: Path, game: Path) -> None:
    subprocess.run([program, "new", game], check=True, stdout=subprocess.DEVNULL)
    shutil.copytree(Path(__file__).parent.parent / "own-art", game, dirs_exist_ok=True)
    for sheet, size in ("tight", "64x32!"), ("spaced", "76x40!"):
        subprocess.run(["convert", "rose:", "-resize", size, game / f"assets/sheets/{sheet}.png"], check=True)
    (game / "presets/kept.ron").write_text(KEPT)
    # Its own party and rules are those of a blank project.
    hall = game / "presets/hall.ron"
    hall.write_text(hall.read_text().replace('party: "hero", rules: "basic", ', ""))


def main(program: Path, seed: int, seconds: float) -> None:
    folder = Path(tempfile.mkdtemp(prefix=f"monkey-{seed}-"))
    document, keys = STARTS[seed % len(STARTS)]
    print(f"Seed {seed} begins on {document}, in {folder}", flush=True)
    make_project(program, folder / "game")
    dice, sent, deadline = random.Random(seed), 0, time.monotonic() + seconds
    while time.monotonic() < deadline:
        editor = Editor(program, folder, f"game/{document}")
        try:
            editor.wait_for_window()
            if keys:
                xdotool(f"key {keys}")
            while editor.is_running() and time.monotonic() < deadline:
                words = random_input(dice)
                with (folder / "input.txt").open("a") as log:
                    print(words, file=log)
                xdotool(words)
                sent += 1
                if sent % ROUND == 0:
                    run("import", "-silent", "-window", "root", folder / f"{sent:05}.png")
                    editor.wait_for_answer()
                    # Closes any dialog, and brings back a map that was dragged out of sight.
                    xdotool("key Escape Home")
            editor.wait_for_answer()
        finally:
            editor.process.kill()
            editor.process.wait()
    print(f"The editor took {sent} inputs.")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit("Usage: .ci/monkey UNDERCROFT SEED SECONDS")
    main(Path(sys.argv[1]).resolve(), int(sys.argv[2]), float(sys.argv[3]))
