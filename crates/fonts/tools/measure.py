"""Adds the measures of fonts to data/measures, from font files and from the fonts inside PDFs.

    pip install fonttools pymupdf uharfbuzz
    python3 measure.py 'Family,Other Family' FILE...

Only the named families are measured. What is found replaces what the tables say of the same
characters, and the rest is kept. src/measures.rs describes the format.
"""

import io
import re
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from statistics import median
from string import ascii_letters

import pymupdf
import uharfbuzz
from fontTools.pens.boundsPen import BoundsPen
from fontTools.ttLib import TTFont

TABLES = Path(__file__).parent.parent / "data" / "measures"
EM = 2048
STYLES = ["regular", "bold", "italic", "bolditalic"]
SYMBOL_FONTS = ["symbol", "wingdings", "wingdings2", "wingdings3", "webdings"]
HEBREW = (0x5D0, 0x5EA)
ALPHABETS = [(0x20, 0x7E), (0xA1, 0x17F), (0x391, 0x3C9), (0x401, 0x457), HEBREW, (0x2010, 0x203B),
             (0x20AC, 0x20AC), (0x2122, 0x2122), (0x2190, 0x2194), (0x2212, 0x2212),
             (0x2260, 0x2265), (0x25A0, 0x25AB), (0x25CB, 0x25CF), (0x3000, 0x30FF),
             (0xFF01, 0xFF5E)]
# In these, fonts keep their glyphs in the characters' order, so a few give away the rest.
ORDERED = [(0x20, 0x7E), (0x3041, 0x3093), (0x30A1, 0x30F6)]
USE_TYPO_METRICS = 1 << 7
HANGUL = (0xAC00, 0xD7A3)


@dataclass
class Table:
    """One family. `styles` maps a style to {code point: (advance, ink box or None)}."""

    other_lines: dict[str, str] = field(default_factory=dict)
    styles: dict[str, dict[int, tuple]] = field(default_factory=dict)

    @staticmethod
    def load(key: str) -> "Table":
        table, path = Table(), TABLES / f"{key}.txt"
        for line in path.read_text().splitlines() if path.exists() else []:
            label, _, rest = line.partition(":")
            if label not in STYLES:
                table.other_lines[label] = rest.strip()
                continue
            glyphs, code = table.styles.setdefault(label, {}), 0
            for word in rest.split():
                if word.startswith("U+"):
                    code = int(word[2:], 16)
                    continue
                advance, *ink = map(int, word.split(","))
                glyphs[code] = (advance, tuple(ink) or None)
                code += 1
        return table

    def save(self, key: str) -> None:
        lines = [f"{label}: {rest}".strip() for label, rest in self.other_lines.items()]
        for style in filter(self.styles.get, STYLES):
            glyphs, words, following = self.styles[style], [], None
            for code, (advance, ink) in sorted(glyphs.items()):
                base = ord(unicodedata.normalize("NFD", chr(code))[0])
                is_accented = base < 0x80 <= code and key not in SYMBOL_FONTS
                if is_accented and glyphs.get(base, (None,))[0] == advance:
                    continue
                if code != following:
                    words.append(f"U+{code:X}")
                words.append(",".join(map(str, (advance, *(ink or ())))))
                following = code + 1
            lines.append(f"{style}: {' '.join(words)}")
        (TABLES / f"{key}.txt").write_text("\n".join(lines) + "\n")


def identify(name: str) -> tuple[str, str]:
    """The family's key and the style in a font's name."""
    key = re.sub(r"[\W_]", "", re.sub(r"^[A-Z]{6}\+", "", name)).lower()
    family, bold, italic = re.fullmatch(
        r"(.*?)(?:ps|mt)?(?:regular)?((?<!semi)(?<!extra)bold)?(italic|oblique)?(?:mt)?", key
    ).groups()
    return family, ("bold" if bold else "") + ("italic" if italic else "") or "regular"


def to_unicode(cmap: str) -> dict[int, int]:
    """The single characters in a PDF's ToUnicode stream, by their codes."""
    found, number = {}, r"<([0-9A-Fa-f]{2,4})>\s*"
    for block in re.findall(r"beginbfchar(.*?)endbfchar", cmap, re.S):
        found |= {int(a, 16): int(b, 16) for a, b in re.findall(number * 2, block)}
    for block in re.findall(r"beginbfrange(.*?)endbfrange", cmap, re.S):
        for first, last, start, listed in re.findall(rf"{number * 2}(?:{number}|\[(.*?)\])", block):
            codes = range(int(first, 16), int(last, 16) + 1)
            each = [int(text, 16) for text in re.findall(r"<(\w+)>", listed)]
            found |= zip(codes, range(int(start, 16), 0x10000) if start else each)
    return found


def fonts_in(path: str) -> Iterator[tuple[str, TTFont, dict[int, int]]]:
    """Each font's name, the font, and the glyph of each character where a PDF tells it."""
    if not path.lower().endswith(".pdf"):
        font = TTFont(path, lazy=True)
        yield font["name"].getDebugName(1) + font["name"].getDebugName(2), font, {}
        return
    document = pymupdf.open(path)
    pages = range(0 if document.needs_pass else len(document))
    for xref, format, kind, name, *_ in {font[:4] for n in pages for font in document.get_page_fonts(n)}:
        if format != "ttf":
            continue
        font = TTFont(io.BytesIO(document.extract_font(xref)[3]), lazy=True)
        font.setGlyphOrder([f"g{glyph}" for glyph in range(font["maxp"].numGlyphs)])
        stream_kind, stream = document.xref_get_key(xref, "ToUnicode")
        cmap = document.xref_stream(int(stream.split()[0])) if stream_kind == "xref" else b""
        characters = to_unicode(cmap.decode("latin-1"))
        glyphs = {code: code for code in characters}
        descendants = document.xref_get_key(xref, "DescendantFonts")[1]
        for _ in range(2):
            if (number := re.fullmatch(r"\[?\s*(\d+) 0 R\s*\]?", descendants)) is not None:
                descendants = document.xref_object(int(number[1]))
        if number := re.search(r"/CIDToGIDMap (\d+)", descendants):
            order = document.xref_stream(int(number[1]))
            glyphs = {code: int.from_bytes(order[2 * code : 2 * code + 2], "big") for code in glyphs}
        if kind != "Type0":
            own = font["cmap"].getcmap(1, 0) if "cmap" in font else None
            glyphs = {code: font.getGlyphID(it) for code, it in own.cmap.items()} if own else {}
            if not characters and "MacRoman" in document.xref_get_key(xref, "Encoding")[1]:
                characters = {code: ord(bytes([code]).decode("mac-roman")) for code in glyphs}
        if "name" in font and not name.isascii():
            name = font["name"].getDebugName(6) or name
        yield name, font, {characters[code]: glyphs[code] for code in characters.keys() & glyphs}


def glyphs_of(key: str, font: TTFont, told: dict[int, int]) -> dict[int, int]:
    cmap = font["cmap"].getcmap(3, 1) if "cmap" in font else None
    glyphs = told | {code: font.getGlyphID(it) for code, it in (cmap.cmap if cmap else {}).items()}
    count = font["maxp"].numGlyphs
    if key in SYMBOL_FONTS:
        own = font["cmap"].getcmap(3, 0) if "cmap" in font else None
        glyphs |= {code: font.getGlyphID(it) for code, it in (own.cmap if own else {}).items()}
        return {code & 0xFF: glyph for code, glyph in glyphs.items() if 0xF020 <= code <= 0xF0FF}
    for first, last in ORDERED if count > 1000 and not cmap else []:
        shifts = [glyph - code for code, glyph in glyphs.items() if first < code <= last]
        if len(shifts) >= 5 and len(set(shifts)) == 1:
            glyphs = {code: code + shifts[0] for code in range(first, last + 1)} | glyphs
    return {code: glyph for code, glyph in glyphs.items() if 0 < glyph < count}


def measure(table: Table, key: str, style: str, font: TTFont, told: dict[int, int], at=None) -> None:
    """`at` is a place on the axes of a variable font."""
    units = font["head"].unitsPerEm
    scaled = lambda *values: tuple(round(value * EM / units) for value in values)
    shapes, glyphs = font.getGlyphSet(location=at), table.styles.setdefault(style, {})
    for code, glyph in glyphs_of(key, font, told).items():
        is_kept = key in SYMBOL_FONTS or any(first <= code <= last for first, last in ALPHABETS)
        if not is_kept and not (HANGUL[0] <= code <= HANGUL[1] and "hangul" not in table.other_lines):
            continue
        shape, pen = shapes[font.getGlyphName(glyph)], BoundsPen(shapes)
        shape.draw(pen)
        (advance,), ink = scaled(shape.width), pen.bounds and scaled(*pen.bounds)
        if advance and not is_kept:
            table.other_lines["hangul"] = str(advance)
        elif advance:
            has_ink_kept = code < 0x7F or code >= HEBREW[0] or key in SYMBOL_FONTS
            before = glyphs.get(code, (None, None))
            ink = ink or (before[1] if before[0] == advance else None)
            glyphs[code] = (advance, ink if has_ink_kept else None)
    if "OS/2" not in font or (style != "regular" and "lines" in table.other_lines):
        return
    windows, mac, text = font["OS/2"], font["hhea"], lambda values: " ".join(map(str, values))
    height = windows.usWinAscent + windows.usWinDescent
    gap = max(0, mac.ascent - mac.descent + mac.lineGap - height)
    table.other_lines["lines"] = text(scaled(windows.usWinAscent, windows.usWinDescent, gap))
    if windows.fsSelection & USE_TYPO_METRICS:
        ascent = windows.sTypoAscender + windows.sTypoLineGap
        table.other_lines["lines"] = text(scaled(ascent, -windows.sTypoDescender, 0))
    if windows.version >= 2 and windows.sxHeight and windows.sCapHeight:
        table.other_lines["heights"] = text(scaled(windows.sxHeight, windows.sCapHeight))
    if "post" in font:
        post = font.reader["post"]
        underline = (int.from_bytes(post[at : at + 2], "big", signed=True) for at in (8, 10))
        table.other_lines["rules"] = text(scaled(*underline, windows.yStrikeoutPosition))


def gaps_in(path: str, tables: dict[str, Table]) -> Iterator[tuple[tuple[str, str, str], float]]:
    """How much further apart than their widths a PDF sets each two letters, less its tracking."""
    document = pymupdf.open(path)
    for span in (span for page in ([] if document.needs_pass else document) for span in page.get_texttrace()):
        key, style = identify(span["font"])
        if key not in tables or span["dir"] != (1, 0) or span["size"] < 12:
            continue
        glyphs, gaps = tables[key].styles.get(style, {}), []
        for (a, _, at, _), (b, _, then, _) in pairwise(span["chars"]):
            pair = chr(a) + chr(b)
            if a in glyphs and at[1] == then[1] and re.fullmatch("[A-Za-z][A-Za-z.,]", pair):
                gaps.append((pair, (then[0] - at[0]) / span["size"] * EM - glyphs[a][0]))
        tracking = median(gap for _, gap in gaps) if len(gaps) >= 6 else None
        for pair, gap in gaps if tracking is not None else []:
            yield (key, style, pair), gap - tracking


def gaps_of_font(path: str) -> Iterator[tuple[str, float]]:
    """Each kerned pair of letters in a font file."""
    font = uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(path)))
    for pair in (a + b for a in ascii_letters for b in ascii_letters + ".,"):
        buffer = uharfbuzz.Buffer()
        buffer.add_str(pair)
        buffer.guess_segment_properties()
        uharfbuzz.shape(font, buffer, {"liga": False})
        glyph, position = buffer.glyph_infos[0].codepoint, buffer.glyph_positions[0]
        if gap := position.x_advance - font.get_glyph_h_advance(glyph):
            yield pair, gap * EM / font.face.upem


def add_kerning(tables: dict[str, Table], gaps: dict[tuple[str, str, str], list[float]]) -> None:
    """A pair needs to be seen twice, and a gap as small as a PDF's rounding counts as none."""
    found = defaultdict(dict)
    for (key, style, pair), seen in gaps.items():
        gap = round(median(seen))
        if len(seen) >= 2 and -400 < gap < 100:
            found[key, f"kerning {style}"][pair] = gap if abs(gap) >= 14 else 0
    for (key, label), pairs in found.items():
        lines = tables[key].other_lines
        if lines.get("kerning regular") != "":
            pairs = {word[:2]: int(word[2:]) for word in lines.get(label, "").split()} | pairs
            lines[label] = " ".join(f"{pair}{gap}" for pair, gap in sorted(pairs.items()))


def main(families: str, *paths: str) -> None:
    tables = {key: Table.load(key) for key, _ in map(identify, families.split(","))}
    gaps = defaultdict(list)
    for path in paths:
        try:
            for name, font, told in fonts_in(path):
                key, style = identify(name)
                if key in tables:
                    measure(tables[key], key, style, font, told)
                    for pair, gap in [] if path.lower().endswith(".pdf") else gaps_of_font(path):
                        gaps[key, style, pair] += [gap] * 9  # Outweighs what PDFs suggest.
            for pair, gap in gaps_in(path, tables) if path.lower().endswith(".pdf") else []:
                gaps[pair].append(gap)
        except Exception as error:
            print(f"{path}: {error!r}", file=sys.stderr)
    add_kerning(tables, gaps)
    for key, table in tables.items():
        if table.styles:
            table.save(key)


if __name__ == "__main__":
    main(*sys.argv[1:])
