"""Questions as files for teachers, in the current language. Each question carries its graph."""

from gcn_lab.quiz.exports.gift import as_gift
from gcn_lab.quiz.exports.moodle import as_moodle_xml
from gcn_lab.quiz.exports.paper import answer_key, worksheet
from gcn_lab.quiz.exports.qti import as_qti
from gcn_lab.quiz.exports.records import as_json

__all__ = ["answer_key", "as_gift", "as_json", "as_moodle_xml", "as_qti", "worksheet"]
