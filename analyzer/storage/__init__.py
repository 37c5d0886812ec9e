"""The one database: its tables, whose rows they are, and its backups. See docs/records.md."""
