"""The one analysis of a message, on which the rulings on clues and answers rest."""

from core.japanese.analysis.lattice import Analysis, Piece, analyse
from core.japanese.analysis.model import Role

__all__ = ["Analysis", "Piece", "Role", "analyse"]
