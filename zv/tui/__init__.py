"""The terminal's front end: it draws a controller's display, and turns keys and clicks into its actions."""
