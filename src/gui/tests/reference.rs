//! The reference pages of the manual, which are written from the declarations.

use std::collections::BTreeSet;
use std::fmt::{Display, Write as _};

use crate::content::field::{Choice, Field, Reflect, Shape, leaves};
use crate::content::{Asset, Kind, Reference};
use crate::gui::command::Scope;
use crate::gui::dialogs::{GESTURES, shortcut_rows};
use crate::testing::assert_current;

const GENERATED_NOTE: &str =
    "`UPDATE=1 cargo test` writes this page from the declarations in the source.";

#[test]
fn the_page_of_keys_is_current() {
    let mut page = format!(
        "# Keys\n\nCtrl is Cmd on macOS. F1 shows these lists in the editor. {GENERATED_NOTE}\n"
    );
    let scopes = [
        Scope::Anywhere,
        Scope::Editing,
        Scope::Painting,
        Scope::Playing,
    ];
    for scope in scopes {
        write_inputs(
            &mut page,
            &format!("{scope:?}"),
            shortcut_rows(scope, false),
        );
    }
    write_inputs(&mut page, "Pointer", GESTURES);
    assert_current("docs/keys.md", &page);
}

/// A section with a table of inputs and their effects.
fn write_inputs<S: Display>(
    page: &mut String,
    title: &str,
    rows: impl IntoIterator<Item = (S, S)>,
) {
    writeln!(page, "\n## {title}\n\n| Input | Does |\n| --- | --- |").unwrap();
    for (input, effect) in rows {
        writeln!(page, "| {input} | {effect} |").unwrap();
    }
}

/// The page of parameters, as far as it is written.
#[derive(Default)]
struct Page {
    text: String,
    /// The help texts of each record and choice so far. One that is used in several places is
    /// described at the first.
    described: BTreeSet<Vec<&'static str>>,
}

impl Page {
    /// Describes every record and choice that a value can hold.
    fn describe(&mut self, path: &str, value: &mut dyn Reflect) {
        let defaults = leaves(value);
        match value.shape() {
            Shape::Record(fields) => {
                let help = fields.iter().map(|(field, _)| field.help).collect();
                if !self.described.insert(help) {
                    return;
                }
                self.begin_table(path, &["Field", "Default", "Range", "Meaning"]);
                for (field, _) in &fields {
                    let default = defaults.iter().find(|leaf| leaf.key == field.key);
                    self.write_field(field, default.map_or("", |leaf| &leaf.value));
                }
                for (field, value) in fields {
                    self.describe(&format!("{path}.{}", field.key), value);
                }
            }
            Shape::Choice(choice) => self.describe_choice(path, choice),
            Shape::List(list) => self.describe(path, &mut *list.sample()),
            Shape::Optional(optional) => self.describe(path, &mut *optional.sample()),
            _ => {}
        }
    }

    fn describe_choice(&mut self, path: &str, choice: &mut dyn Choice) {
        let variants = choice.variants();
        let help = variants.iter().map(|variant| variant.help).collect();
        if !self.described.insert(help) {
            return;
        }
        self.begin_table(path, &["Choice", "Meaning"]);
        for variant in variants {
            writeln!(self.text, "| `{}` | {} |", variant.name, variant.help).unwrap();
        }
        for (index, variant) in variants.iter().enumerate() {
            choice.choose(index);
            if let Some(payload) = choice.payload() {
                self.describe(variant.name, payload);
            }
        }
    }

    fn begin_table(&mut self, title: &str, columns: &[&str]) {
        let names = columns.join(" | ");
        let rule = " --- |".repeat(columns.len());
        writeln!(self.text, "\n### {title}\n\n| {names} |\n|{rule}").unwrap();
    }

    fn write_field(&mut self, field: &Field, default: &str) {
        let range = match field.span() {
            Some(span) => format!("{} to {} {}", span.least, span.most, span.unit),
            None => String::new(),
        };
        let range = range.trim_end();
        writeln!(
            self.text,
            "| `{}` | {default} | {range} | {} |",
            field.key, field.help
        )
        .unwrap();
    }
}

#[test]
fn the_page_of_parameters_is_current() {
    let text = format!(
        "# Parameters\n\nEvery field of every kind of file, by its name in RON. `undercroft list PRESET` gives the keys \
         that `--set` takes.\nA part that several kinds share is listed once. {GENERATED_NOTE}\n"
    );
    let mut page = Page {
        text,
        ..Page::default()
    };
    for &kind in Kind::ALL {
        writeln!(page.text, "\n## {} files", kind.tag()).unwrap();
        page.describe(kind.tag(), Asset::new(kind).fields());
        if kind == Kind::Prefab {
            page.describe("Prefab.refs", &mut Reference::default());
        }
    }
    assert_current("docs/parameters.md", &page.text);
}
