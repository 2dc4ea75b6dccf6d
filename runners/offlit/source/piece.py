"""A statement while it is being read."""

from dataclasses import dataclass


@dataclass
class Piece:
    text: str = ""
    # Its place in the source.
    start: int = 0
    end: int = 0

    def add(self, characters: str, position: int) -> None:
        if not self.text:
            self.start = position
        self.text += characters
        self.end = position + len(characters)

    def add_gap(self) -> None:
        if self.text and not self.text.endswith(" "):
            self.text += " "
