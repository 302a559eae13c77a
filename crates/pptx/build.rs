//! Finds Ecma's definitions of the preset shapes in the source of oxml-drawing.
//!
//! That crate offers them only through its own evaluator, which drops each path's fill and stroke
//! and takes the angles of elliptical arcs wrongly.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let options = ["--locked", "--no-default-features", "--filter-platform", &env::var("TARGET")?];
    let metadata =
        cargo_metadata::MetadataCommand::new().other_options(options.map(String::from)).exec()?;
    let package = metadata.packages.iter().find(|package| package.name == "oxml-drawing");
    let manifest = &package.ok_or("oxml-drawing is not a dependency")?.manifest_path;
    let definitions = manifest.with_file_name("src").join("preset_shape_data.rs");
    println!("cargo::rustc-env=PRESET_SHAPES={definitions}");

    // Ecma's licence is the comment at the top of that file.
    let source = fs::read_to_string(definitions)?;
    let notice: Vec<_> = source.lines().map_while(|line| line.strip_prefix("//")).collect();
    fs::write(Path::new(&env::var("OUT_DIR")?).join("licences.txt"), notice.join("\n"))?;
    Ok(())
}
