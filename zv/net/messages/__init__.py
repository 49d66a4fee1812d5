"""Every message of the protocol. Tags and field names are the wire format; `docs/protocol.md` is its manual."""

from zv.game.levels import Level as Level
from zv.game.ranking import Period as Period
from zv.game.ranking import RankingRow as RankingRow
from zv.game.ranking import RankingType as RankingType
from zv.game.state import Stage as Stage
from zv.net.messages.base import *  # noqa: F403
from zv.net.messages.from_client import *  # noqa: F403
from zv.net.messages.from_host import *  # noqa: F403
