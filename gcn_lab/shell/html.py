"""Elements around Markdown."""

from html import escape


def wrapped(tag: str, *parts: str, **attributes: str) -> str:
    """The blank lines let Markdown go on inside."""
    spelled = "".join(
        f' {n.strip("_").replace("_", "-")}="{escape(v)}"' for n, v in attributes.items()
    )
    return "\n\n".join([f"<{tag}{spelled}>", *parts, f"</{tag}>"])


def box(kind: str, *parts: str) -> str:
    return wrapped("div", *parts, class_=kind)
