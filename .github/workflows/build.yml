name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: bash .ci/run

  # These runners have no OpenGL, so they run the tests that need no window.
  tests:
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python -m pip install -e ".[test]"
      - run: python -c "import navmesh_grid; assert navmesh_grid.COMPILED"
      - run: python -m pytest -m "slow or not slow" tests/search tests/agents tests/test_grid.py tests/cli

  # With Visual Studio out of sight, the build has to fetch ziglang.
  no-msvc:
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      # setuptools finds the compiler through this program.
      - run: Remove-Item "${env:ProgramFiles(x86)}\Microsoft Visual Studio\Installer\vswhere.exe"
      - run: python -m pip install -v -e ".[test]" 2>&1 | Tee-Object install.log
      - run: if (-not (Select-String -Quiet "ziglang will be fetched" install.log)) { exit 1 }
      - run: python -c "import navmesh_grid; assert navmesh_grid.COMPILED"
      - run: python -m pytest -m "slow or not slow" tests/search tests/agents tests/test_grid.py tests/cli

  wheels:
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python -m pip install "cibuildwheel>=3,<4"
      - run: python -m cibuildwheel --output-dir wheelhouse
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.os }}
          path: wheelhouse/*.whl
