/** The page's one socket for news. Each topic's value comes at first, and whenever it changes. */

import { onVisible } from "./dom.js";

const NOT_WELCOME = [4401, 4403];
const LONGEST_RETRY_MS = 30_000;

/** @type {[topic: string, hear: (value: any) => void][]} */
const followers = [];
/** @type {WebSocket | null} */
let socket = null;
let [timer, retryMs] = [0, 0];

/** @param {string} topic @param {(value: any) => void} hear */
export function follow(topic, hear) {
  followers.push([topic, hear]);
  // The page's other scripts may have topics too.
  clearTimeout(timer);
  timer = setTimeout(connect, 50);
}

function connect() {
  hangUp();
  const topics = [...new Set(followers.map(([topic]) => topic))];
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/feed/?${topics.join("&")}`);
  socket.onmessage = ({ data }) => {
    const [kind, value] = JSON.parse(data);
    retryMs = 0;
    for (const [topic, hear] of followers) if (topic.split(":")[0] === kind) hear(value);
  };
  socket.onclose = ({ code }) => {
    retryMs = Math.min(2 * retryMs || 1000, LONGEST_RETRY_MS);
    if (!NOT_WELCOME.includes(code)) timer = setTimeout(connect, retryMs * (1 + Math.random()));
  };
}

function hangUp() {
  clearTimeout(timer);
  if (!socket) return;
  const old = socket;
  old.onmessage = old.onclose = socket = null;
  // A browser logs an error for a socket that is closed before it has opened.
  if (old.readyState === WebSocket.CONNECTING) old.onopen = () => old.close();
  else old.close();
}

// A phone that has slept may hold a socket that looks open and is dead.
onVisible(() => socket && connect());
