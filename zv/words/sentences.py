"""A sentence for each refusal, by its code. The blanks are filled from its details."""

from zv.words.language import N_

SENTENCES = {
    # Moves
    "not_a_card": N_("'{text}' is not a card. Write a rank and a suit, as in 7H or 10S, or JOKER."),
    "not_now": N_("That cannot be done at this point of the game."),
    "not_your_turn": N_("It is not your turn."),
    "game_over": N_("The game is over."),
    "not_in_hand": N_("{card} is not in the hand."),
    "must_follow": N_("{card} may not be played: the hand holds {suit}, the asked suit."),
    "bid_out_of_range": N_("A bid of {bid} is not allowed: bids run from {least} to {most}."),
    "cards_out_of_range": N_("{cards} cards each is not allowed: this table takes {least} to {most}."),
    "already_last_round": N_("The last round has already been called."),
    "no_such_seat": N_("There is no seat {seat} at this table."),
    # Rules
    "unknown_rule": N_("There is no rule '{rule}'. The rules are: {known}."),
    "bad_rule": N_("The rule {rule} cannot be {value}. It takes: {allowed}."),
    "rule_needs_value": N_("'{text}' is not a rule with a value. Write KEY=VALUE, as in rounds=5."),
    "rounds_and_target": N_("A game has a number of rounds or a target, not both. Leave one out."),
    "player_count": N_("The game takes 3 to 6 players, not {players}."),
    "too_many_cards": N_("{players} players can get {most} cards each at most, not {cards}. Choose fewer cards."),
    # Deals
    "wrong_dealer": N_("The dealer is seat {dealer}, but the deal passes to seat {due}."),
    "hand_count": N_("There are {hands} hands for {players} players."),
    "hand_size": N_("The hand has {holds} cards instead of {cards}."),
    "dealt_twice": N_("{card} is dealt twice."),
    "joker_turned_up": N_("JOKER cannot be an open card."),
    "open_card_dealt": N_("{card} is an open card, so it cannot be in a hand."),
    "omen_not_dealt": N_("{card} is the blessing or the curse card, so it must be in a hand."),
    "omens_same_card": N_("{card} cannot be both the blessing and the curse."),
    "omens_same_suit": N_("The open cards {card} and {other} share a suit, which same_suit=redraw forbids."),
    "joker_count": N_("JOKER is dealt {jokers} times, which joker={rule} forbids."),
    # Records
    "empty_file": N_("The file is empty."),
    "unknown_encoding": N_("There is no encoding '{encoding}'. The usual ones are: {known}."),
    "garbled_name": N_(
        "The name '{name}' looks garbled. Say how the file was saved, as in --encoding mac-roman or --encoding cp1252, "
        "or save it as UTF-8."
    ),
    "not_json": N_("This is not valid JSON: see line {line}, column {column} ({cause})."),
    "repeated_key": N_("The key '{field}' stands twice, with different values. Remove one."),
    "not_a_record": N_('This is not a game record: it lacks "format": "zv-game".'),
    "record_too_large": N_("This is too large for a game record, which has {most} bytes at most."),
    "record_too_new": N_("This record has version {version}, and this zv reads up to version {known}. Upgrade zv."),
    "missing_field": N_("The key '{field}' is missing."),
    "bad_field": N_("The key '{field}' has a wrong value ({expected})."),
    "bid_count": N_("There are {bids} bids for {players} players."),
    "trick_size": N_("The trick has {cards} cards for {players} players."),
    "extra_trick": N_("The hands are empty before this trick."),
    "round_after_end": N_("The game was over before this round."),
    "nothing_to_replay": N_("This game has no finished round, so there is nothing to replay."),
    "no_last_game": N_("You have not played a game yet. Play one with zv play, or name the file of a record."),
    "whose_review": N_("Say whose play to review, with --player. This game has: {players}."),
    "not_in_game": N_("Nobody called {name} played in this game. It has: {players}."),
    "cannot_read": N_("Cannot read {path}: {cause}."),
    "cannot_write": N_("Cannot write {path}: {cause}."),
    # Settings and the terminal
    "settings_damaged": N_("The settings in {path} cannot be read: see line {line}. The defaults are used."),
    "settings_wrong": N_("These settings in {path} have a wrong value and are skipped: {keys}."),
    "settings_too_new": N_("The settings in {path} are from a newer zv, so changes are not saved. Upgrade zv."),
    "settings_copied": N_("The settings are saved. The faulty file is kept as {path}."),
    "no_terminal": N_(
        "This command needs a terminal, and its input or output is not one. Run it in a terminal window; "
        "for scripts there are 'zv host --headless' and 'zv bot'."
    ),
    # Names
    "choose_another_name": N_("Choose another name."),
    "name_empty": N_("A name needs at least one visible character."),
    "name_too_long": N_("A name has {most} characters at most."),
    # Reaching a host
    "bad_address": N_("'{text}' is not an address. Type it as the host's screen shows it, as in 192.168.1.20."),
    "bad_port": N_("There is no port {port}. Ports run from 1 to 65535."),
    "unknown_host": N_("No machine is called {host}. Check the spelling, or type the numbers on the host's screen."),
    "connection_refused": N_(
        "{address} refused the connection: nothing listens on port {port}. Check that zv host is running there."
    ),
    "no_answer": N_(
        "No answer from {address}. Check the address. A firewall may block port {port}, "
        "and guest Wi-Fi often keeps machines apart."
    ),
    "no_route": N_(
        "There is no route to {address}. Check that it is on, and on your network. Turn off a VPN; "
        "on macOS, a terminal other than Apple's needs the Local Network permission."
    ),
    "not_a_host": N_("Something listens at {address}, but it is not a zv host. Check the address and the port."),
    "client_too_old": N_("The host speaks protocol {host}, and your zv speaks {client}. Upgrade your zv."),
    "host_too_old": N_("The host speaks protocol {host}, and your zv speaks {client}. The host must upgrade its zv."),
    "host_full": N_("The host has its {most} connections. Try later, or ask its operator for --max-connections."),
    "address_full": N_("Your address has {most} connections to this host already. Close one."),
    # A link
    "link_down": N_("The link to the host is down. Try again when it is back."),
    "no_reply": N_("The host does not reply. Try again."),
    "host_stopped": N_("The host has stopped. A game in progress goes on when it is resumed."),
    "other_host": N_("Another host now answers at this address, so it was told nothing. Waiting for the right one."),
    "bad_host": N_("The host sent something that makes no sense. Check that it runs a proper zv."),
    "host_fault": N_("The host ran into a fault. Try again."),
    "no_hello": N_("The host got no hello in time. Try again."),
    "bad_message": N_("The host cannot read that message ({cause})."),
    "unknown_message": N_("The host does not know the message '{kind}'. It may need a newer zv."),
    "message_too_large": N_("That message is too large: {most} bytes at most."),
    "too_fast": N_("That is too many messages: {most} a second at most. Slow down."),
    # Finding a place
    "no_table": N_("The host has no such table. Look at its list, or open a table."),
    "which_table": N_("The host has several tables. Choose one with --table: {tables}."),
    "too_many_tables": N_("The host has its {most} tables. Join one, or try later."),
    "table_full": N_("The table is full: it has {most} seats. You can watch, or take another table."),
    "table_locked": N_("The table is locked. Ask its owner to unlock it."),
    "table_asleep": N_("The host is back, but has not resumed this table. Ask its operator to resume it."),
    "game_running": N_("A game is under way at this table. You can watch, and take a seat in the next."),
    "seat_booked": N_("A game is under way. You have a seat in the next."),
    "name_taken": N_("Someone at this table is called {name}. Choose another name."),
    "account_name_taken": N_(
        "Someone at this table is called {name}, like your account. Sign out, or ask them to take another name."
    ),
    "name_reserved": N_("{name} is the name of an account. Sign in, or choose another name."),
    "too_many_watchers": N_("The table has its {most} watchers. Try later."),
    "already_at_table": N_("You are at a table already. Leave it first."),
    "already_seated": N_("You have a seat already."),
    "seat_taken": N_("{name} is in that seat. Ask for the seat of a bot, or of someone who is away."),
    "claim_denied": N_("The table's owner did not give you that seat."),
    "seat_may_be_yours": N_("A seat here waits for {name}. If that is you, ask for it. If not, choose another name."),
    "seat_given": N_("Your seat went to {name} while you were away. You can ask for it back."),
    # Losing a place
    "removed": N_("The table's owner has removed you."),
    "seat_moved": N_("Your seat is now played from another window or machine."),
    "seat_gone": N_("Your place at the table has gone while you were away. Join again."),
    "namesake_back": N_("The player of that name is back. Join again under another name."),
    "table_closed": N_("The table has closed."),
    "table_fault": N_("The table ran into a fault and has stopped. Its game is stored, and the host can resume it."),
    # At a table
    "not_at_table": N_("You are not at a table."),
    "not_seated": N_("Only players can do that, and you are watching."),
    "not_owner": N_("Only the table's owner can do that."),
    "stale_move": N_("That move was for an earlier turn, so it was not played."),
    "too_few_players": N_("The game needs {least} players. Wait for more, or add a bot."),
    "chat_length": N_("A chat line has 1 to {most} characters."),
    "nobody_to_nudge": N_("The game is not waiting for anyone who can be nudged."),
    "nudged_already": N_("You have just nudged. Give them a moment."),
    "nobody_by_name": N_("Nobody at this table is called {name}."),
    "remove_self": N_("You cannot remove yourself. Give up your seat instead."),
    "bot_is_needed": N_("The game needs that bot. It can go when the game is over."),
    "not_away": N_("{name} is not away, so no bot needs to stand in."),
    "no_claim": N_("Nobody of that name is asking for a seat any more."),
    "bad_clock": N_("The turn clock takes up to {most} seconds, and 0 turns it off."),
    "not_operator": N_("Only the host's own user can do that."),
    "name_is_account": N_("You play under your account's name. Sign out to use another."),
    "seen_a_hand": N_("You have seen another hand in this round. Ask again in the next."),
    "seat_returned": N_("{name} is back, and has the seat again. You are watching."),
    "not_a_guests_seat": N_("The seat of {name} is not that of a guest who is away."),
    # Taking back
    "take_back_off": N_("Taking back is off at this table."),
    "nothing_to_take_back": N_("You have no move in this round that can be taken back."),
    "vote_is_open": N_("Someone is asking to take back already."),
    "cannot_agree": N_("Everyone must agree to that, and {name} cannot: they are away, or have an older zv."),
    "asked_already": N_("You have just asked that. Try again in {seconds} s."),
    "take_back_denied": N_("Not everyone agreed, so the move stands."),
    # Tournaments
    "in_tournament": N_("That is not possible in a tournament."),
    "not_organiser": N_("Only the tournament's organiser can do that."),
    "tournament_full": N_("The tournament is full: it has {most} players. You can watch."),
    "tournament_closed": N_("The tournament has no more games to join. You can watch."),
    "tournament_games": N_("This tournament can have {least} to {most} games."),
    "tournament_rule": N_("A tournament cannot have the rule {rule}: all its tables must play equally long."),
    "too_many_tournaments": N_("The host has no room for another tournament: {most} at most. Join one, or try later."),
    "no_evening": N_("This host has kept no such evening."),
    "no_stored_table": N_("No table called {table} is stored. zv tables lists them."),
    # Passwords and accounts
    "wrong_key": N_("This link no longer works. Scan the code on the host's screen again."),
    "no_password_here": N_("This page takes no passwords, as others on the network could read them. Use a code."),
    "phone_may_not": N_("A phone's login cannot do that. Use the app, or ask the host's operator."),
    "wrong_code": N_("That code is wrong, used or too old. Get a new one."),
    "register_later": N_("Many accounts have just been made. Try again in {seconds} s."),
    "account_needs_code": N_(
        "There is an account called {name} already. If it is yours, get a code where you are signed in, "
        "or from the host's operator. If not, choose another name."
    ),
    "account_on_phone": N_("The account {name} has no password. Sign in with a code, or ask the operator to set one."),
    "host_closed": N_("This host is closed to strangers. Give its word with --password."),
    "wrong_password": N_("That is not this host's word. Ask its operator."),
    "no_word": N_("No word was given. Type one when asked, or set ZV_PASSWORD."),
    "guess_later": N_("Too many wrong guesses. Try again in {seconds} s."),
    "sign_in_first": N_("That needs an account on this host. Sign in, or make one."),
    "wrong_login": N_("That name and password do not match. The host's operator can set a new password."),
    "login_expired": N_("Your login has ended. Sign in again."),
    "account_exists": N_("There is an account called {name} already. Sign in, or choose another name."),
    "account_locked": N_(
        "{name} has games in this ranking, but nobody has that account yet. Ask the host's operator to hand it to you."
    ),
    "no_account": N_("There is no account called {name}."),
    "name_in_use": N_("Someone at a table is called {name} right now. Choose another name."),
    "password_length": N_("A password has {least} to {most} characters."),
    "passwords_differ": N_("The two passwords differ. Try again."),
    "no_password": N_("No password was given. Run this in a terminal, or send the password to standard input."),
    # The club's records
    "rename_taken": N_("There is an account called {name} already. If that is the same person, merge the two."),
    "merge_same": N_("That is one account: {name}."),
    "merge_together": N_("{name} and {other} played in one game on {date}, so they are not one person."),
    "merge_seated": N_("{name} and {other} both have a seat at one table. One of them has to leave it first."),
    "not_merged": N_("No account called {name} was merged or renamed."),
    "split_taken": N_("Another account is called {name} now. Rename that one first."),
    "one_account_twice": N_(
        "Two players of this game both count as {name}. If they are two people, split the other name off first."
    ),
    "not_asking": N_("Nobody here is asking for the account {name} any more."),
    "many_asking": N_("More than one guest asks for the account {name}. Give the right one a code, under Members."),
    "no_game": N_("The ranking has no game {id}."),
    "which_game": N_("{id} is too short to tell which game you mean. Give more of its id."),
    "not_on_paper": N_("This game was played in zv, so its scores cannot be changed. You can remove it."),
    "season_too_early": N_("A season cannot begin before the present one, {name}."),
    "no_game_files": N_("This folder has no file with games ({kinds})."),
    "other_import": N_("There has been another import meanwhile, so nothing is taken back."),
    "correction_under_way": N_("Another import or correction is still under way. Try again when it is done."),
    "nothing_to_undo": N_("There is no import to take back."),
    "game_alike": N_("{result} is much like a game that counts already: {earlier} ({id})."),
    "game_gone": N_("{result} ({id}) is no longer on this sheet. It counts until you remove it."),
    "games_undated": N_("Games without a date count as played today. This sheet has {count}."),
    "name_alike": N_("{name} is a new name, and much like {other}."),
    "counts_as": N_("{name} counts as {other}."),
    "no_pad": N_("No pad {id} is waiting. zv pads lists them."),
    "too_many_pads": N_("{most} pads are waiting already. Ask the host's operator to look at them first."),
    "pad_too_long": N_("A pad of more than {most} rounds cannot be handed in. Save it, and import that file."),
    "pad_unfinished": N_(
        "Round {number} lacks the bid or the points of {name}. Fill that in, or strike the round out."
    ),
    "no_pads_here": N_("This host has an older zv, which takes no pads. Save the pad, and import that file."),
    # Hosting
    "port_in_use": N_("Port {port} is in use, perhaps by another zv host. Stop that, or choose another with --port."),
    "not_my_address": N_("{address} is not an address of this machine. Leave --bind out, or see zv doctor."),
    "cannot_listen": N_("Cannot listen on port {port}: {cause}. Choose another with --port."),
    "folder_in_use": N_("Another zv host is using {path}. Join that one, stop it, or set ZV_HOME to another folder."),
    # Serving phones
    "web_port_in_use": N_("Port {port}, for phones, is in use. Stop what uses it, or choose another --port."),
    "web_cannot_listen": N_("Cannot serve phones on port {port}: {cause}. Choose another --port."),
    "web_no_cookie": N_("This page needs a cookie to keep your seat. Allow cookies, and try again."),
    "web_other_tab": N_("You are now playing in another tab."),
    "web_wrong_name": N_("Open the link that the host's screen shows, with its numbers."),
    "web_no_page": N_("There is no such page. Open the link that the host's screen shows."),
    "web_bad_request": N_("The host does not understand that request. Open the link that its screen shows."),
    "web_request_too_large": N_("Your browser sends too many cookies for this address. Clear them, and try again."),
    "web_too_many_house_rules": N_("A phone can keep {most} sets of house rules. Save over one of them."),
    # Stored tables
    "no_saved_table": N_("That game is no longer stored."),
    "table_in_use": N_("That game is being played in another window."),
    "table_damaged": N_("The stored table {table} is damaged, and cannot be resumed."),
    # The database, the ranking, imports and backups
    "unknown_preset": N_("There is no game called '{name}'. The games are: {known}."),
    "older_zv_runs": N_("An older zv is still running from {path}. Stop it first, so that its data can be upgraded."),
    "database_too_new": N_("{path} has version {version}, and this zv reads up to version {known}. Upgrade zv."),
    "database_read_only": N_("Cannot write to {path}. Check its permissions, or set ZV_HOME to another folder."),
    "database_busy": N_("Another program keeps {path} locked. Close that, or wait for it."),
    "disk_full": N_("The disk that holds {path} is full. Free some space: nothing is lost, and games wait."),
    "disk_error": N_("The disk that holds {path} fails, or is full. Check it: games wait until it works."),
    "no_rounds": N_("This record has no finished round, so there is nothing to import."),
    "name_twice": N_("Two players are called {name}, so the ranking cannot tell them apart. Rename one."),
    "not_in_history": N_("That game is not in the history."),
    "nothing_to_back_up": N_("Nothing is stored in {path}, so there is nothing to back up. Check ZV_HOME."),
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
    "not_a_backup": N_("{path} is no backup, or not a whole one. Give the folder that zv backup made."),
    "backup_incomplete": N_("{path} is missing from the backup, so nothing was changed. Copy the whole backup again."),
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
    "sheet_format": N_("zv does not read {kind} files. Open this one, and save it as .xlsx or CSV."),
    "sheet_too_large": N_(
        "A score sheet has at most {megabytes} MB, {rows} rows, {columns} columns and {cells} filled cells. Split it."
    ),
    "sheet_open_quote": N_("A quotation mark here is not closed, so it swallows the scores after it. Remove it."),
    "sheet_broken_cell": N_(
        "'{text}' under {name} is an error, or a formula without its value. Open the file in a spreadsheet program, "
        "let it calculate, mend any errors, and save it."
    ),
    "sheet_broken_name": N_("The heading '{text}' is an error, or a formula without its value. Type the name there."),
    "sheet_needs_bids": N_(
        "A sheet with rounds needs two columns for each player, such as 'Anna bid' and 'Anna took'."
    ),
    "sheet_needs_names": N_(
        "These columns have no name. Put each player's name in the headings, or in the row above them."
    ),
    "sheet_half_player": N_("{name} needs a column for the bid and one for the points taken."),
    "sheet_no_heading": N_("The number {text} stands in column {column}, which has no heading. Name it, or empty it."),
    "sheet_players": N_("A game has 3 to 6 players, and this row has {players}."),
    "sheet_cell_empty": N_("A bid or the points of {name} are missing. Fill in 0 for none."),
    "sheet_bad_number": N_("'{text}' under {name} is not a whole number from -{most} to {most}."),
    "sheet_round_order": N_("Round {due} should stand here. Each game counts its rounds from 1."),
    "pad_empty": N_("No round is filled in yet, so there is nothing to save."),
    "pad_no_such_cell": N_("The score pad has no such round or player."),
    "pad_bad_bonus": N_("The bonus for an exact bid runs from {least} to {most}."),
    "pad_bad_number": N_("Bids and points run from -{most} to {most}."),
    # What is passed over in a spreadsheet
    "tab_hidden": N_("This tab is hidden."),
    "tab_without_games": N_("This tab has no names with scores under them."),
    "column_hidden": N_("This column is hidden."),
    "column_by_heading": N_("Going by its heading, this column is not a player's."),
    "column_no_heading": N_("This column has no heading."),
    "column_not_bids": N_("This column holds no player's bids or points taken."),
    "column_text": N_("This column holds text, and no scores."),
    "column_dates": N_("These dates are not used. Write 'date' above them if the games were played then."),
    "column_sum": N_("This column is the sum of the players' columns."),
    "column_mean": N_("This column is the mean of the players' columns."),
    "column_derived": N_("This column is worked out from the players' columns."),
    "column_counter": N_("This column only numbers the rows."),
    "column_years": N_("This column holds years."),
    "column_fractions": N_("This column holds fractions, and scores are whole numbers."),
    "column_regular": N_("The numbers in this column are too regular to be scores."),
    "row_without_game": N_("There are no scores under players' names here."),
    "row_total": N_("Going by its label, this row is a total."),
    "row_sum": N_("This row is the sum of other rows."),
    "row_mean": N_("This row is the mean of other rows."),
    "row_derived": N_("This row is worked out from other rows."),
    # What is doubtful in a spreadsheet
    "column_may_be_derived": N_(
        "These numbers follow from the other columns, as a sum or a mean does. So this may be no player."
    ),
    "column_may_count": N_("These numbers count up, as a numbering does. So this may be no player."),
    "column_unlike_scores": N_("These numbers are unlike the scores beside them. So this may be no player."),
    "column_not_in_sum": N_("The sheet's own sums or means leave this column out. So this may be no player."),
    "column_unlike_name": N_("This heading may say what the numbers are, and be no player's name."),
    "column_hidden_member": N_("This column is hidden, but has the name of a member. It may not be meant to count."),
    "row_may_be_derived": N_("These numbers follow from other rows, as a sum or a mean does. So this may be no game."),
    "row_unlike_games": N_("This row is labelled unlike the others. So its numbers may be no scores."),
    "rows_may_be_players": N_("This table seems to have a row for each player. zv needs a column for each."),
    "tables_side_by_side": N_("These may be two tables side by side. Put one below the other, if so."),
    "sum_is_off": N_("This says {written}, but the scores add up to {sum}. One of them may be mistyped."),
    "row_may_be_remark": N_("These words may be a remark, and not the names of those who played the games below."),
    # Bots
    "unknown_bot": N_("There is no bot '{bot}'. Choose from {known}, or give your own as module:Class."),
    "unknown_level": N_("There is no level '{level}'. Choose from {known}."),
    "bot_module_missing": N_("There is no module '{module}'. Run zv in the folder that holds {module}.py."),
    "bot_module_broken": N_("The module '{module}' failed to load: {error}. Fix that, and try again."),
    "bot_class_missing": N_("The module '{module}' has no class '{name}'. Check the spelling and the capitals."),
    "not_a_bot": N_("{name} is not a bot. Make it a subclass of zv.Bot."),
    "bot_incomplete": N_("The bot {bot} has no method {method}(self, view). A bot needs both bid and play."),
    "bot_raised": N_("The bot {bot} failed in {method}: {error}. Fix that, and try again."),
    "bot_illegal_card": N_("The bot {bot} played {given}, but must play one of view.legal_cards: {legal}."),
    "bot_illegal_number": N_(
        "The bot {bot} returned {given} from {method}, but must return a whole number from {least} to {most}."
    ),
    "arena_worker_died": N_("A bot ended the process that it played in. Try again with --jobs 1 to see how."),
    "thinker_failed": N_("The coach cannot make sense of this game ({error}). Play on without it."),
    "thinker_stopped": N_("The process in which the expert thinks has stopped. Try again, or choose a lower level."),
}
