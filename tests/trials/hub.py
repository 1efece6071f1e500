"""A real JupyterHub on loopback: students go from the link to a dealt round, and are measured."""

import argparse
import json
import math
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.browser.lab import Notebook, chromium, free_port
from tests.trials import steps
from tests.trials.memory import MB, Meter, family, private_memory
from tests.trials.steps import run, say

CLASS_SIZE = 60
SPARE = 1.25
SYSTEM_MB = 1000
LOOPBACK = "127.0.0.1"


def settings(scratch, programs, url, password):
    """Fit for a trial only: one password for all, and every student runs as this user."""
    return {
        "JupyterHub": {
            "bind_url": url,
            "hub_bind_url": f"http://{LOOPBACK}:{free_port()}",
            "authenticator_class": "dummy",
            "spawner_class": "simple",
        },
        "ConfigurableHTTPProxy": {
            "command": [str(scratch / "node_modules" / ".bin" / "configurable-http-proxy")],
            "api_url": f"http://{LOOPBACK}:{free_port()}",
        },
        "Authenticator": {"allow_all": True},
        "DummyAuthenticator": {"password": password},
        "SimpleLocalProcessSpawner": {"home_dir_template": str(scratch / "homes" / "{username}")},
        "Spawner": {
            "ip": LOOPBACK,
            "cmd": [str(programs / "jupyterhub-singleuser")],
            "args": ["--allow-root", "--LabApp.expose_app_in_browser=True"],
            "http_timeout": 180,
        },
    }


def keep_jupyterlab_offline(programs):
    overrides = programs.parent / "share" / "jupyter" / "lab" / "settings" / "overrides.json"
    overrides.parent.mkdir(exist_ok=True)
    quiet = {
        "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
        "@jupyterlab/extensionmanager-extension:plugin": {"enabled": False},
    }
    overrides.write_text(json.dumps(quiet))


@contextmanager
def running_hub(scratch, programs, url, password):
    (scratch / "hub.json").write_text(json.dumps(settings(scratch, programs, url, password)))
    log = scratch / "hub.log"
    with log.open("w") as output:
        hub = psutil.Popen(
            [programs / "jupyterhub", "--config=hub.json"],
            cwd=scratch,
            env=os.environ | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + 120
        while "JupyterHub is now running" not in log.read_text():
            assert hub.poll() is None and time.monotonic() < deadline, "The hub did not start."
            time.sleep(0.2)
        check_loopback(hub)
        yield hub
    except Exception:
        say("\n".join(["The hub's log ends:", *log.read_text().splitlines()[-30:]]))
        raise
    finally:
        if hub.poll() is None:
            started = family(hub)
            hub.terminate()
            for straggler in psutil.wait_procs(started, timeout=60)[1]:
                straggler.kill()


def check_loopback(hub):
    sockets = [each for process in family(hub) for each in process.net_connections()]
    listening = [each.laddr for each in sockets if each.status == psutil.CONN_LISTEN]
    assert {address.ip for address in listening} == {LOOPBACK}, listening
    return len(listening)


class Student:
    """A browser of their own, signed in by following a link."""

    def __init__(self, name, browser, hub, link, password):
        self.name = name
        self.notebook = Notebook(browser.new_page(viewport={"width": 1400, "height": 1100}))
        self.page = self.notebook.page
        self.page.goto(link)
        self.page.get_by_label("Username").fill(name)
        self.page.get_by_label("Password").fill(password)
        self.page.get_by_role("button", name="Sign in").click()
        self.page.wait_for_url(f"**/user/{name}/lab/**", timeout=240_000)
        steps.wait_for_the_start_page(self.notebook)
        self.server = next(
            child for child in hub.children() if child.environ().get("JUPYTERHUB_USER") == name
        )

    def open(self, lesson):
        """Open a lesson as its only notebook, on a new kernel."""
        self.notebook.command("docmanager:save")
        self.page.evaluate(
            """async () => {
                await jupyterapp.serviceManager.sessions.shutdownAll();
                for (const widget of [...jupyterapp.shell.widgets("main")]) widget.dispose();
            }"""
        )
        self.notebook.command("docmanager:open", path=f"baccarat-class/notebooks/{lesson}")
        self.page.wait_for_function(
            "name => jupyterapp.shell.currentWidget?.title.label === name", arg=lesson
        )
        self.notebook.wait_until_ready()

    def start_every_cell(self):
        self.page.evaluate(
            "() => { window.running = jupyterapp.commands.execute('notebook:run-all-cells'); }"
        )

    def finish(self):
        self.page.evaluate("async () => { await running; }")
        steps.check_that_it_ran(self.notebook)


def check_that_work_survives_an_update(student, link, source, home):
    student.notebook.command("docmanager:save")
    page = home / "baccarat-class" / "notebooks" / "00-start-here.ipynb"
    saved = page.read_bytes()
    assert saved != (source / "notebooks" / page.name).read_bytes()
    (source / "notebooks" / "news.md").write_text("Homework is due on Friday.\n")
    steps.commit(source)
    student.page.goto(link)
    student.page.wait_for_url("**/lab/**")
    steps.wait_for_the_start_page(student.notebook)
    assert page.read_bytes() == saved and page.with_name("news.md").exists()
    say("Following the link again fetched a new file and kept the student's work.")


def measure_each_lesson(student, lessons):
    """Returns the heaviest lesson, and what each lesson's kernel still holds when it has run."""
    say(f"{'One student':<24}{'peak MB':>9}{'kernel left, MB':>17}{'CPU seconds':>13}")
    peaks, kernels = {}, []
    for lesson in lessons:
        student.open(lesson)
        with Meter([student.server]) as meter:
            student.start_every_cell()
            student.finish()
        peaks[lesson] = meter.peaks[0]
        kernels.append(sum(map(private_memory, student.server.children())))
        say(
            f"{Path(lesson).stem:<24}{peaks[lesson] / MB:>9.0f}{kernels[-1] / MB:>17.0f}"
            f"{meter.cpu_seconds:>13.1f}"
        )
    return max(peaks, key=peaks.get), kernels


def measure(students, lessons, hub):
    meter = Meter([student.server for student in students])
    say(f"After a round on the start page, MB each: {[round(p / MB) for p in meter.peaks]}")
    heaviest, kernels = measure_each_lesson(students[0], lessons)
    for student in students:
        student.open(heaviest)
    with Meter([student.server for student in students]) as meter:
        for student in students:
            student.start_every_cell()
        for student in students:
            student.finish()
    say(f"All running {heaviest} at once, peak MB each: {[round(p / MB) for p in meter.peaks]}")

    theirs = {process for student in students for process in family(student.server)}
    hub_itself = sum(each.memory_info().rss for each in family(hub) if each not in theirs)
    shared = sum(
        each.memory_info().rss - private_memory(each) for each in family(students[0].server)
    )
    say(f"The hub and its proxy: {hub_itself / MB:.0f} MB. Shared libraries: {shared / MB:.0f} MB.")
    for habit, each in {
        "one lesson running": max(meter.peaks),
        "three lessons running": max(meter.peaks) + 2 * max(kernels),
        "every lesson running": max(meter.peaks) + sum(kernels) - max(kernels),
    }.items():
        needed = SPARE * CLASS_SIZE * each + hub_itself + shared + SYSTEM_MB * MB
        gigabytes = math.ceil(needed / MB / 1000)
        say(f"{CLASS_SIZE} students, {habit}: {each / MB:.0f} MB each, a server of {gigabytes} GB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, choices=range(1, 61), default=4, metavar="N")
    parser.add_argument("--screenshot", type=Path, help="a PNG to write of a dealt round")
    arguments = parser.parse_args()
    steps.need_chromium()
    if not shutil.which("npm"):
        sys.exit("This trial needs Node.js and npm, for JupyterHub's proxy.")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        source = steps.publish(scratch / "baccarat-class", class_copy=True)
        kit = f"git+{source.as_uri()}"
        programs = steps.environment(scratch / "hub", kit, "jupyterhub", "nbgitpuller")
        run("npm", "install", "--prefix", scratch, "configurable-http-proxy")
        keep_jupyterlab_offline(programs)
        say(steps.versions(programs, "jupyterhub", "nbgitpuller", "jupyterlab", "ipykernel"))

        url, password = f"http://{LOOPBACK}:{free_port()}", secrets.token_hex(16)
        printed = run(programs / "baccarat-edu", "links", source, "--hub", url, cwd=scratch)
        link = next(word for word in printed.split() if word.startswith(url))
        say(link)
        with running_hub(scratch, programs, url, password) as hub, chromium() as browser:
            students = []
            for number in range(1, arguments.students + 1):
                student = Student(f"student{number}", browser, hub, link, password)
                say(f"{student.name} dealt a round. {steps.deal_a_round(student.notebook)}")
                students.append(student)
            if arguments.screenshot:
                student.page.screenshot(path=arguments.screenshot)
            say(f"All {check_loopback(hub)} listening sockets are on loopback.")
            home = scratch / "homes" / student.name
            check_that_work_survives_an_update(student, link, source, home)
            measure(students, sorted(path.name for path in source.glob("notebooks/*.ipynb")), hub)
    say("The hub trial passed.")


if __name__ == "__main__":
    main()
