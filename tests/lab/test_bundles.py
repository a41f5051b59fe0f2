import subprocess

import pytest

from gcn_lab.shell.bundles import script_bundle, style_bundle
from tests.support.node import installed
from tests.support.servers import CHECKOUT

COUNTER = """// It counts.
export const a = 1;
export const b = 2;
export let count = 0;
export function step() {
  count++;
}
"""
UNKNOWN_FORMS = {
    'import { a as b } from "./counter.js";': "cannot rename, as in a as b",
    "const c = 1;\nexport { c as d };": "cannot rename, as in c as d",
    'import counter from "./counter.js";': "does not know this form: import counter",
    "import { a } from './counter.js';": "does not know this form",
    'import { a } from "counter";': "does not know this form",
    'export { a } from "./counter.js";': "does not know this form",
    'export * from "./counter.js";': "does not know this form",
    "export default 1;": "does not know this form",
    "export const { c, d } = {};": "does not know this form",
    "export const c = 1, d = 2;": "does not know this form",
    'const c = import.meta.resolve("./counter.js");': "does not know this form",
    'const c = await import("./counter.js");': "does not know this form",
    'import "./counter.js";\nexport let count = 1;': "also has `export let count`",
    'import "./circle.js";': "makes a circle",
}


def bundled(folder, text):
    for name, module in {"main": text, "counter": COUNTER, "circle": 'import "./main.js";'}.items():
        (folder / f"{name}.js").write_text(f"{module}\n")
    return script_bundle(folder, "main.js")


@pytest.mark.parametrize(("text", "cause"), UNKNOWN_FORMS.items())
def test_a_form_that_the_bundler_does_not_know_is_refused(tmp_path, text, cause):
    with pytest.raises(ValueError, match=cause):
        bundled(tmp_path, text)


def test_an_import_sees_what_its_module_changes_later(tmp_path):
    installed("eslint")
    main = """import {\n  b,\n  count,\n  step,\n} from "./counter.js";
import * as all from "./counter.js";
step();
console.log(b, count, all.count);"""
    script = f"globalThis.document = {{currentScript: {{}}}};\n{bundled(tmp_path, main)}"
    assert subprocess.check_output(["node"], input=script, text=True) == "2 1 1\n"


def test_a_fonts_address_holds_from_where_the_styles_are_served(tmp_path):
    (tmp_path / "web/text").mkdir(parents=True)
    (tmp_path / "web/page.css").write_text('@import "text/fonts.css";')
    (tmp_path / "web/text/fonts.css").write_text('src: url("../../vendor/sans.woff2");')
    assert style_bundle(tmp_path / "web", "page.css") == 'src: url("vendor/sans.woff2");'


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "imported", "allowed"),
    [
        ("stage/new.js", "../views/graph.js", False),
        ("views/tables/new.js", "../../tools/links.js", False),
        ("quiz/new.js", "../slides/room.js", False),
        ("views/tables/new.js", "../../stage/state.js", True),
    ],
)
def test_the_linter_lets_a_folder_import_only_downwards(module, imported, allowed):
    command = [installed(".bin/eslint"), "--stdin", "--stdin-filename", f"assets/web/{module}"]
    text = f'import "{imported}";\n'
    done = subprocess.run(command, input=text, text=True, cwd=CHECKOUT, capture_output=True)
    assert ("may import only from" not in done.stdout, done.returncode == 0) == (allowed, allowed)
