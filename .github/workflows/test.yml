# The kit's own tests, on the Ubuntu that students get, and on both processors.
name: Test
on: [push, pull_request, workflow_dispatch]
permissions:
  contents: read
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        machine: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.machine }}
    # A bare image shows that make setup installs everything. The sandbox's tests need its root.
    container:
      image: ubuntu:26.04
      options: --init
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: make setup test
