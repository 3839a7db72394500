"""Tables in: from a file or a data frame to a sheet of cells."""
