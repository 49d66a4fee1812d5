"""Players that are programs. Each sees one seat's view and nothing else.

To duck is to play a card that does not take the trick. A seat's margin is its score less the mean of the others.
"""
