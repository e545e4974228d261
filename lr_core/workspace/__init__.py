"""An analysis as one value: running it, undoing, saving it, and carrying it to a new file."""

from lr_core.workspace.desk import Desk
from lr_core.workspace.plans import PlanChange, SavedPlan
from lr_core.workspace.recipe import ForecastChoices, ModelOptions, ReadingChoices, Recipe
from lr_core.workspace.source import Source
from lr_core.workspace.workspace import Workspace

__all__ = [
    "Desk",
    "ForecastChoices",
    "ModelOptions",
    "PlanChange",
    "ReadingChoices",
    "Recipe",
    "SavedPlan",
    "Source",
    "Workspace",
]
