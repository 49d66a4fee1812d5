"""What is kept on disk: the database, settings, logins and game records."""
