//! Every command, with its label and its keys. Menus, the palette and help all come from here.

use egui::{Event, Key, KeyboardShortcut, Modifiers};

use super::settings::Pace;
use crate::content::LayerId;
use crate::content::field::Choice as _;
use crate::edit::Tool;
use crate::grid::Direction;

/// When a command can be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Anywhere,
    /// While a document is on show.
    Editing,
    /// While a prefab is open.
    Painting,
    Playing,
}

impl Scope {
    /// Whether a command of this scope works in a mode: editing, painting or playing.
    pub fn covers(self, mode: Self) -> bool {
        match self {
            Self::Anywhere => true,
            Self::Editing => matches!(mode, Self::Editing | Self::Painting),
            Self::Painting | Self::Playing => self == mode,
        }
    }
}

const NONE: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

/// Declares [`Command`] from lines of `Name "Label", MODIFIERS Key, ...;`, grouped by [`Scope`].
macro_rules! commands {
    ($($scope:ident { $($name:ident $label:literal $(, $modifiers:ident $key:ident)*;)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command {
            $($($name,)*)*
            Tool(Tool),
            Layer(LayerId),
            Nudge(Direction),
            Walk(Direction),
            Run(Direction),
            Pace(Pace),
        }

        impl Command {
            pub fn all() -> impl Iterator<Item = Self> {
                [$($(Self::$name,)*)*].into_iter()
                    .chain(Tool::ALL.map(Self::Tool))
                    .chain(LayerId::ALL.map(Self::Layer))
                    .chain([Self::Layer(LayerId::Decoration(0))])
                    .chain(Direction::SIDES.map(Self::Nudge))
                    .chain(Direction::ALL.map(Self::Walk))
                    .chain(Direction::ALL.map(Self::Run))
                    .chain(Pace::ALL.map(Self::Pace))
            }

            pub fn scope(self) -> Scope {
                match self {
                    $($(Self::$name)|* => Scope::$scope,)*
                    Self::Tool(_) | Self::Layer(_) | Self::Nudge(_) => Scope::Painting,
                    Self::Walk(_) | Self::Run(_) => Scope::Playing,
                    Self::Pace(_) => Scope::Anywhere,
                }
            }

            pub fn label(self) -> String {
                match self {
                    $($(Self::$name => $label.to_owned(),)*)*
                    Self::Tool(tool) => tool.label().to_owned(),
                    Self::Layer(layer) => format!("{} layer", layer.label()),
                    Self::Nudge(direction) => format!("Nudge the selection {}", compass(direction)),
                    Self::Walk(direction) => format!("Walk {}", compass(direction)),
                    Self::Run(direction) => format!("Run {}", compass(direction)),
                    Self::Pace(pace) => format!("Animation: {}", pace.variant().key()),
                }
            }

            /// The usual one first.
            pub fn shortcuts(self) -> Vec<KeyboardShortcut> {
                match self {
                    $($(Self::$name => vec![$(KeyboardShortcut::new($modifiers, Key::$key)),*],)*)*
                    Self::Tool(tool) => vec![tool_shortcut(tool)],
                    Self::Layer(layer) => with_modifiers(NONE, &[layer_key(layer)]),
                    Self::Nudge(direction) => with_modifiers(NONE, &movement_keys(direction)[..1]),
                    Self::Walk(direction) => with_modifiers(NONE, &movement_keys(direction)),
                    Self::Run(direction) => with_modifiers(SHIFT, &movement_keys(direction)),
                    Self::Pace(_) => Vec::new(),
                }
            }
        }
    };
}

commands! {
    Anywhere {
        Palette "Command palette…", CTRL_SHIFT P;
        Help "Help", NONE F1;
        ToggleGrid "Grid", CTRL G;
        ToggleAscii "ASCII style";
        ToggleLight "Light theme";
        EndRun "End the run";
        Quit "Quit", CTRL Q;
    }
    Editing {
        New "New…", CTRL N;
        Open "Open a file…", CTRL O;
        OpenProject "Open a project…", CTRL_SHIFT O;
        NewProject "New project…";
        NewBlankProject "New blank project…";
        Welcome "Recent projects…";
        HideUnused "Hide the starter's unused content…";
        ShowHidden "Show all hidden content";
        AddSheet "Add a sheet of pictures…";
        Save "Save", CTRL S;
        SaveAs "Save as…", CTRL_SHIFT S;
        SaveAll "Save all";
        Import "Import…", CTRL I;
        Export "Export…", CTRL E;
        ExportAgain "Export again", CTRL_SHIFT E;
        Pack "Pack for a game…";
        Close "Close tab", CTRL W;
        NextTab "Next tab", CTRL PageDown;
        PreviousTab "Previous tab", CTRL PageUp;
        Duplicate "Duplicate…";
        Rename "Rename…", NONE F2;
        Delete "Delete…";
        OpenAsLevel "Open this map as a Level";
        UseSheet "Use a painted-over tile sheet…";
        ExportSheet "Export a tile sheet to paint over…";
        Undo "Undo", CTRL Z;
        Redo "Redo", CTRL_SHIFT Z, CTRL Y;
        Undelete "Undo the last deletion";
        UndoRename "Undo the last change of name, glyph or field";
        RandomSeed "Random seed", NONE N;
        PreviousSeed "Previous seed", NONE OpenBracket;
        NextSeed "Next seed", NONE CloseBracket;
        Steer "Paint on the map, or select part of it", NONE T;
        Fit "Fit the map", NONE Home;
        Play "Play", NONE F5;
        PlayHere "Play from the pointer", SHIFT F5;
        Resume "Go on with the run", NONE F8;
        ShowSurvey "Survey this preset";
        ShowTune "Tune this preset";
        SiegePause "Watch or pause the siege", NONE F6;
        SiegeStep "Step the siege", NONE F7;
        ForceNext "Force the next kind of bout", NONE F3;
        CallPack "Call a pack", NONE F9;
        CallSpread "Call a spread", NONE F10;
    }
    Painting {
        Cut "Cut", CTRL X;
        Copy "Copy", CTRL C;
        Paste "Paste", CTRL V;
        SelectAll "Select all", CTRL A;
        Deselect "Drop the selection or stamp", NONE Escape;
        Clear "Erase the selection", NONE Delete, NONE Backspace;
        FlipAcross "Flip left-right", NONE X;
        FlipDown "Flip top-bottom", NONE Y;
        Rotate "Rotate clockwise", NONE Z;
        RotateBack "Rotate anticlockwise", SHIFT Z;
        KeepStamp "Keep as a stamp…";
        KeepCells "Keep the selection on every seed", NONE K;
        ReleaseCells "Release the selection", SHIFT K;
        Reroll "Reroll the selection, and keep the rest", SHIFT N;
        MoreLikeThis "More like this", NONE M;
        Resize "Resize…";
        TurnPrefab "Turn the whole prefab clockwise", CTRL R;
        TurnPrefabBack "Turn the whole prefab anticlockwise", CTRL_SHIFT R;
        FlipPrefab "Flip the whole prefab left-right";
    }
    Playing {
        Stop "Park the run", NONE Escape;
        EditBeside "Edit beside the run", NONE F8;
        FillWindow "Fill the window with the run", NONE F4;
        ToggleLog "Show the log";
        FitRun "Fit all that is known", NONE Z;
        Retrace "Replay the same actions on the edited map";
        Restart "Restart", NONE F5;
        StepBack "Step back", CTRL Z;
        StepForward "Step forward", CTRL_SHIFT Z, CTRL Y;
        SaveRecording "Save the run…", CTRL S;
        WatchBot "Watch a bot, or take over", NONE F6;
        Rest "Rest", NONE R, NONE Period, NONE Num5;
        Fight "Fight", NONE A;
        ClearMist "Clear mist", NONE C;
        Scout "Scout", NONE S;
        Fire "Shoot", NONE F;
        Throw "Throw an explosive", NONE T;
        Scan "Scan the terrain", NONE M;
        Hack "Hack or rewire", NONE I;
        Strip "Strip for parts", NONE P;
        Enter "Enter the way", NONE E;
        Leave "Leave by an item", NONE X;
        Explore "Explore", NONE O;
        GoToExit "Go to the way out", NONE G;
        Confirm "Confirm the target", NONE Enter;
    }
}

fn compass(direction: Direction) -> &'static str {
    match direction {
        Direction::North => "north",
        Direction::NorthEast => "north-east",
        Direction::East => "east",
        Direction::SouthEast => "south-east",
        Direction::South => "south",
        Direction::SouthWest => "south-west",
        Direction::West => "west",
        Direction::NorthWest => "north-west",
    }
}

fn with_modifiers(modifiers: Modifiers, keys: &[Key]) -> Vec<KeyboardShortcut> {
    keys.iter()
        .map(|&key| KeyboardShortcut::new(modifiers, key))
        .collect()
}

/// The arrows and the keys around them, the number pad, and vi's.
fn movement_keys(direction: Direction) -> [Key; 3] {
    match direction {
        Direction::North => [Key::ArrowUp, Key::Num8, Key::K],
        Direction::NorthEast => [Key::PageUp, Key::Num9, Key::U],
        Direction::East => [Key::ArrowRight, Key::Num6, Key::L],
        Direction::SouthEast => [Key::PageDown, Key::Num3, Key::N],
        Direction::South => [Key::ArrowDown, Key::Num2, Key::J],
        Direction::SouthWest => [Key::End, Key::Num1, Key::B],
        Direction::West => [Key::ArrowLeft, Key::Num4, Key::H],
        Direction::NorthWest => [Key::Home, Key::Num7, Key::Y],
    }
}

fn layer_key(layer: LayerId) -> Key {
    match layer {
        LayerId::Terrain => Key::Num1,
        LayerId::Machines => Key::Num2,
        LayerId::Script => Key::Num3,
        LayerId::Decoration(_) => Key::Num4,
    }
}

fn tool_shortcut(tool: Tool) -> KeyboardShortcut {
    let (modifiers, key) = match tool {
        Tool::Point => (NONE, Key::V),
        Tool::Brush => (NONE, Key::B),
        Tool::Erase => (NONE, Key::E),
        Tool::Fill => (NONE, Key::F),
        Tool::Line => (NONE, Key::L),
        Tool::Rectangle => (NONE, Key::P),
        Tool::Ellipse => (SHIFT, Key::P),
        Tool::Scatter => (NONE, Key::S),
        Tool::Replace => (NONE, Key::A),
        Tool::Select => (NONE, Key::R),
        Tool::Wand => (NONE, Key::W),
        Tool::Pick => (NONE, Key::I),
    };
    KeyboardShortcut::new(modifiers, key)
}

impl Command {
    /// The command that an input event asks for in a mode.
    pub fn asked_by(event: &Event, mode: Scope) -> Option<Self> {
        let command = match *event {
            // A real window sends these instead of their keys.
            Event::Copy => Self::Copy,
            Event::Cut => Self::Cut,
            Event::Key {
                key,
                modifiers,
                pressed: true,
                ..
            } => {
                let is_asked = |shortcut: &KeyboardShortcut| {
                    shortcut.logical_key == key && modifiers.matches_exact(shortcut.modifiers)
                };
                Self::all().find(|command| {
                    command.scope().covers(mode) && command.shortcuts().iter().any(is_asked)
                })?
            }
            _ => return None,
        };
        command.scope().covers(mode).then_some(command)
    }

    /// Whether its keys still work while a text field has the keyboard, which has no use for them.
    pub fn works_while_typing(self) -> bool {
        matches!(
            self,
            Self::Save
                | Self::SaveAs
                | Self::Export
                | Self::ExportAgain
                | Self::Play
                | Self::Resume
                | Self::Help
                | Self::Palette
                | Self::Quit
        )
    }

    /// Its usual key, as this platform writes it.
    pub fn key_text(self, ctx: &egui::Context) -> String {
        self.shortcuts()
            .first()
            .map(|shortcut| key_text(shortcut, ctx.os().is_mac()))
            .unwrap_or_default()
    }
}

/// A shortcut as menus and the help write it.
pub fn key_text(shortcut: &KeyboardShortcut, is_mac: bool) -> String {
    let text = shortcut.format(&egui::ModifierNames::NAMES, is_mac);
    text.replace("OpenBracket", "[")
        .replace("CloseBracket", "]")
        .replace("Period", ".")
        .replace("Escape", "Esc")
}
