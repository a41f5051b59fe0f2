import streamlit as st

from gcn_lab.language import _
from gcn_lab.lesson import Lesson
from gcn_lab.lessons import over_smoothing as figures
from gcn_lab.lessons import untrained
from gcn_lab.parts import part

lesson = Lesson("over-smoothing", figures.DEFAULTS, figures.SETTINGS, figures.quoted())
lesson.begin()
lesson.text("why-smoothing-helps")
figures.smoothing_helps()
lesson.predict("do-all-end-up-equal")
lesson.text("tighten-then-merge")
part(figures.to_the_limit)
lesson.text("the-limit")
lesson.text("no-limit")
lesson.text("real-layers")
with st.spinner(_("Drawing random weights…")):
    draws = untrained.quoted()
part(untrained.real_layers)
lesson.text("one-draw-among-many", **draws)
lesson.deeper("weights-and-the-rate")
lesson.finish()
