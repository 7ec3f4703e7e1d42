PYTHON ?= python3
BIN := .venv/bin
ACTIONLINT := .cache/actionlint/bin/actionlint

.PHONY: install demo test lint workflows pins

install: .venv/.installed

demo: .venv/.installed
	$(BIN)/ci-sheriff demo $(ARGS)

test: .venv/.installed-dev
	$(BIN)/pytest -n auto --dist loadfile $(ARGS)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

# A file with jobs is a workflow. actionlint does not know `cache-mode` yet.
workflows: $(ACTIONLINT)
	$(ACTIONLINT) -ignore 'unexpected key "cache-mode" for "workflow" section' \
		$$(grep -rl '^jobs:' examples .github)

pins: .venv/.installed
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make pins" --quiet --output-file requirements.txt

# Debian has no actionlint, and the Go of Debian 12 and Ubuntu 22.04 is too old for the newest.
$(ACTIONLINT):
	if command -v micromamba >/dev/null; then \
		micromamba create --quiet --yes --prefix "$(CURDIR)/.cache/actionlint" \
			--override-channels --channel conda-forge actionlint=1.7.12; \
	else \
		GOBIN="$(CURDIR)/$(@D)" go install github.com/rhysd/actionlint/cmd/actionlint@v1.6.26; \
	fi

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("ci-sheriff needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

# pip compiles what it installs, except an editable package.
.venv/.installed: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt -e .
	@$(BIN)/python -m compileall -q bot
	@touch $@

.venv/.installed-dev: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt -e '.[dev]'
	@$(BIN)/python -m compileall -q bot
	@touch $@ .venv/.installed
