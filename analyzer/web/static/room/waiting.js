// @ts-check
// A room before its deal: the rules, the seats, the invitation and the way to a seat.
/** @import { SeatView, View } from "../common/protocol" */
/** @import { Room } from "./room.js" */
import { button, el, recall, refill, remember, setText } from "../common/dom.js";
import { say, sayN } from "../common/say.js";
import { invitation } from "./invite.js";
import { goTo, messageOf, request } from "./requests.js";
import { slideShow } from "./slides.js";
import { levelName, nameOf } from "./words.js";

export class WaitingRoom {
  refusal = "";

  /** @param {Room} room */
  constructor(room) {
    this.room = room;
    const { facts } = room;
    const value = recall("localStorage", "name", "");
    this.name = el("input", {
      "aria-label": say("Your name"),
      placeholder: say("Your name"),
      value,
    });
    this.name.maxLength = 24;
    const join = el("button.primary", {}, say("Join"));
    this.form = el("form.field", { onsubmit: this.join.bind(this) }, this.name, join);
    this.rules = el("p");
    this.seats = el("ol.chairs");
    this.start = button(say("Start game"), () => room.send({ kind: "start" }), ".primary");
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
        facts.house !== "" && el("p.note", {}, say("House rules. {rules}", { rules: facts.house })),
        this.form,
        this.invitation,
        this.words,
        this.start,
        this.seats,
        el("details", {}, el("summary", {}, say("How to play")), tutorial),
        button(say("Back to the first screen"), () => goTo(), ".small"),
      ),
    );
  }

  /** @param {Event} event */
  async join(event) {
    event.preventDefault();
    this.refusal = this.name.value.trim() ? "" : say("Give your name first.");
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
    const { hosts } = this.room;
    setText(
      this.rules,
      `${facts.summary} ${view.hints ? say("Hints are allowed.") : say("Hints are off.")}`,
    );
    refill(this.seats, [view.seats, view.seat, view.host, hosts, presence.absent], () =>
      view.seats.map((seat, at) => this.chair(view, seat, at)),
    );
    this.form.hidden = view.seat !== null || !free;
    this.start.hidden = !hosts;
    this.start.disabled = free > 0 || connection.holds("start");
    this.invitation.hidden = view.seat === null || !free;
    let words = hosts
      ? say("Everyone has a seat.")
      : say("{name} starts the game.", { name: nameOf(view, view.host) });
    if (free) words = sayN("Waiting for {count} more.", "Waiting for {count} more.", free);
    else if (view.seat === null) words = say("Every seat is taken, so you will watch.");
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
      at === view.seat && say("you"),
      at === view.host && say("host"),
      player !== "human" && say("computer, {level}", { level: levelName(player) }),
      stand_in ? say("a computer stands in") : away && say("away"),
    ];
    const own = at === view.seat;
    const mayChange =
      this.room.hosts && view.shared && !own && (away || !name || player !== "human");
    const people = view.seats.filter((seat) => seat.name && seat.player === "human").length;
    // A computer that joins others takes their level.
    const level = view.seats.find((seat) => seat.player !== "human")?.player;
    /** @type {(label: string, order: import("./connection.js").Order) => HTMLElement} */
    const offer = (label, order) => button(label, () => this.room.send(order), ".small");
    return el(
      "li",
      {},
      el(name ? "b" : "i", {}, name ?? say("Free seat")),
      el("small", {}, notes.filter(Boolean).join(" · ")),
      mayChange &&
        player === "human" &&
        !stand_in &&
        offer(say("Seat a computer"), { kind: "hand_over", seat: at, level }),
      mayChange && name !== null && offer(say("Free the seat"), { kind: "free", seat: at }),
      own && stand_in !== null && offer(say("Take my seat back"), { kind: "take_back" }),
      own && view.shared && people > 1 && offer(say("Leave my seat"), { kind: "free", seat: at }),
    );
  }
}
