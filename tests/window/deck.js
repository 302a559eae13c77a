// Simple decks whose slides can be told apart by their title and by a single pixel.

import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";

import JSZip from "jszip";

import { pageColor, repository } from "./harness/index.js";

const RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.presentationml";
const NAMESPACES = `xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"
  xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main"`;

const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

const relationship = (id, type, target) =>
  `<Relationship Id="${id}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`;

const relationships = (...list) =>
  `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${list.join("")}</Relationships>`;

const placeholder = (type, text, shapes = "") => `<p:spTree>
  <p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>
  <p:sp><p:nvSpPr><p:cNvPr id="2" name="Text"/><p:cNvSpPr/><p:nvPr><p:ph type="${type}"/></p:nvPr></p:nvSpPr>
  <p:spPr/><p:txBody><a:bodyPr/><a:p><a:r><a:rPr sz="3200"/><a:t>${escaped(text)}</a:t></a:r></a:p></p:txBody></p:sp>
${shapes}</p:spTree>`;

/** The colours of the boxes that a slide's first and second clicks bring. */
export const BUILD_COLORS = [
  [250, 250, 0],
  [0, 250, 250],
];

const box = (color, click) => `<p:sp>
  <p:nvSpPr><p:cNvPr id="${10 + click}" name="Box"/><p:cNvSpPr/><p:nvPr/></p:nvSpPr>
  <p:spPr><a:xfrm><a:off x="${1e6 + click * 3e6}" y="4500000"/><a:ext cx="2000000" cy="1000000"/></a:xfrm>
  <a:prstGeom prst="rect"><a:avLst/></a:prstGeom>
  <a:solidFill><a:srgbClr val="${Buffer.from(color).toString("hex")}"/></a:solidFill></p:spPr>
</p:sp>`;

const group = (attributes, delay, inside) =>
  `<p:par><p:cTn ${attributes} fill="hold"><p:stCondLst><p:cond delay="${delay}"/></p:stCondLst><p:childTnLst>${inside}</p:childTnLst></p:cTn></p:par>`;

/** The "Appear" effect, on a click of its own. */
function appear(_, click) {
  const id = (offset) => `id="${10 + 4 * click + offset}"`;
  const set = `<p:set><p:cBhvr><p:cTn ${id(3)} dur="1" fill="hold"/><p:tgtEl><p:spTgt spid="${10 + click}"/></p:tgtEl>
    <p:attrNameLst><p:attrName>style.visibility</p:attrName></p:attrNameLst></p:cBhvr><p:to><p:strVal val="visible"/></p:to></p:set>`;
  const effect = `${id(2)} presetID="1" presetClass="entr" presetSubtype="0" nodeType="clickEffect"`;
  return group(id(0), "indefinite", group(id(1), 0, group(effect, 0, set)));
}

const timing = (
  boxes,
) => `<p:timing><p:tnLst><p:par><p:cTn id="1" dur="indefinite" nodeType="tmRoot"><p:childTnLst>
  <p:seq><p:cTn id="2" dur="indefinite" nodeType="mainSeq"><p:childTnLst>${boxes.map(appear).join("")}</p:childTnLst></p:cTn></p:seq>
</p:childTnLst></p:cTn></p:par></p:tnLst></p:timing>`;

function slideXml(slide, title, hidden, clicks) {
  const boxes = BUILD_COLORS.slice(0, clicks);
  const color = Buffer.from(pageColor(slide)).toString("hex");
  const background = `<p:bg><p:bgPr><a:solidFill><a:srgbClr val="${color}"/></a:solidFill></p:bgPr></p:bg>`;
  return `<p:sld ${NAMESPACES} show="${hidden ? 0 : 1}"><p:cSld>${background}${placeholder("title", title, boxes.map(box).join(""))}</p:cSld>${clicks ? timing(boxes) : ""}</p:sld>`;
}

/**
 * Writes a 16:9 deck of `slides` slides, on the sample deck's master, and returns its path. Each
 * slide is filled with `pageColor(slide)`. `hidden` lists slide numbers, and `builds(slide)` gives a slide up to two clicks.
 */
export async function writeDeck(path, slides, options = {}) {
  const { title = (slide) => `Slide ${slide}`, notes = () => undefined, hidden = [] } = options;
  const { builds = () => 0 } = options;
  const zip = await JSZip.loadAsync(await readFile(join(repository, "src-tauri/sample.pptx")));
  zip.remove("ppt/slides").remove("ppt/notesSlides");

  const [ids, links, types] = [[], [], []];
  const add = (kind, slide, xml, related) => {
    zip.file(`ppt/${kind}s/${kind}${slide}.xml`, xml);
    zip.file(`ppt/${kind}s/_rels/${kind}${slide}.xml.rels`, relationships(...related));
    const name = `/ppt/${kind}s/${kind}${slide}.xml`;
    types.push(`<Override PartName="${name}" ContentType="${CONTENT_TYPE}.${kind}+xml"/>`);
  };
  for (let slide = 1; slide <= slides; slide += 1) {
    const related = [relationship("layout", "slideLayout", "../slideLayouts/slideLayout1.xml")];
    if (notes(slide)) {
      const xml = `<p:notes ${NAMESPACES}><p:cSld>${placeholder("body", notes(slide))}</p:cSld></p:notes>`;
      add("notesSlide", slide, xml, []);
      related.push(relationship("notes", "notesSlide", `../notesSlides/notesSlide${slide}.xml`));
    }
    add(
      "slide",
      slide,
      slideXml(slide, title(slide), hidden.includes(slide), builds(slide)),
      related,
    );
    ids.push(`<p:sldId id="${255 + slide}" r:id="slide${slide}"/>`);
    links.push(relationship(`slide${slide}`, "slide", `slides/slide${slide}.xml`));
  }

  const replaceRun = async (part, pattern, entries) =>
    zip.file(part, (await zip.file(part).async("string")).replace(pattern, entries.join("")));
  await replaceRun("ppt/presentation.xml", /(<p:sldId [^>]*>)+/, ids);
  await replaceRun("ppt/_rels/presentation.xml.rels", /(<[^>]*"slides\/[^>]*>)+/, links);
  await replaceRun("[Content_Types].xml", /(<[^>]*\/ppt\/(slides|notesSlides)\/[^>]*>)+/, types);
  await writeFile(path, await zip.generateAsync({ type: "nodebuffer" }));
  return path;
}

/** The same deck as an ODP, which always goes through LibreOffice. */
export async function writeOdp(folder, name, slides) {
  const scratch = await mkdtemp(join(tmpdir(), "odp-"));
  const deck = await writeDeck(join(scratch, `${name}.pptx`), slides);
  const profile = `-env:UserInstallation=${pathToFileURL(scratch)}`;
  await promisify(execFile)("soffice", [profile, "--convert-to", "odp", "--outdir", folder, deck]);
  await rm(scratch, { recursive: true });
  return join(folder, `${name}.odp`);
}
