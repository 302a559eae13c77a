//! Compiles ISA-L's compressor from the source in the `isal-sys` package.
//!
//! That package's own build needs Autoconf, Automake and Libtool, or NMake. This one needs only
//! what the JPEG library does: a C compiler and, for the x86-64 routines, NASM.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const COMMON: &[&str] = &[
    "crc/crc64_base.c",
    "crc/crc_base.c",
    "crc/crc_base_aliases.c",
    "igzip/adler32_base.c",
    "igzip/encode_df.c",
    "igzip/flatten_ll.c",
    "igzip/huff_codes.c",
    "igzip/hufftables_c.c",
    "igzip/igzip.c",
    "igzip/igzip_base.c",
    "igzip/igzip_icf_base.c",
    "igzip/igzip_icf_body.c",
];

/// These choose among themselves at run time, by what the processor can do.
const X86_64: &[&str] = &[
    "igzip/adler32_avx2_4.asm",
    "igzip/adler32_sse.asm",
    "igzip/encode_df_04.asm",
    "igzip/encode_df_06.asm",
    "igzip/igzip_body.asm",
    "igzip/igzip_deflate_hash.asm",
    "igzip/igzip_finish.asm",
    "igzip/igzip_gen_icf_map_lh1_04.asm",
    "igzip/igzip_gen_icf_map_lh1_06.asm",
    "igzip/igzip_icf_finish.asm",
    "igzip/igzip_multibinary.asm",
    "igzip/igzip_set_long_icf_fg_04.asm",
    "igzip/igzip_set_long_icf_fg_06.asm",
    "igzip/igzip_update_histogram_01.asm",
    "igzip/igzip_update_histogram_04.asm",
    "igzip/proc_heap.asm",
    "igzip/rfc1951_lookup.asm",
];

const PORTABLE: &[&str] =
    &["igzip/igzip_base_aliases.c", "igzip/igzip_inflate.c", "igzip/proc_heap_base.c"];

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let source = source()?;
    let mut library = cc::Build::new();
    library.includes(within(&source, &["include", "igzip"])).warnings(false);
    library.files(within(&source, COMMON));
    match assemble(&source)? {
        Some(objects) => library.objects(objects),
        None => library.files(within(&source, PORTABLE)),
    };
    Ok(library.try_compile("isal")?)
}

fn source() -> Result<PathBuf> {
    let options = ["--locked", "--no-default-features", "--filter-platform", &env::var("TARGET")?];
    let metadata =
        cargo_metadata::MetadataCommand::new().other_options(options.map(String::from)).exec()?;
    let package = metadata.packages.iter().find(|package| package.name == "isal-sys");
    Ok(package.ok_or("isal-sys is not a dependency")?.manifest_path.with_file_name("isa-l").into())
}

fn assemble(source: &Path) -> Result<Option<Vec<PathBuf>>> {
    if env::var("CARGO_CFG_TARGET_ARCH")? != "x86_64" {
        return Ok(None);
    }
    let mut nasm = nasm_rs::Build::new();
    nasm.min_version(2, 13, 0).define("HAVE_AS_KNOWS_AVX512", None).define("AS_FEATURE_LEVEL", "6");
    nasm.include(source.join("include")).include(source.join("igzip"));
    nasm.file(mended_matcher(source)?);
    let objects = nasm.debug(false).files(within(source, X86_64)).compile_objects();
    let warn =
        |error: &String| println!("cargo::warning=PNG will be slower without NASM: {error:?}");
    Ok(objects.inspect_err(warn).ok())
}

/// The routine that finds matches hashes a register that it has not loaded, for a stream's third
/// byte. That holds an address, so the same pixels would now and then give another file.
fn mended_matcher(source: &Path) -> Result<PathBuf> {
    const NAME: &str = "igzip_icf_body_h1_gr_bt.asm";
    const FAULTY: &str = "shr\ttmp2, 16";
    let code = fs::read_to_string(source.join("igzip").join(NAME))?;
    let (before, after) = code.split_once(FAULTY).ok_or("ISA-L's matcher has changed")?;
    let mended = Path::new(&env::var("OUT_DIR")?).join(NAME);
    fs::write(&mended, format!("{before}mov\ttmp2, curr_data\n\t{FAULTY}{after}"))?;
    Ok(mended)
}

fn within(source: &Path, names: &[&str]) -> Vec<PathBuf> {
    names.iter().map(|name| source.join(name)).collect()
}
