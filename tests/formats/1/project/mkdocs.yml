site_name: Format 1
site_url: https://example.org/format-1/
theme: material
plugins:
  - search
  - essaylab:
      packages: [humanize]
      paths: [src]
      offline: true
      export: true
      math: true
