"""Symptoms, as every screen and file reports them: one list, its wording, and the columns that hold it."""
