from typing import Final


class Channels:
    """The senses that a wall blocks, or that an eye uses. Combine them with `|`."""

    NONE: Final = 0
    SIGHT: Final = 1
    LIGHT: Final = 2
    MOVEMENT: Final = 4
    """What walkers use unless told otherwise. It is your own channel 0."""
    SOUND: Final = 8
    """For how far a sound carries. It is your own channel 1."""
    ALL: Final = 0xFFFF_FFFF

    @staticmethod
    def custom(number: int) -> int:
        """One of your own 30 channels, numbered from 0."""
        if not 0 <= number < 30:
            raise ValueError(f"the channel is {number}; it must be from 0 to 29")
        return 4 << number
