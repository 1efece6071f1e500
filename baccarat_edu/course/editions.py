"""The student edition of a notebook, from the worked one.

In a code cell, the lines from `# BEGIN SOLUTION: answer = ...` to `# END SOLUTION` become what
follows the colon. A cell tagged `solution` is left out, and so is every output.
"""

import copy
import re
from typing import Any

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


def is_for_students(cell: Any) -> bool:
    return "solution" not in map(str.lower, cell["metadata"].get("tags", []))


def source_with_pictures(cell: Any) -> str:
    """A cell's text, with the data of each pasted picture in place of its name."""
    source = "".join(cell["source"])
    for name, forms in cell.get("attachments", {}).items():
        kind, data = next(iter(forms.items()))
        source = source.replace(f"attachment:{name}", f"data:{kind};base64,{data}")
    return source


def student_edition(worked: Any) -> Any:
    """It takes a notebook from nbformat or from json, and returns the same kind."""
    notebook = copy.deepcopy(worked)
    notebook["cells"] = list(filter(is_for_students, notebook["cells"]))
    for cell in notebook["cells"]:
        for name in ("tags", "stills"):
            cell["metadata"].pop(name, None)
        source = "".join(cell["source"])
        if cell["cell_type"] == "code":
            source = SOLUTION.sub(r"\g<indent>\g<blank>", source)
            cell.update(source=source, outputs=[], execution_count=None)
        elif re.match(r"[\W_]*solution", source, re.IGNORECASE):
            raise BaccaratError(
                "Students would get this cell. Give it the tag `solution` or, to show it, begin "
                f"with another word.\n{source}"
            )
        if re.search(r"(BEGIN|END) SOLUTION", source, re.IGNORECASE):
            raise BaccaratError(
                "A solution must run from '# BEGIN SOLUTION: answer = ...' to '# END SOLUTION', "
                f"in a code cell. This one does not:\n{source}"
            )
    return notebook
