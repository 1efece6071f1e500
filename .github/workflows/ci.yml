name: CI

on:
  push:
  pull_request:
  schedule:
    # Nothing is pinned, so a monthly run shows when a new release of a library breaks a lesson.
    - cron: "23 5 1 * *"

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: bash .ci/run
