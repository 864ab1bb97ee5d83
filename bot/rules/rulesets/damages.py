"""How likely each amount of damage is."""


class Damages:
    """A weapon's own dice."""
