"""The turn card, its menus, the map and prepared encounters."""
