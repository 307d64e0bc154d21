"""The check of a TV finds each kind of fault."""

from tests.browser.devices import TV, TV_FAULTS

BOX = "width: 60px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; display: block"
OVER = "position: fixed; top: 0; left: 0; width: 400px; height: 90px; pointer-events: none"
PAGES = {
    "<p>Fine</p>": None,
    f'<bdi translate="no" style="{BOX}">Maximiliane Wolkenstein</bdi>': None,
    f'<p style="{BOX}">A long answer</p>': "is cut by p",
    '<div style="height: 30px; overflow: hidden">One<br>Two</div>': "is cut by div",
    '<p style="position: fixed; top: 1075px">Low</p>': "is off the screen",
    '<svg style="position: fixed; left: -50px"></svg>': "is off the screen",
    f'<p>Under</p><div style="{OVER}; background: red"></div>': "is covered by div",
    '<p style="height: 0; margin: 0">One</p><p style="margin: 0">Two</p>': "runs into",
    '<p style="font-size: 15px">Tiny</p>': "is too small",
    '<div style="zoom: 50%"><p>Shrunk</p></div>': "is too small",
    '<p style="outline: solid; outline-offset: -9px">Struck</p>': "crosses the border of p",
    '<p style="outline: solid; outline-offset: -9px; padding: 9px">Framed</p>': None,
    '<p style="width: 60px; overflow-wrap: anywhere">Wheelbarrow</p>': "is broken",
    '<div style="height: 1200px"></div>': "scrolls",
}


def test_each_kind_of_fault_is_found(device):
    page = device(size=TV).page
    for html, fault in PAGES.items():
        page.set_content(f'<!doctype html><div id="app" style="font-size: 20px">{html}</div>')
        found = page.evaluate(TV_FAULTS)
        assert [fault in one for one in found] == [True] * bool(fault), (html, found)
