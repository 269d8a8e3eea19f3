ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
export NO_MKDOCS_2_WARNING := 1
export DENO_NO_UPDATE_CHECK := 1
export DENO_TLS_CA_STORE ?= mozilla,system
PYTEST := ESSAYLAB_TEST_SITE=site OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadfile
LAB_FOLDERS := $(sort $(dir $(wildcard docs/*/*.py))) build/essaylab/commands/starter/docs/

.PHONY: site serve test test-full bench picture lint chromium

site: .venv/.installed
	$(BIN)/mkdocs build --strict

serve: .venv/.installed
	$(BIN)/mkdocs serve

test: export ESSAYLAB_TEST_QUICK := 1
test: .venv/.tested
	$(MAKE) -j2 site chromium lint
	$(PYTEST)

test-full: lint site chromium
	PYTHONPATH=tests $(BIN)/python -m support.other_browsers
	$(PYTEST) -m ''

bench: site chromium
	PYTHONPATH=tests $(BIN)/python -m benchmarks $(BENCH)

picture: site chromium
	PYTHONPATH=tests $(BIN)/python -m support.readme_picture

# Each folder of labs is checked alone, since its name needn't be a package's.
lint: .venv/.tested node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy -p essaylab -p essay_core
	for folder in $(LAB_FOLDERS); do $(BIN)/mypy $$folder*.py || exit; done
	$(BIN)/deno run -A npm:@biomejs/biome ci --error-on-warnings
	$(BIN)/deno run -A npm:typescript/tsc

chromium: .venv/.tested
	$(BIN)/python tests/support/chromium.py

.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.tested: .venv/.installed
	$(BIN)/pip install --quiet --editable '.[test]'
	touch $@

node_modules/.installed: deno.lock | .venv/.installed
	$(BIN)/deno install --quiet --frozen
	touch $@
