"""Finding labs and running them at build time, in Pyodide and natively."""
