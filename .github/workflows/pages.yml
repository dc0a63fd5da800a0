# Publishes the site on GitHub Pages. docs/publishing.md has the steps.
name: Publish the site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - name: Install Logit Lab
        run: python -m pip install .
      - name: Keep the converted encoder from one run to the next
        uses: actions/cache@v4
        with:
          path: ~/.cache/logitlab/steps/meaning
          key: meaning-${{ hashFiles('py/logitlab/site/meaning/pins.py', 'py/logitlab/features/meaning/encoders.py') }}
      - name: Build the site, with any lessons in my-lessons/
        run: |
          lessons=()
          for file in my-lessons/*.json; do
            if [ -f "$file" ]; then lessons+=(--lesson "$file"); fi
          done
          logitlab build site "${lessons[@]}"
      - name: Offer the site as a zip
        uses: actions/upload-artifact@v7
        with:
          name: logitlab-site
          path: site
      - name: Put a zip on the site too, for people with no GitHub account
        working-directory: site
        run: |
          python -m zipfile --create ../logitlab-site.zip ./*
          mv ../logitlab-site.zip .
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
