//! Every command, with its label and its keys. Menus, the palette and help all come from here.

use egui::{Event, Key, KeyboardShortcut, Modifiers};

use crate::content::LayerId;
use crate::edit::Tool;
use crate::grid::Direction;

/// When a command can be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Anywhere,
    /// Any time but play.
    Editing,
    /// While a prefab is open.
    Painting,
    Playing,
}

impl Scope {
    /// Whether a command of this scope works in a mode: editing, painting or playing.
    pub fn covers(self, mode: Self) -> bool {
        self == Self::Anywhere || self == mode || (self, mode) == (Self::Editing, Self::Painting)
    }
}

const NONE: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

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
        }

        impl Command {
            pub fn all() -> impl Iterator<Item = Self> {
                [$($(Self::$name,)*)*].into_iter()
                    .chain(Tool::ALL.map(Self::Tool))
                    .chain(LayerId::ALL.map(Self::Layer))
                    .chain(Direction::SIDES.map(Self::Nudge))
                    .chain(Direction::ALL.map(Self::Walk))
                    .chain(Direction::ALL.map(Self::Run))
            }

            pub fn scope(self) -> Scope {
                match self {
                    $($(Self::$name)|* => Scope::$scope,)*
                    Self::Tool(_) | Self::Layer(_) | Self::Nudge(_) => Scope::Painting,
                    Self::Walk(_) | Self::Run(_) => Scope::Playing,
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
                }
            }

            /// The usual one first.
            pub fn shortcuts(self) -> Vec<KeyboardShortcut> {
                let with = |modifiers, keys: &[Key]| keys.iter().map(|&key| KeyboardShortcut::new(modifiers, key)).collect();
                match self {
                    $($(Self::$name => vec![$(KeyboardShortcut::new($modifiers, Key::$key)),*],)*)*
                    Self::Tool(tool) => with(if tool == Tool::Ellipse { SHIFT } else { NONE }, &[tool_key(tool)]),
                    Self::Layer(layer) => with(NONE, &[[Key::Num1, Key::Num2, Key::Num3][layer as usize]]),
                    Self::Nudge(direction) => with(NONE, &movement_keys(direction)[..1]),
                    Self::Walk(direction) => with(NONE, &movement_keys(direction)),
                    Self::Run(direction) => with(SHIFT, &movement_keys(direction)),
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
        Quit "Quit", CTRL Q;
    }
    Editing {
        New "New…", CTRL N;
        Open "Open a file…", CTRL O;
        OpenProject "Open a project…", CTRL_SHIFT O;
        NewProject "New project…";
        Save "Save", CTRL S;
        SaveAs "Save as…", CTRL_SHIFT S;
        SaveAll "Save all";
        Import "Import…", CTRL I;
        Export "Export…", CTRL E;
        Close "Close tab", CTRL W;
        NextTab "Next tab", CTRL PageDown;
        PreviousTab "Previous tab", CTRL PageUp;
        Duplicate "Duplicate…";
        Rename "Rename…", NONE F2;
        Delete "Delete…";
        OpenAsLevel "Open this map as a Level";
        UseSheet "Use your own tile sheet…";
        ExportSheet "Export a tile sheet to paint over…";
        Undo "Undo", CTRL Z;
        Redo "Redo", CTRL_SHIFT Z, CTRL Y;
        Undelete "Undo the last deletion";
        RandomSeed "Random seed", NONE N;
        PreviousSeed "Previous seed", NONE OpenBracket;
        NextSeed "Next seed", NONE CloseBracket;
        Fit "Fit the map", NONE Home;
        Play "Play", NONE F5;
        PlayHere "Play from the pointer", SHIFT F5;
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
        Resize "Resize…";
    }
    Playing {
        Stop "Back to editing", NONE Escape;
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
        Confirm "Confirm the target", NONE Enter;
    }
}

fn compass(direction: Direction) -> &'static str {
    [
        "north",
        "north-east",
        "east",
        "south-east",
        "south",
        "south-west",
        "west",
        "north-west",
    ][direction as usize]
}

/// The arrows and the keys around them, the number pad, and vi's.
fn movement_keys(direction: Direction) -> [Key; 3] {
    use Key::*;
    [
        [ArrowUp, Num8, K],
        [PageUp, Num9, U],
        [ArrowRight, Num6, L],
        [PageDown, Num3, N],
        [ArrowDown, Num2, J],
        [End, Num1, B],
        [ArrowLeft, Num4, H],
        [Home, Num7, Y],
    ][direction as usize]
}

fn tool_key(tool: Tool) -> Key {
    match tool {
        Tool::Brush => Key::B,
        Tool::Erase => Key::E,
        Tool::Fill => Key::F,
        Tool::Line => Key::L,
        Tool::Rectangle | Tool::Ellipse => Key::P,
        Tool::Scatter => Key::S,
        Tool::Replace => Key::A,
        Tool::Select => Key::R,
        Tool::Wand => Key::W,
        Tool::Pick => Key::I,
    }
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
                | Self::Play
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

pub fn key_text(shortcut: &KeyboardShortcut, is_mac: bool) -> String {
    let text = shortcut.format(&egui::ModifierNames::NAMES, is_mac);
    text.replace("OpenBracket", "[")
        .replace("CloseBracket", "]")
        .replace("Period", ".")
        .replace("Escape", "Esc")
}
