PYTHON ?= python3
BIN := .venv/bin

.PHONY: install demo test lint pins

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

pins: .venv/.installed
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make pins" --quiet --output-file requirements.txt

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
