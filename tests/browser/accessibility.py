"""Checks what a tab is showing with axe, in the light theme and in the dark one."""

from axe_playwright_python.base import AXE_SCRIPT

# A theme changes only colours, so these are the only rules that can find more in the dark one.
COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}
THEME_IS_DRAWN = """scheme =>
    getComputedStyle(document.querySelector('.stApp')).colorScheme === scheme
    && document.getAnimations().every(each => each.playState !== 'running')"""


def axe_faults(tab):
    """Every fault that axe's default rules find, however minor: its theme, rule and HTML."""
    page, faults = tab.page, []
    page.mouse.move(0, 0)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    for scheme, rules in (("dark", COLOUR_RULES), ("light", {})):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        page.wait_for_function(THEME_IS_DRAWN, arg=scheme)
        options = rules | {"resultTypes": ["violations"]}
        found = page.evaluate("async options => (await axe.run(options)).violations", options)
        faults += [(scheme, rule["id"], node["html"]) for rule in found for node in rule["nodes"]]
    return faults
