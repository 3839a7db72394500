"""The dashboard's shell and shared widgets: the only package that imports Streamlit."""
