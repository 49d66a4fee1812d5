"""A sentence for each way in which the rules, a record, the settings or a name can be refused."""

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
}
