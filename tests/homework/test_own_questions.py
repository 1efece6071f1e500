"""An instructor's own questions, starting from the manual's example, and the paper edition."""

import re
import shutil
from pathlib import Path

import pytest

from baccarat_edu.homework import Question
from baccarat_edu.homework.folder import load
from baccarat_edu.homework.marks import mark
from baccarat_edu.homework.submission import read_submission
from baccarat_edu.sandbox import confinement
from baccarat_edu.views.markdown import as_html
from tests.files.failures import full_disk
from tests.homework.classroom import (
    cell,
    command,
    contents,
    grade,
    hand_in,
    marks,
    new_cell,
    notebook,
    page,
    rows,
    type_in,
)

MANUAL = (Path(__file__).parents[2] / "docs" / "homework.md").read_text("utf-8")
EXAMPLE = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
HW = Path("hw")


@pytest.fixture
def set_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def set_it(source=EXAMPLE, *more, ids=("ada", "ben")):
        Path("week3.py").write_text(source, "utf-8")
        Path("class.csv").write_text("\n".join(["id", *ids]))
        return command("homework", "week3.py", "--roster=class.csv", "--key=k", "--out=hw", *more)

    return set_it


def listing(questions):
    return re.sub("QUESTIONS = .*", f"QUESTIONS = {questions}", EXAMPLE)


def graded():
    assert command("grade", HW, HW / "answers", "--out", "grades.csv").code == 0
    return rows(Path("grades.csv"))


@pytest.mark.kernel
def test_the_manuals_example_is_short_and_its_worked_answers_earn_full_marks(set_it):
    assert len(EXAMPLE.splitlines()) <= 30
    assert set_it().code == 0
    assert [(row["score"], row["possible"]) for row in graded().values()] == [("3", "3")] * 2


def test_each_student_has_their_own_numbers_and_the_authors_slips(set_it):
    assert "too few" not in set_it(listing("[two_socks]"), ids=[f"s{n}" for n in range(20)]).out
    tasks = [student.tasks[0] for student in load(HW).students]
    assert len({task.answer for task in tasks}) == 20
    ((name, value),) = tasks[0].slips.items()
    assert name in mark(tasks[0], value, {}).message


def test_any_choice_of_questions_makes_a_set(set_it, no_kernel):
    assert set_it(listing('["1.6", "2.4", 1.4, "3.6", two_socks]')).code == 0
    homework = load(HW)
    assert homework.titles == ["A win by one point", "A lower commission", "Two socks"]
    assert [task.given[:6] for task in homework.students[0].tasks[:2]] == ["shoe_1", "shoe_2"]
    book = notebook(HW, "ada")
    cell(book, "written-answer")["source"] = "First."
    cell(book, "written-answer-5")["source"] = "Second."
    hand_in(HW / "answers" / "ada.ipynb", book)
    assert list(graded()["ada"].values()) == ["ada", "3", "3", "ok", "1", "1", "1", "", "", "3", ""]
    page = Path("grades-report/feedback/ada.html").read_text("utf-8")
    assert re.findall('class="written">(.*?)<', page) == ["First.", "Second."]


SMALLEST = '''\
from baccarat_edu.homework import Question
def die(numbers):
    """A die"""
    n = numbers.between(1, 2)
    return Question(f"What is {n} + 1?", answer=n + 1)
TITLE = "Sums"
QUESTIONS = [die]
'''


def test_a_story_and_an_answer_are_enough_and_too_few_versions_are_said(set_it, no_kernel):
    assert "2 students share an answer" in set_it(SMALLEST, "--paper", ids="abc").out
    assert list(graded()["a"].values()) == ["a", "1", "1", "ok", "1", "1", ""]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("(1, 2)", "(1, 2", "line 4: SyntaxError: '(' was never closed"),
        ("import Question", "import Questoin", "line 1: ImportError"),
        ("(1, 2)", "(1, m)", "line 4, in die: NameError: name 'm'"),
        ("(1, 2)", "(2, 1)", "line 4, in die: between(2, 1) needs whole numbers"),
        ("=n + 1", "=n / 3", "line 5, in die: answer must be a whole number or a Fraction"),
        ("answer=", "anser=", "line 5, in die: TypeError"),
        (", answer=n + 1", "", "line 5, in die: Give answer="),
        ("=n + 1", "=n, slips=[1]", "line 5, in die: slips must be a dict"),
        ("=n + 1", "=n, slips={'same': n}", "line 2, in die: In 200 tries"),
        ("=n + 1", "=n, given='x = = 1'", "line 2, in die: The code in given fails"),
        ("=n + 1", "=n, working='answer = 9'", "line 2, in die: working sets answer to 9"),
        ("=n + 1", "=n, choices=[5, 6]", "answer must be one of the choices"),
        ("=n + 1", "=n, choices=[n, n]", "2 to 26 different options"),
        ("=n + 1", "=n, points=-1", "points must be a number from 0"),
        ("=n + 1", "=n, tolerance=1, slips={'near': n + 0.5}", "In 200 tries"),
        ("return ", "", "line 2, in die: In 200 tries"),
        ("return Q", "return 3 or Q", "line 2, in die: It must return a Question, not 3"),
        ('"""A die"""', "", "line 2, in die: It needs a docstring"),
        ("die(numbers)", "die()", "line 2, in die: TypeError"),
        ("numbers.between(1, 2)", "__import__('secrets').randbits(99)", "from its argument only"),
        ("[die]", "[die, '4.1']", "QUESTIONS lists '4.1'"),
        ("[die]", "['1.6']", "at least one question with an answer"),
        ("What is", r"$\frac12$", "line 5, in die: The text has a control character"),
        ("What is", r"$3 \times 4$", "line 5, in die: The text has a control character"),
        ("=n + 1", r"='1', choices=['1', '$\bar x$']", "line 5, in die: The text has a control"),
        ("A die", r"A die\n\n$\binom52$", "line 2, in die: The text has a control character"),
        ("=n + 1", "=n, working=f'answer = {n} - 1e-6'", "working sets answer"),
        ("What is", r"red\tblue", "For a tab, use spaces"),
        ("TITLE", "NAME", "needs a line such as TITLE"),
        ('"Sums"', '" "', "needs a line such as TITLE"),
        ("[die]", "die", "needs a line such as QUESTIONS"),
        ("[die]", "[die, '1.7']", "QUESTIONS lists '1.7'"),
        ("[die]", "['die']", "QUESTIONS lists 'die'"),
        ("answer=n + 1", "why='So.', choices=[1, 2]", "Give answer="),
        ("answer=n + 1", "why='So.', working='answer = 1'", "Give answer="),
        ("answer=n + 1", "why='So.', slips={'one': 1}", "Give answer="),
        ("=n + 1", "='a', choices='ab'", "choices must be a list"),
        ("=n + 1", "=n, choices=[1, 2], slips={'same': n}", "In 200 tries"),
        ("=n + 1", "=n, textbook=0.5", "textbook must be a whole number"),
    ],
)
def test_a_mistake_gives_its_line_and_cause_and_writes_nothing(set_it, old, new, said):
    ran = set_it(SMALLEST.replace(old, new))
    assert said in ran.err
    assert ran.err.startswith("baccarat-edu: week3.py")
    assert (ran.code, HW.exists()) == (2, False)


def test_every_version_of_a_question_has_the_same_points(set_it):
    ran = set_it(SMALLEST.replace("=n + 1", "=n + 1, points=n"))
    assert ("equal points" in ran.err, HW.exists()) == (True, False)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("=n + 1", "=n + 1, points=2", "This question has 2 points."),
        ("=n + 1", "=n + 1, tolerance=0.1", "within 0.1."),
        ("=n + 1", "=n + 1, choices=[2, 3]", "one letter in quotes"),
        ("A die", r"A die\n\nAdd one.", "<summary>Hint</summary>"),
    ],
)
def test_a_handout_says_how_to_answer_only_where_that_applies(set_it, old, new, said):
    for source, applies in ((SMALLEST, False), (SMALLEST.replace(old, new), True)):
        assert set_it(source).code == 0
        question = "".join(cell(notebook(HW, "ada", "handouts"), "question-1")["source"])
        assert (said in question) == applies
        shutil.rmtree(HW)


def test_a_written_question_shows_its_numbers(set_it):
    essay = 'def essay(numbers):\n """Why"""\n return Question("Why?", why="So.", given="x = 77")\n'
    assert set_it(essay + SMALLEST.replace("[die]", "[die, essay]")).code == 0
    assert "x = 77" in "".join(cell(notebook(HW, "ada", "handouts"), "question-2")["source"])


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("[die]", "[die, die]", "made with other questions"),
        ("[die]", "[die, '1.6']", "made with other questions"),
        ("    return", "    if n != 1: return", "Question 1 has changed"),
    ],
)
def test_a_folder_takes_no_other_questions(set_it, old, new, said):
    set_it(SMALLEST)
    before = contents(HW)
    assert said in set_it(SMALLEST.replace(old, new)).err
    assert contents(HW) == before


def test_a_correction_leaves_an_edited_handout(set_it):
    set_it(SMALLEST)
    (HW / "handouts" / "ada.ipynb").write_text("my own edit")
    assert set_it(SMALLEST.replace("=n + 1", "=n + 2")).code == 0
    assert (HW / "handouts" / "ada.ipynb").read_text() == "my own edit"


@pytest.mark.parametrize("ours", [f"{n}.{q}" for n in (1, 2, 3) for q in range(1, 6)])
def test_any_of_our_questions_works_at_any_place(set_it, no_kernel, ours):
    before = "two_socks, " * (ours[-1] == "1")
    assert set_it(listing(f'[{before}"{ours}"]'), ids="a").code == 0
    assert graded()["a"]["score"] == str(1 + bool(before))


def test_a_correction_stops_grading_until_it_is_used(set_it, no_kernel):
    set_it(SMALLEST, "--paper", ids="a")
    Path("in").mkdir()
    (HW / "answers" / "a.ipynb").rename("in/a.ipynb")
    set_it(SMALLEST, ids="a")
    grade()
    assert marks("a", "score") == ["1"]
    corrected, handout = SMALLEST.replace("n + 1)", "n + 5)"), contents(HW / "handouts")
    Path("week3.py").write_text(corrected)
    assert "week3.py has changed" in grade().err
    assert "Corrected the answers for a." in set_it(corrected, ids="a").out
    assert grade().code == 0
    assert marks("a", "score") == ["0"]
    assert contents(HW / "handouts") == handout
    assert list(contents(HW / "answers-old").values()) == [Path("in/a.ipynb").read_bytes()]
    answer = load(HW).students[0].tasks[0].answer
    assert f'Fraction(\\"{answer}\\")' in (HW / "answers" / "a.ipynb").read_text()
    assert f"<td>{answer}" in (HW / "paper" / "key.html").read_text()


@pytest.mark.parametrize("tolerance", [0, 0.5])
def test_a_corrected_answer_is_right_even_if_it_equals_a_slip(set_it, no_kernel, tolerance):
    more = f"slips={{'the top face': 6}}, tolerance={tolerance})"
    set_it(SMALLEST.replace("n + 1)", f"n + 1, {more}"))
    set_it(SMALLEST.replace("n + 1)", f"n + 5, {more}"))
    assert {student.tasks[0].answer for student in load(HW).students} == {6, 7}
    assert [row["score"] for row in graded().values()] == ["1", "1"]


def test_raw_formulas_numbered_steps_and_working_in_floats_reach_the_sheet(set_it):
    source = SMALLEST.replace('f"What is', r'rf"$\frac12 \times 4$ or')
    source = source.replace("A die", "A die\n\n    Then:\n    1. roll\n    2. add")
    source = source.replace("=n + 1", "=n + 1, working=f'answer = ({n} + 1) * 1.1 / 1.1 + 1e-12'")
    assert set_it(source, "--paper").code == 0
    sheet = (HW / "paper/sheets/ada.html").read_text("utf-8")
    assert "<mfrac>" in sheet and "<li>roll</li>" in sheet


@pytest.mark.parametrize(
    ("given", "is_named"), [("a = 2  # trials\nb = 3", False), ("# a = 2\nb = 3", True)]
)
def test_a_comment_beside_the_numbers_changes_none(set_it, no_kernel, given, is_named):
    set_it(SMALLEST.replace("n + 1)", r"n + 1, given='a = 2\nb = 3')"))
    cell(book := notebook(HW, "ada", "handouts"), "given-1")["source"] = given
    hand_in(Path("in/ada.ipynb"), book)
    assert ("has other numbers" in grade().out) == is_named


def test_a_new_tolerance_is_a_correction(set_it):
    set_it(SMALLEST.replace("n + 1)", "n + 1, tolerance=0.2)"))
    assert "Grade again" in set_it(SMALLEST.replace("n + 1)", "n + 1, tolerance=0.5)")).out
    assert "within 0.5" in (HW / "answers/ada.ipynb").read_text("utf-8")


def test_a_change_of_points_is_named_once(set_it):
    assert "Changed the points" not in set_it(SMALLEST).out
    worth_more = SMALLEST.replace("n + 1)", "n + 1, points=3)")
    assert "Changed the points of q1. Typed marks are not scaled" in set_it(worth_more).out
    assert "Changed the points" not in set_it(worth_more).out


def test_a_blank_essay_stays_blank_when_its_points_change(set_it):
    set_it(KINDS)
    assert set_it(KINDS.replace("points=4", "points=5")).code == 0
    path = HW / "handouts/ada.ipynb"
    assert "has 4 points" in path.read_text("utf-8")
    assert read_submission(path, path.read_bytes()).written(load(HW), 3)[0] == ""


ESSAY = r'''
def essay(numbers):
    """Why"""
    bet = ["Player", "Banker", "Tie"][numbers.between(0, 2)]
    return Question(f"Your bet:\n\n{bet}\n\n$$\nx + y\n$$\n\n- the mean\n- the risk", why="So.")
QUESTIONS.append(essay)
'''


@pytest.mark.parametrize("where", ["own cell", "question's cell", "no question", "split", "no ids"])
@pytest.mark.parametrize(
    "answer", ["", "Banker wins more often.\nTies are returned.\nPlayer", "- the mean is 3\n$$"]
)
def test_an_essay_that_begins_like_a_line_of_the_question_is_whole(set_it, answer, where):
    set_it(SMALLEST + ESSAY, ids="abcdefghi")
    homework, book = load(HW), notebook(HW, "a", "handouts")
    assert len({student.written[0].story for student in homework.students}) == 3
    name = "question-2" if where == "question's cell" else "written-answer"
    cell(book, name)["source"].append(f"\n{answer}")
    if where == "no question":
        book["cells"].remove(cell(book, "question-2"))
    if where == "split":
        asked = cell(book, "question-2")
        asked["source"], rest = "".join(asked["source"]).split("\n\n$$", 1)
        book["cells"].insert(-1, new_cell(f"$${rest}", "markdown"))
    if where == "no ids":
        book["cells"] = [new_cell(each["source"], each["cell_type"]) for each in book["cells"]]
    path = hand_in(Path("a.ipynb"), book)
    assert read_submission(path, path.read_bytes()).written(homework, 2)[0] == answer


def test_other_numbers_are_refused_and_other_words_are_not(set_it, no_kernel):
    set_it(SMALLEST, ids="a")
    before = contents(HW)
    assert "Question 1 has changed" in set_it(SMALLEST.replace("(1, 2)", "(5, 9)"), ids="b").err
    assert contents(HW) == before
    assert set_it(SMALLEST.replace("What is", "Find"), ids="b").code == 0
    assert [student.tasks[0].story[:4] for student in load(HW).students] == ["Find", "What"]
    Path("week3.py").unlink()
    assert "week3.py is gone" in grade(source=HW / "answers").out


KINDS = '''\
from baccarat_edu.homework import Question
def root(numbers):
    """Roots *and* <b>stars</b> for $1"""
    n = numbers.between(2, 900)
    story = f"""A chip costs $5, and a drink $10.

    Find $\\\\sqrt{{{n}}}$."""
    return Question(story, answer=n**0.5, tolerance=0.01, points=2, slips={"=1+1": n + 99})
def best(numbers):
    """The best bet"""
    bets = ["Tie", "Banker", "Player"]
    return Question("Which?", choices=bets, answer="Banker", slips={"long odds": "Tie"})
def essay(numbers):
    """Why"""
    return Question("Is $5 a fair price for $4?", why="No.", points=4)
TITLE = "Week _3_"
QUESTIONS = [root, best, essay]
ADVICE = {"long odds": "A large payout is not a small edge."}
'''


@pytest.mark.parametrize(
    ("first", "second", "wanted", "said"),
    [
        ("round(ROOT, 2)", "'b'", ["2", "1"], "Correct"),
        ("ROOT", "'(b)'", ["2", "1"], "Correct"),
        ("ROOT", "'B. Banker'", ["2", "1"], "Correct"),
        ("ROOT - 0.009", "' banker'", ["2", "1"], "Correct"),
        ("ROOT + 0.011", "'A'", ["0", "0"], "A large payout is not a small edge."),
        ("round(ROOT**2) + 99", "2", ["0", "0"], "not one of the choices"),
    ],
)
def test_a_tolerance_a_choice_and_points(set_it, no_kernel, first, second, wanted, said):
    assert "too few" not in set_it(KINDS).out
    assert [row["score"] for row in graded().values()] == ["3", "3"]
    book, root = notebook(HW, "ada", "handouts"), float(load(HW).students[0].tasks[0].answer)
    book["cells"].insert(0, new_cell(f"ROOT = {root}; answer_1 = {first}; answer_2 = {second}"))
    book["cells"] = [each for each in book["cells"] if not each.get("id", "").startswith("answer")]
    hand_in(HW / "answers" / "ada.ipynb", book)
    assert [graded()["ada"][column] for column in ("q1", "q2", "possible")] == [*wanted, "3"]
    assert said in page("feedback/ada")
    assert 'class="written"' not in page("feedback/ada")
    assert ("1,'=1+1,1" in Path("grades-report/misconceptions.csv").read_text()) == ("99" in first)


def test_dollars_paragraphs_formulas_and_titles_are_shown_as_written(set_it):
    assert set_it(KINDS, "--paper").code == 0
    sheet = (HW / "paper" / "sheets" / "ada.html").read_text("utf-8")
    assert "<p>A chip costs $5, and a drink $10.</p>\n<p>Find <math" in sheet
    assert "Roots *and* &lt;b&gt;stars&lt;/b&gt; for $1" in sheet
    assert "<strong>B.</strong> Banker" in sheet
    text = "".join(cell(notebook(HW, "ada", "handouts"), "question-1")["source"])
    assert r"Roots \*and\* \<b\>stars\</b\> for <span>\$</span>1" in text
    assert "drink <span>\\$</span>10.\n\nFind $\\sqrt{" in text
    assert "within 0.01" in text and "2 points" in text


def test_a_sheet_has_one_students_questions_and_only_the_key_has_answers(set_it):
    set_it(ids=["ada"])
    assert set_it(EXAMPLE.replace("A drawer", "<script> drawer"), "--paper").code == 0
    pages = {name: data.decode() for name, data in contents(HW / "paper").items()}
    del pages[".baccarat-edu-homework.json"]
    assert set(pages) == {"sheets/ada.html", "sheets/ben.html", "all-sheets.html", "key.html"}
    assert "&lt;script&gt;" in pages["sheets/ben.html"]
    for student in load(HW).students:
        own = {f"sheets/{student.id}.html", "all-sheets.html"}
        for task in student.tasks:
            assert {name for name in pages if task.given[:30] in pages[name]} == own
            assert [name for name in pages if f">{task.answer}<" in pages[name]] == ["key.html"]


def test_a_page_in_paper_that_is_not_ours_is_kept_and_named(set_it):
    (HW / "paper").mkdir(parents=True)
    (HW / "paper" / "key.html").write_text("my own key")
    assert "1 file that you may have changed to hw/paper/replaced: key.html" in set_it().out
    assert list(contents(HW / "paper" / "replaced").values()) == [b"my own key"]
    assert "replaced" not in set_it(ids=["ada", "ben", "cy"]).out


def test_a_model_answer_can_be_corrected_and_choices_cannot_move(set_it):
    set_it(KINDS)
    assert "Corrected" in set_it(KINDS.replace('why="No."', 'why="Never."')).out
    assert "Never." in (HW / "answers" / "ada.ipynb").read_text("utf-8")
    moved = KINDS.replace('"Tie", "Banker", "Player"', '"Tie", "Player", "Banker"')
    assert (
        "Question 2 has changed" in set_it(moved.replace('answer="Banker"', 'answer="Player"')).err
    )


@pytest.mark.parametrize(
    ("story", "shown"), [("$x^$", "<code>x^</code>"), (r"$\text{cost} = \$5$", "<math")]
)
def test_an_odd_formula_stops_no_page(story, shown):
    assert shown in as_html(story)


def test_a_thousands_comma_gets_no_space_after_it():
    assert "<mn>1</mn><mrow><mtext>,</mtext></mrow><mn>365</mn>" in as_html("$1{,}365$")


def test_a_model_answer_may_begin_as_a_solution_does_and_is_not_handed_out(set_it):
    essay = '''
def essay(numbers):
    """Why"""
    return Question("Why?", why="**Solution.** Because.")
QUESTIONS = [die, essay]
'''
    assert set_it(SMALLEST + essay).code == 0
    assert "Because." in (HW / "answers/ada.ipynb").read_text("utf-8")
    assert "Because." not in (HW / "handouts/ada.ipynb").read_text("utf-8")


CHOICE = '''
def larger(numbers):
    """Larger
    Compare $S_N$ with 0."""
    return Question("Which?", choices={}, answer={!r}, given="x_N = 5", working={!r})
QUESTIONS = [die, larger]
'''


def test_the_questions_number_does_not_change_a_hint_or_a_choice(set_it):
    assert set_it(SMALLEST + CHOICE.format(["$X_2$", "$X_N$"], "$X_N$", "")).code == 0
    text = (HW / "handouts/ada.ipynb").read_text("utf-8")
    assert all(each in text for each in ("x_2 = 5", "$S_N$", "$X_N$"))


@pytest.mark.parametrize(
    ("choices", "working", "is_right"),
    [
        (["Player", "Banker"], "answer = 'Banker'", True),
        (["Player", "Banker"], "answer = 'B'", True),
        (["Player", "Banker"], "answer = 'Player'", False),
        ([0, 5], "answer = x_N", True),
        ([5, 0], "answer = x_N - 5", True),
        (["B", "A"], "answer = 'B'", True),  # as in marking, a letter comes first
        (["B", "A"], "answer = 'A'", False),
    ],
)
def test_working_may_give_a_choice_as_a_student_may(set_it, no_kernel, choices, working, is_right):
    ran = set_it(SMALLEST + CHOICE.format(choices, choices[1], working))
    assert ("working sets answer to" not in ran.err) == is_right
    assert not is_right or graded()["ada"]["score"] == "2"


IN_THE_STORY = '''
from baccarat_edu.homework import Question

def handshakes(random_numbers):
    """Handshakes"""
    n = random_numbers.between(10, 30)
    return Question(f"{n} people pay $10 or $20. Count the handshakes.", answer=n * (n - 1) // 2)

TITLE, QUESTIONS = "Counting", [handshakes]
'''


def test_a_folder_that_is_made_again_is_the_same_only_in_the_same_order(set_it, no_kernel):
    first, everyone = [f"s{n}" for n in range(5, 12)], [f"s{n:02}" for n in range(5)]
    everyone += first

    def with_other_numbers(*rosters):
        for name in ("hw", "grades-report"):
            shutil.rmtree(name, ignore_errors=True)
        Path("grades.csv").unlink(missing_ok=True)
        for ids in rosters:
            assert set_it(IN_THE_STORY, ids=ids).code == 0
        if not Path("in").exists():
            shutil.copytree(HW / "answers", "in")
        named = re.findall(r"(?m)^(\w+): .* has other numbers for question 1", grade().out)
        assert set(named) == {s for s, row in rows(Path("grades.csv")).items() if row["q1"] == "0"}
        return named

    assert not with_other_numbers(first, everyone)
    assert with_other_numbers(everyone)
    assert not with_other_numbers(first, everyone)


@pytest.mark.parametrize("is_split", [True, False], ids=["split", "typed over"])
def test_a_question_that_was_split_or_typed_over_has_no_other_numbers(set_it, no_kernel, is_split):
    set_it(IN_THE_STORY)
    book = notebook(HW, "ada", "handouts")
    first, _, rest = "".join(cell(book, "question-1")["source"]).partition("Count")
    cell(book, "question-1")["source"] = f"Count{rest}" if is_split else "My notes: 5 times 4."
    book["cells"][:0] = [new_cell(first, "markdown")] if is_split else []
    hand_in(Path("in/ada.ipynb"), book)
    assert "other numbers" not in grade().out and marks("ada", "status") == ["ok"]


def test_a_digit_more_at_the_start_of_a_question_is_another_number(set_it, no_kernel):
    set_it(IN_THE_STORY)
    question = cell(book := notebook(HW, "ada", "handouts"), "question-1")
    question["source"] = re.sub(r"\d+ people", r"1\g<0>", "".join(question["source"]))
    hand_in(Path("in/ada.ipynb"), book)
    assert "has other numbers for question 1" in grade().out


@pytest.mark.parametrize(("typed", "is_said"), [("q2", True), ("total", False)])
def test_a_total_in_feedback_names_the_written_question_that_it_lacks(
    set_it, no_kernel, typed, is_said
):
    set_it(SMALLEST + ESSAY + ESSAY.replace("essay", "another"))
    graded()
    type_in({"ada": {typed: "1"}})
    graded()
    shown = page("feedback/ada")
    assert "out of 3</b>" in shown and "Question 2 has no mark" not in shown
    assert ("Question 3 has no mark." in shown) == is_said


DIE_AND_ESSAY = '''
from baccarat_edu.homework import Question

def die(numbers):
    """A die"""
    return Question("Roll.", given="sides_N = 6", answer=6)

def essay(numbers):
    """Explian"""
    return Question("Why?", why="Luck.")

TITLE, QUESTIONS = "Week 3", [die, essay]
'''


def test_given_may_not_read_a_file_that_grading_will_not_have(set_it):
    Path("sides.txt").write_text("6")
    ran = set_it(DIE_AND_ESSAY.replace("sides_N = 6", "sides_N = open('sides.txt').read()"))
    assert "FileNotFoundError" in ran.err and "empty folder" in ran.err
    assert not HW.exists()


def test_a_corrected_title_does_not_turn_a_blank_essay_into_an_answer(set_it):
    assert set_it(DIE_AND_ESSAY).code == 0
    assert set_it(DIE_AND_ESSAY.replace("Explian", "Explain")).code == 0
    path = HW / "handouts" / "ada.ipynb"
    assert read_submission(path, path.read_bytes()).written(load(HW), 2) == ("", [])


def test_questions_may_not_lie_where_a_notebook_can_read_them(set_it, monkeypatch, no_kernel):
    set_it()
    readable = [*confinement.readable(), Path("week3.py").resolve()]
    monkeypatch.setattr(confinement, "readable", lambda: readable)
    error = command("grade", HW, HW / "answers", "--out", "grades.csv").err
    assert f"so move {Path('week3.py').resolve()} out of it" in error
    Path("week3.py").rename("moved.py")
    assert graded()["ada"]["status"] == "ok"


def test_code_between_fences_keeps_its_indent():
    story = "What is printed?\n\n```\nfor k in range(3):\n    print(k)\n```"
    for typed in (story, story.replace("\n", "\n    ")):
        assert Question(typed, answer=1).story == story


def test_our_sets_can_be_used_beside_a_course_that_has_none(set_it):
    Path("notebooks").mkdir()
    Path("notebooks/00-start-here.ipynb").touch()
    assert set_it().code == 0
    assert command("homework", 1, "--roster=class.csv", "--key=k", "--out=one").code == 0


@pytest.mark.parametrize("stops_at", ["homework.json", "answers-old/*", "answers/*"])
def test_a_correction_that_stopped_part_way_is_completed(set_it, no_kernel, stops_at):
    set_it(SMALLEST)
    corrected = SMALLEST.replace("n + 1)", "n + 5)")
    with full_disk(stops_at):
        assert set_it(corrected).code == 2
    assert set_it(corrected).code == 0
    assert [row["score"] for row in graded().values()] == ["1", "1"]
