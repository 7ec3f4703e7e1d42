import pytest

from bot.parsing.codeowners import owners_of


@pytest.mark.parametrize(
    ("pattern", "owned", "not_owned"),
    [
        ("*", ["a.py", "x/y/a.py", ".github/a.yml"], []),
        ("*.js", ["a.js", "x/a.js"], ["a.json", "a.JS"]),
        ("Makefile", ["Makefile", "x/Makefile"], ["Makefile.am"]),
        ("/Makefile", ["Makefile"], ["x/Makefile"]),
        ("apps/", ["apps/a.py", "x/apps/y/a.py"], ["apps", "myapps/a.py"]),
        ("/build/logs/", ["build/logs/a", "build/logs/x/a"], ["x/build/logs/a"]),
        ("/apps/github", ["apps/github", "apps/github/a.py"], ["apps/github2/a.py"]),
        ("docs/*", ["docs/a.md"], ["docs/x/a.md", "x/docs/a.md"]),
        ("/*", ["a.py"], ["x/a.py"]),
        ("docs/**", ["docs/a.md", "docs/x/a.md"], ["x/docs/a.md", "docs"]),
        ("**/logs", ["logs/a", "x/y/logs/a"], ["x/catalogs/a"]),
        ("a/**/b.py", ["a/b.py", "a/x/y/b.py"], ["x/a/b.py"]),
        ("tests/test_*.py", ["tests/test_a.py"], ["tests/x/test_a.py"]),
        ("a?.py", ["ab.py"], ["a.py", "a/.py"]),
        ("app/[id]/", ["app/[id]/a.ts"], ["app/i/a.ts"]),
        (r"my\ docs/", ["my docs/a.md"], ["my/a.md"]),
        ("!a.py", [], ["a.py", "b.py"]),
    ],
)
def test_a_pattern_fits_as_on_github(pattern, owned, not_owned):
    assert [path for path in (*owned, *not_owned) if owners_of(path, f"{pattern} @ada")] == owned


@pytest.mark.parametrize(
    ("text", "owners"),
    [
        ("", []),
        ("* @ada\nshop/ @bob @acme/shop-team", ["@bob", "@acme/shop-team"]),
        ("shop/ @bob\n* @ada", ["@ada"]),
        ("* @ada\n/shop/", []),
        ("* @ada\n\n# * @bob\n   \n", ["@ada"]),
        ("* @ada # and once @bob", ["@ada"]),
        ("  *\t@ada\r\n", ["@ada"]),
        ("\ufeff* @ada", ["@ada"]),
        ("* ada@example.com @bob", ["@bob"]),
        ("* @ada](https://example.com) @<b> @", []),
    ],
)
def test_the_last_line_that_fits_names_the_owners(text, owners):
    assert owners_of("shop/cart.py", text) == owners
