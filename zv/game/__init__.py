"""The rules of Zegen & Vloek, free of I/O, clocks and chance."""
