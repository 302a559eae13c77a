"""Renders a PPTX to PNG with betteroffice-pptx, on all cores.

Usage: slides.py prepare DECK PLAN
       slides.py render DECK PLAN FOLDER DPI

The library finds no fonts by itself. `prepare` does that for it, and is not timed.
"""

import json
import multiprocessing
import os
import sys
from pathlib import Path

from betteroffice_pptx import Presentation

PIXELS_PER_INCH = 96
step, source, plan_path = sys.argv[1:4]


def prepare() -> None:
    """Writes which slides are shown, and the nearest installed face for each font of the deck."""
    import posixpath
    import re
    import subprocess
    import zipfile
    from xml.etree import ElementTree

    package = zipfile.ZipFile(source)

    def read(name: str) -> str:
        return package.read(name).decode(errors="replace")

    relations = ElementTree.fromstring(package.read("ppt/_rels/presentation.xml.rels"))
    targets = {it.get("Id"): posixpath.join("/ppt", it.get("Target", ""))[1:] for it in relations}
    ids = re.findall(r'<p:sldId [^>]*r:id="([^"]+)"', read("ppt/presentation.xml"))
    slides = [read(targets[id]) for id in ids]
    hidden = re.compile(r'<p:sld [^>]*show="(0|false)"')
    shown = [index for index, slide in enumerate(slides) if not hidden.search(slide)]

    templates = [read(it) for it in package.namelist() if re.match(r"ppt/(theme|slideMasters)/", it)]
    text = "".join(slides + templates)
    styles = [(False, False), (True, False), (False, True), (True, True)]
    families = ["Arial", *re.findall(r'<a:latin typeface="([^"+]+)"', text)]
    wanted = [(family, family, *style) for family in dict.fromkeys(families) for style in styles]
    if re.search("[\u3040-\u9fff\uac00-\ud7a3]", "".join(slides)):
        wanted.append(("Noto Sans CJK", ":lang=ko", False, False))

    def file_of(pattern: str, bold: bool, italic: bool) -> str:
        pattern += ":bold" * bold + ":italic" * italic
        return subprocess.check_output(["fc-match", "--format=%{file}", pattern], text=True)

    fonts = [(family, file_of(*face), *face[1:]) for family, *face in wanted]
    Path(plan_path).write_text(json.dumps({"shown": shown, "fonts": fonts}))


def render(index: int) -> None:
    deck.render_png(index, scale=int(sys.argv[5]) / PIXELS_PER_INCH).write(
        f"{sys.argv[4]}/{index + 1}.png"
    )


if step == "prepare":
    prepare()
else:
    plan = json.loads(Path(plan_path).read_text())
    deck = Presentation.open_path(source)
    for family, file, bold, italic in plan["fonts"]:
        deck.register_font(family, Path(file).read_bytes(), bold=bold, italic=italic)
    cores = len(os.sched_getaffinity(0))
    with multiprocessing.get_context("fork").Pool(min(cores, len(plan["shown"]))) as pool:
        pool.map(render, plan["shown"], chunksize=1)
