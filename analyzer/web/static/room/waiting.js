// @ts-check
// A room before its deal: the rules, the seats, the invitation and the way to a seat.
/** @import { SeatView, View } from "../common/protocol" */
/** @import { Room } from "./room.js" */
import { button, el, recall, refill, remember, setText } from "../common/dom.js";
import { invitation } from "./invite.js";
import { goTo, messageOf, request } from "./requests.js";
import { slideShow } from "./slides.js";
import { nameOf } from "./words.js";

export class WaitingRoom {
  refusal = "";

  /** @param {Room} room */
  constructor(room) {
    this.room = room;
    const { facts } = room;
    const value = recall("localStorage", "name", "");
    this.name = el("input", { "aria-label": "Your name", placeholder: "Your name", value });
    this.name.maxLength = 24;
    const join = el("button.primary", {}, "Join");
    this.form = el("form.field", { onsubmit: this.join.bind(this) }, this.name, join);
    this.rules = el("p");
    this.seats = el("ol.chairs");
    this.start = button("Start game", () => room.send({ kind: "start" }), ".primary");
    this.words = el("p.note", { role: "status" });
    this.invitation = invitation(facts);
    const tutorial = slideShow(facts.title, facts.slides);
    this.root = el(
      ".board.waiting",
      {},
      el(
        "section.sheet",
        {},
        el("h2", {}, facts.title),
        this.rules,
        facts.house.length > 0 && el("p.note", {}, `House rules. ${facts.house.join(". ")}.`),
        this.form,
        this.invitation,
        this.words,
        this.start,
        this.seats,
        el("details", {}, el("summary", {}, "How to play"), tutorial),
        button("Back to the first screen", () => goTo(), ".small"),
      ),
    );
  }

  /** @param {Event} event */
  async join(event) {
    event.preventDefault();
    this.refusal = this.name.value.trim() ? "" : "Give your name first.";
    try {
      if (!this.refusal) await request(this.room.facts.room, "join", { name: this.name.value });
      remember("localStorage", "name", this.name.value);
    } catch (error) {
      this.refusal = messageOf(error);
    }
    this.room.draw();
  }

  /** @param {View} view */
  draw(view) {
    const { facts, connection, presence } = this.room;
    const free = view.seats.filter(({ name }) => name === null).length;
    const hosts = view.seat === view.host;
    setText(this.rules, `${facts.summary} Hints are ${view.hints ? "allowed" : "off"}.`);
    refill(this.seats, [view.seats, view.seat, view.host, presence.absent], () =>
      view.seats.map((seat, at) => this.chair(view, seat, at)),
    );
    this.form.hidden = view.seat !== null || !free;
    this.start.hidden = !hosts;
    this.start.disabled = free > 0 || connection.holds("start");
    this.invitation.hidden = view.seat === null || !free;
    let words = hosts ? "Everyone has a seat." : `${nameOf(view, view.host)} starts the game.`;
    if (free) words = `Waiting for ${free} more.`;
    else if (view.seat === null) words = "Every seat is taken, so you will watch.";
    setText(this.words, connection.trouble ?? (this.refusal || words));
    this.words.classList.toggle("warn", Boolean(connection.trouble ?? this.refusal));
  }

  /**
   * @param {View} view
   * @param {SeatView} seat
   * @param {number} at
   */
  chair(view, { name, player, stand_in }, at) {
    const away = this.room.presence.absent.includes(at);
    const notes = [
      at === view.seat && "you",
      at === view.host && "host",
      player !== "human" && `computer, ${player}`,
      stand_in ? "a computer stands in" : away && "away",
    ];
    const replaceable = view.seat === view.host && at !== view.seat && !stand_in;
    const replace = () => this.room.send({ kind: "hand_over", seat: at });
    return el(
      "li",
      {},
      el(name ? "b" : "i", {}, name ?? "Free seat"),
      el("small", {}, notes.filter(Boolean).join(" · ")),
      replaceable && (away || !name) && button("Seat a computer", replace, ".small"),
    );
  }
}
