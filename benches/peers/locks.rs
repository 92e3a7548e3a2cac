//! Two sound Levels of 64×64 with 12 locks each.

use std::collections::BTreeMap;

const SIDE: usize = 64;

/// A wall that has a script character is a door.
fn level(
    is_wall: impl Fn(usize, usize) -> bool,
    script: &BTreeMap<(usize, usize), char>,
    refs: &str,
) -> String {
    let rows = |cell: &dyn Fn(usize, usize) -> char| -> Vec<String> {
        (0..SIDE)
            .map(|y| (0..SIDE).map(|x| cell(x, y)).collect())
            .collect()
    };
    let terrain = rows(
        &|x, y| match (is_wall(x, y), script.contains_key(&(x, y))) {
            (true, true) => '+',
            (true, false) => '#',
            (false, _) => '.',
        },
    );
    let script = rows(&|x, y| script.get(&(x, y)).copied().unwrap_or(' '));
    format!(
        r#"Prefab(version: 1, role: Level, terrain: {terrain:?}, script: {script:?}, refs: {{
            's': (place: [(what: Start)]), 'e': (place: [(what: Exit)]),
            'k': (place: [(what: Key("small"))]), 'd': (lock: (key: "small", uses_up: true)), {refs}}})"#
    )
}

/// Sixteen rooms in a winding line. Six locks keep their keys and six spend them, a lever works
/// one door, and two one-way doors lead back.
pub fn mission() -> String {
    let is_wall = |x: usize, y: usize| [x, y].iter().any(|&at| at % 16 == 0 || at == SIDE - 1);
    let middle = |room: usize| {
        let (column, row) = (room % 4, room / 4);
        (
            8 + 16 * if row % 2 == 0 { column } else { 3 - column },
            8 + 16 * row,
        )
    };
    let mut script = BTreeMap::from([
        ((4, 4), 's'),
        (middle(15), 'e'),
        ((8, 16), 'o'),
        ((56, 32), 'o'),
    ]);
    let mut refs = "'o': (one_way: North), 'w': (), 'p': (),".to_owned();
    refs +=
        "'l': (place: [(what: Lever)], triggers: [(on: Entered, effect: Toggle, target: 'w')]),";
    for room in 0..15 {
        let (here, next) = (middle(room), middle(room + 1));
        let (thing, door) = match room {
            12 => ('l', 'w'),
            13.. => ('p', 'p'),
            _ if room % 2 == 0 => ('k', 'd'),
            _ => {
                let (key, lock) = (char::from(b'A' + room as u8), char::from(b'N' + room as u8));
                refs += &format!(
                    r#"'{key}': (place: [(what: Key("{room}"))]), '{lock}': (lock: (key: "{room}")),"#
                );
                (key, lock)
            }
        };
        script.insert(here, thing);
        script.insert(((here.0 + next.0) / 2, (here.1 + next.1) / 2), door);
    }
    level(is_wall, &script, &refs)
}

/// The hardest shape: one key, and twelve cells off a hall that each take a key. Eleven give one
/// back and the last has the exit, so every set of opened cells has to be tried.
pub fn cell_block() -> String {
    let is_wall = |x: usize, y: usize| {
        let is_between_cells = x.is_multiple_of(10) && x < 60 && !(20..44).contains(&y);
        [0, SIDE - 1].contains(&x) || [0, 20, 43, SIDE - 1].contains(&y) || is_between_cells
    };
    let mut script = BTreeMap::from([((30, 32), 's'), ((34, 32), 'k')]);
    for x in (5..60).step_by(10) {
        script.extend([
            ((x, 20), 'd'),
            ((x, 10), 'k'),
            ((x, 43), 'd'),
            ((x, 53), 'k'),
        ]);
    }
    script.insert((55, 53), 'e');
    level(is_wall, &script, "")
}
