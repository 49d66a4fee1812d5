"""The database's tables. Migration N takes a database from version N to N + 1. A released one never changes."""

APPLICATION_ID = 0x7A762626

MIGRATIONS: list[tuple[str, ...]] = [
    (
        # A table that is open, or kept for another evening. `runner` names the lock of the process that ran it last.
        """CREATE TABLE tables (
            id TEXT PRIMARY KEY, private INTEGER NOT NULL, runner TEXT NOT NULL, saved TEXT NOT NULL,
            state TEXT NOT NULL
        )""",
        # The game at such a table, a step to a row. `name` and `by` tell who played it; both are NULL for chance.
        """CREATE TABLE steps (
            game TEXT NOT NULL, number INTEGER NOT NULL, step TEXT NOT NULL, name TEXT, by TEXT,
            PRIMARY KEY (game, number)
        ) WITHOUT ROWID""",
        # A deleted account keeps its number and nothing else, so that the ratings of others can be worked out again.
        # One without a password is locked.
        "CREATE TABLE accounts (id INTEGER PRIMARY KEY, name TEXT, key TEXT UNIQUE, password TEXT, made TEXT NOT NULL)",
        "CREATE TABLE logins (token TEXT PRIMARY KEY, account INTEGER NOT NULL, made TEXT NOT NULL)",
        "CREATE INDEX logins_by_account ON logins (account)",
        # The games of the ranking, in the order in which they were counted. `accounts` is a JSON list, by seat.
        """CREATE TABLE games (
            number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, played INTEGER NOT NULL, rounds INTEGER NOT NULL,
            finished INTEGER NOT NULL, accounts TEXT NOT NULL, record BLOB NOT NULL
        )""",
        # `results` and `ratings` are caches of `games`.
        """CREATE TABLE results (
            account INTEGER NOT NULL, game INTEGER NOT NULL, played INTEGER NOT NULL, preset TEXT,
            bots_only INTEGER NOT NULL, finished INTEGER NOT NULL, won INTEGER NOT NULL, total INTEGER NOT NULL,
            rounds INTEGER NOT NULL, exact INTEGER NOT NULL,
            PRIMARY KEY (account, game)
        ) WITHOUT ROWID""",
        """CREATE TABLE ratings (
            game TEXT NOT NULL, bots INTEGER NOT NULL, account INTEGER NOT NULL, mu REAL NOT NULL, sigma REAL NOT NULL,
            PRIMARY KEY (game, bots, account)
        ) WITHOUT ROWID""",
        # The games that this machine's user played or imported, wherever they were hosted. The ranking never reads it.
        """CREATE TABLE history (
            id TEXT PRIMARY KEY, played INTEGER NOT NULL, seat INTEGER, summary TEXT NOT NULL, record BLOB NOT NULL
        )""",
        "CREATE INDEX history_by_date ON history (played)",
    ),
    (
        # An account that was made on a phone has no password, yet is not locked. A phone's login can do little.
        "ALTER TABLE accounts ADD COLUMN phone INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE logins ADD COLUMN phone INTEGER NOT NULL DEFAULT 0",
        # An account's one code for signing a phone in, hashed.
        "CREATE TABLE codes (account INTEGER PRIMARY KEY, code TEXT NOT NULL, expires REAL NOT NULL)",
        # The key in the link for phones of a host that has a password: one row at most.
        "CREATE TABLE page_key (one INTEGER PRIMARY KEY, key TEXT NOT NULL)",
        # A tournament that is open or can be resumed. Its tables are in `tables`.
        """CREATE TABLE tournaments (
            id TEXT PRIMARY KEY, runner TEXT NOT NULL, saved TEXT NOT NULL, state TEXT NOT NULL
        )""",
        # The results of an evening or a tournament. They outlast its tables.
        "CREATE TABLE evenings (id TEXT PRIMARY KEY, saved REAL NOT NULL, state TEXT NOT NULL)",
        # What `zv tables` asks of a running host. `outcome` is NULL until the host has answered.
        "CREATE TABLE orders (number INTEGER PRIMARY KEY, made REAL NOT NULL, command TEXT NOT NULL, outcome TEXT)",
        # The latest games at this host, and who may look back at each: by a seat's hashed token, or by its account.
        "CREATE TABLE hosted (id TEXT PRIMARY KEY, summary TEXT NOT NULL, record BLOB NOT NULL)",
        """CREATE TABLE hosted_seats (
            game TEXT NOT NULL, seat INTEGER NOT NULL, token TEXT NOT NULL, account INTEGER,
            PRIMARY KEY (game, seat, token)
        ) WITHOUT ROWID""",
        # `opening` is the `first_round_hash`. Rows of version 1 get theirs when it is first needed.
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
        # A covering index: a recount reads these while it keeps a host from writing, and skips the long records.
        "CREATE INDEX games_in_brief ON games (number, played, season, accounts)",
        # Another cache of `games`: each finished game's list of `RatingUpdate`, as JSON.
        "CREATE TABLE rated (game INTEGER PRIMARY KEY, moves BLOB NOT NULL)",
    ),
    (
        # A cache of the record: its `Outcome` as JSON. Earlier rows get theirs when it is first needed.
        "ALTER TABLE games ADD outcome TEXT",
        "ALTER TABLE games ADD removed INTEGER NOT NULL DEFAULT 0",
        # The name of the file that a game was imported from, and its place among that file's games of its date.
        "ALTER TABLE games ADD source TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD position INTEGER NOT NULL DEFAULT 0",
        # A game of which only the day is known is `played` at midnight, and rated this many seconds later.
        "ALTER TABLE games ADD late INTEGER NOT NULL DEFAULT 0",
        "UPDATE games SET late = 86399 WHERE time(played, 'unixepoch', 'localtime') = '00:00:00'",
        # A paper game as it was imported, once the operator has corrected it. Importing it again then changes nothing.
        "ALTER TABLE games ADD uncorrected BLOB",
        # A covering index in the order in which games are rated. Reading it skips the long records.
        "DROP INDEX games_in_brief",
        """CREATE INDEX games_in_order ON games (
            played + late, source, position, number, played, late, id, season, removed, accounts, outcome
        )""",
        "CREATE INDEX games_corrected ON games (id) WHERE uncorrected IS NOT NULL",
        "CREATE INDEX results_by_game ON results (game)",
        # One row. `ratings` and `rated` are out of date while fewer corrections are rated than were made. They start
        # so if a game lacks its ratings, or was counted after a later one.
        "CREATE TABLE corrections (made INTEGER NOT NULL, rated INTEGER NOT NULL)",
        """INSERT INTO corrections SELECT EXISTS (
            SELECT 1
            FROM (
                SELECT number, played + late AS at, max(played + late) OVER (ORDER BY number) AS latest
                FROM games WHERE finished
            )
            WHERE at < latest OR number NOT IN (SELECT game FROM rated)
        ), 0""",
        # A merged account keeps its name and its games, so that it can be split off again. It has no `key`.
        "ALTER TABLE accounts ADD merged_into INTEGER",
        "ALTER TABLE accounts ADD gave_password INTEGER NOT NULL DEFAULT 0",
        # The account that a login had before any merge. It is NULL if it was made since the last one.
        "ALTER TABLE logins ADD before_merge INTEGER",
        # The names that accounts had before they were renamed or merged. An import still knows them.
        "CREATE TABLE former_names (key TEXT PRIMARY KEY, name TEXT NOT NULL, account INTEGER NOT NULL)",
        # What each import changed, for taking it back. `before` is NULL for a row that it added, and else holds the
        # earlier values by column, in MessagePack. `files` is a JSON list.
        "CREATE TABLE imports (number INTEGER PRIMARY KEY, made INTEGER NOT NULL, files TEXT NOT NULL)",
        """CREATE TABLE import_changes (
            number INTEGER PRIMARY KEY, import INTEGER NOT NULL, table_name TEXT NOT NULL, id NOT NULL, before BLOB
        )""",
        "CREATE INDEX import_changes_by_id ON import_changes (id)",
        # Score pads that were handed in. `game` is the id in `games` of one that was ever accepted.
        """CREATE TABLE pads (
            id TEXT PRIMARY KEY, sender TEXT NOT NULL, address TEXT NOT NULL, handed INTEGER NOT NULL,
            state TEXT NOT NULL, pad TEXT NOT NULL, game TEXT
        )""",
    ),
]
