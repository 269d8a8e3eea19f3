"""Running figure functions. Only the native process imports these, and with them Bokeh."""
