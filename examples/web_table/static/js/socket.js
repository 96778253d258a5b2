// A WebSocket that notices silence, and reconnects until the server says that it is no use.

const PING_MS = 2000;
const SILENCE_MS = 5000;
const RETRY_MS = 1500;
const isFarewell = (code) => code >= 4000;

export class Socket {
  #url;
  #listener;
  #socket = null;
  #retry = null;
  #waitingSince = null; // For the socket to open, or for any answer to a ping.

  /** The listener has `opened()`, `heard(message)`, `lost()` and `closed(reason)`. */
  constructor(url, listener) {
    this.#url = url;
    this.#listener = listener;
    setInterval(() => this.#checkPulse(), PING_MS);
    this.connect();
  }

  connect() {
    this.#hangUp();
    const socket = (this.#socket = new WebSocket(this.#url));
    this.#waitingSince = performance.now();
    socket.onopen = () => this.#listener.opened();
    socket.onmessage = ({ data }) => {
      this.#waitingSince = null;
      this.#listener.heard(JSON.parse(data));
    };
    socket.onclose = ({ code, reason }) => {
      if (!isFarewell(code)) return this.#tryAgain();
      this.#hangUp();
      this.#listener.closed(reason);
    };
  }

  /** Whether the message could be sent. */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  #checkPulse() {
    if (!this.#socket) return;
    if (this.#waitingSince === null) {
      this.#waitingSince = performance.now();
      this.send({ type: "ping" });
    } else if (performance.now() - this.#waitingSince > SILENCE_MS) {
      this.#tryAgain();
    }
  }

  #tryAgain() {
    this.#hangUp();
    this.#retry = setTimeout(() => this.connect(), RETRY_MS);
    this.#listener.lost();
  }

  #hangUp() {
    clearTimeout(this.#retry);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
