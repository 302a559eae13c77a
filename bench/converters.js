// The command line of each program that is measured. All get the same resolution and quality.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { binary, repository } from "../tests/window/harness/index.js";

export const FORMATS = ["png", "jpeg", "webp"];
const DPI = "150";
const QUALITY = "90";

const installed = process.env.DECKLE_PEERS ?? join(repository, "target/peers");
// The interpreter itself: a version manager's wrapper would be counted against the peers.
const python = execFileSync("python3", ["-c", "import sys; print(sys.executable, end='')"]);

const pythonScript = (name, ...args) => [
  ...["env", `PYTHONPATH=${installed}/python`, String(python), `${installed}/${name}`],
  ...args,
];

const pythonPeer = (library) => ({
  formats: FORMATS,
  command: (pdf, format, out) => pythonScript("render.py", library, pdf, out, format, DPI, QUALITY),
});

/** Those that are usually fastest come first, so that a quick run can stop the others early. */
export const PEERS = {
  pypdfium2: pythonPeer("pypdfium2"),
  pymupdf: pythonPeer("pymupdf"),
  hyzyla: {
    formats: FORMATS,
    command: (pdf, format, out) => [
      ...[process.execPath, `${installed}/render.js`],
      ...[pdf, out, format, DPI, QUALITY],
    ],
  },
  mutool: {
    formats: ["png"],
    command: (pdf, _, out) => ["mutool", "draw", "-q", "-r", DPI, "-o", `${out}/%d.png`, pdf],
  },
  pdftoppm: {
    formats: ["png", "jpeg"],
    command: (pdf, format, out) => {
      const quality = format === "jpeg" ? ["-jpegopt", `quality=${QUALITY}`] : [];
      return ["pdftoppm", "-r", DPI, `-${format}`, ...quality, pdf, `${out}/page`];
    },
  },
};

export function deckle(input, format, out) {
  const quality = format === "png" ? [] : ["--quality", QUALITY];
  const settings = ["--dpi", DPI, "--format", format, ...quality];
  return [binary("deckle"), "convert", input, "-o", out, ...settings];
}

/** Plain LibreOffice. Its profile in `scratch` is ready from the second run on. */
export function soffice(decks, scratch, out) {
  const profile = `-env:UserInstallation=${pathToFileURL(join(scratch, "profile"))}`;
  const program = process.env.DECKLE_SOFFICE ?? "soffice";
  return [program, profile, "--headless", "--convert-to", "pdf", "--outdir", out, ...decks];
}

/** Finds the deck's fonts for betteroffice-pptx, and returns the command that has it write PNGs. */
export function betterOffice(deck, scratch) {
  const plan = join(scratch, "fonts.json");
  const [program, ...args] = pythonScript("slides.py", "prepare", deck, plan);
  execFileSync(program, args);
  return (out) => pythonScript("slides.py", "render", deck, plan, out, DPI);
}

/** Draws every page in one process and encodes nothing. */
export function bareRender(pdf) {
  return [binary("examples/bare"), pdf];
}
