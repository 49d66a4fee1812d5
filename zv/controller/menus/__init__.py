"""Pages that several menus lead to: settings, rules, the list of tables and the invitation."""
