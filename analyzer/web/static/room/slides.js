// The tutorial's slides. Their words and pictures come from play/tutorial.py.
import { button, el } from "../common/dom.js";
import { cardBack, cardFace } from "../common/faces.js";
import { say } from "../common/say.js";

export function slideShow(title, slides) {
  let current = 0;
  const pages = slides.map(slidePage);
  const dots = slides.map(() => el("i"));
  const go = (change) => {
    current = (current + change + slides.length) % slides.length;
    pages.forEach((page, at) => page.classList.toggle("current", at === current));
    dots.forEach((dot, at) => dot.classList.toggle("current", at === current));
  };
  go(0);
  return el(
    "section.slides",
    { "aria-label": say("How to play {game}", { game: title }) },
    el("small", {}, say("How to play {game}", { game: title })),
    el(".pages", { "aria-live": "polite" }, pages),
    el(
      "footer",
      {},
      button(say("Back"), () => go(-1), ".small", { "aria-label": say("Previous slide") }),
      el(".dots", {}, dots),
      button(say("Next"), () => go(1), ".small", { "aria-label": say("Next slide") }),
    ),
  );
}

function slidePage({ title, text, pictures }) {
  return el(
    "article",
    {},
    el("h3", {}, title),
    el(".pictures", {}, pictures.map(slidePicture)),
    el("p", {}, text),
  );
}

function slidePicture({ label, melds, mark, wrong, backs }) {
  const rows = backs
    ? [
        el(
          ".row.pile",
          {},
          [0, 1, 2, 3].map(() => cardBack(backs.slice(0, -1))),
        ),
      ]
    : melds.map((meld) => el(wrong ? ".row.wrong" : ".row", {}, meld.map(cardFace)));
  const figure = el("figure", {}, el(".rows", {}, rows), el("figcaption", {}, label));
  for (const card of mark ?? [])
    figure.querySelector(`[data-face="${card}"]`).classList.add("noted");
  return figure;
}
