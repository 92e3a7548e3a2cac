//! The shape of the source: no modules import one another in a circle.
//!
//! Modules are compared with their siblings, each with all that lies under it, and re-exports are followed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::Visit;

/// A module or an item, as the parts of its path.
type Name = Vec<String>;
/// Which siblings each module imports from.
type Imports = BTreeMap<Name, BTreeSet<Name>>;

#[derive(Default)]
struct Module {
    text: String,
    /// The paths of its `use` lines. A glob ends in `*`.
    uses: Vec<Name>,
    /// The paths from `crate` or `super` in its code.
    inline_paths: Vec<Name>,
}

impl Module {
    fn parse(text: &str) -> Self {
        let mut module = Self {
            text: text.to_owned(),
            ..Self::default()
        };
        module.visit_file(&syn::parse_file(text).unwrap());
        module
    }

    fn add_use(&mut self, mut prefix: Name, tree: &syn::UseTree) {
        let last = match tree {
            syn::UseTree::Path(path) => {
                prefix.push(path.ident.to_string());
                return self.add_use(prefix, &path.tree);
            }
            syn::UseTree::Group(group) => {
                for item in &group.items {
                    self.add_use(prefix.clone(), item);
                }
                return;
            }
            syn::UseTree::Name(name) => name.ident.to_string(),
            syn::UseTree::Rename(rename) => rename.ident.to_string(),
            syn::UseTree::Glob(_) => "*".to_owned(),
        };
        prefix.push(last);
        self.uses.push(prefix);
    }

    /// How often a word stands in the code, comments and labels apart.
    fn mentions(&self, word: &str) -> usize {
        let lines = self
            .text
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"));
        let code = lines.flat_map(|line| line.split('"').step_by(2));
        code.flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '('))
            .filter(|&found| found == word)
            .count()
    }

    /// Assets name one another in their files, both ways. A `Ref<T>` is such a name, and uses nothing of `T`.
    fn only_names(&self, item: &str) -> bool {
        let references = self.text.matches(&format!("Ref<{item}>")).count();
        references > 0 && self.mentions(item) == references + 1
    }

    fn defines(&self, item: &str) -> bool {
        let words: Vec<&str> = self
            .text
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .collect();
        let keywords = ["struct", "enum", "trait", "type", "fn", "const"];
        words
            .array_windows()
            .any(|[keyword, name]| *name == item && keywords.contains(keyword))
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(Name::new(), &item.tree);
    }

    /// A module that is written inline is tests, or a helper with paths of its own.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let parts: Name = path
            .segments
            .iter()
            .map(|part| part.ident.to_string())
            .collect();
        if matches!(parts[0].as_str(), "crate" | "super") {
            self.inline_paths.push(parts);
        }
        syn::visit::visit_path(self, path);
    }
}

struct Crate(BTreeMap<Name, Module>);

impl Crate {
    fn read(&mut self, folder: &Path, name: &[String]) {
        for entry in folder.read_dir().unwrap() {
            let path = entry.unwrap().path();
            let stem = path.file_stem().unwrap().to_str().unwrap();
            let child = match stem {
                "tests" | "testing" | "main" => continue,
                "lib" | "mod" => name.to_vec(),
                _ => [name, &[stem.to_owned()]].concat(),
            };
            if path.is_dir() {
                self.read(&path, &child);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                self.0
                    .insert(child, Module::parse(&fs::read_to_string(&path).unwrap()));
            }
        }
    }

    /// The module that defines what a path leads to. None for another crate's.
    fn resolve(&self, from: &[String], path: &[String]) -> Option<Name> {
        let mut module = from.to_vec();
        for (index, part) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(part)].concat();
            match part.as_str() {
                "crate" => module.clear(),
                "super" => module.truncate(module.len() - 1),
                "self" | "*" => {}
                _ if self.0.contains_key(&child) => module = child,
                _ if index == 0 => return None,
                item => return self.home_of(&module, item),
            }
        }
        Some(module)
    }

    fn home_of(&self, module: &[String], item: &str) -> Option<Name> {
        let uses = &self.0[module].uses;
        if let Some(export) = uses
            .iter()
            .find(|path| path.len() > 1 && path.last().unwrap() == item)
        {
            return self.resolve(module, export);
        }
        let globs = uses.iter().filter(|path| path.last().unwrap() == "*");
        let mut sources = globs.filter_map(|glob| self.resolve(module, glob));
        Some(
            sources
                .find(|source| self.0[source].defines(item))
                .unwrap_or(module.to_vec()),
        )
    }

    fn imports(&self) -> Imports {
        let mut imports = Imports::new();
        for (name, module) in &self.0 {
            for path in module.uses.iter().chain(&module.inline_paths) {
                let Some(target) = self.resolve(name, path) else {
                    continue;
                };
                let shared = name.iter().zip(&target).take_while(|(a, b)| a == b).count();
                if shared < name.len().min(target.len()) && !module.only_names(path.last().unwrap())
                {
                    imports
                        .entry(name[..=shared].to_vec())
                        .or_default()
                        .insert(target[..=shared].to_vec());
                }
            }
        }
        imports
    }

    /// The modules that lead back to themselves.
    fn in_cycles(&self) -> Vec<String> {
        let imports = self.imports();
        let mut found = Vec::new();
        for start in imports.keys() {
            let mut reached = BTreeSet::new();
            let mut waiting = vec![start];
            while let Some(module) = waiting.pop() {
                let next = imports.get(module).into_iter().flatten();
                waiting.extend(next.filter(|&next| reached.insert(next)));
            }
            if reached.contains(start) {
                found.push(start.join("::"));
            }
        }
        found
    }
}

#[test]
fn no_modules_import_one_another_in_a_circle() {
    let mut source = Crate(BTreeMap::new());
    source.read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
    assert_eq!(source.in_cycles(), [""; 0]);

    // So that the search is known to work: one import from the top layer, through a re-export, closes a circle.
    let limits = Module::parse("use crate::Project;");
    source.0.insert(vec!["limits".to_owned()], limits);
    assert!(source.in_cycles().contains(&"project".to_owned()));
}
