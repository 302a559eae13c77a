//! Builds decks whose right images are known by construction. Places are in points, on a slide of
//! 720 x 540.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

pub const RED: [u8; 3] = [255, 0, 0];
pub const BLUE: [u8; 3] = [0, 0, 255];
pub const GREEN: [u8; 3] = [0, 255, 0];
pub const BLACK: [u8; 3] = [0; 3];
pub const WHITE: [u8; 3] = [255; 3];

const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const NAMESPACES: &str = r#"xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"
    xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main"
    xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships""#;
const COLOUR_MAP: &str = r#"<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" accent1="accent1"
    accent2="accent2" accent3="accent3" accent4="accent4" accent5="accent5" accent6="accent6"
    hlink="hlink" folHlink="folHlink"/>"#;

/// In its theme, accents 1 to 3 are red, blue and green, and the body font is Arial.
#[derive(Default)]
pub struct Pptx {
    /// The shapes of each slide.
    pub slides: Vec<String>,
    pub layout: String,
    pub master: String,
    /// The content of the master's `bg`, and of its `txStyles`.
    pub background: String,
    pub text_styles: String,
    /// Elements at the end of every slide, such as its animations.
    pub slide_end: String,
    /// Attributes of the presentation.
    pub attributes: String,
    /// Elements at the end of the presentation.
    pub lists: String,
    /// The id, kind and target of relations that every slide, and the presentation, has.
    pub relations: Vec<(String, &'static str, String)>,
    pub parts: Vec<(String, Vec<u8>)>,
}

impl Pptx {
    pub fn of(slides: impl IntoIterator<Item = String>) -> Self {
        Self { slides: slides.into_iter().collect(), ..Self::default() }
    }

    /// Adds a part, which has its file name as its id.
    pub fn with(mut self, name: &str, kind: &'static str, content: impl Into<Vec<u8>>) -> Self {
        self.relations.push((name.to_owned(), kind, format!("../media/{name}")));
        self.parts.push((format!("ppt/media/{name}"), content.into()));
        self
    }

    pub fn linking(mut self, id: &str, kind: &'static str, address: &str) -> Self {
        self.relations.push((id.to_owned(), kind, address.to_owned()));
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        archive(self.files())
    }

    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        let relation = |id: &str, kind, target: &str| (id.to_owned(), kind, target.to_owned());
        let mut files = Files(self.parts.clone());
        let mut of_presentation =
            vec![relation("master", "slideMaster", "slideMasters/master.xml")];
        of_presentation.extend(
            self.relations
                .iter()
                .filter(|(_, kind, _)| *kind == "font")
                .map(|(id, kind, target)| relation(id, kind, &target[3..])),
        );
        let mut of_slide = self.relations.clone();
        of_slide.push(relation("layout", "slideLayout", "../slideLayouts/layout.xml"));
        let mut ids = String::new();
        for (id, shapes) in (256..).zip(&self.slides) {
            ids += &format!(r#"<p:sldId id="{id}" r:id="s{id}"/>"#);
            of_presentation.push(relation(&format!("s{id}"), "slide", &format!("slides/{id}.xml")));
            files.add(
                "ppt/slides/",
                &format!("{id}.xml"),
                page("sld", "", shapes, &self.slide_end),
                &of_slide,
            );
        }
        let to_master = [relation("master", "slideMaster", "../slideMasters/master.xml")];
        files.add(
            "ppt/slideLayouts/",
            "layout.xml",
            page("sldLayout", "", &self.layout, ""),
            &to_master,
        );
        let layouts = r#"<p:sldLayoutIdLst><p:sldLayoutId id="2147483649" r:id="layout"/></p:sldLayoutIdLst>"#;
        let master_end =
            format!("{COLOUR_MAP}{layouts}<p:txStyles>{}</p:txStyles>", self.text_styles);
        let master = page("sldMaster", &self.background, &self.master, &master_end);
        of_slide.push(relation("theme", "theme", "../theme/theme.xml"));
        files.add("ppt/slideMasters/", "master.xml", master, &of_slide);
        files.add("ppt/theme/", "theme.xml", include_str!("theme.xml").to_owned(), &[]);
        let presentation = format!(
            r#"<p:presentation {NAMESPACES} {}>
            <p:sldMasterIdLst><p:sldMasterId id="2147483648" r:id="master"/></p:sldMasterIdLst>
            <p:sldIdLst>{ids}</p:sldIdLst><p:sldSz cx="9144000" cy="6858000"/>{}</p:presentation>"#,
            self.attributes, self.lists
        );
        files.add("ppt/", "presentation.xml", presentation, &of_presentation);
        files.relate("_rels/.rels", &[relation("main", "officeDocument", "ppt/presentation.xml")]);
        let types = r#"<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
            <Default Extension="xml" ContentType="application/xml"/>
            <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
            <Override PartName="/ppt/presentation.xml"
                ContentType="application/vnd.openxmlformats-officedocument.presentationml.presentation.main+xml"/>
            </Types>"#;
        files.0.push(("[Content_Types].xml".into(), types.into()));
        files.0
    }
}

struct Files(Vec<(String, Vec<u8>)>);

impl Files {
    fn add(&mut self, folder: &str, name: &str, xml: String, relations: &[(String, &str, String)]) {
        self.0.push((format!("{folder}{name}"), xml.into()));
        self.relate(&format!("{folder}_rels/{name}.rels"), relations);
    }

    fn relate(&mut self, name: &str, relations: &[(String, &str, String)]) {
        let mut xml = r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">"#.to_owned();
        for (id, kind, target) in relations {
            let mode = if target.contains(':') { "External" } else { "Internal" };
            xml += &format!(
                r#"<Relationship Id="{id}" Type="{RELATIONS}/{kind}" Target="{target}" TargetMode="{mode}"/>"#
            );
        }
        self.0.push((name.to_owned(), (xml + "</Relationships>").into()));
    }
}

fn page(root: &str, background: &str, shapes: &str, rest: &str) -> String {
    let background =
        if background.is_empty() { String::new() } else { format!("<p:bg>{background}</p:bg>") };
    format!(
        "<p:{root} {NAMESPACES}><p:cSld>{background}<p:spTree>{shapes}</p:spTree></p:cSld>{rest}</p:{root}>"
    )
}

pub fn archive(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, content) in files {
        archive.start_file(name, stored).unwrap();
        archive.write_all(&content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The offset and extent of a box.
pub fn area([x, y, width, height]: [u32; 4]) -> String {
    let [x, y, cx, cy] = [x, y, width, height].map(|points| points * 12_700);
    format!(r#"<a:off x="{x}" y="{y}"/><a:ext cx="{cx}" cy="{cy}"/>"#)
}

pub fn rectangle(place: [u32; 4]) -> String {
    format!(r#"<a:xfrm>{}</a:xfrm><a:prstGeom prst="rect"/>"#, area(place))
}

/// A shape with one paragraph. `role` is empty, or makes it a placeholder.
pub fn shape(role: &str, properties: &str, paragraph: &str) -> String {
    format!(
        r#"<p:sp><p:nvSpPr><p:cNvPr id="2" name=""/><p:cNvSpPr/><p:nvPr>{role}</p:nvPr></p:nvSpPr>
        <p:spPr>{properties}</p:spPr><p:txBody><a:bodyPr/><a:p>{paragraph}</a:p></p:txBody></p:sp>"#
    )
}

pub fn text(family: &str, words: &str) -> String {
    let run = format!(
        r#"<a:r><a:rPr sz="4000"><a:latin typeface="{family}"/></a:rPr><a:t>{words}</a:t></a:r>"#
    );
    shape("", &rectangle([0, 0, 720, 200]), &run)
}

/// `source` holds the attributes that name the picture, and `crop` is empty or a `srcRect`.
pub fn picture(role: &str, source: &str, crop: &str, properties: &str) -> String {
    format!(
        r#"<p:pic><p:nvPicPr><p:cNvPr id="3" name=""/><p:cNvPicPr/><p:nvPr>{role}</p:nvPr></p:nvPicPr>
        <p:blipFill><a:blip {source}/>{crop}<a:stretch><a:fillRect/></a:stretch></p:blipFill>
        <p:spPr>{properties}</p:spPr></p:pic>"#
    )
}

/// A picture 400 pixels square, whose left half is red and whose right half is `right`.
pub fn halves(right: [u8; 4], format: image::ImageFormat) -> Vec<u8> {
    let pixels = image::RgbaImage::from_fn(400, 400, |x, _| {
        image::Rgba(if x < 200 { [255, 0, 0, 255] } else { right })
    });
    let mut file = Cursor::new(Vec::new());
    image::DynamicImage::from(pixels).write_to(&mut file, format).unwrap();
    file.into_inner()
}

pub fn red_and_blue() -> Vec<u8> {
    halves([0, 0, 255, 255], image::ImageFormat::Png)
}

/// An ODP with this content on its pages, of which the second is hidden.
pub fn odp(pages: &[String]) -> Vec<u8> {
    let prefixes = ["office", "style", "text", "presentation", "manifest"].map(|name| (name, name));
    let prefixes = prefixes.into_iter().chain([("draw", "drawing"), ("svg", "svg-compatible")]);
    let namespaces: String = prefixes
        .map(|(prefix, name)| {
            format!(r#" xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0""#)
        })
        .collect();
    let pages: String = (1..)
        .zip(pages)
        .map(|(number, content)| {
            format!(r#"<draw:page draw:style-name="s{number}">{content}</draw:page>"#)
        })
        .collect();
    let content = format!(
        r#"<office:document-content{namespaces} xmlns:xlink="http://www.w3.org/1999/xlink">
        <office:automatic-styles><style:style style:name="s2" style:family="drawing-page">
        <style:drawing-page-properties presentation:visibility="hidden"/></style:style></office:automatic-styles>
        <office:body><office:presentation>{pages}</office:presentation></office:body></office:document-content>"#
    );
    let media_type = "application/vnd.oasis.opendocument.presentation";
    let manifest = format!(
        r#"<manifest:manifest{namespaces}>
        <manifest:file-entry manifest:full-path="/" manifest:media-type="{media_type}"/>
        <manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/></manifest:manifest>"#
    );
    let files = [
        ("mimetype", media_type.to_owned()),
        ("content.xml", content),
        ("META-INF/manifest.xml", manifest),
    ];
    archive(files.map(|(name, content)| (name.to_owned(), content.into_bytes())))
}

/// A frame on an ODP's page.
pub fn frame(attributes: &str, content: &str) -> String {
    format!(
        r#"<draw:frame {attributes} svg:x="1cm" svg:y="1cm" svg:width="20cm" svg:height="9cm">{content}</draw:frame>"#
    )
}
