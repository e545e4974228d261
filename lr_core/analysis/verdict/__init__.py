"""The verdict: whether a fit can be trusted, and what would mend it."""

from lr_core.analysis.verdict.diagnosis import diagnose
from lr_core.analysis.verdict.finding import Finding, Offer, headline

__all__ = ["Finding", "Offer", "diagnose", "headline"]
