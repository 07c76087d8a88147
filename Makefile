PYTHON ?= python3
BIN := .venv/bin
# Most installed modules are never imported, so Python compiles each on its first use instead.
unexport PYTHONDONTWRITEBYTECODE
PIP_INSTALL := $(BIN)/python -m pip install --quiet --no-compile --disable-pip-version-check -c requirements.txt
MAKEMESSAGES := $(BIN)/shengji makemessages -v 0 -l zh_Hans --no-location --no-obsolete --no-wrap \
	-i tests -i node_modules -i dist -i build
IN_PARALLEL := -n auto --maxprocesses 8 --dist worksteal
LOCALE := platform/shengji/locale

.PHONY: run install kernel test test-slow test-browser test-servers test-postgresql
.PHONY: lint check-full check-install format messages pins

run: .venv/.site
	$(BIN)/shengji serve $(ARGS)

install: .venv/.tools

test: install
	$(BIN)/pytest $(IN_PARALLEL) -m "not slow and not full"
	$(BIN)/python -m tests.on_postgresql -m "concurrent and not slow and not full" --ignore tests/browser

# Compiles the bots' kernel into its cache, or every process that a test starts would do so.
kernel: install
	$(BIN)/python -c "from games.bots.master import search; search.warm_up()"

test-slow: test-browser test-servers test-postgresql

test-browser: kernel node_modules/.package-lock.json
	$(BIN)/pytest tests/browser

test-servers: kernel
	$(BIN)/pytest --ignore tests/browser -m "slow and not full"

test-postgresql: kernel
	$(BIN)/python -m tests.on_postgresql -m "database and (slow or not concurrent) and not full"

check-full: install
	$(BIN)/pytest -m full
	$(BIN)/python -m benchmarks.rules
	$(BIN)/python -m benchmarks.bots.large_tables
	$(BIN)/python -m benchmarks.bot_tables
	$(BIN)/python -m benchmarks.history
	$(BIN)/python -m benchmarks.cases
	$(BIN)/python -m benchmarks.inputs
	$(BIN)/python -m benchmarks.arrivals
	$(BIN)/python -m benchmarks.arrivals --postgresql
	$(BIN)/python -m benchmarks.pairing
	$(BIN)/python -m benchmarks.phone
	$(BIN)/python -m benchmarks.overload pages
	$(BIN)/python -m benchmarks.overload moves
	$(BIN)/python -m benchmarks.overload tabs
	$(BIN)/python -m benchmarks.reconnecting
	$(BIN)/python -m benchmarks.tables --seconds 1200
	$(BIN)/python -m benchmarks.tables --tables 500 --postgresql

check-install: install
	$(BIN)/pytest -m "install and not full"

lint: install node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint
	npm run --silent lint

format: install node_modules/.package-lock.json
	$(BIN)/ruff check --select I --fix .
	$(BIN)/ruff format .
	npm run --silent format

# Needs GNU gettext.
messages: install
	$(MAKEMESSAGES) -d django
	$(MAKEMESSAGES) -d djangojs
	for po in $(LOCALE)/*/LC_MESSAGES/*.po; do msgfmt --check-format -o $${po%.po}.mo $$po || exit 1; done

pins: install
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--extra dev pyproject.toml -o requirements.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else \
		"Shengji needs Python 3.11 or later. Name one: make PYTHON=python3.13")'
	$(PYTHON) -m venv .venv

.venv/.site: pyproject.toml requirements.txt | $(BIN)/pip
	@echo "Installing Shengji into .venv ..."
	@$(PIP_INSTALL) -e .
	@touch $@

.venv/.tools: pyproject.toml requirements.txt | $(BIN)/pip
	@echo "Installing Shengji and its development tools into .venv ..."
	@$(PIP_INSTALL) -e '.[dev]'
	@touch .venv/.site $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --no-audit --no-fund
