"""Alembic's entry point. `database.migrated` hands it a connection that is in a transaction."""

from alembic import context

from sportsrisk.club.store.base import metadata

context.configure(
    connection=context.config.attributes["connection"], target_metadata=metadata, render_as_batch=True
)
context.run_migrations()
