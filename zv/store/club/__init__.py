"""What a host's operator does to the club's records. The commands and the club's pages both call this."""
