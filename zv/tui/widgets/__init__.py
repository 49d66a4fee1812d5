"""The widgets that show a display's blocks, fields and menu. They never see the controller."""
