"""Cut the static site's fonts down to the characters that the course needs.

    pip install fonttools brotli
    python -m tools.fonts latinmodern-math.otf

The text fonts are those that Streamlit serves. Their licences ask that a cut copy take a new name.
"""

import sys
from copy import deepcopy
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

from gcn_lab.shell.served import STREAMLIT_FILES
from gcn_lab.state.paths import ASSETS

TEXT = (
    "20-7e,a0-ff,394,3a3,3b1-3c9,1d40,1d4f,2010-2026,2039-203a,2070-209c,2190-2193,2212-2265,2713"
)
MATHS = ",".join(
    [
        f"{TEXT},2c6-2dc,302-305,338,391-3a9,3f5,2016,2032-2033,20d7,210e,2113,211d,21a6,21d2,21d4",
        "2200-2211,2282-2299,22a4-22a5,22c5,22ee-22f1,2308-230b,239b-23b7,27e8-27e9",
        "1d400-1d467,1d6fc-1d71b,1d7ce-1d7d7",  # bold and italic letters, and bold digits
        "332,23b4-23b5,23dc-23df",  # lines and braces. Only a formula's first font can stretch.
    ]
)
# For a teacher's own formulas. A page fetches these only if it needs one, as in prose.css.
MORE_MATHS = "2100-22ff,25a0-27ff,2a00-2aff,1d400-1d7ff"
WEIGHTS = {"wght": (400, 700)}
READING = WEIGHTS | {"opsz": 18}
TEXT_FONTS = {
    "sans": ("SourceSansVF-Upright", WEIGHTS),
    "serif": ("SourceSerifVariable-Roman", READING),
    "serif-italic": ("SourceSerifVariable-Italic", READING | {"wght": 400}),
}
NAMING = (1, 3, 4, 6, 16, 25)  # the entries of a font's name table that name it


def cut(font: TTFont, characters: str) -> TTFont:
    options = subset.Options(hinting=False, name_IDs=["*"])
    options.layout_features += ["tnum"]
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=subset.parse_unicodes(characters))
    cutter.subset(font)
    return font


def with_wide_tilde(font: TTFont) -> TTFont:
    """Browsers stretch the sign ~, and the font has wide forms only for the combining tilde."""
    variants, glyphs = font["MATH"].table.MathVariants, font.getBestCmap()
    forms = dict(
        zip(variants.HorizGlyphCoverage.glyphs, variants.HorizGlyphConstruction, strict=True)
    )
    wide = forms[glyphs[ord("~")]] = deepcopy(forms[glyphs[0x303]])
    del wide.MathGlyphVariantRecord[0]  # it has no width
    variants.HorizGlyphCoverage.glyphs = sorted(forms, key=font.getGlyphID)
    variants.HorizGlyphConstruction = [forms[name] for name in variants.HorizGlyphCoverage.glyphs]
    return font


def save(font: TTFont, name: str) -> None:
    for record in font["name"].names:
        if record.nameID in NAMING:
            record.string = f"GCNLab-{name}"
    font.flavor = "woff2"
    font.save(ASSETS / "vendor" / f"{name}.woff2")


def main(maths: Path) -> None:
    for name, (stem, axes) in TEXT_FONTS.items():
        font = TTFont(next(STREAMLIT_FILES.glob(f"static/media/{stem}.*")), lazy=False)
        save(instantiateVariableFont(cut(font, TEXT), axes), name)
    save(cut(with_wide_tilde(TTFont(maths)), MATHS), "maths")
    more = set(subset.parse_unicodes(MORE_MATHS)) - set(subset.parse_unicodes(MATHS))
    save(cut(TTFont(maths), ",".join(f"{code:x}" for code in more)), "maths-more")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
