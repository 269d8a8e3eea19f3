site_name: Catalogue
use_directory_urls: false
theme:
  name: material
  font: false
plugins: [essaylab]
