//! `undercroft check`: checks files or whole projects, and prints their problems.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::{Value, json};

use super::args::open_project;
use super::output::{Output, note};
use crate::check::{CheckScope, Problem, Report, Severity};
use crate::content::Preset;
use crate::content::field::numbered;
use crate::error::{Error, Result, fail};
use crate::formats::json;
use crate::project::{Opened, Project, check_assets, files, save_recording};

#[derive(clap::Args)]
pub struct Args {
    /// Files or folders to check; with none, the whole project
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Save a recording of each soft lock in this folder, to replay or to watch in the editor
    #[arg(long, value_name = "FOLDER")]
    runs: Option<PathBuf>,
}

pub fn run(args: &Args, project: Option<&Path>, out: &mut Output) -> Result<()> {
    let mut report = Report::default();
    let mut others = Vec::new();
    if args.paths.is_empty() {
        report.merge(open_project(project, None)?.check());
    }
    for path in &args.paths {
        match Project::named_by(path) {
            Some(root) => report.merge(Project::open(root)?.check()),
            None => others.push(path),
        }
    }
    if let Some(first) = others.first() {
        // The project is sought from a file's folder upwards, and `first` may be a folder itself.
        let project = open_project(project, Some(&first.join("any")))?;
        report.merge(check_files(&others, &project));
    }
    if let Some(folder) = &args.runs {
        save_runs(&report, folder)?;
    }
    if args.json {
        out.text(json::write(&report_json(&report))?);
    } else {
        print_report(&report, out);
    }
    if report.count(Severity::Error) > 0 {
        fail!("the check failed");
    }
    Ok(())
}

/// Each is named after its file, and numbered if that has several.
fn save_runs(report: &Report, folder: &Path) -> Result<()> {
    let mut counts = BTreeMap::new();
    for Problem { file, fault, .. } in &report.problems {
        if let Some(run) = &fault.run {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            let path = folder.join(numbered(format!("{stem}-soft-lock"), &mut counts) + ".json");
            files::make_room_for(&path)?;
            save_recording(&run.play()?, &path)?;
            note(format_args!("Wrote {}", path.display()));
        }
    }
    Ok(())
}

fn check_files(paths: &[&PathBuf], project: &Project) -> Report {
    let mut report = Report::default();
    let mut errors = Vec::new();
    let mut project_assets = Vec::new();
    for file in list_files(paths, &mut errors) {
        let sheets = project.sheets_of(&file);
        if !sheets.is_empty() {
            project_assets.extend(sheets);
            continue;
        }
        match Opened::read(&file, &project.library) {
            Ok(Opened::Asset(id, _)) if project.stores_at(&id, &file) => project_assets.push(id),
            Ok(Opened::Asset(id, asset)) => {
                let mut host = project.clone();
                host.adopt(&id, asset, &file);
                report.merge(check_assets(&host.library, &[id], CheckScope::Alone));
            }
            Ok(Opened::Map(_)) => {}
            Ok(Opened::World(world_map)) => {
                // An export does not name its party, so that is the one of the preset that made it.
                let preset = project
                    .library
                    .find::<Preset>(&world_map.preset)
                    .cloned()
                    .unwrap_or_default();
                for flaw in world_map.flaws(&preset.party, &project.library) {
                    errors.push(Error::new(flaw.message).in_file(&file));
                }
            }
            Ok(Opened::Recording(recording)) => {
                if let Err(error) = recording.replay() {
                    errors.push(error.in_file(&file));
                }
            }
            Err(error) => errors.push(error),
        }
    }
    report.merge(check_assets(
        &project.library,
        &project_assets,
        CheckScope::Pools,
    ));
    report.merge(Report {
        pools: Vec::new(),
        problems: errors.iter().map(Problem::unreadable).collect(),
    });
    report
}

/// The paths, with each folder replaced by the `.ron` files under it.
fn list_files(paths: &[&PathBuf], errors: &mut Vec<Error>) -> Vec<PathBuf> {
    let mut listed = Vec::new();
    for &path in paths {
        if !path.is_dir() {
            listed.push(path.clone());
            continue;
        }
        let mut found = files::walk(path, errors);
        found.retain(|file| files::extension(file) == "ron");
        if found.is_empty() {
            errors.push(Error::new("there is no .ron file in this folder to check").in_file(path));
        }
        listed.extend(found);
    }
    listed
}

fn report_json(report: &Report) -> Value {
    let problems: Vec<Value> = report.problems.iter().map(problem_json).collect();
    json!({"pools": report.pools, "problems": problems})
}

fn problem_json(Problem { file, fault, .. }: &Problem) -> Value {
    let mut problem = json!({
        "severity": fault.rule.severity(),
        "rule": fault.rule,
        "file": file.display().to_string(),
        "at": fault.at(),
        "message": fault.message,
    });
    if let Some(seed) = fault.example.as_ref().and_then(|example| example.seed) {
        problem["seed"] = json!(seed.to_string());
    }
    if let Some(Ok(run)) = fault.run.as_ref().map(|run| run.play()) {
        problem["actions"] = run
            .past()
            .iter()
            .map(|played| played.action.to_string())
            .collect();
    }
    problem
}

fn print_report(report: &Report, out: &mut Output) {
    for Problem { file, fault, .. } in &report.problems {
        let severity = json_name(&fault.rule.severity());
        let rule = json_name(&fault.rule);
        out.line(format_args!(
            "{severity}: {}: {fault} [{rule}]",
            file.display()
        ));
    }
    for pool in &report.pools {
        out.line(pool);
    }
    out.line(report.tally());
}

/// What a variant is called in JSON, so that both forms of the report use the same word.
fn json_name(variant: &impl Serialize) -> String {
    json!(variant).as_str().unwrap_or_default().to_owned()
}
