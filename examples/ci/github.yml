# Copy to .github/workflows/podfit.yml. OWNER is whoever hosts podfit for you, and vX.Y.Z one of its releases.
name: podfit

on: pull_request

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: podfit-${{ github.ref }}
  cancel-in-progress: true

jobs:
  podfit:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: OWNER/podfit@vX.Y.Z
