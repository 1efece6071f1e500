import os
import subprocess
import sys

import pytest

from baccarat_edu.cli import COMMANDS, main


@pytest.mark.parametrize(
    "typed, figures",
    [
        # Published: wizardofodds.com, casinoexploit.com and multiplayerbaccarat.com.
        ("", ["403,095,751,234,560", "878,869,206,895,680", "45.8653%", "1.0558%", "14.4382%"]),
        ("--decks 1", ["1 deck,", "6,737,232,640", "1,372,227,328"]),
        ("--decks 8 --rules Six-Pays-Half", ["2,292,252,566,437,888", "1.4581%", "pays 0.5:1"]),
        # Computed separately from the project.
        ("--decks inf", ["with replacement", "2,212,744"]),
        ("--rules disputed", ["379,797,468,887,808", "-1.53"]),
        ("--naturals 9", ["399,138,801,375,744", "A 9 on two cards"]),
        ("--ranks A,2,3,4,5,6,7,8,9,J,Q,K", ["247,925,731,638,528", "no 10"]),
        ("--naturals --tie-loses", ["No total is a natural", "It loses on a tie"]),
    ],
)
def test_prints_counts_probabilities_and_edges(typed, figures, capsys):
    assert main(["odds", *typed.split()]) == 0
    printed = capsys.readouterr().out
    assert [figure for figure in figures if figure not in printed] == []


@pytest.mark.parametrize(
    "decks", ["0", "-1", "1001", "2.5", "six", "nan", "", pytest.param("9" * 5000, id="huge")]
)
def test_an_impossible_shoe_is_an_error(decks, capsys):
    assert main(["odds", f"--decks={decks}"]) == 2
    printed, error = capsys.readouterr()
    assert not printed and "if not 'endless', must be" in error and len(error) < 200


def test_suggests_the_rules_that_were_meant(capsys):
    assert main(["odds", "--rules", "standrd"]) == 2
    assert "Did you mean 'standard'?" in capsys.readouterr().err


def test_a_mistyped_option_is_not_ignored(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["odds", "--deck", "8"])
    assert "--deck 8" in capsys.readouterr().err


def test_the_bare_command_lists_the_commands(capsys):
    assert main([]) == 2
    listing = capsys.readouterr().err
    assert all(name in listing for name in COMMANDS)


def test_a_closed_pipe_ends_it_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        command = [sys.executable, "-m", "baccarat_edu", "odds"]
        done = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (141, b"")
