//! The small documents in `cases/`, whose right images and text are known by construction.
//!
//! Each row of `expected.json` is a [`Case`]. `CASE=pattern` runs only those whose names match.

#[path = "support/expected.rs"]
mod expected;
mod support;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::{env, fs};

use expected::Expected;
use regex_lite::Regex;
use serde::Deserialize;
use serde_json::Value;
use support::{Place, case};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: String,
    why: String,
    /// The public bug report that it follows.
    #[serde(default)]
    report: String,
    file: String,
    args: Vec<String>,
    images: Vec<Expected>,
    /// A pattern that the refusal must match.
    says: Option<String>,
    /// A warning or an error will do in place of the right images.
    #[serde(default)]
    or_named: bool,
}

#[test]
fn every_case_is_right() {
    let mut cases: Vec<Case> =
        serde_json::from_slice(&fs::read(case("expected.json")).unwrap()).unwrap();
    let wanted = Regex::new(&env::var("CASE").unwrap_or_default()).unwrap();
    cases.retain(|case| wanted.is_match(&case.name));
    assert!(!cases.is_empty());
    let describe = |case: &Case| {
        let (Case { name, why, report, .. }, faults) = (case, faults(case).join("; "));
        (!faults.is_empty()).then(|| format!("{name} ({why}) {report}: {faults}"))
    };
    let wrong: Vec<_> = cases.iter().filter_map(describe).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn faults(it: &Case) -> Vec<String> {
    let place = Place::new();
    let source = case(&it.file);
    let call = [OsStr::new("convert"), source.as_os_str(), OsStr::new("--json")];
    let run = place.run(call.into_iter().chain(it.args.iter().map(OsStr::new)));
    let wrong_status = vec![format!("exit status {:?}: {}", run.status, run.stderr)];
    if !matches!(run.status, Some(0 | 1)) {
        return wrong_status;
    }
    let outcome = &run.json()["documents"][0];
    let list = |key: &str| outcome[key].as_array().unwrap();
    let page = |item: &Value| item["page"].as_u64().unwrap() as u32;
    let named: BTreeSet<u32> = list("warnings").iter().chain(list("failures")).map(page).collect();
    if it.or_named && !(named.is_empty() && outcome["error"].is_null()) {
        return Vec::new();
    }

    let (spoilt, wanted): (Vec<_>, Vec<_>) = it.images.iter().partition(|image| image.named);
    if run.status != Some(i32::from(it.says.is_some())) && spoilt.is_empty() {
        return wrong_status;
    }
    if let Some(pattern) = &it.says {
        // The file's own name must not be what matches.
        let message = run.stderr.replace(&it.file, "");
        if !Regex::new(&format!("(?i){pattern}")).unwrap().is_match(&message) {
            return vec![format!("the message lacks /{pattern}/: {message}")];
        }
    }

    let file = |image: &Value| (page(image), place.path(image["path"].as_str().unwrap()));
    let mut made: BTreeMap<_, _> = list("images").iter().map(file).collect();
    let files = place.files("");
    if files.iter().filter(|it| !it.ends_with(".txt") && !it.ends_with(".json")).count()
        != made.len()
    {
        return vec![format!("the files made are {files:?}")];
    }
    made.retain(|&page, _| spoilt.iter().all(|image| image.page != page));
    if !made.keys().eq(wanted.iter().map(|image| &image.page)) {
        return vec![format!("the pages made are {:?}", made.keys())];
    }
    let unnamed = spoilt.iter().filter(|image| !named.contains(&image.page));
    let unnamed = unnamed.map(|image| format!("nothing is said about page {}", image.page));
    unnamed.chain(wanted.iter().flat_map(|image| image.faults(&made[&image.page]))).collect()
}
