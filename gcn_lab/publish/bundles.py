"""The scripts in one file and the styles in another, since a first visit pays for each request.

The build may need only Python, and so has no bundler. This knows just the forms of import and
export that the lab's modules use. Any other is left in, and fails every test of the site.
"""

import posixpath
import re
from pathlib import Path

from gcn_lab.shell.files import WEB_FILES

STAND_INS = {"stage/server.js": "site/files.js", "workbench/views.js": "site/no-workbench.js"}
IMPORT = re.compile(r'^import (?:(?:\{([^}]*)\}|\* as (\w+)) from )?"(.+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function) (\w+))", re.MULTILINE)
LISTED = re.compile(r"^export \{(.*)\};$", re.MULTILINE)
# What its module can change later is one variable, outside all of them.
CHANGING = re.compile(r"^export let (\w+)", re.MULTILINE)
FRAME = """\
"use strict";
{{
const $web = new URL("..", document.currentScript.src), $waiting = [];
const $done = (globalThis.labModules = {{}});
const $need = (name, take) => (name in $done ? take($done[name]) : $waiting.push([name, take]));
const $give = (name, exported) => {{
  $done[name] = exported;
  for (const [wanted, take] of $waiting) if (wanted === name) take(exported);
}};
let {changing};
{blocks}
}}
"""


def script_bundle(entry: str = "site/page.js") -> str:
    """Each module becomes a block, in the order in which a browser would run them."""
    texts = {
        path.relative_to(WEB_FILES).as_posix(): path.read_text(encoding="utf-8")
        for path in WEB_FILES.rglob("*.js")
    }
    changing = sorted(name for text in texts.values() for name in CHANGING.findall(text))
    blocks, started = list[str](), set[str]()

    def take(name: str) -> None:
        def linked(match: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), match[3]))
            if (other := STAND_INS.get(other, other)) not in started:
                take(other)
            names = ", ".join(n for n in re.findall(r"\w+", match[1] or "") if n not in changing)
            declared, target = match[2] or names, match[2] or f"{{{names}}}"
            return declared and f'let {declared}; $need("{other}", ($) => ({target} = $));'

        started.add(name)
        text = IMPORT.sub(linked, texts[name])
        exported = [
            *(match[2] for match in EXPORT.finditer(text)),
            *LISTED.findall(text),
            *(f"get {one}() {{ return {one}; }}" for one in CHANGING.findall(text)),
        ]
        text = CHANGING.sub(r"\1", EXPORT.sub(r"\1", LISTED.sub("", text)))
        text = text.replace("import.meta.url", f"`${{$web}}{name}`")
        blocks.append(f'{{\n{text}$give("{name}", {{{", ".join(exported)}}});\n}}')

    take(entry)
    return FRAME.format(changing=", ".join(changing), blocks="\n".join(blocks))


def with_imports(sheet: Path) -> str:
    text = sheet.read_text(encoding="utf-8")
    return re.sub('@import "(.+)";', lambda match: with_imports(sheet.parent / match[1]), text)
