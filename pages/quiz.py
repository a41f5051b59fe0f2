from gcn_lab.quiz.settings import MODE
from gcn_lab.shell.article import Article, asked

page = Article("quiz")
page.text("heading")
page.figure("quiz")
if asked(MODE) == "practise":
    page.text("about-practice")
elif asked(MODE) == "progress":
    page.text("about-progress")
elif asked(MODE) == "teacher":
    page.text("class-link")
    page.figure("class-link")
    page.text("mark-the-class")
    page.figure("marking")
    page.text("on-paper")
    page.figure("quiz-files")
    page.text("in-a-course-system")
    page.figure("course-bank")
