//! Random small levels and worlds, full of doors, levers, machines and one-way links.

use super::typed;
use crate::Blueprint;
use crate::content::{Id, Kind, Library};
use crate::grid::{Grid, Pos, Size};
use crate::random::Rng;

/// The starter's tiles and rules, with machines that fall to one blow and kits that differ in reach.
pub fn library() -> Library {
    let mut library = super::library().without(&[Kind::Prefab, Kind::Preset, Kind::Machine]);
    let machines = [
        ("crate", "glyph: 'c', hp: 5"),
        ("keg", "glyph: 'k', hp: 5, blast_radius: 1, blast: 9"),
        ("generator", "glyph: 'g', hp: 5, function: Generator"),
    ];
    for (name, fields) in machines {
        library.insert(name, typed("Machine", fields));
    }
    let kits = [
        ("brawler", "range: 0"),
        ("archer", "range: 3"),
        ("sapper", "explosives: 1, throw_range: 2"),
    ];
    for (name, fields) in kits {
        library.insert(
            name,
            typed("Party", &format!("attack: 99, shot: 99, {fields}")),
        );
    }
    library.insert("dummy", typed("Species", "hp: 1, attack: 0, sight: 1"));
    library.insert("short", typed("Rules", "trigger_chain: 2"));
    library
}

/// Three layers and the references of a level that is being made up.
struct Maze {
    terrain: Grid<char>,
    machines: Grid<char>,
    script: Grid<char>,
    refs: String,
    /// The inner cells that have no letter yet.
    unused: Vec<Pos>,
}

impl Maze {
    /// Its inner cells are drawn from some glyphs.
    fn new(size: Size, glyphs: &str, rng: &mut Rng) -> Self {
        let glyphs: Vec<char> = glyphs.chars().collect();
        let mut unused: Vec<Pos> = size.cells().filter(|&pos| size.is_inner(pos)).collect();
        rng.shuffle(&mut unused);
        let mut terrain = Grid::new(size, '#');
        for &pos in &unused {
            terrain[pos] = *rng.pick(&glyphs).unwrap();
        }
        Self {
            terrain,
            machines: Grid::new(size, ' '),
            script: Grid::new(size, ' '),
            refs: String::new(),
            unused,
        }
    }

    fn mark(&mut self, letter: char, glyph: char, reference: &str) -> Pos {
        let at = self.unused.pop().unwrap();
        self.terrain[at] = glyph;
        self.script[at] = letter;
        self.refs += &format!("'{letter}': ({reference}),");
        at
    }

    /// Paints a letter on some more cells, whatever their terrain is.
    fn spread(&mut self, letter: char, cells: usize) {
        for _ in 0..cells {
            let at = self.unused.pop().unwrap();
            self.script[at] = letter;
        }
    }

    /// A preset with some settings whose map it is, and all that was typed for both.
    fn into_blueprint(self, library: &Library, settings: &str) -> (Blueprint, String) {
        let preset = format!(r#"{settings} map: Level(prefab: "maze")"#);
        let mut library = library.clone();
        library.insert("maze", typed("Prefab", &self.fields()));
        library.insert("test", typed("Preset", &preset));
        let blueprint = Blueprint::of(&library, &Id::new(Kind::Preset, "test")).unwrap();
        (blueprint, format!("{preset}\n{}", self.fields()))
    }

    fn fields(&self) -> String {
        let rows = |layer: &Grid<char>| layer.rows().map(String::from_iter).collect::<Vec<_>>();
        format!(
            "role: Level,\n terrain: {:?},\n machines: {:?},\n script: {:?},\n refs: {{{}}}\n",
            rows(&self.terrain),
            rows(&self.machines),
            rows(&self.script),
            self.refs
        )
    }
}

fn trigger(on: &str, effect: &str, target: char) -> String {
    format!("triggers: [(on: {on}, effect: {effect}, target: '{target}')]")
}

/// A preset whose map is the prefab `maze`, and all that was typed for it.
pub fn level(library: &Library, seed: u64) -> (Blueprint, String) {
    let rng = &mut Rng::new(seed, "maze");
    let mut maze = Maze::new(Size::new(8, 5), "......######%%::+?", rng);
    maze.mark('s', '.', "place: [(what: Start)]");
    maze.mark('e', '.', "place: [(what: Exit)]");
    // Walls whose fall brings down the next.
    maze.mark('u', '#', &trigger("Destroyed", "Open", 'v'));
    maze.mark('v', '#', &trigger("Destroyed", "Open", 'w'));
    maze.mark('w', '#', "");
    maze.spread('w', 2);

    let kit = *rng
        .pick(&["brawler", "archer", "archer", "sapper"])
        .unwrap();
    let mut has_blasts = kit == "sapper";
    for letter in ['a', 'b', 'c'] {
        let target = *rng.pick(&['u', 'v', 'w', 'w', 'e']).unwrap();
        let effect = if target == 'e' { "Spawn" } else { "Open" };
        match rng.below(6) {
            0 | 1 => _ = maze.mark(letter, '.', &trigger("Entered", effect, target)),
            // What a blast does to a creature is combat, which no proof covers.
            2 if letter == 'c' && !has_blasts => {
                let creature = r#"place: [(what: Creature("dummy"))], state: Guarding"#;
                maze.mark(
                    letter,
                    '.',
                    &format!("{creature}, {}", trigger("Destroyed", effect, target)),
                );
            }
            kind => {
                let reference = if kind == 3 {
                    trigger("Destroyed", effect, target)
                } else {
                    String::new()
                };
                let at = maze.mark(letter, '.', &reference);
                maze.machines[at] = *rng.pick(&['c', 'k', 'k', 'g']).unwrap();
                has_blasts |= maze.machines[at] == 'k';
            }
        }
    }

    let garrison = if rng.chance(0.3) {
        "garrison: (checkpoint_cells: 1, assault_security: 9999),"
    } else {
        ""
    };
    let rules = if rng.chance(0.25) {
        r#"rules: "short","#
    } else {
        ""
    };
    maze.into_blueprint(library, &format!(r#"party: "{kit}", {rules} {garrison}"#))
}

/// Like [`level`], with keys, locks, levers that toggle and one-way doors, and no explosives.
pub fn locked_level(library: &Library, seed: u64) -> (Blueprint, String) {
    let rng = &mut Rng::new(seed, "locked maze");
    let mut maze = Maze::new(Size::new(9, 5), "..........######:+", rng);
    maze.mark('s', '.', "place: [(what: Start)]");
    maze.mark('e', '.', "place: [(what: Exit)]");
    // What levers work: a wall, a door or floor.
    for letter in ['u', 'v'] {
        maze.mark(letter, *rng.pick(&['#', '#', '+', '.']).unwrap(), "");
    }
    maze.spread('v', 1);

    // Half have only keys and locks, where the party can always go back.
    let kinds = if seed.is_multiple_of(2) { 8 } else { 14 };
    for letter in ['a', 'b', 'c', 'd', 'f', 'g', 'h'] {
        let key = *rng.pick(&["gold", "small", "small"]).unwrap();
        let target = *rng.pick(&['u', 'v', 'v', 'a']).unwrap();
        let heading = *rng
            .pick(&["North", "East", "East", "South", "West", "West"])
            .unwrap();
        match rng.below(kinds) {
            0..=2 => _ = maze.mark(letter, '.', &format!(r#"place: [(what: Key("{key}"))]"#)),
            3..=5 => {
                let uses_up = rng.chance(if key == "small" { 0.9 } else { 0.1 });
                maze.mark(
                    letter,
                    '+',
                    &format!(r#"lock: (key: "{key}", uses_up: {uses_up})"#),
                );
            }
            6 => {
                let (effect, target) = *rng
                    .pick(&[
                        ("Open", target),
                        ("Open", target),
                        ("Spawn", 'e'),
                        ("Spawn", 'a'),
                    ])
                    .unwrap();
                maze.mark(letter, '.', &trigger("Entered", effect, target));
            }
            7 => {
                let reference = if rng.chance(0.5) {
                    trigger("Destroyed", "Open", target)
                } else {
                    String::new()
                };
                let at = maze.mark(letter, '.', &reference);
                maze.machines[at] = *rng.pick(&['c', 'c', 'k']).unwrap();
            }
            8..=10 => _ = maze.mark(letter, '+', &format!("one_way: {heading}")),
            _ => {
                let toggle = trigger("Entered", "Toggle", target);
                maze.mark(letter, '.', &format!("place: [(what: Lever)], {toggle}"));
            }
        }
    }

    let kit = rng.pick(&["brawler", "archer"]).unwrap();
    maze.into_blueprint(library, &format!(r#"party: "{kit}","#))
}

/// A world of three painted places, and all that was typed for it.
pub fn world(library: &Library, seed: u64) -> (Blueprint, String) {
    let rng = &mut Rng::new(seed, "world");
    let mut library = library.clone();
    let mut typed_text = String::new();
    let names = ["a", "b", "c"];
    let mut places = String::new();
    let mut links = String::new();
    let key_place = rng.below(3);
    let lock = |rng: &mut Rng| if rng.chance(0.25) { r#""k""# } else { "" };

    for (index, name) in names.into_iter().enumerate() {
        let mut maze = Maze::new(Size::new(9, 5), "...........####%", rng);
        maze.mark('s', '.', "place: [(what: Start)]");
        maze.mark('e', '.', "place: [(what: Exit)]");
        if rng.chance(0.6) {
            let (effect, target) = if rng.chance(0.2) {
                ("Spawn", 'e')
            } else {
                ("Open", 'w')
            };
            maze.mark('l', '.', &trigger("Entered", effect, target));
            maze.mark('w', '#', "");
            maze.spread('w', 3);
        }
        if let Some(next) = names.get(index + 1) {
            let one_way = rng.chance(0.5);
            links += &format!(
                r#"(from: "{name}", to: "{next}", keys: [{}], one_way: {one_way}),"#,
                lock(rng)
            );
        }
        if rng.chance(0.5) {
            let to = names[(index + 1 + rng.below(2)) % 3];
            maze.mark('p', '.', &format!(r#"place: [(what: Portal("{to}"))]"#));
            links += &format!(
                r#"(from: "{name}", to: "{to}", by: Portal, known: true, one_way: true, keys: [{}]),"#,
                lock(rng)
            );
        }
        let keys = if index == key_place {
            r#"(name: "k")"#
        } else {
            ""
        };
        places += &format!(r#"(preset: "{name}", keys: [{keys}]),"#);
        typed_text += &maze.fields();
        library.insert(name, typed("Prefab", &maze.fields()));
        library.insert(
            name,
            typed("Preset", &format!(r#"map: Level(prefab: "{name}")"#)),
        );
    }

    let goal_key = if rng.chance(0.6) { "k" } else { "" };
    let preset = format!(
        r#"party: "brawler", map: World(places: [{places}], links: [{links}], goal: "c", goal_key: "{goal_key}")"#
    );
    library.insert("test", typed("Preset", &preset));
    let blueprint = Blueprint::of(&library, &Id::new(Kind::Preset, "test")).unwrap();
    (blueprint, format!("{preset}\n{typed_text}"))
}

/// A world of six generated places, with every kind of link and of hiding place for a key.
pub fn tangle(seed: u64) -> Blueprint {
    const PLACES: usize = 6;
    let rng = &mut Rng::new(seed, "tangle");
    let mut places = String::new();
    for number in 0..PLACES {
        let found = rng
            .pick(&["Chest", "Chest", "Shop", "Trove", "Guardian", "Event"])
            .unwrap();
        let preset = rng
            .pick(&["field", "field", "realm", "cavern", "crypt", "garrison"])
            .unwrap();
        let town = rng.chance(0.2);
        places += &format!(
            r#"(name: "{number}", preset: "{preset}", level: 3, town: {town}, keys: [(name: "{number}", found: {found})]),"#
        );
    }
    let mut links = String::new();
    for number in 0..PLACES + 1 {
        let to = number % (PLACES - 1) + 1;
        let from = if number < PLACES - 1 {
            rng.below(to)
        } else {
            (to + 1 + rng.below(PLACES - 1)) % PLACES
        };
        let lock = if rng.chance(0.4) {
            format!("\"{}\"", rng.below(PLACES))
        } else {
            String::new()
        };
        let by = rng.pick(&["Exit", "Exit", "Portal"]).unwrap();
        let one_way = rng.chance(0.3);
        links += &format!(
            r#"(from: "{from}", to: "{to}", by: {by}, keys: [{lock}], one_way: {one_way}),"#
        );
    }
    let goal_key = rng.below(PLACES);
    super::world(
        &format!(r#"places: [{places}], links: [{links}], goal_key: "{goal_key}""#),
        "",
    )
}
