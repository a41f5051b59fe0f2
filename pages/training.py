from gcn_lab.shell.article import Lesson
from gcn_lab.state.edition import is_static
from gcn_lab.state.language import _

lesson = Lesson("training")
lesson.begin()
lesson.text("a-few-labels")
lesson.text("one-epoch")
lesson.predict("sixteen-layers")
lesson.text("train-one")
lesson.figure("training")
lesson.text("every-depth")
lesson.figure("depth-study")
lesson.heading(
    _("Look up any point") if is_static.get() else _("Check any point yourself"), level=3
)
lesson.figure("study-point")
lesson.text("the-models")
lesson.text("smoothed-or-untrained")
lesson.figure("eight-layers")
lesson.text("at-eight-layers")
lesson.figure("thirty-two-layers")
lesson.text("at-thirty-two-layers")
lesson.figure("causes")
lesson.deeper("beside-the-papers")
lesson.deeper("the-data")
lesson.finish()
