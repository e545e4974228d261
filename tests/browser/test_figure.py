import io
from xml.etree import ElementTree

from PIL import Image

from tests.browser.test_downloads import export


def test_a_figure_is_titled_as_typed_and_fit_for_print(tab):
    tab.open("/?example=oil_prices").press("Export").press("Figure")
    name, content = export(tab, "Download PNG")
    picture = Image.open(io.BytesIO(content))
    assert (name, picture.size) == ("Price-by-Year.png", (4000, 2250))
    assert round(picture.info["dpi"][0]) == 300
    assert picture.convert("RGBA").getpixel((0, 0)) == (255, 255, 255, 255)

    tab.type("x from", "1990")
    tab.page.get_by_label("Title", exact=True).fill("../<b>Oil</b> in $ & $")
    name, content = export(tab, "Download SVG")
    texts = list(ElementTree.fromstring(content).itertext())
    assert name == "b-Oil-b-in.svg"
    assert {"../<b>Oil</b> in $ & $", "1990"} <= set(texts)
    assert any("0.958" in text for text in texts)
