"""What the three widgets share: actions come in as messages, and one `state` goes out."""

from importlib.resources import files
from typing import Any

import anywidget
import ipywidgets
import traitlets

from ..game.errors import BaccaratError

State = dict[str, Any]


def source(*names: str) -> str:
    """Files of widgets/static as one text. A widget's module cannot import its neighbours."""
    folder = files(__package__) / "static"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


class Described(ipywidgets.DOMWidget):
    """A widget whose whole `repr` is shown. It is all that nbval or a stored notebook sees."""

    def _repr_mimebundle_(self, **options: Any) -> Any:
        bundle = super()._repr_mimebundle_(**options)
        if bundle:  # anywidget gives (data, metadata), and ipywidgets the data alone
            (bundle[0] if isinstance(bundle, tuple) else bundle)["text/plain"] = repr(self)
        return bundle


class View(Described, anywidget.AnyWidget):
    """A widget whose browser half only draws `state` and reports what the user did.

    A message {"action": "flip", "cell": 3} calls `_on_flip(cell=3)`. Messages are used because a
    synced trait loses fast clicks.
    """

    state = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self._refusal = ""
        self._answered = ""
        self._acting = False
        self.on_msg(self._receive)

    def _receive(self, _widget: object, message: State, buffers: list[memoryview]) -> None:
        if buffers:
            message["data"] = bytes(buffers[0])
        self._act(**message)

    def _snapshot(self) -> State:
        raise NotImplementedError

    def _refresh(self) -> None:
        """Send the state, unless an action is under way and will send it when it ends."""
        if not self._acting:
            self.state = self._snapshot() | {"refusal": self._refusal, "answered": self._answered}
            self._refusal = ""

    def _act(self, action: str, ticket: str = "", **details: Any) -> None:
        self._acting = True
        try:
            getattr(self, f"_on_{action}")(**details)
        except BaccaratError as refusal:
            self._refusal = str(refusal)
        except Exception as error:  # raised in a handler, it would show nowhere
            self._refusal = f"Something went wrong: {type(error).__name__}: {error}"
        finally:
            self._acting = False
        self._answered = ticket
        self._refresh()
