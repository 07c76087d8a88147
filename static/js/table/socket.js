/** The seat's socket: it reconnects by itself, and sends again whatever went unanswered. */

/** @import { Link, News, Reply, Request } from "./protocol.js" */
import { onVisible } from "../dom.js";

/** @type {Record<number, Link>} */
const ENDINGS = { 4403: "unseated", 4409: "replaced", 4410: "closed" };
/** Refusals that say why the socket is about to be closed. @type {Record<string, Link>} */
const FAREWELLS = { signed_out: "signed-out", suspended: "suspended" };
const RETRY_MS = [200, 500, 1000, 1500];
const TOO_MANY = 4429;
const TOO_MANY_RETRY_MS = 5000;
const PING_EVERY_MS = 15000;
const ANSWER_WITHIN_MS = 6000;

export class TableSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {text: string, resolve: (reply: Reply) => void}>} */
  #unanswered = new Map();
  // Not randomUUID, which a page on plain HTTP does not have.
  #idPrefix = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  #sent = 0;
  #failures = 0;
  #retryTimer = 0;
  #silenceTimer = 0;
  #hasEnded = false;
  #url;
  #onNews;
  #onLink;

  /** @param {string} path @param {(news: News) => void} onNews @param {(link: Link) => void} onLink */
  constructor(path, onNews, onLink) {
    this.#url = `${location.origin.replace("http", "ws")}/ws/v1/tables/${path}/`;
    this.#onNews = onNews;
    this.#onLink = onLink;
    setInterval(() => this.#check(), PING_EVERY_MS);
    addEventListener("online", () => this.#check());
    onVisible(() => this.#check());
  }

  connect() {
    clearTimeout(this.#retryTimer);
    this.#drop();
    this.#hasEnded = false;
    const socket = (this.#socket = new WebSocket(this.#url));
    socket.onopen = () => this.#unanswered.forEach(({ text }) => socket.send(text));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => this.#lose(event.code);
    this.#expectAnswer();
  }

  /** A request keeps its id when it is sent again, so the server acts on it once. @param {Request} request @returns {Promise<Reply>} */
  request(request) {
    const id = `${this.#idPrefix}-${++this.#sent}`;
    const text = JSON.stringify({ ...request, id });
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(text);
      this.#expectAnswer();
    }
    return new Promise((resolve) => this.#unanswered.set(id, { text, resolve }));
  }

  /** @param {News | Reply} message */
  #receive(message) {
    if (message.type === "refused" && message.code in FAREWELLS)
      return this.#end(FAREWELLS[message.code]);
    this.#failures = 0;
    this.#stopExpecting();
    this.#onLink("open");
    // The protocol may gain messages, and one that this page does not know is ignored.
    switch (message.type) {
      case "view":
      case "chat":
      case "emote":
      case "notices":
        return this.#onNews(message);
      case "done":
      case "hints":
      case "refused":
        this.#unanswered.get(message.id)?.resolve(message);
        this.#unanswered.delete(message.id);
    }
  }

  /** @param {number} code */
  #lose(code) {
    if (code in ENDINGS) return this.#end(ENDINGS[code]);
    this.#drop();
    this.#onLink("lost");
    const usual = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    const wait = code === TOO_MANY ? TOO_MANY_RETRY_MS : usual;
    this.#retryTimer = setTimeout(() => this.connect(), wait * (1 + Math.random() / 3));
  }

  /** @param {Link} link */
  #end(link) {
    this.#drop();
    this.#hasEnded = true;
    this.#onLink(link);
  }

  /** A network that has died leaves the socket looking open; only silence shows it. */
  #check() {
    if (this.#socket?.readyState === WebSocket.OPEN) this.request({ type: "ping" });
    else if (!this.#socket && !this.#hasEnded) this.connect();
  }

  #expectAnswer() {
    this.#silenceTimer ||= setTimeout(() => this.#lose(0), ANSWER_WITHIN_MS);
  }

  #stopExpecting() {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = 0;
  }

  #drop() {
    this.#stopExpecting();
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
