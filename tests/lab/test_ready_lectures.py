import re

import networkx as nx
import numpy as np
import pytest

from gcn_lab.lessons.course import LESSONS
from gcn_lab.lessons.training.stored import stored_study
from gcn_lab.present.figures import FIGURES
from gcn_lab.present.lecture import read_lecture
from gcn_lab.present.library import READY, ready_lecture
from gcn_lab.runs.graphs import example_named
from gcn_lab.state.language import LANGUAGES
from gcn_lab.state.paths import ASSETS
from tests.support.servers import CHECKOUT


def shape(step):
    asked = step.question and (len(step.question.options), step.question.right)
    return step.scene, step.revealed, step.covered, step.minutes, asked, bool(step.text)


def adjacency(name):
    return example_named(name).graph.adjacency().to_dense().numpy()


def symmetric(name):
    looped = adjacency(name) + np.eye(len(adjacency(name)))
    return looped / np.sqrt(np.outer(looped.sum(1), looped.sum(1)))


@pytest.mark.parametrize("name", READY)
def test_a_lecture_takes_fifty_minutes_over_three_lessons(name):
    lecture, first = ready_lecture("en", name), 3 * READY.index(name)
    taught = dict.fromkeys(step.scene.source.slug for step in lecture.steps)
    assert list(taught) == [lesson.slug for lesson in LESSONS[first : first + 3]]
    assert lecture.minutes == 50
    assert lecture.objectives
    assert lecture.prerequisites
    assert all(step.notes and step.minutes for step in lecture.steps)


@pytest.mark.parametrize("language", ["zh-Hant", "zh-Hans"])
@pytest.mark.parametrize("name", READY)
def test_a_lecture_is_the_same_in_every_language(name, language):
    english, chinese = ready_lecture("en", name), ready_lecture(language, name)
    assert list(map(shape, chinese.steps)) == list(map(shape, english.steps))
    assert all(re.search("[一-鿿]", text) for s in chinese.steps for text in (s.headline, s.notes))


@pytest.mark.parametrize(
    "path",
    [
        *(ASSETS / "lessons" / lang / "present.md" for lang in LANGUAGES),
        CHECKOUT / "docs/teaching.md",
    ],
    ids=[*LANGUAGES, "guide"],
)
def test_the_example_that_teachers_copy_is_a_lecture(path):
    example = re.search(r"```text\n(#.*?)```", path.read_text(encoding="utf-8"), re.DOTALL)[1]
    assert read_lecture(example).steps[0].revealed.parameters["rounds"] == "12"


def test_the_guide_names_every_figure():
    guide = (CHECKOUT / "docs" / "teaching.md").read_text(encoding="utf-8")
    assert [name for name in FIGURES if f"`{name}`" not in guide] == []


def test_what_the_first_lecture_says_of_its_graphs_is_so():
    assert adjacency("village")[2].nonzero()[0].tolist() == [1, 3]  # C hears B and D
    assert adjacency("roads").sum(1)[[0, 11]].tolist() == [10, 2]  # A and L
    assert adjacency("roads")[10].nonzero()[0].tolist() == [0, 11]  # K hears A and L
    assert symmetric("roads")[10, [0, 11]].round(2).tolist() == [0.17, 0.33]
    sums = symmetric("path").sum(1)
    assert sums[0] == pytest.approx(1 / 2 + 1 / 6**0.5) == sums[-1]
    assert sums[0] < 1 < min(sums[1], sums[-2])


def test_the_tip_gains_one_node_a_round_until_round_six_and_then_jumps():
    hops = nx.shortest_path_length(nx.from_numpy_array(adjacency("core-fringe")), 29)
    gained = np.bincount(list(hops.values()))
    assert gained[1:7].tolist() == [1] * 6
    assert gained[7] > 3


def test_the_stored_study_says_what_the_last_lecture_does():
    def percent(model, layers, column="highest_train_accuracy"):
        return 100 * np.mean(stored_study("cora").values(model, layers, column))

    assert max(percent("gcn", 16, "test_accuracy"), percent("gcn", 16), percent("mlp", 8)) < 30
    assert percent("gcn", 8) < 70
    assert min(percent(model, 32, "test_accuracy") for model in ("jk-concat", "appnp")) > 75
