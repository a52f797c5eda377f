# Every target makes .venv and installs what it needs. All it takes is Python 3.11 or newer.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
MAIN_FLOWS := tests/flows/stonetop/test_a_winter_expedition.py tests/flows/stonetop/test_forage.py \
	tests/flows/winters_bones/test_road.py tests/flows/other tests/flows/common/test_undo.py

.PHONY: run demo quick test lint image-check bench docs screenshots

run: .venv/has-postgres .venv/share/fonts
	@$(BIN)/haversack run

demo: .venv/has-demo .venv/share/fonts
	@$(BIN)/haversack demo $(ARGS)

quick: .venv/has-test
	$(BIN)/pytest -n auto -q tests/rules $(MAIN_FLOWS) -m "not slow" $(ARGS)

test: .venv/has-test .venv/share/fonts
	$(BIN)/pytest -n auto $(ARGS)

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/hadolint Dockerfile

image-check: .venv/has-test
	.ci/image

bench: .venv/has-test
	$(BIN)/python -m benchmarks $(ARGS)

docs: .venv/has-test
	$(BIN)/python -m docs.tools.reference

screenshots: .venv/has-dev
	$(BIN)/python -m docs.tools.screenshots
	$(BIN)/python -m docs.tools.gallery

# One stamp for each extra in pyproject.toml.
.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Haversack into .venv. The first time takes a minute or two."
	@$(INSTALL) -e ".[$*]"
	@touch $@

# The fonts for non-Latin names in a sheet's PDF. The bot runs without them, so a failure only warns.
.venv/share/fonts: | $(BIN)/pip
	@.ci/fonts .venv || echo "The fonts could not be fetched, so a sheet's PDF will use the system's own."

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Haversack needs Python 3.11 or newer. Name one with: make PYTHON=python3.12")'
	@$(PYTHON) -m venv .venv
