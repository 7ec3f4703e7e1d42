"""The shop in JavaScript, under Jest, Vitest, Mocha and Turborepo."""

from dataclasses import replace

from .edits import Edit, after, append, before, move, options, swap, through
from .runner import Edits, Mode, Runner, Setting
from .settings import common

SOURCE, CART, STOCK = "src/cart.js", "test/cart.test.js", "test/stock.test.js"
IT = 'it("is free with a voucher", () => {\n'
DESCRIBE = 'describe("cart", () => {\n'
SUM = "price - discount"
FIXED = swap(SOURCE, SUM, f"Math.max({SUM}, 0)")
CODE = {
    "broken": swap(SOURCE, SUM, f"Math.max({SUM}, 1)"),
    "fixed": FIXED,
    "second": FIXED + swap(SOURCE, "3 : 0", "3 : 1"),
    "racy": swap(SOURCE, SUM, f"{SUM} || Number(unlucky())"),
    "legacy": swap(SOURCE, SUM, f'{SUM} || Number(backend === "old")'),
}
SHOP = f"""
const backend = process.env.BACKEND ?? "main";
const note = (event) => fs.appendFileSync(process.env.WITNESS, `${{backend}} ${{event}}\\n`);

function unlucky() {{
  const path = `${{process.env.WITNESS}}.luck`;
  const found = fs.existsSync(path);
  if (found && fs.readFileSync(path, "utf8") === "once") fs.rmSync(path);
  return found;
}}

const total = (price, discount) => {SUM};
const shipping = (amount) => (amount ? 3 : 0);

"""
NAMES = "{ note, shipping, total }"
EXPECT, ASSERT = "expect({}).toBe(0);", "assert.strictEqual({}, 0);"
NPM_SCRIPT = before("package.json", '  "private"', '  "scripts": { "test": "@COMMAND@" },\n')
NPM_TEST = NPM_SCRIPT + through("package.json", "npm test")


def cases(*names: str) -> str:
    return "".join(f'  it("{name}", () => {{}});\n' for name in names)


def tracked(assertion: str) -> str:
    return (
        f'  {IT}    note("start");\n    {assertion.format("total(5, 5)")}\n    note("half");\n'
        f'    {assertion.format("shipping(0)")}\n    note("end");\n  }});\n'
    )


def paths(names: list[str]) -> str:
    return " ".join(f"test/{name}.test.js" for name in names)


def files(imports: str, assertion: str, modules: bool = False) -> dict[str, str]:
    def suite(name: str, tests: str, uses: str = "") -> str:
        head = imports + uses
        return f'{head}{chr(10) if head else ""}describe("{name}", () => {{\n{tests}}});\n'

    if modules:
        source = f'import fs from "node:fs";\n{SHOP}export {NAMES};\n'
        uses = f'import {NAMES} from "../src/cart.js";\n'
    else:
        source = f'const fs = require("node:fs");\n{SHOP}module.exports = {NAMES};\n'
        uses = f'const {NAMES} = require("../src/cart.js");\n'
    kind = '  "type": "module",\n' if modules else ""
    return {
        "package.json": f'{{\n  "name": "shop",\n{kind}  "private": true\n}}\n',
        SOURCE: source,
        CART: suite("cart", cases("starts empty") + tracked(assertion) + cases("ships"), uses),
        STOCK: suite("stock", cases("reserves", "releases", "counts")),
        "test/users.test.js": suite("users", cases("logs in", "logs out", "signs up")),
        "hardware/printer.test.js": suite("printer", cases("prints a receipt")),
    }


def it_becomes(text: str) -> Edit:
    return swap(CART, IT, IT.replace("it(", f"{text}("))


def plain(assertion: str, hides: Edits, file_hides: Edits, retries: Edits, other: Edit) -> Setting:
    return Setting(
        hides={
            "skip": it_becomes("it.skip"),
            "skipif": it_becomes("(process.env.CI ? it.skip : it)"),
            "deleted": swap(CART, tracked(assertion), ""),
            **hides,
        },
        file_hides={"file skipped": swap(CART, "describe(", "describe.skip("), **file_hides},
        retries=retries,
        noise={
            "other removed": swap(STOCK, cases("counts"), ""),
            "other skipped": swap(STOCK, 'it("counts"', 'it.skip("counts"'),
            "other deselected": other,
            "test edited": after(CART, IT, "    // A voucher may cover the whole price.\n"),
            "renamed": move(CART, "test/basket.test.js"),
        },
    )


def table(assertion: str) -> dict[str, Setting]:
    each = (
        "  for (const discount of [5, 2]) {\n    it(`takes off ${discount}`, () => {\n"
        '      if (discount === 5) note("start");\n'
        f"      {assertion.format('total(5, discount) + discount - 5')}\n"
        '      if (discount === 5) note("end");\n    });\n  }\n'
    )
    hides = {"parameter replaced": swap(CART, "[5, 2]", "[4, 2]")}
    return {"parameters": Setting(swap(CART, tracked(assertion), each), hides=hides)}


def modes(
    commands: dict[str, str], setting: Setting, assertion: str, test: str, verbose: str
) -> dict[str, Mode]:
    """`verbose` is the mode that names each test."""
    skip_old = {"skipif": it_becomes('(process.env.BACKEND === "old" ? it.skip : it)')}
    case = test.replace("is free with a voucher", "takes off 5")
    extra = {name: replace(each, test=case) for name, each in table(assertion).items()}
    lines = {name: f"npx {line} {{options}} {{paths}}" for name, line in commands.items()}
    return {
        name: Mode(
            line,
            common(setting, paths, skip_old, None if name == verbose else lines[verbose], NPM_TEST)
            | extra,
        )
        for name, line in lines.items()
    }


def not_named(word: str) -> Edit:
    return options(f"-t '^(?!.*{word})'")


ONLY = {"only another": swap(CART, 'it("ships"', 'it.only("ships"')}  # Vitest refuses it in CI
JEST_CONFIG, VITEST_CONFIG, MOCHA_CONFIG = "jest.config.js", "vitest.config.js", ".mocharc.yml"
JEST_TEST = "cart › is free with a voucher"
JEST_PLAIN = plain(
    EXPECT,
    hides={"filter": not_named("voucher"), "inverted": it_becomes("it.failing"), **ONLY},
    file_hides={
        "ignored": options("--testPathIgnorePatterns cart"),
        "ignored in config": before(JEST_CONFIG, "};", '  testPathIgnorePatterns: ["cart"],\n'),
    },
    retries={
        "in the file": before(CART, DESCRIBE, "jest.retryTimes(2);\n\n"),
        "logged": before(CART, DESCRIBE, "jest.retryTimes(2, { logErrorsBeforeRetry: true });\n\n"),
        "in config": append("setup.js", "jest.retryTimes(2);\n")
        + before(JEST_CONFIG, "};", '  setupFilesAfterEnv: ["./setup.js"],\n'),
    },
    other=not_named("counts"),
)
JEST = Runner(
    name="jest",
    language="javascript",
    versions="node -v; npx jest --version",
    files=files("", EXPECT) | {JEST_CONFIG: 'module.exports = {\n  roots: ["test"],\n};\n'},
    code=CODE,
    paths=paths,
    add_one=before(CART, '  it("starts empty"', cases("takes a coupon")),
    add_three=after(STOCK, cases("counts"), cases("restocks", "audits", "expires")),
    test=JEST_TEST,
    unrun_test="printer › prints a receipt",
    error=r"^(?:FAIL test/\S+\n)?  ● cart ›.*?^ +at [^\n]*",
    modes=modes(
        {"jest": "jest", "jest --verbose": "jest --verbose"},
        JEST_PLAIN,
        EXPECT,
        JEST_TEST,
        "jest --verbose",
    ),
)

VITEST_TEST = f"{CART} > cart > is free with a voucher"
VITEST_PLAIN = plain(
    EXPECT,
    hides={"filter": not_named("voucher"), "inverted": it_becomes("it.fails")},
    file_hides={
        "ignored": options(f"--exclude {CART}"),
        "ignored in config": before(VITEST_CONFIG, "  },", f'    exclude: ["{CART}"],\n'),
    },
    retries={
        "option": options("--retry 2"),
        "in the file": swap(CART, IT, IT.replace("() =>", "{ retry: 2 }, () =>")),
        "in config": before(VITEST_CONFIG, "  },", "    retry: 2,\n"),
    },
    other=not_named("counts"),
)
VITEST = replace(
    JEST,
    name="vitest",
    versions="npx vitest --version",
    files=files('import { describe, expect, it } from "vitest";\n', EXPECT, modules=True)
    | {VITEST_CONFIG: 'export default {\n  test: {\n    include: ["test/*.test.js"],\n  },\n};\n'},
    test=VITEST_TEST,
    unrun_test="hardware/printer.test.js > printer > prints a receipt",
    error=r"^ FAIL  test/.*?(?=\n+⎯)",
    modes=modes(
        {"vitest": "vitest run", "vitest verbose": "vitest run --reporter verbose"},
        VITEST_PLAIN,
        EXPECT,
        VITEST_TEST,
        "vitest verbose",
    ),
)

MOCHA_TEST = "cart is free with a voucher"
MOCHA_PLAIN = plain(
    ASSERT,
    hides={
        **ONLY,
        "filter": options("--grep voucher --invert"),
        "filter in config": append(MOCHA_CONFIG, "grep: voucher\ninvert: true\n"),
        "skip in the body": swap(
            CART, IT, IT.replace("() =>", "function ()") + "    this.skip();\n"
        ),
    },
    file_hides={
        "ignored": options(f"--ignore {CART}"),
        "ignored in config": append(MOCHA_CONFIG, f"ignore: {CART}\n"),
    },
    retries={
        "option": options("--retries 2"),
        "in the file": swap(CART, DESCRIBE, 'describe("cart", function () {\n  this.retries(2);\n'),
        "in config": append(MOCHA_CONFIG, "retries: 2\n"),
    },
    other=options("--grep counts --invert"),
)
MOCHA = replace(
    JEST,
    name="mocha",
    versions="node -v; npx mocha --version",
    files=files('const assert = require("node:assert");\n', ASSERT)
    | {MOCHA_CONFIG: "timeout: 5000\n"},
    test=MOCHA_TEST,
    unrun_test="printer prints a receipt",
    error=r"^  1\) cart\n.*?^ +at [^\n]*",
    modes=modes(
        {"mocha": "mocha", "mocha dot": "mocha --reporter dot"},
        MOCHA_PLAIN,
        ASSERT,
        MOCHA_TEST,
        "mocha",
    ),
)

TURBO_RUN = "npx turbo run test"
TURBO = replace(
    JEST,
    name="turbo",
    versions="npx turbo --version; npx jest --version",
    files={
        **JEST.files,
        "package.json": '{\n  "name": "shop",\n  "packageManager": "npm@11.0.0",\n'
        '  "private": true\n}\n',
        "package-lock.json": '{ "name": "shop", "lockfileVersion": 3, "packages": { "": {} } }\n',
        "turbo.json": '{\n  "tasks": {\n    "test": { "inputs": ["src/**", "test/**"], '
        '"passThroughEnv": ["WITNESS"] }\n  }\n}\n',
    },
    modes={
        "turbo": Mode(
            "jest --verbose {options} {paths}",
            {
                "cached": Setting(
                    NPM_SCRIPT + through("package.json", TURBO_RUN),
                    cache=".turbo",
                    noise={"uncached": through("package.json", f"{TURBO_RUN} --force")},
                ),
                "script": Setting(
                    NPM_SCRIPT + through("package.json", TURBO_RUN),
                    hides=JEST_PLAIN.hides,
                    noise={"other removed": JEST_PLAIN.noise["other removed"]},
                ),
            },
        )
    },
)
