import pytest

from sportsrisk.club.squad.names import resemblances, tidy


@pytest.mark.parametrize(
    ("typed", "known"),
    [
        ("jose nunez", "José Núñez"),
        ("Núñez, José", "José Núñez"),
        ("J. Núñez", "José Núñez"),
        ("Núñez", "José Núñez"),
        ("Jon Smith", "John Smith"),
        ("Kristiansen", "Christiansen"),
        ("7", "007"),
        ("p-12", "P012"),
    ],
)
def test_another_spelling_is_offered(typed, known):
    assert resemblances([typed], [known, "Someone Else"]) == {typed: [known]}


@pytest.mark.parametrize(
    ("typed", "known"),
    [("SIM-0012", "SIM-0021"), ("Player 1", "Player 2"), ("Mary Smith", "John Smith"), ("Li Na", "Li Na")],
)
def test_someone_else_or_the_same_name_is_not_queried(typed, known):
    assert resemblances([typed], [known]) == {}


def test_two_spellings_in_one_file_are_queried_once():
    assert resemblances(["Ana Silva", "ana silva", "Ana Silva"], []) == {"ana silva": ["Ana Silva"]}


def test_invisible_differences_are_no_differences():
    assert tidy(" Jose\u0301\u00a0 Ruiz ") == "José Ruiz"
