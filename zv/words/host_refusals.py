"""A sentence for each refusal of the network, the host and its page for phones."""

from zv.words.language import N_

SENTENCES = {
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
    "name_is_account": N_("You play under your account's name. Sign out and sit down again to use another."),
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
    "account_locked": N_("The account {name} has no password yet. Ask the host's operator to set one."),
    "no_account": N_("There is no account called {name}. zv accounts lists them."),
    "name_in_use": N_("Someone at a table is called {name} right now. Choose another name."),
    "password_length": N_("A password has {least} to {most} characters."),
    "passwords_differ": N_("The two passwords differ. Try again."),
    "no_password": N_("No password was given. Run this in a terminal, or send the password to standard input."),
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
    "web_too_many_house_rules": N_("A phone can keep {most} sets of house rules. Save over one of them."),
    # Stored tables
    "no_saved_table": N_("That game is no longer stored."),
    "table_in_use": N_("That game is being played in another window."),
    "table_damaged": N_("The stored table {table} is damaged, and cannot be resumed."),
}
