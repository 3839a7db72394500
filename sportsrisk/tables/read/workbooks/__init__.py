"""Workbooks: xlsx, xls and ods, with each cell read as it is shown."""
