site_name: Tales & more
site_url: !ENV [ESSAY_URL, "http://127.0.0.1/"]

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

plugins: [essaylab]
