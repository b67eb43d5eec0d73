"""The one rule behind the minutes that each lesson states. The manual gives it in words."""

import re

WORDS_A_MINUTE, CODE_LINES_A_MINUTE, MINUTES_A_FIGURE = 100, 4, 1
MINUTES_ON_PAPER, MINUTES_IN_CODE = 5, 10


def minutes(lesson):
    """Return the minutes to read a lesson without its optional part, and those for exercises."""
    after = ("## Going further", "## Exercises")
    end = next(k for k, cell in enumerate(lesson) if cell.source.startswith(after))
    reading = 0.0
    for cell in lesson[:end]:
        if cell.cell_type == "markdown":
            visible = re.sub(r"<!--.*?-->|\*\*Takes\*\*[^\n]*", "", cell.source, flags=re.S)
            reading += len(visible.split()) / WORDS_A_MINUTE
        elif re.search(r"figures\.show\(|\blive\.\w+\(", cell.source):
            reading += MINUTES_A_FIGURE
        elif "start_lesson(" not in cell.source:
            reading += len(list(filter(None, cell.source.splitlines()))) / CODE_LINES_A_MINUTE
    answers = [cell.source for cell in lesson[end:] if re.search(r'^check\("', cell.source, re.M)]
    exercises = sum(MINUTES_IN_CODE if "def " in code else MINUTES_ON_PAPER for code in answers)
    return 5 * int(-(-reading // 5)), exercises


def takes(lesson):
    return "about {} minutes to read, and {} for the exercises.".format(*minutes(lesson))
