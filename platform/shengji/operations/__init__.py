"""Running a site: the server, its probes and logs, backups and the audit."""
