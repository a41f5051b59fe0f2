from gcn_lab.shell.article import Article, option

page = Article("quiz")
page.text("heading")
page.figure("quiz")
if option() == "practise":
    page.text("about-practice")
elif option() == "progress":
    page.text("about-progress")
elif option() == "teacher":
    page.text("in-a-course-system")
    page.figure("course-bank")
    page.text("class-link")
    page.figure("class-link")
    page.text("mark-the-class")
    page.figure("marking")
    page.text("on-paper")
    page.figure("quiz-files")
