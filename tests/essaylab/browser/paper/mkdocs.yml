site_name: A paper

theme:
  name: material
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: white
      toggle: {icon: material/weather-sunny, name: Switch to dark}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: black
      toggle: {icon: material/weather-night, name: Switch to light}

plugins:
  - search
  - offline
  - essaylab:
      macros: docs/macros.tex
      bibliography: [paper/works.bib]
      csl: apa
