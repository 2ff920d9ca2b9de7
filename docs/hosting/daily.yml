# PadelScout's daily job on GitHub Actions. Copy this file to .github/workflows/ in a private
# repository of your own, and follow "On GitHub Actions" in PadelScout's docs/hosting.md.
#
# The workspace is kept as numbered backups (1.zip, 2.zip, ...) on the release `workspace`.
# A cache is evicted and an artifact expires, and price history cannot be fetched again.
name: daily

on:
  schedule:
    - cron: "23 5 * * *"
  workflow_dispatch:

# A second run waits for the first, and then starts from what that one kept.
concurrency:
  group: padelscout-workspace
  cancel-in-progress: false

permissions:
  contents: write

defaults:
  run:
    shell: bash

env:
  GH_REPO: ${{ github.repository }}
  PADELSCOUT_WORKSPACE: workspace
  BACKUPS_KEPT: "14"
  STATES_AND_NAMES: '.assets[] | .state + " " + .name'

jobs:
  daily:
    runs-on: ubuntu-latest
    # Well past the limit of the daily step, so that there is time left to keep the workspace.
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip

      - name: Install PadelScout
        run: python -m pip install --requirement requirements.txt

      - name: Restore the workspace
        id: restore
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          private=$(gh repo view "$GH_REPO" --json isPrivate --jq .isPrivate)
          if [ "$private" != true ]; then
            echo "::error::Make this repository private: a backup holds your settings and earnings."
            exit 1
          fi
          newest=$(gh release view workspace --json assets --jq "$STATES_AND_NAMES" |
            sed -nE 's/^uploaded ([1-9][0-9]*)\.zip$/\1/p' | sort -n | tail -n 1) || newest=
          if [ -z "$newest" ]; then
            echo "::error::No backup could be found on the release 'workspace', and this job never starts an empty record. If it has none, upload one as 1.zip."
            exit 1
          fi
          gh release download workspace --pattern "$newest.zip" --dir "$RUNNER_TEMP"
          padelscout restore "$RUNNER_TEMP/$newest.zip" "$PADELSCOUT_WORKSPACE"
          echo "next=$((newest + 1))" >> "$GITHUB_OUTPUT"

      - name: Land, build, publish and upload
        timeout-minutes: 75
        # One line for each variable that padelscout.toml or your upload needs.
        env:
          CLOUDFLARE_ACCOUNT_ID: ${{ secrets.CLOUDFLARE_ACCOUNT_ID }}
          CLOUDFLARE_API_TOKEN: ${{ secrets.CLOUDFLARE_API_TOKEN }}
          PING_URL: ${{ secrets.PING_URL }}
        run: padelscout daily

      - name: Keep the workspace
        id: keep
        # The day's prices are in the record even if the job failed, timed out or was cancelled.
        if: always() && steps.restore.outcome == 'success'
        env:
          GH_TOKEN: ${{ github.token }}
          NEXT: ${{ steps.restore.outputs.next }}
        run: |
          padelscout backup "$RUNNER_TEMP/$NEXT.zip"
          # An upload that broke off leaves its name taken.
          gh release view workspace --json assets --jq "$STATES_AND_NAMES" |
            while read -r state name; do
              [ "$state" = uploaded ] || gh release delete-asset workspace "$name" --yes
            done
          # Never add --clobber. If the number is taken, someone else changed the workspace meanwhile.
          gh release upload workspace "$RUNNER_TEMP/$NEXT.zip"

      - name: Delete old backups
        if: always() && steps.keep.outcome == 'success'
        env:
          GH_TOKEN: ${{ github.token }}
          NEXT: ${{ steps.restore.outputs.next }}
        run: |
          gh release view workspace --json assets --jq "$STATES_AND_NAMES" |
            while read -r _ name; do
              if [[ $name =~ ^([1-9][0-9]*)\.zip$ ]] && ((BASH_REMATCH[1] <= NEXT - BACKUPS_KEPT)); then
                gh release delete-asset workspace "$name" --yes
              fi
            done
