"""The SQLite store: its schema, migrations, transactions and backups."""
