"""Panel viewers of a Session. Each works alone, or as a part of a page."""

from explainaway.components.approximation import ApproximationPanel
from explainaway.components.beliefs import BeliefsPanel
from explainaway.components.canvas import NetworkCanvas
from explainaway.components.convergence import ConvergencePanel
from explainaway.components.cost import CostTable
from explainaway.components.error import ErrorPanel
from explainaway.components.hierarchy import HierarchyStack
from explainaway.components.notes import NotesPanel
from explainaway.components.remedies import RemediesPanel
from explainaway.components.sliders import BeliefSliders, ObservationSliders
from explainaway.components.sweep import CostSweepChart
from explainaway.components.table import TableEditor
from explainaway.components.weights import WeightsPanel

__all__ = [
    "ApproximationPanel",
    "BeliefSliders",
    "BeliefsPanel",
    "ConvergencePanel",
    "CostSweepChart",
    "CostTable",
    "ErrorPanel",
    "HierarchyStack",
    "NetworkCanvas",
    "NotesPanel",
    "ObservationSliders",
    "RemediesPanel",
    "TableEditor",
    "WeightsPanel",
]
