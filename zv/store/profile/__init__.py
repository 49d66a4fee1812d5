"""One person's own files: settings, logins, the score pad and training."""
