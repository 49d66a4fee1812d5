"""Text: the catalogues, the sentences for refusals, and the cleaning of what players type."""
