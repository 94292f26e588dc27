# Quarto's settings for `make docs`. nbs/testing/documentation.ipynb adds the sidebar's contents.
project:
  type: website
  render:
    - index.md
    - docs/*.md
    - cora_nb/data/*.md
    - nbs/**/*.ipynb
    - reports/**/README.md

website:
  title: cora_nb
  search: true
  sidebar:
    style: docked
    collapse-level: 1

metadata-files: [sidebar.yml]

execute:
  enabled: false

format:
  html:
    # The pages are written for GitHub, so they keep its heading anchors and lists, and `--option` keeps its hyphens.
    from: markdown+gfm_auto_identifiers+lists_without_preceding_blankline-citations-smart
    html-math-method: mathml # MathJax would be loaded from another host.
    fontsize: 15px # A line of 120 characters fits the body.
    code-overflow: wrap
    toc: true
    toc-depth: 4
    grid:
      body-width: 1000px
