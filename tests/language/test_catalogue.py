from analyzer.language.catalogue import FOLDER
from tools.catalogue import english_catalogue


def test_the_english_catalogue_has_every_sentence_and_no_other():
    written = (FOLDER / "en.po").read_text(encoding="utf-8")
    assert written == english_catalogue(), "run make catalogue"
