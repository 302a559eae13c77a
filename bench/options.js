// The benchmarks' command line, and the documents that it selects.

import { existsSync, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";

import { repository } from "../tests/window/harness/index.js";
import { FORMATS, PEERS } from "./converters.js";

const HALVES = ["tuning", "held-out"];
const CORPUS = join(repository, "../shared/corpus");

const usage = (sections) => `Usage: cargo xtask bench [FOLDER] [OPTION...]

Measures the PDF and PPTX files in FOLDER and its subfolders, and prints Markdown tables.
Lists are separated by commas, and default to everything.

  --only LIST      ${sections.join(", ")}
  --formats LIST   ${FORMATS.join(", ")}
  --peers LIST     ${Object.keys(PEERS).join(", ")}
  --half HALF      tuning (the 1st, 3rd... in name order) or held-out (the 2nd, 4th...)
  --match PATTERN  only documents whose names match this regular expression
  --quick          repeat only short runs, and stop a peer once another has beaten it`;

export function readOptions(sections) {
  const refuse = (problem) => {
    console.error(`${problem}\n\n${usage(sections)}`);
    process.exit(2);
  };
  const text = { type: "string" };
  const flag = { type: "boolean", default: false };
  const known = { only: text, formats: text, peers: text, half: text, match: text };
  let parsed;
  try {
    parsed = parseArgs({ allowPositionals: true, options: { ...known, quick: flag, help: flag } });
  } catch (error) {
    refuse(error.message);
  }
  const { values, positionals } = parsed;
  if (values.help) {
    console.log(usage(sections));
    process.exit(0);
  }

  const choose = (option, all) => {
    const chosen = values[option]?.split(",") ?? all;
    const unknown = chosen.find((name) => !all.includes(name));
    if (unknown !== undefined) refuse(`--${option} does not know "${unknown}".`);
    return chosen;
  };
  const folder = resolve(positionals[0] ?? CORPUS);
  if (positionals[0] && !existsSync(folder)) refuse(`There is no folder ${folder}.`);
  const halves = choose("half", HALVES);
  const wanted = ({ name, half }) => halves.includes(half) && name.match(values.match ?? "");

  return {
    folder,
    sections: choose("only", sections),
    formats: choose("formats", FORMATS),
    peers: choose("peers", Object.keys(PEERS)),
    quick: values.quick,
    pdfs: findDocuments(folder, "pdf").filter(wanted),
    decks: findDocuments(folder, "pptx").filter(wanted),
  };
}

/** A corpus keeps its ordinary documents in `pdf-real` and `pptx-real`, apart from broken ones. */
function findDocuments(folder, extension) {
  const root = [join(folder, `${extension}-real`), folder].find(existsSync);
  return (root ? readdirSync(root, { recursive: true }) : [])
    .filter((path) => path.toLowerCase().endsWith(`.${extension}`) && !/^[.~]/.test(basename(path)))
    .sort()
    .map((path, index) => ({
      path: join(root, path),
      name: path.slice(0, -extension.length - 1),
      half: HALVES[index % 2],
    }));
}
