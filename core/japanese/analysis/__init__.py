"""The one analysis of a message, on which the rulings on clues and answers rest."""

from core.japanese.analysis.fragments import Fragments, squash
from core.japanese.analysis.lattice import Analysis, Piece, analyse
from core.japanese.analysis.model import BORROWED, SOUND, Role, kinds_of

__all__ = ["BORROWED", "SOUND", "Analysis", "Fragments", "Piece", "Role", "analyse", "kinds_of", "squash"]
