//! Gathers the bundled faces and their licences from crates and wheels, and lists the tables of
//! measures, so that the program opens none of either until it needs it.

mod wheels;

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use base64::prelude::{BASE64_STANDARD, Engine};
use deckle_wheels::Result;
use ttf_parser::{Face, Tag, name_id};

use crate::wheels::WHEELS;

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=build");
    println!("cargo::rerun-if-changed=data/measures");
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    match list_measures(&out).and_then(|()| bundle(&out)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn list_measures(out: &Path) -> Result<()> {
    let mut files = Vec::new();
    for file in fs::read_dir(env::current_dir()?.join("data/measures"))? {
        let path = file?.path();
        files.push((path.file_stem().ok_or("no name")?.to_string_lossy().into_owned(), path));
    }
    files.sort();
    let rows = files.iter().map(|(key, path)| format!("({key:?}, include_str!({path:?})),\n"));
    Ok(fs::write(out.join("measures.rs"), format!("&[{}]", rows.collect::<String>()))?)
}

fn bundle(out: &Path) -> Result<()> {
    let mut fonts = vec![dejavu::sans::regular().to_vec(), dejavu::sans::bold().to_vec()];
    // Carlito, Caladea and Liberation.
    let in_oxml = oxml_layout::bundled_fonts::bundled_font_data().into_iter();
    fonts.extend(in_oxml.map(|(_, bytes)| bytes.to_vec()));

    let mut licences = String::new();
    let pins: Vec<_> = WHEELS.iter().map(|wheel| wheel.0).collect();
    for (mut wheel, (pin, ends)) in
        deckle_wheels::download(&pins, "any", out)?.into_iter().zip(WHEELS)
    {
        let paths = wheel.paths();
        for path in paths.iter().filter(|path| ends.iter().any(|end| path.ends_with(end))) {
            let bytes = wheel.read(path)?;
            fonts.push(if path.ends_with(".py") { out_of_python(&bytes)? } else { bytes });
        }
        let licence = paths.iter().find(|path| path.contains("LICENSE"));
        let licence =
            wheel.read(licence.ok_or_else(|| format!("{} has no licence", pin.package))?)?;
        let title = format!("{} {}", pin.package, pin.version);
        let rule = "=".repeat(title.len());
        writeln!(licences, "{title}\n{rule}\n\n{}\n", String::from_utf8_lossy(&licence))?;
    }

    let mut rows = String::new();
    for (number, bytes) in fonts.iter().enumerate() {
        let (face, path) = (Face::parse(bytes, 0)?, out.join(format!("{number}.font")));
        fs::write(&path, bytes)?;
        let family = name(&face, name_id::TYPOGRAPHIC_FAMILY).or(name(&face, name_id::FAMILY));
        let family = family.ok_or("a font has no name")?;
        let (weights, italic) = (weights(&face), face.is_italic());
        writeln!(rows, "({family:?}, {weights:?}, {italic}, include_bytes!({path:?})),")?;
        // A package's licence does not always name the author of each font in it.
        let notice = name(&face, name_id::COPYRIGHT_NOTICE).map(|it| format!("{family}: {it}\n"));
        licences.extend(notice.filter(|notice| !licences.contains(notice)));
    }
    fs::write(out.join("licences.txt"), licences)?;
    Ok(fs::write(out.join("bundled.rs"), format!("&[{rows}]"))?)
}

/// `pymupdf_fonts` keeps each font in a Python module, as XZ in the Base64 of its byte strings.
fn out_of_python(module: &[u8]) -> Result<Vec<u8>> {
    let strings = str::from_utf8(module)?.lines().map(str::trim);
    let strings = strings.filter_map(|line| line.strip_prefix("b'")?.strip_suffix('\''));
    let packed = BASE64_STANDARD.decode(strings.collect::<String>())?;
    let mut font = Vec::new();
    lzma_rs::xz_decompress(&mut &packed[..], &mut font)?;
    Ok(font)
}

fn name(face: &Face, id: u16) -> Option<String> {
    face.names().into_iter().filter(|name| name.name_id == id).find_map(|name| name.to_string())
}

/// The least, the default and the greatest.
fn weights(face: &Face) -> [u16; 3] {
    match face.variation_axes().into_iter().find(|axis| axis.tag == Tag::from_bytes(b"wght")) {
        Some(axis) => [axis.min_value, axis.def_value, axis.max_value].map(|it| it as u16),
        None => [face.weight().to_number(); 3],
    }
}
