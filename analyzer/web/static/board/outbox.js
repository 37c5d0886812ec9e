// Requests to Python. Each is sent until it is acknowledged; see board/mailbox.py for why.

const FIRST_RESEND = 2000;
const LAST_RESEND = 5000;

export class Outbox {
  /** `onSlow` is called whenever an answer is overdue. */
  constructor(onSlow) {
    this.client = crypto.getRandomValues(new Uint32Array(3)).join("x");
    this.onSlow = onSlow;
    this.requests = [];
    this.seq = 0;
    this.posts = 0;
    this.overdue = 0;
    this.base = null; // the revision on show
    this.post = null; // set by the board, since Streamlit hands out a new one with each scene
  }

  get isEmpty() {
    return !this.requests.length;
  }

  holds(...kinds) {
    return this.requests.some((request) => kinds.includes(request.do));
  }

  send(request) {
    // A layout is the whole table, so it makes the one before it needless.
    const last = this.requests.at(-1);
    if (last?.do === request.do && ["lay", "sort", "tick", "look"].includes(request.do)) {
      this.requests.pop();
    }
    this.requests.push({ ...request, seq: ++this.seq });
    // Posting makes Streamlit redraw, which can wait until the drop has been painted.
    this.schedule(20);
  }

  schedule(delay, resending = false) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      const { client, base, requests } = this;
      this.post({ client, base, requests, post: ++this.posts });
      if (resending) this.onSlow(++this.overdue);
      this.schedule(Math.min(FIRST_RESEND * (1 + this.overdue), LAST_RESEND), true);
    }, delay);
  }

  /** Forget what Python has dealt with, and return the replies not seen before. */
  acknowledge(receipt) {
    if (receipt?.client !== this.client || this.isEmpty) return [];
    const oldest = this.requests[0].seq;
    this.requests = this.requests.filter((request) => request.seq > receipt.seq);
    if (receipt.seq >= oldest) this.overdue = 0;
    if (this.isEmpty) this.close();
    return receipt.replies.filter((reply) => reply.seq >= oldest);
  }

  close() {
    clearTimeout(this.timer);
  }
}
