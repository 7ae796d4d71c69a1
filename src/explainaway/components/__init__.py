"""Panel viewers of a Session. Each works alone, or as a part of a page."""

from explainaway.components.approximation import ApproximationPanel
from explainaway.components.arithmetic import ArithmeticPanel
from explainaway.components.beliefs import BeliefsPanel
from explainaway.components.brain import BrainControls, BrainDescent, BrainPosterior, BrainWeights
from explainaway.components.canvas import NetworkCanvas
from explainaway.components.convergence import ConvergencePanel
from explainaway.components.cost import CostTable
from explainaway.components.error import ErrorPanel
from explainaway.components.evidence import EvidencePanel, GrowthChart
from explainaway.components.feed import TrialFeed
from explainaway.components.graphs import GraphSearch
from explainaway.components.hierarchy import HierarchyStack
from explainaway.components.learned import LearnedTable
from explainaway.components.lesson import LessonPanel
from explainaway.components.models import ModelList
from explainaway.components.notes import NotesPanel
from explainaway.components.player import TrialPlayer
from explainaway.components.predictions import InquiryPanel, PredictionsPanel
from explainaway.components.rate import OddsTable, RatePanel
from explainaway.components.remedies import RemediesPanel
from explainaway.components.sliders import BeliefSliders, ObservationSliders
from explainaway.components.sound import SoundControls, SoundSize, SoundWave
from explainaway.components.sweep import CostSweepChart
from explainaway.components.sweeps import SweepPanel
from explainaway.components.table import TableEditor
from explainaway.components.text import (
    Chunker,
    LetterSurprisal,
    ReadingTimes,
    TextControls,
    WordBoundaries,
)
from explainaway.components.video import VideoBits, VideoControls, VideoFrames
from explainaway.components.weighing import WeighingPanel
from explainaway.components.weights import WeightsPanel

__all__ = [
    "ApproximationPanel",
    "ArithmeticPanel",
    "BeliefSliders",
    "BeliefsPanel",
    "BrainControls",
    "BrainDescent",
    "BrainPosterior",
    "BrainWeights",
    "Chunker",
    "ConvergencePanel",
    "CostSweepChart",
    "CostTable",
    "ErrorPanel",
    "EvidencePanel",
    "GraphSearch",
    "GrowthChart",
    "HierarchyStack",
    "InquiryPanel",
    "LearnedTable",
    "LessonPanel",
    "LetterSurprisal",
    "ModelList",
    "NetworkCanvas",
    "NotesPanel",
    "ObservationSliders",
    "OddsTable",
    "PredictionsPanel",
    "RatePanel",
    "ReadingTimes",
    "RemediesPanel",
    "SoundControls",
    "SoundSize",
    "SoundWave",
    "SweepPanel",
    "TableEditor",
    "TextControls",
    "TrialFeed",
    "TrialPlayer",
    "VideoBits",
    "VideoControls",
    "VideoFrames",
    "WeighingPanel",
    "WeightsPanel",
    "WordBoundaries",
]
