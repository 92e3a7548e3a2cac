//! `undercroft check`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::Output;
use super::args::open_project;
use crate::check::{CheckScope, Problem, Report, Severity};
use crate::error::{Result, fail};
use crate::formats::map::to_json;
use crate::project::{Opened, Project, check_assets, files};

#[derive(clap::Args)]
pub struct Args {
    /// Files or folders to check; with none, the whole project
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, project: Option<&Path>, out: &mut Output) -> Result<()> {
    let mut report = Report::default();
    let (projects, others): (Vec<&PathBuf>, Vec<&PathBuf>) =
        args.paths.iter().partition(|path| Project::is_one(path));
    if args.paths.is_empty() {
        report.merge(open_project(project, None)?.check());
    }
    for root in projects {
        report.merge(Project::open(root)?.check());
    }
    if let Some(first) = others.first() {
        report.merge(check_files(
            &others,
            &open_project(project, Some(&first.join("any")))?,
        ));
    }
    print(&report, args.json, out)?;
    match report.count(Severity::Error) {
        0 => Ok(()),
        _ => fail!("the check failed"),
    }
}

fn check_files(paths: &[&PathBuf], project: &Project) -> Report {
    let (mut report, mut errors, mut members) = (Report::default(), Vec::new(), Vec::new());
    let mut files = Vec::new();
    for &path in paths {
        let before = files.len();
        let is_ron = |file: &PathBuf| files::extension(file) == "ron";
        files.extend(if path.is_dir() {
            files::walk(path, &mut errors)
                .into_iter()
                .filter(is_ron)
                .collect()
        } else {
            vec![path.clone()]
        });
        if files.len() == before {
            errors.push(
                crate::Error::new("there is no .ron file in this folder to check").in_file(path),
            );
        }
    }
    for file in files {
        match Opened::read(&file, &project.library) {
            Ok(Opened::Asset(id, _)) if project.stores_at(&id, &file) => members.push(id),
            Ok(Opened::Asset(id, asset)) => {
                let mut host = project.clone();
                host.adopt(&id, asset, &file);
                report.merge(check_assets(&host.library, &[id], CheckScope::Alone));
            }
            Ok(Opened::Map(_)) => {}
            Ok(Opened::World(world_map)) => errors.extend(
                world_map
                    .graph
                    .flaws()
                    .into_iter()
                    .map(|flaw| crate::Error::new(flaw.message).in_file(&file)),
            ),
            Ok(Opened::Recording(recording)) => {
                errors.extend(recording.replay().err().map(|drift| drift.in_file(&file)))
            }
            Err(error) => errors.push(error),
        }
    }
    report.merge(check_assets(&project.library, &members, CheckScope::Pools));
    report.merge(Report {
        pools: Vec::new(),
        problems: errors.iter().map(Problem::unreadable).collect(),
    });
    report
}

fn print(report: &Report, as_json: bool, out: &mut Output) -> Result<()> {
    if as_json {
        let entry = |Problem { file, fault, .. }: &Problem| json!({"severity": fault.rule.severity(), "rule": fault.rule, "file": file.display().to_string(), "at": fault.at(), "message": fault.message});
        out.text(to_json(
            &json!({"pools": report.pools, "problems": report.problems.iter().map(entry).collect::<Vec<_>>()}),
        )?);
        return Ok(());
    }
    for Problem { file, fault, .. } in &report.problems {
        let word = |value: serde_json::Value| value.as_str().unwrap_or_default().to_owned();
        out.line(format_args!(
            "{}: {}: {fault} [{}]",
            word(json!(fault.rule.severity())),
            file.display(),
            word(json!(fault.rule))
        ));
    }
    report.pools.iter().for_each(|pool| out.line(pool));
    out.line(report.tally());
    Ok(())
}
