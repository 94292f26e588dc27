# Each target sets up .venv first. PYTHON must be 3.11 or newer.
PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)

# For `make reproduce` and `make studies`. Without a corpus, the first runs on public clips and the second on the demo corpus.
MLAAD ?=
STOPA ?=
OUT ?= reports
SEEDS ?= 5

# For `make reproduce` alone. `make reproduce OPTIONS=--help` lists the further options.
ASVSPOOF ?=
OPTIONS ?=

# For `make studies` alone.
RUN = $(BIN)/papermill nbs/$(1).ipynb build/$(1).ipynb --log-output --no-progress-bar \
	-p out "$(OUT)" -p seeds $(SEEDS) -p stand_in demo
MLAAD_MODEL = $(OUT)/mlaad/mlaad-v5_paper_wavlm-encodec/model.cora

# For `make serve`.
PORT ?= 8000

# For `make docs`. It uses the Quarto on the PATH, or else installs one from conda-forge with micromamba.
QUARTO_ENV := $(if $(shell command -v quarto),,$(CURDIR)/.venv/quarto)

.PHONY: setup demo serve tracer-demo lab test test-quick reproduce studies docs export lint

setup: .venv/ready

.venv/ready: settings.ini pyproject.toml setup.py
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[demo,train,serve,cluster,studies,dev]"
	touch $@

demo: setup
	$(BIN)/cora demo --check

serve: setup
	$(BIN)/cora serve --open --port $(PORT)

tracer-demo: setup
	$(BIN)/cora demo

lab: setup
	$(BIN)/pip install --quiet --editable ".[lab]"
	$(BIN)/jupyter lab --allow-root nbs/index.ipynb

test: setup
	$(BIN)/pytest

test-quick: setup
	$(BIN)/pytest -m "not slow"

reproduce: setup
	$(BIN)/python -m cora_nb.studies.reproduction --out "$(OUT)" --seeds $(SEEDS) $(if $(MLAAD),--mlaad "$(MLAAD)") \
		$(if $(STOPA),--stopa "$(STOPA)") $(if $(ASVSPOOF),--asvspoof "$(ASVSPOOF)") $(OPTIONS)

studies: setup
	mkdir -p build
	$(call RUN,06_mlaad) $(if $(MLAAD),-p root "$(MLAAD)")
	$(call RUN,07_stopa) $(if $(STOPA),-p root "$(STOPA)" -p model "$(if $(MLAAD),$(MLAAD_MODEL),published)")
	$(call RUN,08_ablations) $(if $(MLAAD),-p root "$(MLAAD)")

docs: setup $(QUARTO_ENV:%=%/bin/quarto)
	$(QUARTO_ENV:%=micromamba run --prefix %) $(BIN)/python -c \
		"from cora_nb.testing.documentation import build_site; build_site('.')"
	@echo "Open build/site/index.html. For search, serve it: $(BIN)/python -m http.server -b 127.0.0.1 -d build/site"

$(CURDIR)/.venv/quarto/bin/quarto:
	@command -v micromamba >/dev/null || { echo "make docs needs Quarto. Install it from" \
		"https://quarto.org/docs/get-started/, or install micromamba and run make docs again." >&2; exit 1; }
	micromamba create --quiet --yes --prefix $(QUARTO_ENV) --override-channels --channel conda-forge "quarto>=1.9"

export: setup
	$(BIN)/nbdev-export

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
