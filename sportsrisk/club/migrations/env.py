"""Alembic's entry point. `database.migrate` hands it a connection that is already in a transaction."""

from alembic import context

from sportsrisk.club.base import metadata

context.configure(
    connection=context.config.attributes["connection"], target_metadata=metadata, render_as_batch=True
)
context.run_migrations()
