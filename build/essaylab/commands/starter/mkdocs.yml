site_name: My essays

theme:
  name: material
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

plugins:
  - search
  - offline # links and search work from a folder, with no server
  - essaylab

markdown_extensions:
  - smarty
  - pymdownx.superfences
