"""The version of this program. The wire and each stored format have their own."""

VERSION = "1.1.0"
