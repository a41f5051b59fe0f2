from gcn_lab.shell.article import Article

glossary = Article("glossary")
for section in (
    "heading",
    "graphs",
    "layers",
    "learning",
    "symmetry",
    "other-layers",
    "depth",
    "frequency",
    "bad-neighbours",
    "references",
):
    glossary.text(section)
