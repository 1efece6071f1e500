"""A real JupyterLab on loopback, driven through Chromium, or Firefox if FIREFOX names it."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections import defaultdict
from contextlib import contextmanager, nullcontext
from itertools import chain
from pathlib import Path

import nbformat
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

# The build without a window needs a quarter less processor time.
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, PROGRAMS)), None)
FIREFOX = os.environ.get("FIREFOX")
PATIENCE_MS = 90_000
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}
expect.set_options(timeout=30_000)


class Notebook:
    """A window and its notebook. `errors` has JavaScript's failures, and `requests` every URL."""

    def __init__(self, page):
        self.page = page
        self.errors = []
        self.requests = []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        page.on("request", lambda request: self.requests.append(request.url))

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }",
            [name, arguments],
        )

    def wait_until_ready(self):
        self.page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel
                ?.status === 'idle' && !document.querySelector('#jupyterlab-splash')"""
        )

    def run_all(self):
        self.command("notebook:run-all-cells")

    def python(self, code):
        """Run code in the notebook's kernel, and return what it printed."""
        printed, status, error = self.page.evaluate(
            """async (code) => {
                const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
                const future = kernel.requestExecute({code, store_history: false});
                let printed = '';
                future.onIOPub = (message) => { printed += message.content.text ?? ''; };
                const {content} = await future.done;
                return [printed, content.status, content.evalue];
            }""",
            code,
        )
        if status == "aborted":  # a kernel drops what it is sent just after a cell has failed
            return self.python(code)
        assert status == "ok", error
        return printed.strip()

    def theme(self, name):
        """Switch to 'Light' or 'Dark'."""
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.wait_for_selector(
            f'body[data-jp-theme-name="JupyterLab {name}"]', state="attached"
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def axe_violations(self, selector):
        found = Axe().run(self.page, context=selector).response["violations"]
        return [
            (each["id"], node["html"], node["failureSummary"])
            for each in found
            for node in each["nodes"]
        ]

    def reload(self):
        self.command("docmanager:save")
        self.page.reload()
        self.wait_until_ready()


class Lab:
    def __init__(self, browser, folder, url, token):
        self.browser, self.folder, self.url, self.token = browser, folder, url, token
        # Loading JupyterLab takes ten times as long as opening a notebook, so windows are kept.
        self._free_windows = defaultdict(list)

    @contextmanager
    def open(self, notebook, *, width=1280, height=1400, run=True, has_touch=False):
        """Open a copy of a notebook file, or a new notebook of these code cells, and run it."""
        path = self.folder / f"{secrets.token_hex(4)}.ipynb"
        if isinstance(notebook, Path):
            shutil.copy(notebook, path)
        else:
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
            cells = [nbformat.v4.new_code_cell(code) for code in notebook]
            nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)
        free = self._free_windows[has_touch]
        opened = free.pop() if free else self._new_window(has_touch)
        try:
            opened.page.set_viewport_size({"width": width, "height": height})
            opened.errors.clear()
            opened.requests.clear()
            opened.command("docmanager:open", path=path.name)
            opened.wait_until_ready()
            opened.page.evaluate("() => jupyterapp.shell.collapseLeft()")
            if opened.page.get_attribute("body", "data-jp-theme-light") != "true":
                opened.theme("Light")
            if run:
                opened.run_all()
            yield opened
            opened.page.evaluate("() => jupyterapp.shell.currentWidget.dispose()")
            free.append(opened)
        finally:
            if opened not in free:
                opened.page.context.close()
            for session in json.loads(self.api("sessions")):
                if session["path"] == path.name:
                    self.api(f"sessions/{session['id']}", "DELETE")

    def _new_window(self, has_touch):
        window = Notebook(self.browser.new_context(has_touch=has_touch).new_page())
        window.page.goto(f"{self.url}/lab/workspaces/{secrets.token_hex(4)}?token={self.token}")
        window.page.wait_for_selector(".jp-Launcher")
        window.page.wait_for_selector("#jupyterlab-splash", state="detached")
        return window

    def close_windows(self):
        for window in chain(*self._free_windows.values()):
            window.page.context.close()

    def api(self, path, method="GET"):
        request = urllib.request.Request(f"{self.url}/api/{path}?token={self.token}", method=method)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=60) as response:
            return response.read()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"]
        )
        yield browser
        browser.close()


@contextmanager
def firefox():
    with sync_playwright() as playwright:
        browser = playwright.firefox.launch(channel="moz-firefox", executable_path=FIREFOX)
        yield browser
        browser.close()


@contextmanager
def running_lab(scratch, python=sys.executable, browser=None):
    """JupyterLab with its notebooks, settings and log all under `scratch`."""
    folder = scratch / "notebooks"
    folder.mkdir(parents=True, exist_ok=True)
    for plugin, settings in SETTINGS.items():
        path = scratch / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    # Where Node is installed, the build check would start it for every window.
    (scratch / "config" / "labconfig").mkdir(parents=True, exist_ok=True)
    (scratch / "config" / "labconfig" / "page_config.json").write_text('{"buildCheck": false}')
    places = {
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "IPYTHONDIR": "ipython",
    }
    port, token = free_port(), secrets.token_hex(16)
    options = f"""--no-browser --allow-root --ip=127.0.0.1 --port={port} --port-retries=0
        --IdentityProvider.token=t{token} --LabApp.expose_app_in_browser=True
        --LabApp.extension_manager=readonly --LanguageServerManager.autodetect=False"""
    with (scratch / "server.log").open("w") as log:
        server = subprocess.Popen(
            [python, "-m", "jupyterlab", *options.split()],
            cwd=folder,
            env=os.environ | {name: str(scratch / place) for name, place in places.items()},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    try:
        with nullcontext(browser) if browser else (firefox if FIREFOX else chromium)() as driven:
            lab = Lab(driven, folder, f"http://127.0.0.1:{port}", f"t{token}")
            _wait_for(lab, server, scratch / "server.log")
            yield lab
            lab.close_windows()
    finally:
        server.terminate()
        server.wait(60)


def _wait_for(lab, server, log):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while server.poll() is None and time.monotonic() < deadline:
        try:
            return lab.api("status")
        except OSError:
            time.sleep(0.2)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")
