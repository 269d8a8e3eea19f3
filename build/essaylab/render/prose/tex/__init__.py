"""TeX: its macros, its numbered rows, KaTeX, and the LaTeX that is pasted around formulas."""
