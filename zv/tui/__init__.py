"""The app. Widgets paint a scene on a canvas, screens place widgets and own keys, and journeys chain screens."""
