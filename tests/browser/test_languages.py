"""The main pages in a made-up language: long, right to left, and with no Latin letter."""

import re
from string import ascii_lowercase

from babel.messages import Catalog
from babel.messages.pofile import write_po
from playwright.sync_api import expect

from analyzer.language.catalogue import read_catalogue
from tests.browser.driver import Board, Server
from tests.game.tables import stacked_game

LETTERS = dict(zip(ascii_lowercase, "אבגדהוזחטיךכלםמןנסעףפץצקרש", strict=True))
# Names, the examples of a room's code and of typed cards, and the keys of a keyboard.
NOT_TRANSLATED = re.compile(
    "Rummy Analyzer|Rummikub( Classic| XP| Twist)?|Manipulation|Ramino Machiavellico|Machiavelli"
    r"|Vati[kc]an|Shanghai|Rummy-O|Rami|Sabra|Six Player Edition|English|You|Computer|K7QF2M"
)
LOOK = """() => {
    const all = (root) => [...root.querySelectorAll("*")]
        .flatMap((node) => [node, ...(node.shadowRoot ? all(node.shadowRoot) : [])]);
    // Streamlit's link for a keyboard is in English, and lies off the screen until it is reached.
    const shown = all(document.body)
        .filter((node) => node.checkVisibility() && node.textContent !== "Skip to main content");
    const words = shown
        .filter((node) => !node.closest("[data-testid*=Icon], [translate=no]"))
        .flatMap((node) => [
            ...[...node.childNodes].filter((part) => part.nodeType === 3).map(({ data }) => data),
            // Streamlit names its own icons and fields' buttons, in English.
            ...(node.getRootNode() === document ? [] : [node.ariaLabel, node.title]),
        ]);
    const sticksOut = (node) => {
        const { left, right } = node.getBoundingClientRect();
        const isCut = (part) => part.clientWidth && part.scrollWidth > part.clientWidth + 1;
        const labels = [...node.querySelectorAll("p")];
        return left < -1 || right > 391 || [node, ...labels].some(isCut);
    };
    const buttons = shown.filter((node) => node.matches("button, a") && node.innerText.trim());
    return [words.filter(Boolean), buttons.filter(sticksOut).map((node) => node.innerText)];
}"""


def made_up(sentence):
    def word(found):
        letters = "".join(map(LETTERS.get, found[0].lower())) if found[0][0] != "{" else ""
        return letters + letters[: len(letters) // 3] or found[0]

    return re.sub(r"\{.*?\}|[A-Za-z]+", word, sentence)


def install(folder):
    """Gives the environment in which the server finds it, under Hebrew's code."""
    english, catalogue = read_catalogue("en"), Catalog("he", fuzzy=False)
    for entry in filter(lambda entry: entry.id, english):
        if entry.pluralizable:
            said = (made_up(entry.id[0]), *[made_up(entry.id[1])] * (catalogue.num_plurals - 1))
        else:
            said = made_up(entry.id)
        catalogue.add(entry.id, said, context=entry.context)
    for code, each in (("en", english), ("he", catalogue)):
        with (folder / f"{code}.po").open("wb") as file:
            write_po(file, each)
    (folder / "sitecustomize.py").write_text(
        "from analyzer.language import catalogue\n"
        "catalogue.FOLDER = catalogue.Path(__file__).parent\n"
    )
    return {"PYTHONPATH": str(folder)}


def from_left_to_right(faces):
    lefts = faces.evaluate_all("all => all.map(face => face.getBoundingClientRect().left)")
    return len(lefts) > 2 and lefts == sorted(lefts)


def test_no_text_bypasses_the_catalogue_and_no_button_overflows(phone, tmp_path):
    faults = []

    def look(name, ready):
        phone.locator(ready).first.wait_for()
        words, overflowing = phone.evaluate(LOOK)
        english = [text for text in words if re.search("[A-Za-z]{3}", NOT_TRANSLATED.sub("", text))]
        faults.extend((name, text) for text in english)
        faults.extend((name, "overflows", text) for text in overflowing)

    def press(name, role="button"):
        phone.get_by_role(role, name=made_up(name)).first.tap()

    with Server(tmp_path / "home", env=install(tmp_path)) as server:
        phone.goto(server.url)
        phone.get_by_label("Language").select_option(label="עברית")
        expect(phone.locator("html")).to_have_attribute("dir", "rtl")
        look("lobby", ".slides")
        assert from_left_to_right(phone.locator(".slides .row").first.locator(".face"))
        phone.get_by_role("radio", name="Vatikan").tap()
        press("To practise", "radio")
        phone.get_by_role("button", name="Vatikan").tap()
        board = Board(phone).settle()
        look("lesson", ".lesson")
        board.tap(*map(board.held, board.hand()), None)
        board.settle().press(made_up("End turn"))
        expect(phone.get_by_text(made_up("Well done."))).to_be_visible()

        board = server.open_game(phone, stacked_game("Kh 2c 9d", "Ks Jd 2d", table="10-Qh"))
        board.tap(board.held("Kh"), board.laid("Qh"))
        board.settle()
        assert from_left_to_right(board.felt.locator(".face"))
        assert board.laid("Kh").inner_text() == LETTERS["k"]
        look("game", ".board")

        # The game was a new visit, which has remembered both the language and Vatikan.
        press("Puzzles", "link")
        expect(phone.locator(".task strong")).to_contain_text("Vatikan")
        look("Puzzles", ".hand .face")
        press("Real table", "link")
        look("Real table", "[data-pick]")
        phone.goto(f"{server.url}/analyze?table=4h+5h+6h&hand=7h+Kc")
        phone.locator(".answer .face").first.wait_for(state="attached")
        look("Analyze", ".verdict")
    assert not faults, "\n".join(map(str, faults))
