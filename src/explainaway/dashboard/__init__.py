"""The dashboard: pages composed of components, with a fresh state for every visitor."""

from explainaway.dashboard.workbench import Workbench, app

__all__ = ["Workbench", "app"]
