"""What all widgets share: actions come in as messages, and one `state` goes out."""

from importlib.resources import files
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.display import publish_display_data

from ..game.errors import BaccaratError

State = dict[str, Any]


def source(*names: str) -> str:
    """Files of widgets/static as one text. A widget's module cannot import its neighbours."""
    folder = files(__package__) / "static"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


class WithTextFallback(ipywidgets.DOMWidget):
    """A widget that leaves something to read in a saved notebook, where it cannot run."""

    def _repr_mimebundle_(self, **options: Any) -> Any:
        # Use anywidget's method for a VBox too, so that the result is always (data, metadata).
        bundle: Any = anywidget.AnyWidget._repr_mimebundle_(self, **options)
        bundle[0]["text/plain"] = repr(self)
        return bundle

    def _ipython_display_(self) -> None:
        publish_display_data(*self._repr_mimebundle_())
        publish_display_data({"text/html": source("stopped.html")})


class View(WithTextFallback, anywidget.AnyWidget):
    """A widget whose browser half only draws `state` and reports what the user did.

    A message {"action": "banker", "value": 3} calls `_on_banker(value=3)`. Messages are used
    because a synced trait loses fast clicks. The text that a handler returns, or the error that it
    raises, is shown beside the control that was used.
    """

    state = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self._acting = False
        self.on_msg(self._receive)

    def _receive(self, _widget: object, message: State, buffers: list[memoryview]) -> None:
        if buffers:
            message["data"] = bytes(buffers[0])
        self._act(**message)

    def _on_reconnect(self) -> None:
        """Send all again. The answer tells the browser to stop waiting for any that were lost."""
        self.send_state()

    def _snapshot(self) -> State:
        raise NotImplementedError

    def _refresh(self, **reply: str) -> None:
        """Send the state, unless an action is under way and will send it when it ends."""
        if not self._acting:
            with self.hold_sync():  # a snapshot may set other traits, and all go in one message
                self.state = self._snapshot() | {"answered": "", "note": "", "error": ""} | reply

    def _act(self, action: str, ticket: str = "", **details: Any) -> None:
        reply = {"error": "You stopped this before it finished."}
        try:
            reply = self._reply(action, details)
            self._refresh(answered=ticket, **reply)
        except KeyboardInterrupt:  # the browser would wait for its answer for ever
            self._refresh(answered=ticket, **reply)

    def _reply(self, action: str, details: State) -> dict[str, str]:
        self._acting = True
        try:
            return {"note": getattr(self, f"_on_{action}")(**details) or ""}
        except BaccaratError as error:
            return {"error": str(error)}
        except Exception as error:  # raised in a handler, it would show nowhere
            return {"error": f"Something went wrong: {type(error).__name__}: {error}"}
        finally:
            self._acting = False
