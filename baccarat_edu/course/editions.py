"""The student edition of a notebook, from the worked one.

In a code cell, the lines from `# BEGIN SOLUTION: answer = ...` to `# END SOLUTION` become what
follows the colon. A cell tagged `solution` is left out, and so is every output.
"""

import copy
import re

from nbformat import NotebookNode

from ..game.errors import BaccaratError

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
SOLUTION = re.compile(
    r"^(?P<indent> *)# BEGIN SOLUTION: (?P<blank>[^\n]+)\n"
    r"(?P<answer>(?:(?!BEGIN SOLUTION).)*?)^ *# END SOLUTION *$",
    re.MULTILINE | re.DOTALL,
)


def student_edition(worked: NotebookNode) -> NotebookNode:
    notebook = copy.deepcopy(worked)
    notebook.cells = [
        cell
        for cell in notebook.cells
        if "solution" not in map(str.lower, cell.metadata.get("tags", []))
    ]
    for cell in notebook.cells:
        for name in ("tags", "stills"):
            cell.metadata.pop(name, None)
        if cell.cell_type == "code":
            cell.source = SOLUTION.sub(r"\g<indent>\g<blank>", cell.source)
            cell.outputs, cell.execution_count = [], None
        if re.search(r"(BEGIN|END) SOLUTION", cell.source, re.IGNORECASE):
            raise BaccaratError(
                "A solution must run from '# BEGIN SOLUTION: answer = ...' to '# END SOLUTION', "
                f"in a code cell. This one does not:\n{cell.source}"
            )
        if re.match(r"\s*(\*\*|__)solution", cell.source, re.IGNORECASE):
            raise BaccaratError(
                "Students would get this cell. Give it the tag `solution` or, to show it, begin "
                f"with another word.\n{cell.source}"
            )
    return notebook
