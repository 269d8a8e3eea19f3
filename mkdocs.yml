site_name: essaylab
site_description: Interactive essays from Markdown and numpy, live in the browser with no server.

theme:
  name: material
  icon:
    logo: material/chart-bell-curve
  features: [content.code.copy, navigation.sections]
  palette:
    - media: "(prefers-color-scheme)"
      toggle: {icon: material/brightness-auto, name: Switch to light}
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: white
      toggle: {icon: material/weather-sunny, name: Switch to dark}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: black
      toggle: {icon: material/weather-night, name: Follow the system}

nav:
  - Home: index.md
  - Essays: [median/index.md, learning-theory/index.md]
  - Manual:
      - manual/tutorial.md
      - manual/labs.md
      - manual/pages.md
      - manual/papers.md
      - manual/checks.md
      - manual/options.md
      - manual/publishing.md
      - manual/hosts.md
      - manual/readers.md
      - manual/limits.md
      - manual/speed.md
      - manual/architecture.md

plugins:
  - search
  - offline
  - essaylab

markdown_extensions:
  - toc: {permalink: true}
  - smarty
  - admonition
  - attr_list
  - md_in_html
  - pymdownx.superfences
  - pymdownx.snippets: {base_path: !relative $config_dir, check_paths: true}
