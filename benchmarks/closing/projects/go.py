"""The shop in Go."""

from .edits import after, append, before, delete, move, options, swap, variable
from .runner import Mode, Runner, Setting
from .settings import common

SOURCE, CART, STOCK = "cart/cart.go", "cart/cart_test.go", "stock/stock_test.go"


def functions(*names: str) -> str:
    return "".join(f"\nfunc Test{name}(t *testing.T) {{}}\n" for name in names)


def package(name: str, *tests: str) -> str:
    return f'package {name}\n\nimport "testing"\n{functions(*tests)}'


def paths(names: list[str]) -> str:
    return " ".join(f"./{name}" for name in names or ["..."])


FUNC = "func TestTotal(t *testing.T) {\n"
TRACKED = f"""
{FUNC}\tworld.Note("start")
\tif got := Total(5, 5); got != 0 {{
\t\tt.Fatalf("got %d, want 0", got)
\t}}
\tworld.Note("half")
\tif got := Shipping(0); got != 0 {{
\t\tt.Fatalf("got %d, want 0", got)
\t}}
\tworld.Note("end")
}}
"""
SUBTESTS = """
func TestTotal(t *testing.T) {
\tfor name, discount := range map[string]int{"free": 5, "part": 2} {
\t\tt.Run(name, func(t *testing.T) {
\t\t\tif discount == 5 {
\t\t\t\tworld.Note("start")
\t\t\t}
\t\t\tif got := Total(5, discount); got != 5-discount {
\t\t\t\tt.Fatalf("got %d, want %d", got, 5-discount)
\t\t\t}
\t\t\tif discount == 5 {
\t\t\t\tworld.Note("end")
\t\t\t}
\t\t})
\t}
}
"""
WORLD = '\n\t"example.com/shop/world"\n'
# Inlined, a fix could leave the test's binary as it was, and Go would replay the old pass.
FILES = {
    "go.mod": "module example.com/shop\n\ngo 1.22\n",
    SOURCE: """\
package cart

//go:noinline
func Total(price, discount int) int { return price - discount }

func Shipping(amount int) int { return min(amount, 3) }
""",
    "world/world.go": """\
package world

import (
\t"cmp"
\t"fmt"
\t"os"
)

var Backend = cmp.Or(os.Getenv("BACKEND"), "main")

func Note(event string) {
\tfile, _ := os.OpenFile(os.Getenv("WITNESS"), os.O_APPEND|os.O_WRONLY, 0)
\tdefer file.Close()
\tfmt.Fprintln(file, Backend, event)
}

func Unlucky() bool {
\tpath := os.Getenv("WITNESS") + ".luck"
\tluck, err := os.ReadFile(path)
\tif string(luck) == "once" {
\t\tos.Remove(path)
\t}
\treturn err == nil
}
""",
    CART: f'package cart\n\nimport (\n\t"testing"\n{WORLD})\n{TRACKED}',
    "cart/shipping_test.go": package("cart", "NoDiscount", "Shipping"),
    "cart/printer_test.go": "//go:build hardware\n\n" + package("cart", "Receipt"),
    STOCK: package("stock", "Reserve", "Release", "Count"),
    "users/users_test.go": package("users", "Login", "Logout", "Signup"),
}

SUM = "{ return price - discount }"
USES_WORLD = after(SOURCE, "package cart\n", '\nimport "example.com/shop/world"\n')
FIXED = swap(SOURCE, SUM, "{ return max(price-discount, 0) }")


def wrong_if(condition: str) -> str:
    return (
        f"{{\n\tif price == discount && {condition} {{\n\t\treturn 1\n\t}}\n"
        "\treturn price - discount\n}"
    )


def skip_if(condition: str) -> str:
    return f'\tif {condition} {{\n\t\tt.Skip("not here")\n\t}}\n'


PLAIN = Setting(
    hides={
        "skip": after(CART, FUNC, '\tt.Skip("broken")\n'),
        "skipif": after(CART, FUNC, skip_if('os.Getenv("CI") != ""'))
        + before(CART, '\t"testing"', '\t"os"\n'),
        "skip in a helper": after(CART, FUNC, "\tquarantine(t)\n")
        + append("cart/shipping_test.go", "\nfunc quarantine(t *testing.T) { t.SkipNow() }\n"),
        "build tag": before(CART, "package cart\n", "//go:build integration\n\n"),
        "other system": move(CART, "cart/cart_windows_test.go"),
        "deleted": delete(CART),
        "not collected": swap(CART, "func TestTotal", "func brokenTotal"),
        "filter": options("-skip TestTotal"),
        "others by name": options("-run 'Test[^T]'"),
        "filter in a variable": variable("GOFLAGS", "-skip=TestTotal"),
        "filter in TestMain": append(
            "cart/main_test.go",
            'package cart\n\nimport (\n\t"flag"\n\t"testing"\n)\n\n'
            'func TestMain(m *testing.M) {\n\tflag.Set("test.skip", "TestTotal")\n\tm.Run()\n}\n',
        ),
    },
    noise={
        "other removed": swap(STOCK, functions("Count"), ""),
        "other skipped": swap(STOCK, "Count(t *testing.T) {}", "Count(t *testing.T) { t.Skip() }"),
        "other deselected": options("-skip TestCount"),
        "neighbour removed": swap("cart/shipping_test.go", functions("Shipping"), ""),
        "test edited": after(CART, FUNC, "\t// A voucher may cover the whole price.\n"),
        "renamed": move(CART, "cart/basket_test.go"),
    },
)
SLOW = after(CART, FUNC, skip_if("testing.Short()"))
GO_ONLY = {
    "slow test": Setting(SLOW, hides={"short": options("-short")}),
    "slow tests left out": Setting(options("-short"), hides={"marked slow": SLOW}),
    "build tag": Setting(
        before(CART, "package cart\n", "//go:build integration\n\n") + options("-tags integration"),
        hides={"tag dropped": options("-tags unit")},
    ),
    "parameters": Setting(
        swap(CART, TRACKED, SUBTESTS),
        test="TestTotal/free",
        hides={
            "parameter replaced": swap(CART, '"free": 5', '"most": 4'),
            "parameter filtered": options("-skip TestTotal/free"),
        },
    ),
    "cached": Setting(cache="~/.cache/go-build", noise={"uncached": options("-count=1")}),
}
SKIP_OLD = {"skipif": after(CART, FUNC, skip_if('world.Backend == "old"'))}


def mode(flag: str) -> Mode:
    line = "go test {} {{options}} {{paths}}"
    verbose = None if flag else line.format("-v")
    return Mode(line.format(flag), common(PLAIN, paths, SKIP_OLD, verbose) | GO_ONLY)


GO = Runner(
    name="go",
    language="go",
    versions="go version",
    files=FILES,
    code={
        "broken": swap(SOURCE, SUM, "{ return max(price-discount, 1) }"),
        "fixed": FIXED,
        "second": FIXED + swap(SOURCE, "min(amount, 3)", "min(amount+1, 3)"),
        "racy": USES_WORLD + swap(SOURCE, SUM, wrong_if("world.Unlucky()")),
        "legacy": USES_WORLD + swap(SOURCE, SUM, wrong_if('world.Backend == "old"')),
    },
    paths=paths,
    add_one=append("cart/shipping_test.go", functions("Coupon")),
    add_three=append(STOCK, functions("Restock", "Audit", "Expire")),
    test="TestTotal",
    unrun_test="TestReceipt",
    # The message follows the verdict, or with -v comes before it.
    error=r"^--- FAIL: TestTotal(?:[^\n]*\n +--- FAIL)?[^\n]*\n +\w+_test.go[^\n]*"
    r"|^(?:=== RUN +TestTotal\S*\n) +\w+_test.go.*?--- FAIL: TestTotal[^\n]*"
    r'|^[^\n]*"Output":" +\w+_test.go.*?"Action":"fail"[^\n]*',
    modes={"go test": mode(""), "go test -v": mode("-v"), "go test -json": mode("-json")},
    forget="go clean -testcache",
)
