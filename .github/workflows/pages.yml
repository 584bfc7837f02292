name: Pages

# By default, Pages refuses a run for a tag. This one belongs to the main branch.
on:
  workflow_run:
    workflows: [Release]
    types: [completed]

permissions:
  actions: read
  pages: write
  id-token: write

jobs:
  publish-page:
    # A pull request could bring its own workflow of the same name.
    if: github.event.workflow_run.conclusion == 'success' && github.event.workflow_run.event == 'push'
    runs-on: ubuntu-latest
    environment: github-pages
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: page
          path: site
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site
      - uses: actions/deploy-pages@v4
