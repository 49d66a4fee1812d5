"""A sentence for each way in which a bot can fail to load or to play."""

from zv.words.language import N_

SENTENCES = {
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
