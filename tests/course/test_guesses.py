"""A class's guesses, from a list or a form's file."""

import re
from fractions import Fraction

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import baccarat_edu as bac
from baccarat_edu.course.guesses import histogram
from baccarat_edu.course.marking import Prediction
from baccarat_edu.course.predictions import Truth

CHANCE = Prediction(lambda: Fraction(147, 1000), "Zero is special.", form=".1%")


def test_the_truth_is_only_inside_the_fold_and_unread_guesses_are_named():
    shown = bac.class_guesses(CHANCE, [0.1, "1/9", "8%", 8, "<b>lots", "", None])
    assert shown.read == [0.1, 1 / 9, 0.08] and shown.unread == ["8", "<b>lots"]
    before, fold = shown._repr_html_().split("<details>")
    assert "14.7" not in before + repr(shown) and "&lt;b&gt;lots" in before
    assert "the truth: 14.7%" in fold and "Zero is special." in fold


def test_words_are_counted_whatever_their_case():
    shown = bac.class_guesses(Prediction(lambda: "Banker", ""), ["banker", " BANKER", "Player"])
    assert re.search(r"banker</span> <span[^>]*></span> 2 <b>◀", shown._repr_html_())


def bars(drawn):
    return dict(re.findall(r">([^<>]+)</span> <span[^>]*></span> (\d+)", drawn))


@pytest.mark.parametrize("marked", [False, True])
def test_the_true_word_has_a_bar_only_once_it_is_revealed(marked):
    drawn = histogram([*"aabcdefghijkl"], Truth("Tie", None, False), marked)
    assert ("tie" in bars(drawn), drawn.count("◀")) == (marked, int(marked))
    assert bars(drawn)["other answers"] == "2"


@pytest.mark.parametrize(
    ("guesses", "is_share", "name"),
    [
        ([0.1, 0.2, 0.25], True, "10% to under 12%"),
        ([3.0, 4.0, 6.0], False, "3"),
        ([3.5, 8.0, 12.0], False, "3 to under 4"),
        ([30.0, 45.0, 180.0], False, "20 to under 40"),
    ],
)
def test_a_bar_is_named_for_what_it_holds(guesses, is_share, name):
    assert bars(histogram(guesses, Truth("x", 0, is_share), marked=False))[name] == "1"


@pytest.mark.parametrize("guesses", [{0.1: "Ada"}, pd.DataFrame({0: [0.1]}), 0.1])
def test_a_table_or_one_number_is_no_list_of_guesses(guesses):
    with pytest.raises(bac.BaccaratError, match="must be a list"):
        bac.class_guesses(CHANCE, guesses)


@given(st.lists(st.floats(-1e30, 1e30), min_size=1), st.floats(-1e6, 1e6))
def test_every_guess_is_in_one_bar_and_one_bar_has_the_truth(guesses, truth):
    drawn = histogram(guesses, Truth("x", truth, False), marked=True)
    counts = list(map(int, re.findall(r"></span> (\d+)", drawn)))
    assert sum(counts) == len(guesses) and len(counts) <= 14 and drawn.count("◀") == 1


@pytest.mark.parametrize(
    "text, column",
    [
        ('Timestamp,"Your guess, please"\n2026/01/05 9:00,10%\n2026/01/05 9:01,"0,25"\n', None),
        ("ID;Start time;Email;Name;How often?\n1;9:00;a@b;Ada;0,1\n2;9:01;c@d;Bo;1/4\n", None),
        ("Seat,First,Second\n1,0.9,0.1\n2,0.9,25 %\n3,0.9,\n", "Second"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_forms_file_is_read(text, column, encoding, tmp_path):
    (path := tmp_path / "form.csv").write_text(text, encoding)
    assert bac.class_guesses(CHANCE, path, column=column).read == [0.1, 0.25]


@pytest.mark.parametrize(
    "text", ["Name;Guess\nAda;0,1\nBo;0,25", "Name\tGuess\nKing, Ada\t0,1\nKim, Bo\t0.25"]
)
def test_a_comma_below_the_headings_does_not_choose_the_separator(text, tmp_path):
    (path := tmp_path / "form.csv").write_text(text)
    assert bac.class_guesses(CHANCE, path).read == [0.1, 0.25]


@pytest.mark.parametrize("row", ["Total,,0.35", ",average:,0.175"])
def test_a_summary_row_is_named_and_is_no_guess(row, tmp_path):
    (form := tmp_path / "form.csv").write_text(f"Id,Name,Guess\n1,Ada,0.1\n2,Bo,0.25\n{row}")
    found = bac.class_guesses("02.A", form)
    assert (found.read, found.unread) == ([0.1, 0.25], [row.replace(",", " | ")])


def test_a_word_such_as_mean_can_be_a_guess_and_a_total_cannot(tmp_path):
    (form := tmp_path / "form.csv").write_text("Name,Guess\nAda,Mean\nBo,median\nTotal,2")
    found = bac.class_guesses(Prediction(lambda: "median", ""), form)
    assert (found.read, found.unread) == (["mean", "median"], ["Total | 2"])


def test_a_dot_beside_a_decimal_comma_must_mark_thousands():
    found = bac.class_guesses(Prediction(lambda: 12, ""), ["1.250,50", "12,5", "0.5,25", "0.125,5"])
    assert (found.read, found.unread) == ([1250.5, 12.5], ["0.5,25", "0.125,5"])


def test_a_guess_split_at_its_comma_is_not_read_in_part(tmp_path):
    (path := tmp_path / "form.csv").write_text("Name,Guess\nAda,0,25\nBo,0.1\n")
    shown = bac.class_guesses(CHANCE, path)
    assert shown.read == [0.1] and shown.unread == ["Ada | 0 | 25"]


@pytest.mark.parametrize(
    "text, cause",
    [
        ("Seat,Guess\n1,0.1\n", "'Seat', 'Guess'"),
        ("0.1\n0.2\n", "headings"),
        ("Tipp\n0,1\n0,2\n", "write 0.5 for 0,5"),
        ("", "is empty"),
        ("Monday\nName,Guess\nBo,0.1\n", "headings"),
    ],
)
def test_a_file_whose_column_is_not_plain_gets_a_message(text, cause, tmp_path):
    (path := tmp_path / "form.csv").write_text(text)
    with pytest.raises(bac.BaccaratError, match=cause):
        bac.class_guesses(CHANCE, path)


def test_small_whole_numbers_get_a_bar_each():
    drawn = histogram([3.0, 4.0, 4.0, 9.0], Truth("3", 3.0, False), marked=True)
    assert re.search(r">4</span> <span[^>]*></span> 2<", drawn)


def test_the_bars_do_not_tell_whether_the_hidden_truth_is_a_whole_number():
    whole, half = (Truth("x", number, False) for number in (3.0, 3.5))
    guesses = [1.0, 2.0, 3.0, 4.0]
    assert histogram(guesses, whole, marked=False) == histogram(guesses, half, marked=False)
    assert "3 to under 4" in histogram(guesses, half, marked=True)


def test_an_empty_cell_of_a_table_is_no_guess():
    shown = bac.class_guesses(Prediction(lambda: "switch"), pd.Series(["switch", None, "stay"]))
    assert (shown.read, shown.unread) == (["switch", "stay"], [])


@pytest.mark.parametrize("chance", ["0.0798", "0.08", "0.0804"])
def test_the_truth_is_on_the_bar_that_holds_it_as_it_is_written(chance):
    shown = bac.class_guesses(Prediction(lambda: Fraction(chance), form=".1%"), ["8%", "20%"])
    assert re.search(r"8% to under 10%</span>[^%]* 1 <b>◀ the truth: 8.0%", shown._repr_html_())
