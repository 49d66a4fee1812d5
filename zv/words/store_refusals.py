"""A sentence for each refusal of the database, the ranking, imports and backups."""

from zv.words.language import N_

SENTENCES = {
    "unknown_preset": N_("There is no game called '{name}'. The games are: {known}."),
    "database_too_new": N_("{path} has version {version}, and this zv reads up to version {known}. Upgrade zv."),
    "database_read_only": N_("Cannot write to {path}. Check its permissions, or set ZV_HOME to another folder."),
    "database_busy": N_("Another program keeps {path} locked. Close that, or wait for it."),
    "disk_full": N_("The disk that holds {path} is full. Free some space: nothing is lost, and games wait."),
    "disk_error": N_("The disk that holds {path} fails, or is full. Check it: games wait until it works."),
    "no_rounds": N_("This record has no finished round, so there is nothing to import."),
    "name_twice": N_("Two players are called {name}, so the ranking cannot tell them apart. Rename one."),
    "not_in_history": N_("That game is not in the history."),
    "nothing_to_back_up": N_("{path} holds no database, so there is nothing to back up. Check ZV_HOME."),
    "backup_in_the_way": N_("{path} holds zv's data already. Choose an empty folder, so that nothing is overwritten."),
    "database_damaged": N_(
        "{path} is damaged ({cause}). Put a backup in its place with zv restore DIR, or move it away to start afresh."
    ),
    "certificate_damaged": N_(
        "The host's certificate {path} is damaged. Put a backup in its place with zv restore DIR, or move it away to "
        "start as a new host."
    ),
    "database_emptied": N_(
        "{path} had 0 bytes, so its accounts and games are gone. If you have a backup: zv restore DIR"
    ),
    "not_a_backup": N_("{path} holds no zv.sqlite, so it is no backup. Give the folder that zv backup made."),
    "backup_damaged": N_("{path} is damaged, so nothing was changed. Try an earlier backup."),
    "restore_onto_itself": N_("{path} is the folder that zv uses now. Give the folder of a backup."),
    "restore_while_running": N_("A zv is still playing or hosting from {path}. Stop it first."),
    "file_set_aside": N_("A damaged file was moved to {path}. Try again to start afresh."),
    "bad_date": N_("'{date}' is not a date. Write it as 2019-03-21 or 21-03-2019."),
    "future_date": N_("The date {date} lies in the future. Correct it, or this machine's clock."),
    "no_replay": N_("That game was scored on paper, so it has no replay."),
    "season_name": N_("A season's name has 1 to {most} characters."),
    "season_exists": N_("There is a season called {name} already. Choose another name."),
    "unknown_season": N_("There is no season called '{name}'. The seasons are: {known}"),
    "not_a_sheet": N_(
        "There is no game in this file. A score sheet has headings such as 'round, Anna bid, Anna took' or 'date, "
        "Anna, Bram, Cees', and numbers under them."
    ),
    "not_a_workbook": N_(
        "This workbook is damaged, has a password or is of another kind. Save it again as .xlsx or CSV."
    ),
    "sheet_too_large": N_("A score sheet has at most {megabytes} MB, {rows} rows and {columns} columns. Split it."),
    "sheet_needs_bids": N_(
        "A sheet with rounds needs two columns for each player, such as 'Anna bid' and 'Anna took'."
    ),
    "sheet_needs_names": N_(
        "These columns have no name. Put each player's name in the headings, or in the row above them."
    ),
    "sheet_half_player": N_("{name} needs a column for the bid and one for the points taken."),
    "sheet_no_heading": N_("The number {text} stands in a column without a heading. Name that column, or empty it."),
    "sheet_players": N_("A game has 3 to 6 players, and this row has {players}."),
    "sheet_cell_empty": N_("A bid or the points of {name} are missing. Fill in 0 for none."),
    "sheet_bad_number": N_("'{text}' under {name} is not a whole number from -{most} to {most}."),
    "sheet_round_order": N_("Round {due} should stand here. Each game counts its rounds from 1."),
    "sheet_unlabelled_sum": N_(
        "This row is the sum of those above it. Write 'total' before it, or a date if it is a game."
    ),
    "pad_empty": N_("No round is filled in yet, so there is nothing to save."),
    "pad_no_such_cell": N_("The score pad has no such round or player."),
    "pad_bad_number": N_("Bids and points run from -{most} to {most}."),
}
