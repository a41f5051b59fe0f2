from gcn_lab.shell.article import Article

glossary = Article("glossary")
for section in (
    "heading",
    "graphs",
    "layers",
    "learning",
    "symmetry",
    "depth",
    "frequency",
    "references",
):
    glossary.text(section)
