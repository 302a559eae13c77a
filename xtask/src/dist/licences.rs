//! The licences of all that Deckle's programs contain: PDFium, fonts, crates and npm packages.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;
use walkdir::WalkDir;
use xshell::{Shell, cmd};

use crate::project::{NPM, Project, announce};

/// Deep enough for the C libraries that `-sys` crates carry.
const SEARCH_DEPTH: usize = 3;

/// The packages whose build scripts take files from other packages, and save their licences.
const EMBEDDING: [(&str, &str); 3] = [
    ("deckle-pdfium", "PDFium and the libraries in it"),
    ("deckle-fonts", "Fonts"),
    ("deckle-pptx", "Preset shapes"),
];

struct Component {
    /// Its name, version and declared licence.
    title: String,
    folder: PathBuf,
}

impl Component {
    /// Cargo and npm happen to use the same field names.
    fn new(package: &Value, folder: &Path) -> Self {
        let [name, version, licence] =
            ["name", "version", "license"].map(|field| package[field].as_str().unwrap_or("?"));
        Self { title: format!("{name} {version} ({licence})"), folder: folder.to_owned() }
    }
}

pub fn collect(project: &Project) -> Result<String> {
    let sh = &project.sh;
    announce("Collecting third-party licences");
    // The build is already done, so this only lists what went into it.
    let messages = cmd!(sh, "cargo build --quiet --release --package deckle --message-format=json")
        .read()?
        .lines()
        .map(serde_json::from_str)
        .collect::<Result<Vec<Value>, _>>()?;

    let mut notices = String::from("Deckle contains, or is built with, the following software.\n");
    for (package, heading) in EMBEDDING {
        write_section(&mut notices, heading, &saved_licences(sh, &messages, package)?)?;
    }

    // Hundreds of crates share a few texts, so each text is given once.
    let mut users: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for component in crates(sh, &messages)?.into_iter().chain(npm_packages(sh)?) {
        for text in licence_texts(&component.folder)? {
            users.entry(text).or_default().insert(component.title.clone());
        }
    }
    for (text, titles) in users {
        write_section(&mut notices, &Vec::from_iter(titles).join("\n"), &text)?;
    }
    Ok(notices)
}

fn write_section(notices: &mut String, heading: &str, text: &str) -> Result<()> {
    let rule = "=".repeat(80);
    Ok(writeln!(notices, "\n{rule}\n{heading}\n{rule}\n\n{text}")?)
}

fn saved_licences(sh: &Shell, messages: &[Value], package: &str) -> Result<String> {
    let out_dir = messages
        .iter()
        .filter(|message| message["package_id"].to_string().contains(&format!("#{package}@")))
        .find_map(|message| message["out_dir"].as_str())
        .with_context(|| format!("{package} was not part of the build"))?;
    Ok(sh.read_file(Path::new(out_dir).join("licences.txt"))?)
}

fn crates(sh: &Shell, messages: &[Value]) -> Result<Vec<Component>> {
    let metadata = cmd!(sh, "cargo metadata --format-version=1 --filter-platform=host-tuple");
    let metadata: Value = serde_json::from_str(&metadata.read()?)?;
    let packages = metadata["packages"].as_array().context("cargo listed no packages")?;
    packages
        .iter()
        .filter(|package| !package["source"].is_null())
        .filter(|package| messages.iter().any(|message| message["package_id"] == package["id"]))
        .map(|package| {
            let folder =
                package["manifest_path"].as_str().and_then(|path| Path::new(path).parent());
            Ok(Component::new(package, folder.context("a crate has no manifest")?))
        })
        .collect()
}

/// Svelte is a development dependency, but its runtime is compiled into the interface.
fn npm_packages(sh: &Shell) -> Result<Vec<Component>> {
    let selector = ":root .prod, #svelte, #clsx, #esm-env";
    let found = cmd!(sh, "{NPM} --prefix ui query {selector}").read()?;
    serde_json::from_str::<Vec<Value>>(&found)?
        .iter()
        .map(|package| {
            let folder = package["path"].as_str().context("an npm package has no path")?;
            Ok(Component::new(package, folder.as_ref()))
        })
        .collect()
}

fn licence_texts(folder: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in WalkDir::new(folder).max_depth(SEARCH_DEPTH) {
        let entry = entry?;
        if entry.file_type().is_file() && is_licence(&entry.file_name().to_string_lossy()) {
            texts.push(String::from_utf8_lossy(&fs::read(entry.path())?).trim().to_owned());
        }
    }
    if texts.is_empty() {
        texts.push("These packages name their licence, as shown, but include no copy.".to_owned());
    }
    Ok(texts)
}

fn is_licence(file_name: &str) -> bool {
    const STARTS: [&str; 7] =
        ["licen", "unlicense", "copying", "copyright", "notice", "patents", "readme.ijg"];
    const CODE: [&str; 5] = [".rs", ".js", ".mjs", ".ts", ".map"];
    let name = file_name.to_lowercase();
    STARTS.iter().any(|start| name.starts_with(start))
        && !CODE.iter().any(|end| name.ends_with(end))
}
