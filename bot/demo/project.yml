# The demo's made-up project. After changing it, run `python -m bot.demo.record`.

# Each CI job's pytest arguments.
jobs:
  unit: tests/unit
  api: tests/api
  search: tests/search
  ledger: tests/ledger
  exports: tests/exports
  shipping: tests/shipping

# A made-up dependency of one job, and the code of each release, oldest first.
library:
  name: stampwise
  job: shipping
  releases:
    "1.4": |
      def price(grams):
          return 2.5 if grams <= 500 else 4.9
    "2.0": |
      def quote(grams):
          return 2.5 if grams <= 500 else 4.9

files:
  README.md: |
    # shop

    A small web shop.
  pyproject.toml: |
    [project]
    name = "shop"
    version = "1.0"

    [tool.pytest.ini_options]
    pythonpath = ["."]
  requirements.txt: |
    stampwise
  .buildkite/pipeline.yml: |
    steps:
      - label: shipping
        commands:
          - pip install -r requirements.txt
          - pytest -v --tb=short tests/shipping
        retry:
          manual: {permit_on_passed: true}
  .github/ci-sheriff.yml: |
    filing:
      enabled: true
    pull_requests:
      notes: true
    bisect:
      workflow: bisect.yml
    buildkite:
      pipelines: [acme/shop]
  .github/workflows/ci.yml: |
    name: CI
    on:
      push:
        branches: [main]
      pull_request:
    jobs:
      unit:
        runs-on: ubuntu-latest
        steps:
          - uses: actions/checkout@v4
          - run: pipx run pytest -v --tb=short tests/unit
      api:
        runs-on: ubuntu-latest
        steps:
          - uses: actions/checkout@v4
          - run: pipx run pytest -v --tb=short tests/api
      search:
        runs-on: ubuntu-latest
        steps:
          - uses: actions/checkout@v4
          - run: pipx run pytest -v --tb=short tests/search
  .github/workflows/nightly.yml: |
    name: Nightly
    on:
      schedule:
        - cron: "17 2 * * *"
    jobs:
      ledger:
        runs-on: ubuntu-latest
        steps:
          - uses: actions/checkout@v4
          - run: pipx run pytest -v --tb=short tests/ledger
      exports:
        runs-on: ubuntu-latest
        steps:
          - uses: actions/checkout@v4
          - run: pipx run pytest -v --tb=short tests/exports
  .github/workflows/bisect.yml: |
    name: Bisect
    run-name: Bisect ${{ inputs.probe }} at ${{ inputs.sha }}
    on:
      workflow_dispatch:
        inputs:
          sha:
            description: Full hash of a commit on main
            required: true
          job:
            description: The failing job
            required: true
            type: choice
            options: [unit, api, search, ledger, exports]
          test:
            description: Not used here, where the whole job runs
          probe:
            description: Tells this run from the others
            required: true
    permissions:
      contents: read
    cache-mode: read
    jobs:
      probe:
        runs-on: ubuntu-latest
        env:
          BISECT_SHA: ${{ inputs.sha }}
          BISECT_JOB: ${{ inputs.job }}
        steps:
          - uses: actions/checkout@v4
            with:
              fetch-depth: 0
              persist-credentials: false
          - name: Check that the commit is on main
            run: |
              [[ "$BISECT_SHA" =~ ^[0-9a-f]{40}$ ]] || exit 1
              git rev-list refs/remotes/origin/main | grep -Fx "$BISECT_SHA"
          - uses: actions/checkout@v4
            with:
              ref: ${{ env.BISECT_SHA }}
              persist-credentials: false
          - run: pipx run pytest -v --tb=short "tests/$BISECT_JOB"
  shop/__init__.py: ""
  shop/tax.py: |
    RATES = {"de": 0.19, "fr": 0.20, "us": 0.0}


    def rate_for(country):
        return RATES[country]
  shop/worker.py: |
    """Prices orders in a process of its own."""

    import json
    import sys

    from shop.tax import rate_for


    def price(order):
        return round(order["net"] * (1 + rate_for(order["country"])), 2)


    if __name__ == "__main__":
        print(price(json.load(sys.stdin)))
  shop/checkout.py: |
    import json
    import subprocess
    import sys


    class WorkerDiedError(Exception):
        pass


    def total(net, country):
        order = json.dumps({"net": net, "country": country})
        command = [sys.executable, "-m", "shop.worker"]
        worker = subprocess.run(command, input=order, stdout=subprocess.PIPE, text=True)
        if worker.returncode:
            raise WorkerDiedError("the pricing worker exited unexpectedly")
        return float(worker.stdout)
  shop/api.py: |
    from shop.checkout import total


    def post_order(net, country):
        return {"status": 201, "total": total(net, country)}
  shop/search.py: |
    PRODUCTS = {"kettle": {"kitchen", "steel"}, "lamp": {"light"}}


    def find(word):
        return [name for name in PRODUCTS if word in name]


    def tags(product):
        return ", ".join(PRODUCTS[product])
  shop/money.py: |
    def cents(amount):
        return round(amount * 100)
  shop/ledger.py: |
    from shop.money import cents


    def balance(payments):
        return sum(cents(payment) for payment in payments)
  shop/exports.py: |
    def export(payments):
        return "\n".join(f"{payment:.2f}" for payment in payments)
  shop/shipping.py: |
    import stampwise


    def postage(weights):
        return stampwise.price(sum(weights))
  shop/locale/de.po: |
    msgid "Cart"
    msgstr ""
  tests/unit/test_checkout.py: |
    import pytest

    from shop.checkout import total


    @pytest.mark.parametrize(("net", "gross"), [(100, 119), (200, 238)])
    def test_total(net, gross):
        assert total(net, "de") == gross
  tests/search/test_search.py: |
    from shop.search import find, tags


    def test_find():
        assert find("ket") == ["kettle"]


    def test_tags():
        assert tags("kettle") == "kitchen, steel"
  tests/api/test_orders.py: |
    from shop.api import post_order


    def test_post_order():
        assert post_order(100, "de") == {"status": 201, "total": 119}
  tests/ledger/test_ledger.py: |
    from shop.ledger import balance


    def test_year_end_balance():
        assert balance([19.99] * 365) == 729635
  tests/exports/test_exports.py: |
    from shop.exports import export


    def test_export():
        assert export([1, 2.5]) == "1.00\n2.50"
  tests/shipping/test_parcels.py: |
    from shop.shipping import postage


    def test_postage():
        assert postage([300, 400]) == 4.9

# Pull requests, in the order in which they are opened. An edit is [path, old text, new text].
changes:
  lamp:
    title: Sell desk lamps
    edits: [[shop/search.py, '"lamp": {"light"}', '"lamp": {"light"}, "desk lamp": {"light"}']]
  iso-codes:
    title: Key tax rates by ISO country code
    edits: [[shop/tax.py, '{"de": 0.19, "fr": 0.20, "us": 0.0}', '{"DE": 0.19, "FR": 0.20, "US": 0.0}']]
  any-case:
    title: Search in any letter case
    edits: [[shop/search.py, "if word in name", "if word.lower() in name"]]
  whole-cents:
    title: Simplify the conversion to cents
    edits: [[shop/money.py, "round(amount * 100)", "int(amount * 100)"]]
  toaster:
    title: Sell toasters
    merged: false
    edits: [[shop/search.py, '{"kettle"', '{"toaster": {"kitchen"}, "kettle"']]
  refunds:
    title: Leave empty payments out of the ledger's balance
    edits: [[shop/ledger.py, "cents(payment) for payment in payments", "cents(payment) for payment in payments if payment"]]
  commas:
    title: Export amounts with a decimal comma
    edits: [[shop/exports.py, 'f"{payment:.2f}"', 'f"{payment:.2f}".replace(".", ",")']]
  german:
    title: Translate the cart into German
    edits: [[shop/locale/de.po, 'msgstr ""', 'msgstr "Warenkorb"']]
  currency:
    title: Name the currency in the README
    edits: [[README.md, "A small web shop.", "A small web shop that sells in euros."]]
  fix:
    title: Accept country codes in lower case
    edits: [[shop/tax.py, "RATES[country]", "RATES[country.upper()]"]]
