PYTHON ?= python3

.PHONY: demo test lint lock

demo: .venv-demo/ready
	.venv-demo/bin/table-assist demo $(ARGS)

test: .venv/ready
	.venv/bin/pytest -n auto $(ARGS)

lint: .venv/ready
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

# Needs uv. Keeps the versions already locked wherever pyproject.toml allows them.
lock:
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --extra hub --group dev -o requirements/dev.txt
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml -c requirements/dev.txt -o requirements/run.txt

.venv/ready: requirements/dev.txt
.venv-demo/ready: requirements/run.txt
.venv/ready .venv-demo/ready:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet -r $^
	$(@D)/bin/pip install --quiet --no-deps -e .
	touch $@
