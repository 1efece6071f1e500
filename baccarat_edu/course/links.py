"""Binder and nbgitpuller links, from addresses as people paste them."""

import re
from dataclasses import dataclass
from itertools import takewhile
from urllib.parse import quote, unquote, urlencode, urlsplit

from ..game.errors import BaccaratError, quoted

_EXAMPLE = "https://github.com/OWNER/NAME"
_TOP_FOLDERS = ("notebooks", "docs", "binder", "baccarat_edu", "tests", ".ci", ".github")
_HUB_PAGE = re.compile(
    r"/hub(/(home|login|logout|signup|authorize|change-password|admin|token|spawn|spawn-pending"
    r"|user-redirect|user)(/.*)?)?$|/(user|user-redirect)/.*"
)


@dataclass(frozen=True)
class Repository:
    """`url` is one that anybody can clone. No `branch` means the default one."""

    url: str
    branch: str | None

    @property
    def name(self) -> str:
        return unquote(self.url.rpartition("/")[2]).removesuffix(".git")


def repository(pasted: str, branch: str | None = None) -> Repository:
    """The repository behind a clone address, a page in the browser, pip's URL or OWNER/NAME.

    >>> repository("git@github.com:OWNER/NAME.git")
    Repository(url='https://github.com/OWNER/NAME', branch=None)
    >>> repository("gitlab.com/GROUP/TEAM/NAME/-/tree/spring/notebooks")
    Repository(url='https://gitlab.com/GROUP/TEAM/NAME', branch='spring')
    """
    text = pasted.strip(" \t\r\n<>\"'").removeprefix("git+")
    if text.startswith("/"):
        text = f"file://{quote(text)}"
    elif scp := re.fullmatch(r"[\w.-]+@([\w.-]+):/?(.+)", text):
        text = f"ssh://{scp[1]}/{scp[2]}"
    elif re.fullmatch(r"[A-Za-z0-9-]+/[\w.-]+(/|@.+|/tree/.+)?", text):
        text = f"github.com/{text}"
    origin, full_path = _origin_and_path(text, ("https", "http", "ssh", "git", "file"))
    path, branch_in_url = _path_and_branch(origin, full_path)
    hosted = origin in ("https://github.com", "https://gitlab.com")
    if len(path) < (2 if hosted else 1):
        raise BaccaratError(
            f"{quoted(_without_secrets(pasted))} is not the address of a git repository. "
            f"Paste one such as {_EXAMPLE}."
        )
    url = "/".join([origin, *path])
    branch = branch_in_url if branch is None else branch.strip()
    if branch is not None and not re.fullmatch(r"(?!-)[^\s~^:?*\[\\]+", branch):
        raise BaccaratError(
            f"{quoted(branch)} cannot be the name of a branch or tag. Give one such as main."
        )
    return Repository(
        url.removesuffix(".git") if hosted else url, None if branch == "HEAD" else branch
    )


def hub_address(pasted: str) -> str:
    """Where a JupyterHub is, from the address of any of its pages.

    >>> hub_address("https://example.edu/jupyter/hub/login?next=%2F")
    'https://example.edu/jupyter'
    """
    origin, path = _origin_and_path(pasted.strip(" \t\r\n<>\"'"), ("https", "http"))
    if not origin:
        raise BaccaratError(
            f"--hub must be a JupyterHub's web address, such as https://hub.example.edu, "
            f"not {quoted(_without_secrets(pasted))}."
        )
    return origin + _HUB_PAGE.sub("", path.rstrip("/"))


def binder_link(source: Repository, lesson: str) -> str:
    scheme, host, path, *_ = urlsplit(source.url)
    if scheme == "file":
        raise BaccaratError(
            f"Binder cannot reach {source.url}, which is a folder on this computer. "
            f"Publish the repository and give its address, such as {_EXAMPLE}."
        )
    spec = {
        "github.com": f"gh{path}",
        "gitlab.com": f"gl/{quote(path[1:], safe='')}",
    }.get(host, f"git/{quote(source.url, safe='')}")
    page = urlencode({"urlpath": f"lab/tree/notebooks/{lesson}"}, safe="/")
    return f"https://mybinder.org/v2/{spec}/{quote(source.branch or 'HEAD')}?{page}"


def hub_link(hub: str, source: Repository, lesson: str) -> str:
    if source.branch and re.fullmatch(r"[0-9a-f]{40}|refs/tags/.*", source.branch):
        raise BaccaratError(
            f"{quoted(source.branch)} is a commit or a tag, and a hub link can follow only a "
            "branch. Make a branch there, push it, and name it with --branch."
        )
    query = {
        "repo": source.url,
        "branch": source.branch,
        "targetPath": source.name,  # nbgitpuller's own choice would keep a ".git"
        "urlpath": quote(f"lab/tree/{source.name}/notebooks/{lesson}"),
    }
    given = {name: value for name, value in query.items() if value}
    return f"{hub}/hub/user-redirect/git-pull?{urlencode(given, safe='/')}"


def _origin_and_path(text: str, schemes: tuple[str, ...]) -> tuple[str, str]:
    """Both are empty if it is no address. A name or token before the host is dropped."""
    try:
        address = urlsplit(text if "://" in text else f"https://{text}")
        _ = address.port  # raises unless it is a number
    except ValueError:
        return "", ""
    host = address.hostname or ""
    has_host = address.scheme == "file" or re.fullmatch(r"\w[\w.-]*|[\da-f:]+", host)
    if not has_host or address.scheme not in schemes or re.search(r"[\s\\]", text):
        return "", ""
    if address.scheme == "file":
        return "file://", address.path
    if (site := host.removeprefix("www.")) in ("github.com", "gitlab.com"):
        return f"https://{site}", address.path
    if address.scheme in ("ssh", "git"):  # students have no key, so they clone over the web
        return f"https://{host}", address.path
    return f"{address.scheme}://{address.netloc.rpartition('@')[2].lower()}", address.path


def _path_and_branch(origin: str, full_path: str) -> tuple[list[str], str | None]:
    pinned = re.fullmatch(r"([^@]*[^/@])@(.+)", full_path)  # pip's NAME.git@BRANCH
    if pinned and origin != "file://" and not re.search(r"/(tree|blob|src)/", pinned[1]):
        return _path_and_branch(origin, pinned[1])[0], unquote(pinned[2])
    parts = [part for part in full_path.split("/") if part]
    if "-" in parts:  # GitLab, wherever it is hosted
        end = parts.index("-")
        return parts[:end], _branch_of_page(parts[end + 1 :])
    if origin == "https://github.com" or (
        origin != "file://" and parts[2:3] in (["tree"], ["blob"], ["src"]) and parts[3:]
    ):
        return parts[:2], _branch_of_page(parts[2:])
    return parts, None


def _branch_of_page(page: list[str]) -> str | None:
    """A branch may have slashes, so it runs on until one of the kit's own folders or files."""
    match page:
        case (
            ["src", "branch" | "tag" | "commit", first, *rest]
            | ["releases", "tag", first, *rest]
            | ["tree" | "blob" | "src" | "commit" | "commits" | "tags", first, *rest]
        ):
            if page[0] == "blob" or rest[-1:] == ["README.md"]:
                rest = rest[:-1]
            more = takewhile(lambda part: part not in _TOP_FOLDERS, rest)
            return unquote("/".join([first, *more]))
    return None


def _without_secrets(pasted: str) -> str:
    return re.sub(r"//[^/]*@", "//", pasted)
