// The page's WebSocket to its seat. It reconnects, and says why when it cannot.

const PING_MILLISECONDS = 3000;
const RETRY_MILLISECONDS = 1000;
const PROXY_ADVICE = "Or a proxy in between does not pass on WebSockets or the Host header.";

/** The lines after which the page must not reconnect, and what each means. */
const LAST_LINES = new Map([
  ["end", "The host has ended the game."],
  ["replaced", "This seat is now open in another window. Reload this page to play here."],
  ["expired", "You were away for long, and another visitor has your seat. Reload for a new one."],
]);

class SeatLink {
  /**
   * @param {(kind: string, rest: string) => void} onLine
   * @param {(trouble: string) => void} onState with "" while all is well
   */
  constructor(onLine, onState) {
    this.onLine = onLine;
    this.onState = onState;
    /** @type {WebSocket | undefined} */
    this.socket = undefined;
    this.unansweredPings = 0;
    this.refusals = 0;
    this.isOver = false;
    this.hasVisitors = document.body.dataset.hasVisitors === "true";
    // A visitor who went Back and comes again has no secret in the address, but still has a seat.
    this.secret = location.hash.slice(1) || (this.hasVisitors && sessionStorage.secret) || "";
    addEventListener("hashchange", () => location.reload());
    addEventListener("pagehide", () => this.socket?.close());
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  }

  start() {
    if (!this.secret && !this.hasVisitors) {
      this.onState("To play, open the whole link that the host's ghost-sim printed for your seat.");
      return;
    }
    this.connect();
    setInterval(() => this.ping(), PING_MILLISECONDS);
  }

  /** @param {string} line */
  send(line) {
    if (this.socket && this.socket.readyState === WebSocket.OPEN) this.socket.send(line);
  }

  /** @param {string} secret */
  keepSecret(secret) {
    this.secret = sessionStorage.secret = secret;
    history.replaceState(null, "", `#${secret}`);
  }

  connect() {
    const url = new URL(`seats/${encodeURIComponent(this.secret || "free")}`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    let hasOpened = false;
    this.unansweredPings = 0;
    this.socket = new WebSocket(url.href);
    this.socket.onmessage = (event) => {
      hasOpened = true;
      this.unansweredPings = this.refusals = 0;
      for (const line of event.data.split("\n").slice(0, -1)) this.take(line);
    };
    this.socket.onclose = () => this.recover(!hasOpened);
  }

  /** @param {string} line */
  take(line) {
    const [kind] = line.split(" ", 1);
    const lastWords = LAST_LINES.get(kind);
    this.isOver = this.isOver || lastWords !== undefined;
    const rest = line.slice(kind.length + 1);
    if (kind === "seat") this.onState("");
    if (kind === "queue") this.onState(`Every seat is taken. You are number ${rest} in line.`);
    if (lastWords) this.onState(lastWords);
    else this.onLine(kind, rest);
  }

  ping() {
    if (!this.socket || this.isOver) return;
    this.send("ping");
    if (++this.unansweredPings < 3) return;
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.recover(false);
  }

  /**
   * A browser does not tell a script why a WebSocket failed, so this asks whether the server is up.
   * @param {boolean} neverOpened
   */
  async recover(neverOpened) {
    this.socket = undefined;
    if (this.isOver) return;
    const isUp = neverOpened && await fetch("play", { method: "HEAD" })
      .then((response) => response.ok, () => false);
    this.refusals = isUp ? this.refusals + 1 : 0;
    // The first may only have come a moment before the server did.
    if (this.refusals < 2) {
      if (!isUp) this.onState("The server is not answering. Trying again…");
    } else if (!this.hasVisitors) {
      this.onState("This link opens no seat. Each run has new links: ask the host for yours. " +
        PROXY_ADVICE);
      return;
    } else if (this.secret) {
      this.secret = "";
      this.refusals = 0;
    } else {
      this.onState(`Too many are waiting for a seat. Trying again… ${PROXY_ADVICE}`);
    }
    setTimeout(() => this.connect(), RETRY_MILLISECONDS * (this.refusals < 2 ? 0.5 : 3));
  }
}
