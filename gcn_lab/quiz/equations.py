"""The sums in a worked solution are plain text, and a line break could leave “3 = 6” by itself."""

import re

# A number or a symbol with its brackets, such as 1/√(3·4), (−ln 0.5 or (1, 2, 0).
TERM = r"(?:[A-Za-zα-ω\d()√/·−]|\.(?=\d)|(?<=ln) |, (?=[\d., ]+\)))+"
SIDE = rf"{TERM}(?: [+−·] {TERM})*"
EQUATION = re.compile(rf"{SIDE}(?: [=≈≠] {SIDE})+[.,，。；]?")
AFTER_NODE = re.compile("(?<=[A-Z]:) ")  # as in “the degrees are A: 3, B: 2”


def with_whole_equations(html: str) -> str:
    """Marks each equation and each of its sides, which the page breaks only if it must."""

    def marked(equation: re.Match[str]) -> str:
        sides = (f"<span>{side}</span>" for side in re.split(" (?=[=≈≠])", equation[0]))
        return f'<span class="lab-equation">{" ".join(sides)}</span>'

    return EQUATION.sub(marked, AFTER_NODE.sub("\N{NO-BREAK SPACE}", html))
