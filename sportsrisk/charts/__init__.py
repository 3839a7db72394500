"""Results in, Plotly figures and printable reports out."""
