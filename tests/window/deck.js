// Simple decks whose slides can be told apart by their title and by a single pixel.

import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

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

const placeholder = (type, text) => `<p:spTree>
  <p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>
  <p:sp><p:nvSpPr><p:cNvPr id="2" name="Text"/><p:cNvSpPr/><p:nvPr><p:ph type="${type}"/></p:nvPr></p:nvSpPr>
  <p:spPr/><p:txBody><a:bodyPr/><a:p><a:r><a:rPr sz="3200"/><a:t>${escaped(text)}</a:t></a:r></a:p></p:txBody></p:sp>
</p:spTree>`;

function slideXml(slide, title, hidden) {
  const color = Buffer.from(pageColor(slide)).toString("hex");
  const background = `<p:bg><p:bgPr><a:solidFill><a:srgbClr val="${color}"/></a:solidFill></p:bgPr></p:bg>`;
  return `<p:sld ${NAMESPACES} show="${hidden ? 0 : 1}"><p:cSld>${background}${placeholder("title", title)}</p:cSld></p:sld>`;
}

/**
 * Writes a 16:9 deck of `slides` slides, on the sample deck's master, and returns its path. Each
 * slide is filled with `pageColor(slide)`. `hidden` lists slide numbers.
 */
export async function writeDeck(path, slides, options = {}) {
  const { title = (slide) => `Slide ${slide}`, notes = () => undefined, hidden = [] } = options;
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
    add("slide", slide, slideXml(slide, title(slide), hidden.includes(slide)), related);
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
