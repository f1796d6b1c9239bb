#!/usr/bin/env bash
# Lints the Python package, builds its wheel, and tests the installed wheel far from the checkout.
# usage: check-python.sh [--from-git]
# --from-git builds the last commit from a git URL instead, which compiles the engine afresh.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

venv=$project/target/python-venv
[ -x "$venv/bin/python" ] || python3 -m venv "$venv"
export PATH=$venv/bin:$PATH PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_QUIET=1
export CARGO_TARGET_DIR=$project/target/python XDG_CACHE_HOME=$scratch/cache
export MYPY_CACHE_DIR=$project/target/python/mypy
pip install --no-compile maturin mypy numpy pytest ruff

cd "$project/python"
cargo fmt --check
cargo clippy --locked --no-deps -- -D warnings
ruff check --no-cache
ruff format --no-cache --check
mypy

source=$project/python
[ "${1:-}" != --from-git ] || source="git+file://$project#subdirectory=python"
MATURIN_PEP517_ARGS='--profile dev --locked' \
    pip wheel --no-deps --no-build-isolation --no-cache-dir --wheel-dir "$scratch" "$source"

cd "$scratch"
pip install --force-reinstall --no-deps gridturn-*-abi3-*.whl
ln -s "$MYPY_CACHE_DIR" .mypy_cache
python -m mypy.stubtest gridturn
pytest --quiet -p no:cacheprovider "$project/python"
