"""Building a site, opening its pages, and calling their modules."""

import json
import os
import subprocess
import sys

SUB_PATH = "courses/gnn"
SETTLED = """() => !awaited && !document.querySelector("[aria-busy=true]")
    && document.querySelector(".lab-notices") && [...document.querySelectorAll("lab-figure")]
    .every((place) => place.firstChild || place.closest("lab-when:not([shown])"))"""
CALL = """async ([module, name, calls]) => {
    const found = labModules[`source/${module}`];
    const plain = (_, v) => ArrayBuffer.isView(v?.data) ? { ...v, data: [...v.data] } : v;
    return JSON.stringify(await Promise.all(calls.map((args) => found[name](...args))), plain);
}"""


def build(folder, *options, hash_seed=1):
    command = [sys.executable, "-m", "gcn_lab", "site", folder, "--reduced", *options]
    env = os.environ | {"PYTHONHASHSEED": str(hash_seed)}
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    return done


def settled(page):
    page.wait_for_function(SETTLED, polling=25)
    return page


def visit(page, link, language="en"):
    slug, mark, query = link.partition("?")
    page.goto(f"{language}/{slug}/index.html{mark}{query}")
    return settled(page)


def called(page, module, name, calls):
    """What a function of assets/web/source/ returns for each list of arguments."""
    return json.loads(page.evaluate(CALL, [module, name, calls]))
