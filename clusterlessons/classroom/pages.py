"""Feedback for a student, and the lecturer's two pages. All that students wrote stays text."""

import re
from collections import Counter
from html import escape

from ..core.words import counted
from .downloads import HandIn
from .grades import Row
from .marking import Marked
from .master import Master
from .sheets import as_text

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
body {{ font: 16px/1.5 system-ui, sans-serif; max-width: 48em; margin: 2em auto; padding: 0 1em }}
p, pre {{ white-space: pre-wrap; overflow-wrap: anywhere }}
pre, .guide {{ background: #f3f3f3; padding: .6em 1em }}
h2 {{ font-size: 1.2em; border-top: 1px solid #ccc; padding-top: .8em }}
h3 {{ font-size: 1em; margin-bottom: 0 }}
td {{ padding: .2em 1em .2em 0; vertical-align: top }}
td:first-child {{ white-space: nowrap }}
</style>
<h1>{title}</h1>
{body}
</html>
"""


def feedback_page(master: Master, marked: Marked, row: Row) -> bytes:
    if row["total"]:
        summary = f"Total: {row['total']} of {master.max_total:g}."
    elif row["score"]:
        summary = f"Checked questions: {row['score']} of {master.max_score:g}."
    else:
        summary = "There is no mark yet: this hand-in needs a person to look at it."
    parts = [_tag("p", text) for text in (summary, row["comment"], *marked.notes) if text]
    for name, mark in marked.marks.items():
        earned = f"{row[name]} of {master.points[name]:g}" if row[name] else "not marked yet"
        parts.append(_tag("h2", f"{name}: {earned}"))
        if row[name] != as_text(mark.points):
            parts.append(_tag("p", "Marked by hand."))
        elif mark.feedback:
            parts.append(_tag("pre" if "\n" in mark.feedback else "p", mark.feedback))
    return _page(f"{master.name}: feedback for {row['student']}", parts)


def written_page(master: Master, results: list[tuple[HandIn, Marked]]) -> bytes:
    parts = [_tag("p", "Type each mark in its column of grades.csv, then grade again.")]
    for question in master.written:
        parts.append(_tag("h2", f"{question.name}, out of {question.points:g}"))
        # Join the lines that were only wrapped.
        guide = re.sub(r"(?<=\S)\n *(?=[^\W\d])", " ", question.guide)
        parts.append(f'<p class="guide">{escape(guide)}</p>')
        for hand_in, marked in results:
            if question.name in marked.written:
                parts.append(_tag("h3", f"{hand_in.student} ({hand_in.id})"))
                parts.append(_tag("p", marked.written[question.name] or "[No answer was found.]"))
    return _page(f"{master.name}: written answers", parts)


def mistakes_page(master: Master, results: list[tuple[HandIn, Marked]]) -> bytes:
    sections = []
    for question in master.questions:
        marks = [marked.marks[question.name] for _, marked in results if marked.marks]
        right = sum(bool(mark.points) for mark in marks)
        common = Counter(mark.mistake for mark in marks if mark.points == 0).most_common()
        rows = "".join(
            f"<tr>{_tag('td', counted(count, 'student'))}{_tag('td', mistake)}</tr>"
            for mistake, count in common
        )
        heading = _tag("h2", f"{question.name}: {right} of {len(marks)} right")
        sections.append((right, f"{heading}<table>{rows}</table>"))
    parts = [
        _tag("p", "The hardest question comes first."),
        *(part for _, part in sorted(sections)),
    ]
    return _page(f"{master.name}: the commonest mistakes", parts)


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>"


def _page(title: str, parts: list[str]) -> bytes:
    return PAGE.format(title=escape(title), body="\n".join(parts)).encode(errors="replace")
