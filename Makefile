# `make` builds figure 6.3, and `make test` runs the tests. Each sets up what it needs in .venv.
PYTHON ?= python3
CORES ?= 32
INSTALL := .venv/bin/python -m pip install --quiet --constraint envs/pins.txt --editable
NEED_DEV_TOOLS := measuring/test_any_learner.py methods/parametric/test_engine.py study/training test_docs.py test_generated.py workflow/test_declared_code.py

# Snakemake cannot start without a cache folder that it may write in.
ifeq ($(shell test -w "$$HOME" && echo writable),)
export XDG_CACHE_HOME ?= $(CURDIR)/.snakemake/cache
endif

.PHONY: figure test test-lowest test-slow test-slurm test-conda lint format bench generated docs data pins

figure: .venv/.workflow
	.venv/bin/snakemake --cores $(CORES) results/fig6_3.pdf

.venv/.workflow: pyproject.toml envs/pins.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("curvecast needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(INSTALL) '.[workflow]'
	touch $@

# Only the tests and the training need torch.
.venv/.dev: .venv/.workflow
	$(INSTALL) '.[workflow,train,dev]'
	touch $@

test: .venv/.dev
	.venv/bin/pytest -n 2 --dist loadfile

# With the lowest version of each dependency that pyproject.toml allows. The SLURM plugin would need newer ones.
.venv/lowest/.installed: envs/lowest.txt
	$(PYTHON) -m venv --clear .venv/lowest
	.venv/lowest/bin/python -m pip install --quiet --constraint envs/lowest.txt --editable '.[test]' pooch seaborn snakemake
	touch $@

test-lowest: .venv/lowest/.installed
	.venv/lowest/bin/pytest -n 2 --dist loadfile $(addprefix --ignore=tests/,$(NEED_DEV_TOOLS))

# AND narrows these three, as in AND="and not lengthy".
test-slow: .venv/.dev
	.venv/bin/pytest -n 2 -m "slow $(AND)"

test-slurm: .venv/.dev
	.venv/bin/pytest -m "slurm $(AND)"

test-conda: .venv/.dev
	.venv/bin/pytest -m "conda $(AND)"

lint: .venv/.dev
	.venv/bin/ruff format --check
	.venv/bin/ruff check
	.venv/bin/mypy
	.venv/bin/lint-imports --no-cache
	.venv/bin/snakefmt --check Snakefile workflow
	.venv/bin/snakemake --lint

format: .venv/.dev
	.venv/bin/ruff format
	.venv/bin/ruff check --fix
	.venv/bin/snakefmt Snakefile workflow

.venv/.bench: .venv/.dev
	$(INSTALL) '.[workflow,train,dev,bench]'
	touch $@

bench: .venv/.bench
	.venv/bin/python -m benchmarks $(ONLY)

# Files that are written from others: envs/ from the pins and pyproject.toml, and config/ from the typed settings.
generated: .venv/.dev
	.venv/bin/python -m tools

docs: .venv/.dev
	.venv/bin/snakemake --cores $(CORES) everything
	.venv/bin/python -m tools.docs

data: .venv/.dev
	.venv/bin/snakemake --cores $(CORES) package_data
	cp -R results/package_data/* src/curvecast/data

# Keeps the pins that still fit pyproject.toml. To change one, edit it in envs/pins.txt and run this. It needs uv.
pins:
	uv pip compile --quiet --python-version 3.11 --all-extras --no-annotate --no-header pyproject.toml -o envs/pins.txt
	sed -i -E '/^(nvidia|cuda|triton)/d' envs/pins.txt
	$(MAKE) generated
