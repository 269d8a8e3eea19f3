"""The views of labs: values, controls, tables and figures."""
