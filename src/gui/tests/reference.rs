//! The reference pages of the manual, which are written from the declarations.

use std::collections::BTreeSet;
use std::fmt::Write as _;

use crate::content::field::{Reflect, Shape, leaves};
use crate::content::{Asset, Kind, Reference};
use crate::gui::command::Scope;
use crate::gui::dialogs::{GESTURES, shortcut_rows};
use crate::testing::assert_current;

const WRITTEN: &str = "`UPDATE=1 cargo test` writes this page from the declarations in the source.";

#[test]
fn the_page_of_keys_is_current() {
    let mut page =
        format!("# Keys\n\nCtrl is Cmd on macOS. F1 shows these lists in the editor. {WRITTEN}\n");
    let scopes = [
        Scope::Anywhere,
        Scope::Editing,
        Scope::Painting,
        Scope::Playing,
    ];
    let gestures = GESTURES
        .map(|(gesture, effect)| (gesture.to_owned(), effect.to_owned()))
        .to_vec();
    let keys = scopes.map(|scope| (format!("{scope:?}"), shortcut_rows(scope, false)));
    for (title, rows) in keys.into_iter().chain([("Pointer".to_owned(), gestures)]) {
        writeln!(page, "\n## {title}\n\n| Input | Does |\n| --- | --- |").unwrap();
        rows.iter()
            .for_each(|(input, effect)| writeln!(page, "| {input} | {effect} |").unwrap());
    }
    assert_current("docs/keys.md", &page);
}

#[derive(Default)]
struct Page {
    text: String,
    /// A record that is used in several places is described at the first.
    described: BTreeSet<Vec<&'static str>>,
}

impl Page {
    /// Describes every record and choice that a value can hold.
    fn describe(&mut self, path: &str, value: &mut dyn Reflect) {
        let defaults = leaves(value);
        match value.shape() {
            Shape::Record(fields)
                if self
                    .described
                    .insert(fields.iter().map(|(field, _)| field.help).collect()) =>
            {
                writeln!(self.text, "\n### {path}\n\n| Field | Default | Range | Meaning |\n| --- | --- | --- | --- |")
                    .unwrap();
                for (field, _) in &fields {
                    let default = defaults
                        .iter()
                        .find(|leaf| leaf.key == field.key)
                        .map_or("", |leaf| &leaf.value);
                    let range = field
                        .span()
                        .map(|span| format!("{} to {} {}", span.least, span.most, span.unit));
                    let range = range.unwrap_or_default();
                    writeln!(
                        self.text,
                        "| `{}` | {default} | {} | {} |",
                        field.key,
                        range.trim_end(),
                        field.help
                    )
                    .unwrap();
                }
                fields.into_iter().for_each(|(field, value)| {
                    self.describe(&format!("{path}.{}", field.key), value)
                });
            }
            Shape::Choice(choice)
                if self
                    .described
                    .insert(choice.variants().iter().map(|it| it.help).collect()) =>
            {
                writeln!(
                    self.text,
                    "\n### {path}\n\n| Choice | Meaning |\n| --- | --- |"
                )
                .unwrap();
                choice
                    .variants()
                    .iter()
                    .for_each(|it| writeln!(self.text, "| `{}` | {} |", it.name, it.help).unwrap());
                for (index, variant) in choice.variants().iter().enumerate() {
                    choice.choose(index);
                    choice
                        .payload()
                        .into_iter()
                        .for_each(|payload| self.describe(variant.name, payload));
                }
            }
            Shape::List(list) => self.describe(path, &mut *list.sample()),
            Shape::Optional(optional) => self.describe(path, &mut *optional.sample()),
            _ => {}
        }
    }
}

#[test]
fn the_page_of_parameters_is_current() {
    let text = format!(
        "# Parameters\n\nEvery field of every kind of file, by its name in RON. `undercroft list PRESET` gives the keys \
         that `--set` takes.\nA part that several kinds share is listed once. {WRITTEN}\n"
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
