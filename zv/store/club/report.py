"""What an import did or would do, and what it has to ask first."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from zv.game.refusal import Refusal
from zv.store.club.matching import ImportVerdict

QuestionKind = Literal["numbers", "game", "played_game", "name"]
ImportAnswer = Literal["leave_out", "count", "replace", "add", "new", "same"]
ANSWERS: dict[QuestionKind, tuple[ImportAnswer, ...]] = {
    "numbers": ("leave_out", "count"),
    "game": ("leave_out", "replace", "add"),
    "played_game": ("leave_out", "add"),
    "name": ("new", "same"),
}
"""What can be said of a doubtful row or column, of a game like one on paper or one played in zv, and of a new name."""


class ImportQuestion(Struct, frozen=True):
    key: str
    kind: QuestionKind
    cause: Refusal

    @property
    def is_doubt(self) -> bool:
        """Whether its file is refused without an answer. A new name alone is not doubtful."""
        return self.kind != "name"


class ImportedGame(Struct, frozen=True, kw_only=True):
    date: str | None
    players: tuple[str, ...]
    totals: tuple[int, ...]
    rounds: int
    verdict: ImportVerdict
    """What the ranking does with it; in an import that is not ranked, what the history does."""
    earlier: str = ""
    """The result of the game that it replaces, is like, or was corrected to."""
    new_in_history: bool = False

    @property
    def is_unchanged(self) -> bool:
        """Whether it is there already, just as it is written."""
        return self.verdict == "known" and not self.earlier


class FileReport(Struct):
    file: str
    is_sheet: bool = False
    games: list[ImportedGame] = []
    passed_over: list[Refusal] = []
    notes: list[Refusal] = []
    """What else the operator should know."""
    questions: list[ImportQuestion] = []
    """Those that have no answer yet."""
    refusal: Refusal | None = None
    """Why nothing of this file goes in."""
    new_names: dict[str, str | None] = {}
    """The names that get an account, each with the member that it may mean."""
    game_id: str | None = None
    """The ranking's id of the last game."""


class ImportReport(Struct):
    ranked: bool
    files: list[FileReport] = []

    @property
    def games(self) -> list[ImportedGame]:
        return [game for file in self.files for game in file.games]

    @property
    def verdicts(self) -> Counter[ImportVerdict]:
        return Counter(game.verdict for game in self.games)

    @property
    def counted(self) -> int:
        """How many games are new, or take the place of an earlier one."""
        return self.verdicts["new"] + self.verdicts["longer"] + self.verdicts["corrects"]

    @property
    def new_in_history(self) -> int:
        return sum(game.new_in_history for game in self.games)

    @property
    def questions(self) -> list[ImportQuestion]:
        return [question for file in self.files for question in file.questions]

    @property
    def new_names(self) -> dict[str, str | None]:
        return {name: likely for file in self.files for name, likely in file.new_names.items()}
