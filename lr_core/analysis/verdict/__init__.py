"""The verdict: whether a fit can be trusted, and what would mend it."""

from lr_core.analysis.verdict.finding import Finding, Offer, headline
from lr_core.model.fit import Fit
from lr_core.wording import count

__all__ = ["Finding", "Offer", "diagnose", "headline"]


def diagnose(line: Fit) -> list[Finding]:
    """Every check that applies, the gravest first."""
    if line.solution.degrees_of_freedom < 8:
        message = f"{count(line.scores.n, 'row')} are too few to check the shape."
        return [Finding("few_rows", "unknown", message)]
    if line.scores.f_p_value > 0.05:
        return [Finding("no_relationship", "warning", "The data fit a flat line about as well.")]
    return []
