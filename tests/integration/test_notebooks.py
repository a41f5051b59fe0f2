"""Each lesson's notebook is valid, and runs in a Jupyter kernel away from the lab's files."""

import json

import nbformat
import pytest
from nbclient import NotebookClient

from gcn_lab.exercises.notebooks import notebooks
from gcn_lab.lessons.course import LESSONS
from tests.lab.conftest import lab  # noqa: F401

PLOT = "application/vnd.plotly.v1+json"


def outputs_of(text, folder):
    nbformat.validate(json.loads(text))
    notebook = nbformat.reads(text, as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": folder}}).execute()
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


def printed(outputs, stream):
    return "".join(output.text for output in outputs if output.get("name") == stream)


@pytest.mark.parametrize(
    "slug", ["playground", *(lesson.slug for lesson in LESSONS if lesson.actions)]
)
def test_a_notebook_prints_numbers_and_ends_in_a_plot(lab, slug, tmp_path):  # noqa: F811
    outputs = outputs_of(lab.post(f"{slug}/notebook", lang="zh-Hant").text, tmp_path)
    assert printed(outputs, "stderr") == ""
    assert any(map(str.isdigit, printed(outputs, "stdout")))
    assert "nan" not in printed(outputs, "stdout").split()
    assert outputs[-1].data[PLOT]["data"]


def test_the_exercises_solutions_pass_their_checks(tmp_path):
    outputs = [outputs_of(text, tmp_path) for text in notebooks(solved=True).values()]
    assert [printed(notebook, "stdout").count("✓") for notebook in outputs] == [5, 4, 5]
