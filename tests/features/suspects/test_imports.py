import pytest

from bot.features.suspects.imports import Imports
from bot.features.suspects.paths import files_to_read
from bot.model import Report, TestId

PYTHON, GO = "tests/unit/test_cart.py", "cart/cart_test.go"


@pytest.mark.parametrize(
    ("test", "source", "loaded", "not_loaded"),
    [
        (PYTHON, "from shop.cart import total", "src/shop/cart.py", "shop/__init__.py"),
        (PYTHON, "from shop import (\n    cart,\n    tax,\n)", "shop/tax.py", "other/tax.py"),
        (PYTHON, "import shop\nimport json", "src/shop/__init__.py", "shop/json.py"),
        (PYTHON, "from ..utils import serve", "tests/utils.py", "shop/utils.py"),
        (PYTHON, "import helpers", "tests/unit/helpers.py", "tests/e2e/helpers.py"),
        (PYTHON, "patch('shop.tax.rate')", "shop/tax.py", "shop/rate.py"),
        (PYTHON, "", "tests/conftest.py", "tests/un/conftest.py"),
        (PYTHON, "", "conftest.py", "tests/unit/deep/conftest.py"),
        ("web/a.test.ts", "import { a } from '../lib/cart.js'", "lib/cart.ts", "web/cart.ts"),
        ("web/a.test.js", "const a = require('./cart')", "web/cart/index.js", "cart/index.js"),
        (GO, 'import (\n\t"example.org/shop/tax"\n)', "tax/rate.go", "tax/rate_test.go"),
        (GO, "", "cart/cart.go", "stock/stock.go"),
        ("CartTest.java", "import shop.Cart;", "src/main/java/shop/Cart.java", "a/Cart.java"),
        ("tests/cart.rs", "use shop::cart::total;", "src/cart.rs", "src/tax.rs"),
        ("cart_test.cc", '#include "shop/cart.h"', "lib/shop/cart.cc", "lib/shop/tax.cc"),
    ],
)
def test_what_a_test_file_loads(test, source, loaded, not_loaded):
    imports = Imports(test, source)
    assert loaded in imports
    assert not_loaded not in imports


@pytest.mark.parametrize(
    ("test", "found"),
    [
        (TestId("", "unit/test_cart.py", "test_a"), [PYTHON]),
        (TestId("", "tests/unit/"), [PYTHON]),
        (TestId("", "tests/unit/test_c*.py"), [PYTHON]),
        (TestId("", None, "test_cart"), [PYTHON]),
        (TestId("", None, "adds", "shop.CartTest"), ["src/shop/CartTest.java"]),
        (TestId("", None, "Adds", "Fast/PriceListTest"), ["db/price_list_test.cc"]),
        (TestId("", "../secret.py"), []),
    ],
)
def test_which_files_are_read_for_a_test(test, found):
    paths = ["shop/cart.py", PYTHON, "src/shop/CartTest.java", "db/price_list_test.cc"]
    assert files_to_read(Report(tests=(test,)), paths) == found
