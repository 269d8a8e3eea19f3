"""A figure's first frame, which BokehJS draws at build time, as SVG in the page."""
