from urllib.parse import parse_qs, urlsplit

import pytest

from baccarat_edu.cli import main
from baccarat_edu.course.lessons import START_PAGE, lessons

GITHUB = "https://github.com/OWNER/NAME"


@pytest.fixture
def links(capsys):
    def printed(*words):
        assert main(["links", *words]) == 0
        return [word for word in capsys.readouterr().out.split() if "://" in word]

    return printed


def test_each_lesson_has_its_title_and_its_link(capsys):
    main(["links", GITHUB])
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "0. Start here"
    assert [line.strip() for line in lines[1::2]] == [
        f"https://mybinder.org/v2/gh/OWNER/NAME/HEAD?urlpath=lab/tree/notebooks/{lesson.name}"
        for lesson in lessons()
    ]


@pytest.mark.parametrize(
    "pasted, spec",
    [
        *(
            (pasted, "gh/OWNER/NAME/HEAD")
            for pasted in [
                f"{GITHUB}/",
                f"{GITHUB}.git",
                f" <{GITHUB}>\n",
                f"{GITHUB}?tab=readme-ov-file#readme",
                f"{GITHUB}/issues/3",
                "http://www.GitHub.com/OWNER/NAME",
                "github.com/OWNER/NAME",
                "OWNER/NAME",
                "git@github.com:OWNER/NAME.git",
                "ssh://git@github.com:22/OWNER/NAME.git",
                "git://github.com/OWNER/NAME.git",
            ]
        ),
        (f"{GITHUB}/tree/spring", "gh/OWNER/NAME/spring"),
        ("OWNER/NAME/tree/spring", "gh/OWNER/NAME/spring"),
        ("OWNER/NAME@spring", "gh/OWNER/NAME/spring"),
        (f"{GITHUB}/tree/2027/spring/notebooks/solutions", "gh/OWNER/NAME/2027/spring"),
        (f"{GITHUB}/tree/week%231", "gh/OWNER/NAME/week%231"),
        (f"{GITHUB}/tree/a@b", "gh/OWNER/NAME/a%40b"),
        (f"{GITHUB}/blob/main/README.md", "gh/OWNER/NAME/main"),
        (f"{GITHUB}/blob/main/notebooks/{START_PAGE}", "gh/OWNER/NAME/main"),
        (f"{GITHUB}/releases/tag/v1.0", "gh/OWNER/NAME/v1.0"),
        (f"git+{GITHUB}.git@v1.0#egg=baccarat-edu", "gh/OWNER/NAME/v1.0"),
        ("git@gitlab.com:GROUP/TEAM/NAME.git", "gl/GROUP%2FTEAM%2FNAME/HEAD"),
        ("https://gitlab.com/GROUP/NAME/-/tree/spring?ref_type=heads", "gl/GROUP%2FNAME/spring"),
        (
            "https://example.edu:8443/a/b.git",
            "git/https%3A%2F%2Fexample.edu%3A8443%2Fa%2Fb.git/HEAD",
        ),
        ("ssh://git@example.edu:2222/a/b.git", "git/https%3A%2F%2Fexample.edu%2Fa%2Fb.git/HEAD"),
        ("https://example.edu/a/b/-/tree/x", "git/https%3A%2F%2Fexample.edu%2Fa%2Fb/x"),
        ("https://example.edu/a/b/src/branch/x", "git/https%3A%2F%2Fexample.edu%2Fa%2Fb/x"),
    ],
)
def test_reads_an_address_as_people_paste_it(pasted, spec, links):
    assert links(pasted)[0].partition("?")[0] == f"https://mybinder.org/v2/{spec}"


@pytest.mark.parametrize("pasted", ["releases/tag/v1.0", "tree/v1.0", "commit/97393da"])
def test_a_hub_link_to_what_may_be_a_tag_or_commit_comes_with_a_warning(pasted, capsys):
    main(["links", f"{GITHUB}/{pasted}", "--hub=hub.example.edu"])
    assert "nbgitpuller follows branches" in capsys.readouterr().err
    main(["links", f"{GITHUB}/{pasted}"])
    assert "nbgitpuller" not in capsys.readouterr().err


def test_only_the_chosen_lessons_get_links(links):
    assert [link.rpartition("/")[2][:2] for link in links(GITHUB, "--only=4")] == ["00", "04"]


def test_the_branch_option_wins_over_the_address(links):
    assert "/NAME/autumn?" in links(f"{GITHUB}/tree/spring", "--branch", "autumn")[0]


@pytest.mark.parametrize(
    "hub, base",
    [
        ("hub.example.edu", "https://hub.example.edu"),
        ("https://hub.example.edu/hub/", "https://hub.example.edu"),
        ("https://hub.example.edu/hub/login?next=%2Fhub%2F", "https://hub.example.edu"),
        ("https://example.edu/jupyter/user/ada/lab/tree/x.ipynb", "https://example.edu/jupyter"),
        ("https://hub.example.edu/hub/change-password", "https://hub.example.edu"),
        ("https://hub.example.edu/hub/signup", "https://hub.example.edu"),
        ("https://example.edu/hub/hub/home", "https://example.edu/hub"),
        ("http://127.0.0.1:8000/", "http://127.0.0.1:8000"),
    ],
)
def test_reads_any_page_of_a_hub(hub, base, links):
    assert links(GITHUB, "--hub", hub)[0].partition("?")[0] == f"{base}/hub/user-redirect/git-pull"


@pytest.mark.parametrize(
    "pasted, options, expected",
    [
        (f"{GITHUB}.git", [], {"repo": [GITHUB]}),
        ("OWNER/NAME", ["--branch=a&b/c+d"], {"repo": [GITHUB], "branch": ["a&b/c+d"]}),
        ("https://example.edu/NAME.git/", [], {"repo": ["https://example.edu/NAME.git"]}),
        ("/srv/our class/NAME", [], {"repo": ["file:///srv/our%20class/NAME"]}),
    ],
)
def test_a_hub_link_opens_the_folder_that_it_pulls(pasted, options, expected, links):
    link = links(pasted, "--hub=hub.example.edu", *options)[0]
    place = {"targetPath": ["NAME"], "urlpath": [f"lab/tree/NAME/notebooks/{START_PAGE}"]}
    assert parse_qs(urlsplit(link).query) == expected | place


@pytest.mark.parametrize(
    "words",
    [
        ["https://ada:SECRET@example.edu/a/b"],
        ["https://SECRET@github.com/OWNER"],
        [GITHUB, "--hub=https://ada:SECRET@hub.example.edu/user/ada/lab?token=SECRET"],
    ],
)
def test_a_pasted_password_is_never_printed(words, capsys):
    main(["links", *words])
    printed = "".join(capsys.readouterr())
    assert printed and "SECRET" not in printed


@pytest.mark.parametrize(
    "words, reason",
    [
        *(
            ([pasted], "not the address of a git repository")
            for pasted in [
                *("", ".", "../kit", "NAME", "my repository", r"C:\kit", "https://"),
                *("https://github.com/OWNER", "ftp://example.edu/a", "https://[x/a"),
                "https://example.edu:port/a",
            ]
        ),
        ([f"{GITHUB}/commit/{'a1' * 20}", "--hub=hub.example.edu"], "only a branch"),
        ([GITHUB, "--only=99"], "lesson numbers"),
        (["/srv/NAME"], "Binder cannot reach"),
        ([GITHUB, "--branch", "two words"], "name of a branch"),
        ([GITHUB, "--branch", ""], "name of a branch"),
        ([GITHUB, "--hub", ""], "JupyterHub's web address"),
        ([GITHUB, "--hub", "ssh://example.edu"], "JupyterHub's web address"),
    ],
)
def test_what_would_make_a_dead_link_is_an_error(words, reason, capsys):
    assert main(["links", *words]) == 2
    printed, error = capsys.readouterr()
    assert not printed and reason in error


def test_two_lessons_with_one_title_both_get_a_link(links, tmp_path, monkeypatch):
    names = [START_PAGE, "20-dice.ipynb", "21-dice.ipynb"]
    content = lessons()[0].read_bytes()
    (tmp_path / "notebooks/checks").mkdir(parents=True)
    for name in names:
        (tmp_path / "notebooks" / name).write_bytes(content)
    monkeypatch.chdir(tmp_path)
    assert [link.rpartition("/")[2] for link in links(GITHUB)] == names
