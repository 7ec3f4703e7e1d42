"""How a set of legs is named."""

import pytest

from bot.history.model.legs import name_legs

SYSTEMS = ("ubuntu-latest", "macos-14", "windows-latest")
VERSIONS = ("3.10", "3.11", "3.12", "3.13")


def matrix(form="test ({}, {})", systems=SYSTEMS):
    return [form.format(system, version) for system in systems for version in VERSIONS]


def having(jobs, *values):
    return [job for job in jobs if any(value in job for value in values)]


@pytest.mark.parametrize(
    ("form", "name"),
    [
        ("test ({}, {})", "test"),
        ("ci / test ({}, {})", "ci / test"),
        ("ci ({}) / test ({})", "ci / test"),
        ("ci ({}, {}) / test", "ci / test"),
        ("test ({}, {}, a name that was cut o...", "test"),
        ("Unit tests on {} with {}", "Unit tests"),
        ("{} / {} / e2e", "e2e"),
        ("test-{}-py{}", "test"),
        ("test {} [{}]", "test"),
        ("{} {}", "matrix"),
    ],
)
def test_legs_are_found_however_they_are_named(form, name):
    legs = matrix(form)
    jobs = [*legs, "lint", "build (windows-latest)"]
    assert name_legs(legs, jobs) == f"{name} (all 12 legs)"
    assert name_legs(having(legs, "windows"), jobs) == f"{name} (only Windows, 4 of 12)"


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["3.13"], "test (only 3.13, 3 of 12)"),
        (["3.12", "3.13"], "test (only 3.12 and 3.13, 6 of 12)"),
        (["macos", "ubuntu"], "test (only macOS and Linux, 8 of 12)"),
        (["macos-14, 3.10"], "test (macos-14, 3.10)"),
        (
            ["windows", "macos-14, 3.10"],
            "test (5 of 12 legs: macos-14 3.10, windows-latest 3.10, "
            "windows-latest 3.11 and 2 more)",
        ),
        (
            ["windows-latest, 3.10", "windows-latest, 3.11"],
            "test (2 of 12 legs: windows-latest 3.10, windows-latest 3.11)",
        ),
        ([], ""),
    ],
)
def test_a_value_is_named_only_if_it_tells_the_failing_legs_from_the_rest(values, expected):
    assert name_legs(having(matrix(), *values), matrix()) == expected


def test_a_system_covers_its_images():
    jobs = matrix(systems=("windows-2022", "windows-2025", "ubuntu-24.04"))
    assert name_legs(having(jobs, "windows"), jobs) == "test (only Windows, 8 of 12)"
    assert name_legs(having(jobs, "2025"), jobs) == "test (only windows-2025, 4 of 12)"


def test_two_values_may_explain_it_together():
    jobs = [*matrix("test ({}, {}, debug)"), *matrix("test ({}, {}, release)")]
    failing = having(having(jobs, "windows"), "debug")
    assert name_legs(failing, jobs) == "test (only Windows with debug, 4 of 24)"


def test_legs_that_were_cancelled_are_not_said_to_be_well():
    failing, cancelled = having(matrix(), "ubuntu"), having(matrix(), "windows")
    assert name_legs(failing, matrix(), cancelled) == "test (Linux, 4 of 12)"


def test_other_jobs_keep_their_names():
    failing = ["lint", "docs (html)", "docs (pdf)", "test", "unit tests", *matrix()]
    assert name_legs(failing, []) == "test (all 12 legs), docs (both legs), lint and 2 more"
