"""A sentence for each refusal of the network, the host and the store."""

from zv.words.language import N_

SENTENCES = {
    "not_owner": N_("Only the table's owner can do that."),
}
