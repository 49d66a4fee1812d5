"""The ranking's share of the migration to version 2."""

VERSION_2: tuple[str, ...] = (
    # `opening` is equal for all copies of a game. Rows of version 1 get theirs when it is first needed.
    "ALTER TABLE games ADD opening TEXT",
    "CREATE INDEX games_by_opening ON games (opening)",
    "ALTER TABLE history ADD opening TEXT",
    "CREATE INDEX history_by_opening ON history (opening)",
    "ALTER TABLE history ADD bid_accuracy REAL",
    "ALTER TABLE history ADD card_accuracy REAL",
    # A season begins at midnight. A game from before the first has none.
    "CREATE TABLE seasons (number INTEGER PRIMARY KEY, name TEXT NOT NULL, began INTEGER NOT NULL)",
    "ALTER TABLE games ADD season INTEGER",
    "ALTER TABLE results ADD season INTEGER",
    # All that a recount checks while it keeps a host from writing, apart from the long records.
    "CREATE INDEX games_in_brief ON games (number, played, season, accounts)",
    # Another cache of `games`: what each finished game did to the ratings, as JSON.
    "CREATE TABLE rated (game INTEGER PRIMARY KEY, moves BLOB NOT NULL)",
)
