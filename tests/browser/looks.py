"""What every screen must be: fitting, large enough to tap, and passed by axe in both themes."""

from axe_playwright_python.base import AXE_SCRIPT, AxeResults

FAULTS = """() => {
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());
  const box = (part) => part.getBoundingClientRect();
  const small = shown('button, a, select, summary, input:not([type=radio], [type=checkbox])')
    .filter((part) => Math.min(box(part).width, box(part).height) < 43.5);
  const clipped = shown('html, dialog, #ledger, [data-total], .keys button, .cell b')
    .filter((part) => part.scrollWidth > part.clientWidth + 1);
  const outside = shown('#pad, #board').filter((part) => box(part).bottom > innerHeight + 1);
  return [...small, ...clipped, ...outside].map((part) => part.outerHTML.slice(0, 150));
}"""
# The themes differ only in colour, so the second needs only the rules that look at it.
RULES_BY_THEME = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}
RUN_AXE = """async (rules) => ({
  violations: (await axe.run({ ...rules, resultTypes: ["violations"] })).violations,
})"""


def check(phone):
    page = phone.page
    page.wait_for_load_state()
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    for theme, rules in RULES_BY_THEME.items():
        page.emulate_media(color_scheme=theme)
        assert page.evaluate(FAULTS) == []
        found = AxeResults(page.evaluate(RUN_AXE, rules))
        assert found.violations_count == 0, found.generate_report()
