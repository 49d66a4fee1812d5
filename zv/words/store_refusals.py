"""A sentence for each refusal of the database, the ranking, imports and backups."""

from zv.words.language import N_

SENTENCES = {
    "unknown_preset": N_("There is no game called '{name}'. The games are: {known}."),
    "database_too_new": N_("{path} has version {version}, and this zv reads up to version {known}. Upgrade zv."),
    "database_damaged": N_("{path} is damaged ({cause}). Restore it from a backup, or move it away to start afresh."),
    "database_read_only": N_("Cannot write to {path}. Check its permissions, or set ZV_HOME to another folder."),
    "database_busy": N_("Another program keeps {path} locked. Close that, or wait for it."),
    "disk_full": N_("The disk that holds {path} is full. Free some space: nothing is lost, and games wait."),
    "disk_error": N_("The disk that holds {path} fails, or is full. Check it: games wait until it works."),
    "no_rounds": N_("This record has no finished round, so there is nothing to import."),
    "name_twice": N_("Two players are called {name}, so the ranking cannot tell them apart. Rename one."),
    "not_in_history": N_("That game is not in the history."),
    "nothing_to_back_up": N_("{path} holds no database, so there is nothing to back up. Check ZV_HOME."),
    "backup_in_the_way": N_("{path} holds zv's data already. Choose an empty folder, so that nothing is overwritten."),
    "certificate_damaged": N_(
        "The host's certificate {path} is damaged. Restore it from a backup, or move it away to start as a new host."
    ),
}
