"""What is kept on disk: the database, the settings, logins and game records."""
