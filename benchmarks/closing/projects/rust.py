"""The shop in Rust."""

from .edits import after, append, before, move, options, swap
from .runner import Mode, Runner, Setting
from .settings import common

SOURCE, CART, STOCK = "src/cart.rs", "tests/cart.rs", "tests/stock.rs"


def functions(*names: str) -> str:
    return "".join(f"\n#[test]\nfn {name}() {{}}\n" for name in names)


def paths(names: list[str]) -> str:
    return " ".join(f"--test {name}" for name in names)


FN = "fn total_is_free() {\n"
TRACKED = f"""
#[test]
{FN}    shop::note("start");
    assert_eq!(shop::cart::total(5, 5), 0);
    shop::note("half");
    assert_eq!(shop::cart::shipping(0), 0);
    shop::note("end");
}}
"""
FILES = {
    "Cargo.toml": """\
[package]
name = "shop"
version = "0.1.0"
edition = "2021"

[lib]
test = false
doctest = false

[features]
new = []
old = []
slow = []
""",
    "src/lib.rs": """\
use std::{env, fs, io::Write};

pub mod cart;

pub fn note(event: &str) {
    let path = env::var("WITNESS").unwrap();
    let mut file = fs::OpenOptions::new().append(true).open(path).unwrap();
    writeln!(file, "main {event}").unwrap();
}

pub fn unlucky() -> bool {
    let path = env::var("WITNESS").unwrap() + ".luck";
    let luck = fs::read_to_string(&path);
    if luck.as_deref().is_ok_and(|luck| luck == "once") {
        fs::remove_file(path).unwrap();
    }
    luck.is_ok()
}
""",
    SOURCE: """\
pub fn total(price: i32, discount: i32) -> i32 {
    price - discount
}

pub fn shipping(amount: i32) -> i32 {
    amount.min(3)
}
""",
    CART: f"//! The cart.\n{functions('no_discount')}{TRACKED}{functions('shipping')}",
    STOCK: "//! The stock.\n" + functions("reserve", "release", "count"),
    "tests/users.rs": "//! The users.\n"
    + functions("login", "logout", "signup")
    + '\n#[test]\n#[ignore = "needs a printer"]\nfn prints_receipt() {}\n',
}
SUM = "price - discount"
FIXED = swap(SOURCE, SUM, f"({SUM}).max(0)")
PLAIN = Setting(
    hides={
        "skip": before(CART, FN, "#[ignore]\n"),
        "skipif": before(CART, FN, '#[cfg_attr(target_os = "linux", ignore)]\n'),
        "inverted": before(CART, FN, "#[should_panic]\n"),
        "behind a feature": before(CART, FN, '#[cfg(feature = "slow")]\n'),
        "deleted": swap(CART, TRACKED, ""),
        "filter": options("-- --skip total_is_free"),
    },
    file_hides={
        "ignored in config": append("Cargo.toml", '\n[[test]]\nname = "cart"\ntest = false\n'),
        "file behind a feature": after(CART, "//! The cart.\n", '#![cfg(feature = "slow")]\n'),
    },
    noise={
        "other removed": swap(STOCK, functions("count"), ""),
        "other skipped": before(STOCK, "fn count", "#[ignore]\n"),
        "other deselected": options("-- --skip reserve"),
        "test edited": after(CART, FN, "    // A voucher may cover the whole price.\n"),
        "renamed": move(CART, "tests/basket.rs"),
    },
)
SKIP_OLD = {
    "skipif": before(CART, FN, '#[cfg_attr(feature = "old", ignore)]\n'),
    "compiled out": before(CART, FN, '#[cfg(not(feature = "old"))]\n'),
    "inverted": before(CART, FN, '#[cfg_attr(feature = "old", should_panic)]\n'),
}
LOUD, QUIET = (f"cargo test {flag} {{paths}} {{options}}" for flag in ("", "-q"))

CARGO = Runner(
    name="cargo",
    language="rust",
    versions="cargo -V",
    files=FILES,
    code={
        "broken": swap(SOURCE, SUM, f"({SUM}).max(1)"),
        "fixed": FIXED,
        "second": FIXED + swap(SOURCE, "amount.min(3)", "amount.clamp(1, 3)"),
        "racy": swap(SOURCE, SUM, f"({SUM}).max(crate::unlucky() as i32)"),
        "legacy": swap(SOURCE, SUM, f'({SUM}).max(cfg!(feature = "old") as i32)'),
    },
    paths=paths,
    add_one=append(CART, functions("coupon")),
    add_three=append(STOCK, functions("restock", "audit", "expire")),
    test="total_is_free",
    unrun_test="prints_receipt",
    error=r"^---- total_is_free stdout.*?right: \d",
    modes={
        "cargo test": Mode(LOUD, common(PLAIN, paths, SKIP_OLD)),
        "cargo test -q": Mode(QUIET, common(PLAIN, paths, SKIP_OLD, LOUD)),
    },
    backend_option="--features",
)
