# Each target installs into .venv first, if need be. For another Python: make run PYTHON=python3.13
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --constraint constraints.txt --editable
DEPENDENCIES := pyproject.toml requirements.txt constraints.txt
GPU = $(shell nvidia-smi --list-gpus >/dev/null 2>&1 && echo '[gpu]')
WORKERS ?= 2

.PHONY: run test install bench lint constraints test-wheel test-floors

run: install
	$(BIN)/sportsrisk serve $(ARGS)

test: $(VENV)/.installed-dev
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n $(WORKERS) --dist loadfile $(ARGS)

install: $(VENV)/.installed

bench: $(VENV)/.installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The wheel, installed for PYTHON in a clean environment outside the checkout: five tasks, and every page.
test-wheel: $(VENV)/.installed-dev
	folder=$$(mktemp -d) && trap 'rm -rf "$$folder"' EXIT && \
	$(BIN)/hatchling build --target wheel --directory "$$folder" && \
	$(BIN)/uv venv --python $(PYTHON) "$$folder/venv" && \
	$(BIN)/uv pip install --quiet --python "$$folder/venv" --constraint constraints.txt "$$folder"/*.whl pytest playwright && \
	cp -R tests "$$folder" && cd "$$folder" && \
	venv/bin/python -m pytest -ra tests/from_the_wheel.py tests/browser/test_pages.py $(ARGS)

# The tests, with the lowest version of each direct dependency that requirements.txt allows.
test-floors: $(VENV)/.installed-dev
	folder=$$(mktemp -d) && trap 'rm -rf "$$folder"' EXIT && \
	$(BIN)/uv venv --python $(PYTHON) "$$folder" && \
	$(BIN)/uv pip install --quiet --python "$$folder" --resolution lowest-direct --requirement requirements.txt && \
	$(BIN)/uv pip install --quiet --python "$$folder" --editable . hypothesis playwright psutil pytest pytest-xdist && \
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 "$$folder/bin/pytest" -n $(WORKERS) --dist loadfile \
		--ignore tests/test_packaging.py $(ARGS)

# Pins new dependencies and keeps the other pins. ARGS=--upgrade moves them all.
# h5py is left to TensorFlow, whose wheels for different Pythons ask for different versions of it.
constraints:
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --no-annotate \
		--no-emit-package h5py --custom-compile-command "make constraints" --output-file constraints.txt --quiet $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: name it with PYTHON=...")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: $(DEPENDENCIES) | $(BIN)/pip
	$(PIP) '.$(GPU)'
	$(BIN)/python -m compileall -q sportsrisk
	touch $@

$(VENV)/.installed-dev: $(VENV)/.installed
	$(PIP) '.[dev]'
	touch $@
