"""Renders a PDF with PyMuPDF or pypdfium2, on all cores.

Usage: render.py pymupdf|pypdfium2 PDF FOLDER FORMAT DPI QUALITY
"""

import multiprocessing
import os
import sys

library, source, folder, image_format = sys.argv[1:5]
dpi, quality = map(int, sys.argv[5:7])

if library == "pymupdf":
    from pymupdf import open as open_pdf
else:
    from pypdfium2 import PdfDocument as open_pdf

    import PIL.Image  # Loaded before the fork, so that it is loaded once.


def load() -> None:
    global document
    document = open_pdf(source)
    if library == "pypdfium2":
        document.init_forms()


def render(index: int) -> None:
    path = f"{folder}/{index + 1}.{image_format}"
    page = document[index]
    if library == "pypdfium2":
        page.render(scale=dpi / 72, rev_byteorder=True).to_pil().save(path, quality=quality)
        page.close()
    elif image_format == "png":
        page.get_pixmap(dpi=dpi).save(path)
    else:
        # Pillow's JPEG encoder is several times as fast as MuPDF's own.
        page.get_pixmap(dpi=dpi).pil_save(path, quality=quality)


load()
pages = len(document)
if pages == 1:
    render(0)
else:
    cores = len(os.sched_getaffinity(0))
    with multiprocessing.get_context("fork").Pool(min(cores, pages), initializer=load) as pool:
        pool.map(render, range(pages), chunksize=1)
