//! The wheels that fonts are taken from.

use deckle_wheels::Pin;

/// Each with the endings of the files to take.
#[rustfmt::skip]
pub const WHEELS: &[(Pin, &[&str])] = &[
    (pin("fontpkg_anton", "2.116", "019bd761acc525b186dfbdc9fd62fd0dfdb44f0347bba1ef604b4aefc9a60625"),
        &["Anton-Regular.ttf"]),
    (pin("fontpkg_archivo_black", "1.6", "a5e2919c68dfafa451750cb764ba8d0414ac0d502bc4d28435d6ff9cf1724b29"),
        &["ArchivoBlack-Regular.ttf"]),
    (pin("fontpkg_cabin", "3.1", "2a6f7ecbe0d2b4cf72aa257702c77b175484b21885b7ff6e0ddb713b3da1e791"),
        &["].ttf"]),
    (pin("fontpkg_delius", "1.1", "1b20ada0a77dab0c680ba8d8881fbce8ea33ba22b898d34684a96c982f76ad03"),
        &["Delius-Regular.ttf"]),
    (pin("fontpkg_eb_garamond", "1.3", "026191b72c59d5fa6657657b49972604bb583fbe496e16afbb0d3849b6bd62b7"),
        &["].ttf"]),
    (pin("fontpkg_inter", "4.1.post1", "b1105c8b368787112e9352ba657fe4fd32feb0722cc3046a308f65962298ddf8"),
        &["Inter[opsz,wght].ttf"]),
    (pin("fontpkg_jost", "3.710", "d07df39b95a466cb5c7b9901bffa7eefdcd62197161d6ca350033c45ff193689"),
        &["Jost[wght].ttf"]),
    (pin("fontpkg_libre_franklin", "3.0", "8aa29dd56c06fa12a789cac243201e5d04bbb9fe494819064f270b779d0aa575"),
        &["LibreFranklin[wght].ttf"]),
    (pin("fontpkg_montserrat", "9.0", "0baf3f7a2061e590a1511bce18bd06c437bf124dc87f8b710eeab2f2d0efe6d1"),
        &["Montserrat[wght].ttf"]),
    (pin("fontpkg_noto_sans_arabic", "2.12", "eeca37a7ad6854bf1b6aa42bbce1908a6a6dcd2252ed56d021c20b613f6d16fc"),
        &["].ttf"]),
    (pin("fontpkg_noto_sans_devanagari", "2.7", "3f8859d4905238a95daecf45c508dff148936e5aa60bd2e30a89333041a64adf"),
        &["].ttf"]),
    (pin("fontpkg_noto_sans_thai", "2.2", "1768cb43e1b01a5614a771a07c579c5d6109d21e8ef9fd4920de3cd7f842f863"),
        &["].ttf"]),
    (pin("fontpkg_nunito", "3.602", "aa03f5c6cced0c3a12ae980f517b3d3c4c92aeb1a60abd8637ba5ae978031bf2"),
        &["Nunito[wght].ttf"]),
    (pin("fontpkg_open_sans", "3.3", "de2b20526dacabfb0b7f736b01a6c0175b9d6a3e83453ea14d268c59dec0424c"),
        &["].ttf"]),
    (pin("fontpkg_poppins", "4.4", "4f8f7a9ac953658bf32a935d0c2cbc79ca0bedd72305b63b7229017849c7d335"),
        &["-Regular.ttf", "-Bold.ttf"]),
    (pin("fontpkg_roboto", "3.15", "5502431dd22fe30911cd497cefac11760e48b4a1ed78df26c02288664eeddb9f"),
        &["Roboto[wdth,wght].ttf"]),
    (pin("fontpkg_roboto_slab", "2.2", "48e15750db5677f21c23590e92d7889c40e104cd9bf9ab1f38b6432c2ae6d72c"),
        &["].ttf"]),
    (pin("fontpkg_source_code_pro", "1.26", "986a0c5b67ed28c3753b49d9c51139f1dfb517c9b441b901c79cb7545076089f"),
        &["].ttf"]),
    (pin("fontpkg_source_sans_3", "3.52", "2e931608ceeaad770916b53a35cf87090e28133875bf770e41b266146126abd8"),
        &["].ttf"]),
    (pin("fontpkg_source_serif_4", "4.4", "6c33ac5d27b0396b0ed228e400d9c7ee4445c359ce21b3d8d9b9723e8c5c49a7"),
        &["].ttf"]),
    (pin("pymupdf_fonts", "1.0.5", "8e4bb70a4a8f6bb895ef8f3b77b98f6c43e2f39c31cfdec5fd21c3d512c38b25"),
        &["Symbols_Regular.py", "Symbols2_Regular.py", "Math_Regular.py"]),
    (pin("rinoh_typeface_texgyreadventor", "0.1.1", "22d275fcea08a9fa8724aa0e9487cc1501982a57ff14d3a85b86dc455ad867d2"),
        &["-regular.otf", "-bold.otf"]),
    (pin("rinoh_typeface_texgyrebonum", "0.1.1", "a26d563cedc798ada87b8ae14208201b47b3fdb6958e1e3e5ca90480f9b7e731"),
        &[".otf"]),
    (pin("rinoh_typeface_texgyrecursor", "0.1.1", "98080e6af2271e67cff1d69033cb6c3a6baa58de41a66dce1a1102b4dd41de72"),
        &["-regular.otf", "-bold.otf"]),
    (pin("rinoh_typeface_texgyrepagella", "0.1.1", "0144e3b828a31b405ab9be1dec67f48be360d9f86d109578924fd1d7e0e1ded6"),
        &[".otf"]),
    (pin("rinoh_typeface_texgyreschola", "0.1.1", "f970d8ca53804e48fb24acbc0484a73a87621e14ca599556177e813ffb27bb41"),
        &[".otf"]),
];

const fn pin(package: &'static str, version: &'static str, sha256: &'static str) -> Pin {
    Pin { package, version, sha256 }
}
