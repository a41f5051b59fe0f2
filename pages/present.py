from gcn_lab.present.page import LECTURE
from gcn_lab.shell.article import Article, option
from gcn_lab.state.edition import is_static

page = Article("present")
if option() != LECTURE.default:
    page.figure("slides")
else:
    page.text("heading")
    if not is_static.get():
        page.figure("your-rooms")
    page.figure("ready-lectures")
    if is_static.get():
        page.text("needs-the-server")
    else:
        page.text("write-your-own")
        page.figure("own-lecture")
    page.text("embed")
    page.figure("embed")
